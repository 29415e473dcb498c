//nolint:misspell // Golly spells its keywords so.
package rulefile

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/life"
)

// MaxClauses is the most transitions that a table may stand for, once each is spelt out for every
// symmetry and value of its bound variables.
const MaxClauses = 1 << 20

type tableReader struct {
	table
	hood      *neighbourhood
	symmetry  string
	images    [][]int // nil until the settings are complete
	places    []int   // in the ring, of each neighbour among the inputs
	variables map[string]variable
	setIndex  map[stateSet]uint16
	spelt     int // clauses, with those that were repeats
}

type variable struct {
	states []uint8 // in the order given
	set    uint16
}

func readTable(name string, s section) (life.Rule, error) {
	r := tableReader{table: table{name: name}, variables: map[string]variable{}, setIndex: map[stateSet]uint16{}}
	if err := s.each(r.read); err != nil {
		return life.Rule{}, err
	}
	if err := r.begin(); err != nil {
		return life.Rule{}, fmt.Errorf("line %d: %w", s.line, err)
	}
	r.clauses = append(r.clauses, clause{next: unchanged})
	rule := life.Rule{States: r.states, Definition: new(r.table)}
	if r.hood.name == "hexagonal" {
		rule.Neighbourhood = life.Hexagonal
	}
	return rule, nil
}

func (r *tableReader) read(line string) error {
	if key, value, isSetting := strings.Cut(line, ":"); isSetting {
		return r.readSetting(strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value))
	}
	if err := r.begin(); err != nil {
		return err
	}
	if strings.Contains(line, "=") {
		return r.readVariable(fields(line, ",={}"))
	}
	entries := fields(line, ",")
	if r.states <= 10 && !strings.Contains(line, ",") && len(entries[0]) > 2 {
		entries = strings.Split(entries[0], "") // a digit for each
	}
	return r.readTransition(entries)
}

func fields(line, separators string) []string {
	return strings.FieldsFunc(line, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(separators, c) })
}

func (r *tableReader) readSetting(key, value string) (err error) {
	switch {
	case key == "symmetries" && value == r.symmetry:
	case r.images != nil:
		return fmt.Errorf("%.30q comes too late: settings go before the first variable or transition", key)
	case key == "n_states":
		r.states, err = number(key, value, 2, life.MaxStates)
	case key == "symmetries":
		r.symmetry = value
	case key == "neighborhood":
		r.hood, err = named(key, value, neighbourhoods, func(n neighbourhood) string { return n.name })
	default:
		return fmt.Errorf("%.30q is no setting: use n_states, neighborhood and symmetries", key)
	}
	return err
}

func named[T any](key, value string, choices []T, name func(T) string) (*T, error) {
	var names []string
	for i, choice := range choices {
		if strings.EqualFold(name(choice), value) {
			return &choices[i], nil
		}
		names = append(names, name(choice))
	}
	return nil, fmt.Errorf("%s is %.30q: use %s", key, value, words.List(names, "or"))
}

// begin takes up the settings, the first time that they are needed.
func (r *tableReader) begin() error {
	if r.images != nil {
		return nil
	}
	if r.states == 0 || r.hood == nil || r.symmetry == "" {
		return errors.New("a @TABLE must start with n_states, neighborhood and symmetries")
	}
	s, err := named("symmetries", r.symmetry, r.hood.symmetries, func(s symmetry) string { return s.name })
	if err != nil {
		return err
	}
	r.permute, r.images, r.order = *s == permute, s.images(len(r.hood.ring)), askingOrder(8)
	if len(r.hood.ring) <= 4 {
		r.order = askingOrder(4)
	}
	for _, p := range r.order {
		if place := slices.Index(r.hood.ring, p); place >= 0 {
			r.inputs, r.places = append(r.inputs, p), append(r.places, place)
		}
	}
	r.inputs = append(r.inputs, grid.Point{})
	all := make([]uint8, r.states)
	for state := range all {
		all[state] = uint8(state)
	}
	r.setOf(all...) // anyState
	for _, state := range all {
		r.setOf(state)
	}
	return nil
}

// only returns the set of one state.
func only(state uint8) uint16 { return 1 + uint16(state) }

func (r *tableReader) setOf(states ...uint8) uint16 {
	var set stateSet
	for _, state := range states {
		set.add(state)
	}
	index, known := r.setIndex[set]
	if !known {
		index = uint16(len(r.sets))
		r.sets, r.setIndex[set] = append(r.sets, set), index
	}
	return index
}

// entry reads a variable's name or a state.
func (r *tableReader) entry(text string) (variable, error) {
	if v, known := r.variables[text]; known {
		return v, nil
	}
	state, err := number("", text, 0, r.states-1)
	if err != nil {
		return variable{}, fmt.Errorf("%.30q is neither a state, from 0 to %d, nor a variable from above", text, r.states-1)
	}
	return variable{[]uint8{uint8(state)}, only(uint8(state))}, nil
}

func (r *tableReader) readVariable(entries []string) error {
	if len(entries) < 3 || !strings.EqualFold(entries[0], "var") {
		return errors.New("write a variable as in var a={0,1,2}")
	}
	if len(r.variables) > math.MaxUint16 || len(r.sets) > math.MaxUint16 {
		return errors.New("there are too many variables: use 65,000 at most")
	}
	var states []uint8
	var seen stateSet
	for _, text := range entries[2:] {
		v, err := r.entry(text)
		if err != nil {
			return err
		}
		for _, state := range v.states {
			if !seen.has(state) {
				states = append(states, state)
			}
			seen.add(state)
		}
	}
	r.variables[entries[1]] = variable{states, r.setOf(states...)}
	return nil
}

// readTransition takes the cell, its ring and its next state. Like Golly, it passes over any more.
func (r *tableReader) readTransition(entries []string) error {
	last := len(r.hood.ring) + 1
	if len(entries) <= last {
		return fmt.Errorf("a transition has %d entries in this neighbourhood, but here are %d", last+1, len(entries))
	}
	entries = entries[:last+1]
	sets := make([]uint16, len(entries))
	var bound []string // the variables that are there twice, and so stand for one state at a time
	count := len(r.images)
	for i, text := range entries {
		v, err := r.entry(text)
		if err != nil {
			return err
		}
		sets[i] = v.set
		switch {
		case len(v.states) == 1 || slices.Contains(bound, text):
		case slices.Contains(entries[:i], text):
			bound, count = append(bound, text), min(count*len(v.states), MaxClauses+1)
		case i == last:
			return fmt.Errorf("the next state is %.30q, which must then be among the inputs too", text)
		}
	}
	if r.permute {
		// It is not spelt out, but a diagram meets its sets in many orders.
		count <<= len(slices.Compact(slices.Sorted(slices.Values(sets[1:last])))) - 1
	}
	r.spelt += count
	if r.spelt > MaxClauses {
		return fmt.Errorf("with its symmetries and bound variables the table has more than %s transitions: "+
			"give each variable that need not match another a name of its own", words.Number(MaxClauses))
	}
	slices.Sort(bound)
	r.bind(bound, entries, sets)
	return nil
}

// bind adds a transition for each value of its bound variables. As in Golly, the first in the
// alphabet changes fastest, which decides between matches with different results.
func (r *tableReader) bind(bound, entries []string, sets []uint16) {
	if len(bound) == 0 {
		r.addImages(sets[0], sets[1:len(sets)-1], sets[len(sets)-1]-only(0))
		return
	}
	name := bound[len(bound)-1]
	for _, state := range r.variables[name].states {
		for i, text := range entries {
			if text == name {
				sets[i] = only(state)
			}
		}
		r.bind(bound[:len(bound)-1], entries, sets)
	}
}

func (r *tableReader) addImages(centre uint16, ring []uint16, next uint16) {
	first := len(r.clauses)
	for _, image := range r.images {
		c := clause{next: next}
		for input, place := range r.places {
			c.wants[input] = ring[image[place]]
		}
		c.wants[len(ring)] = centre
		if r.permute {
			slices.Sort(c.wants[:len(ring)])
		}
		if !slices.Contains(r.clauses[first:], c) {
			r.clauses = append(r.clauses, c)
		}
	}
}
