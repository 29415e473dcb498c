package golly

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/lazy"
	"github.com/formic-lab/formic/internal/words"
)

var (
	errSplits  = errors.New("its turmite splits in two, which formic's ants cannot: run it in Golly")
	errHalts   = errors.New("its turmite halts, which formic's ants cannot: run it in Golly")
	errGarbled = errors.New("the name does not spell out a table: correct it, or give the rule as well")

	ownTable = lazy.Compile(`^([1-9]\d{0,2})x([1-9]\d{0,2})_(\w+)$`)
	// An absolute move lists any number of compass points: none halts, and several split.
	absoluteMoves = lazy.Compile(`^(?:\d[NESW]*\d)+$`)
	twoPoints     = lazy.Compile(`[NESW]{2}`)
)

// parseName returns the automaton of that name, whose rule is nil if the name
// is no turmite's. The fallback, if any, is taken when the name fits it.
func parseName(name string, fallback *ant.Rule) (automaton, error) {
	r, err := fallback, error(nil)
	if !fits(name, fallback) {
		r, err = spelledRule(name)
	}
	var a automaton
	if err == nil && r != nil {
		a, err = newAutomaton(r)
	}
	if err != nil {
		return automaton{}, fmt.Errorf("rule %q: %w", words.Clip(name, 60), err)
	}
	return a, nil
}

// fits reports whether we or Golly's generators would give r that name.
func fits(name string, r *ant.Rule) bool {
	if r == nil {
		return false
	}
	a, err := newAutomaton(r)
	if err != nil {
		return false
	}
	table, ok := a.gollyTable()
	return ok && name == a.name+"_"+table || name == a.ruleName()
}

func spelledRule(name string) (*ant.Rule, error) {
	if name == "Langtons-Ant" {
		return ant.ParseRule(grid.Square, "RL")
	}
	kind, table, found := strings.Cut(name, "_")
	if !found {
		return nil, nil
	}
	switch kind {
	case letterKind:
		if table == "" || strings.Trim(table, "LRNU") != "" {
			return nil, errors.New("the name should end in a turn for each colour: use L, R, N and U")
		}
		return ant.ParseRule(grid.Square, table)
	case "TriTurmite", "AbsoluteTriTurmite":
		return nil, errors.New("its turmite walks on triangles, and formic has no such lattice: run it in Golly")
	case "AbsoluteHexTurmite":
		return nil, errors.New("its turmite faces compass points on hexagons, which formic's ants do only on squares: run it in Golly")
	}
	for _, f := range families {
		switch kind {
		case f.name:
			return f.parseTable(table)
		case ownPrefix + f.name:
			return f.parseOwnTable(table)
		}
	}
	return nil, nil
}

// parseTable undoes gollyTable, if only one shape of table fits.
func (f *family) parseTable(table string) (*ant.Rule, error) {
	all, err := f.parseMoves(table)
	if err != nil {
		return nil, err
	}
	var topColour, topState int
	for _, m := range all {
		topColour, topState = max(topColour, int(m.Colour)), max(topState, int(m.State))
	}
	var widths []int
	for colours := topColour + 1; colours <= min(len(all), ant.MaxColours); colours++ {
		if len(all)%colours == 0 && topState < len(all)/colours {
			widths = append(widths, colours)
		}
	}
	switch len(widths) {
	case 0:
		return nil, errGarbled
	case 1:
		return f.fold(all, widths[0])
	}
	return nil, fmt.Errorf("the name could be a table of %d or of %d colours: give the rule as well", widths[0], widths[1])
}

func (f *family) parseMoves(table string) ([]ant.Move, error) {
	base, gap := f.notation()
	fields := strings.Split(table, gap)
	if f == absolute && absoluteMoves().MatchString(table) {
		if twoPoints().MatchString(table) {
			return nil, errSplits
		}
		if points := len(table) - countDigits(table); 3*points != len(table) {
			return nil, errors.New("its turmite halts, which formic's ants cannot, or has numbers past 9: in that case give the rule as well")
		}
	}
	if len(fields)%3 != 0 {
		return nil, errGarbled
	}
	var all []ant.Move
	for move := range slices.Chunk(fields, 3) {
		colour, colourErr := strconv.ParseUint(move[0], base, 8)
		state, stateErr := strconv.ParseUint(move[2], base, 8)
		if colourErr != nil || stateErr != nil {
			return nil, errGarbled
		}
		turn := slices.Index(f.codes, move[1])
		if turn < 0 {
			return nil, f.explainTurn(move[1], base)
		}
		all = append(all, ant.Move{Colour: uint8(colour), Turn: f.turns[turn], State: uint8(state)})
	}
	return all, nil
}

func countDigits(text string) (n int) {
	for _, c := range text {
		if '0' <= c && c <= '9' {
			n++
		}
	}
	return n
}

// explainTurn says what is wrong with a code. Golly's are sums of turns, and it
// sends an ant each way.
func (f *family) explainTurn(code string, base int) error {
	sum, err := strconv.ParseUint(code, base, len(f.codes))
	switch {
	case err != nil || f == absolute || bits.OnesCount64(sum) == 1:
		return errGarbled
	case sum == 0:
		return errHalts
	}
	return errSplits
}

// parseOwnTable undoes ownName.
func (f *family) parseOwnTable(table string) (*ant.Rule, error) {
	parts := ownTable().FindStringSubmatch(table)
	if parts == nil {
		return nil, errGarbled
	}
	states, _ := strconv.Atoi(parts[1]) // The expression admits only small numbers.
	colours, _ := strconv.Atoi(parts[2])
	digits := parts[3]
	if strings.HasPrefix(digits, hashPrefix) {
		return nil, errors.New("the table is too long for its name: give the rule as well, from the top of its .rule file")
	}
	if len(digits) != 2*states*colours {
		return nil, errGarbled
	}
	var all []ant.Move
	for ; digits != ""; digits = digits[2:] {
		n, err := strconv.ParseInt(digits[:2], moveBase, 0)
		if err != nil {
			return nil, errGarbled
		}
		rest, turn := int(n)/len(f.turns), int(n)%len(f.turns)
		all = append(all, ant.Move{Colour: uint8(rest / states), Turn: f.turns[turn], State: uint8(rest % states)})
	}
	r, err := f.fold(all, colours)
	if err != nil {
		return nil, err
	}
	// Another spelling might stand for another numbering of the states.
	if a, err := newAutomaton(r); err != nil || a.ownName() != ownPrefix+f.name+"_"+table {
		return nil, errGarbled
	}
	return r, nil
}
