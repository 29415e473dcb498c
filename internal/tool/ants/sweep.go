package ants

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/lazy"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
)

// The turns of a sweep when none are given.
var (
	usualLetterTurns = [...]string{grid.Square: "RL", grid.Hex: "R1L1R2L2NU", grid.Cube: "RLUD"}
	usualTableTurns  = [...]string{grid.Square: "RLNU", grid.Hex: "R1L1R2L2NU", grid.Cube: "RLUDN"}
)

// A Sweep is the flags of a family of rules. Ranges that are zero were left out.
type Sweep struct {
	Lattice         grid.Lattice
	States, Colours search.Range
	Turns           setting.Optional[string]
}

// Table is --colours, --states and --turns.
func (s *Sweep) Table() setting.Table {
	counts := setting.New("RANGE", parseRange).Shown(ShowRange)
	return setting.Table{
		setting.Of(&s.Colours, "colours", counts, "sweep the rules of so many colours, such as 5 or 2-12").
			Labelled("Colours"),
		setting.Of(&s.States, "states", counts, "sweep turmite tables of so many states, not letter rules").
			Labelled("States"),
		setting.Maybe(&s.Turns, "turns", setting.Words("LETTERS"),
			"the turns to sweep (default RL; for tables RLNU; on other lattices, theirs)").Labelled("Turns"),
	}
}

// Choose returns the colours and the turns, with defaults for what was left out.
func (s Sweep) Choose() (colours search.Range, turns []ant.Turn, err error) {
	if s.States != (search.Range{}) {
		turns, err = parseTurns(s.Lattice, s.Turns.Or(usualTableTurns[s.Lattice]))
		return cmp.Or(s.Colours, search.Range{2, 2}), turns, err
	}
	turns, err = parseTurns(s.Lattice, s.Turns.Or(usualLetterTurns[s.Lattice]))
	// A few hundred rules take a few seconds.
	most := int(math.Log(300) / math.Log(float64(max(len(turns), 2))))
	return cmp.Or(s.Colours, search.Range{2, max(most, 2)}), turns, err
}

// Family lists the rules.
func (s Sweep) Family() (*search.Family, error) {
	colours, turns, err := s.Choose()
	if err != nil {
		return nil, fmt.Errorf("--turns: %w", err)
	}
	if s.States != (search.Range{}) {
		return search.Tables(s.Lattice, s.States, colours, turns)
	}
	return search.Letters(s.Lattice, colours, turns)
}

var rangeDash = lazy.Compile(`-|–|\.\.|:`)

// parseRange reads N or N-M, for states or colours.
func parseRange(text string) (search.Range, error) {
	ends := rangeDash().Split(text, 2)
	least, badLeast := parse.Count(1, ant.MaxColours)(ends[0])
	most, badMost := parse.Count(least, ant.MaxColours)(ends[len(ends)-1])
	if badLeast != nil || badMost != nil {
		return search.Range{}, fmt.Errorf("write a number or a rising range within 1 to %d, such as 5 or 2-12",
			ant.MaxColours)
	}
	return search.Range{int(least), int(most)}, nil
}

// ShowRange writes a range as it is typed, or "" if it was left out.
func ShowRange(r search.Range) string {
	switch r[0] {
	case 0:
		return ""
	case r[1]:
		return strconv.Itoa(r[0])
	}
	return fmt.Sprintf("%d-%d", r[0], r[1])
}

// parseTurns reads letters as a rule has them, with or without commas.
func parseTurns(l grid.Lattice, text string) (turns []ant.Turn, err error) {
	if _, named := ant.LookUp(text); named || text == "" || strings.ContainsAny(text, "{[") {
		return nil, errors.New("give the letters of the turns, as in LRNU")
	}
	rule, err := ant.ParseRule(l, strings.ReplaceAll(text, ",", " "))
	if err != nil {
		return nil, err
	}
	for colour := range rule.Colours() {
		if turn := rule.Move(0, uint8(colour)).Turn; !slices.Contains(turns, turn) {
			turns = append(turns, turn)
		}
	}
	return turns, nil
}
