package lang

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/formic-lab/formic/colony/shrink"
	"github.com/formic-lab/formic/internal/words"
)

// A sourceMap says what each state was made from.
type sourceMap struct {
	Sites  []Origin         `json:"sites"`  // every action in the source, without variables
	States [][]use          `json:"states"` // for each state, at least one
	Labels map[string][]int `json:"labels,omitempty"`
}

// A use is a site that became a state, and what the ant is sure to know there.
type use struct {
	Site      int        `json:"site"`
	Variables []Variable `json:"variables,omitempty"`
}

func agreed(a, b []Variable) []Variable {
	return slices.DeleteFunc(a, func(v Variable) bool { return !slices.Contains(b, v) })
}

// A useIndex finds a site among a state's uses, of which there may be one for every line.
type useIndex map[[2]int]int

func (m *sourceMap) add(index useIndex, state int32, u use) {
	if state == shrink.Gone {
		return
	}
	uses, key := m.States[state], [2]int{int(state), u.Site}
	if i, found := index[key]; found {
		uses[i].Variables = agreed(uses[i].Variables, u.Variables)
	} else {
		index[key], m.States[state] = len(uses), append(uses, use{u.Site, slices.Clone(u.Variables)})
	}
}

// label adds states to a label, under their new numbers.
func (m *sourceMap) label(name string, states []int, renumbered []int32) {
	all := m.Labels[name]
	for _, old := range states {
		if state := renumbered[old]; state != shrink.Gone {
			all = append(all, int(state))
		}
	}
	if slices.Sort(all); all != nil {
		m.Labels[name] = slices.Compact(all)
	}
}

func (m *sourceMap) renumber(renumbered []int32, count int) *sourceMap {
	small, index := &sourceMap{m.Sites, make([][]use, count), map[string][]int{}}, useIndex{}
	for old, uses := range m.States {
		for _, u := range uses {
			small.add(index, renumbered[old], u)
		}
	}
	for name, states := range m.Labels {
		small.label(name, states, renumbered)
	}
	return small
}

// quoted returns a line as its sites hold it. Each has a copy, so a long one is cut short.
func quoted(line string) string {
	const most = 200
	return words.Clip(strings.TrimSpace(line[:min(len(line), 2*utf8.UTFMax*most)]), most)
}

func (e *expansion) sourceMap(renumbered []int32, count int) *sourceMap {
	m, sites := &sourceMap{States: make([][]use, count), Labels: map[string][]int{}}, map[*op]int{}
	for i := range e.ops {
		if o := &e.ops[i]; o.code >= opMove && o.proc != nil {
			at := o.at.position()
			sites[o] = len(m.Sites)
			m.Sites = append(m.Sites, Origin{Position: at, Text: quoted(o.at.file.line(at.Line)), Procedure: o.proc.name.text, Label: o.label})
		}
	}
	var known []Variable
	index := useIndex{}
	e.survivors(renumbered, func(ant *memory, o *op, states []int32) {
		known = known[:0]
		for v, is := range ant.variables(e.code) {
			// The game has the ant's direction and load, also in the middle of a turn.
			if !v.global || v.slot > carryingSlot {
				known = append(known, Variable{v.name.text, e.show(is)})
			}
		}
		for _, state := range states {
			m.add(index, state, use{sites[o], known})
		}
	})
	after := make([][]int, len(e.labels))
	for _, a := range e.arrivals {
		after[a.label] = append(after[a.label], int(a.state))
	}
	for i, name := range e.labels {
		m.label(name, after[i], renumbered)
		if _, short, isLabel := strings.Cut(name, "."); isLabel {
			m.label(short, after[i], renumbered)
		}
	}
	return m
}
