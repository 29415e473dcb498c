package cli

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/parse"
)

// The turns of a sweep when none are given.
var (
	usualLetterTurns = [...]string{grid.Square: "RL", grid.Hex: "R1L1R2L2NU", grid.Cube: "RLUD"}
	usualTableTurns  = [...]string{grid.Square: "RLNU", grid.Hex: "R1L1R2L2NU", grid.Cube: "RLUDN"}
)

// familyFlags are the flags that say what is searched.
type familyFlags struct {
	world   worldFlags // its rule, lattice and soup
	colours value[search.Range]
	states  value[search.Range]
	turns   value[string]
	rules   value[string]
	soups   value[int64]

	repeats     int // of listed rules
	firstRepeat search.Repeat
}

func (f *familyFlags) register(flags *pflag.FlagSet) {
	text := func(s string) (string, error) { return s, nil }
	flags.Var(f.colours.as("RANGE", parseRange), "colours", "sweep the rules of so many colours, such as 5 or 2-12")
	flags.Var(f.states.as("RANGE", parseRange), "states", "sweep turmite tables of so many states, not letter rules")
	flags.Var(f.turns.as("LETTERS", text), "turns", "the turns to sweep (default RL; for tables RLNU; on other lattices, theirs)")
	flags.Var(f.world.lattice.as("NAME", grid.ParseLattice), "lattice", "square (default), hex or cube")
	flags.Var(f.rules.as("FILE", text), "rules", "take the rules that a file lists; - is standard input")
	flags.Var(f.soups.as("N", parse.Count(1, search.MaxSoups)), "soups", "run RULE (default RL) on this many random starts")
	flags.Var(f.world.soup.as("DENSITY", parse.Share), "soup", "the share of a soup's cells that are painted (default 0.5)")
	flags.Var(f.world.size.as("SIZE", parse.Size), "size", "N, WxH or WxHxD cells of soup (default 128, or 64 in the cube)")
	flags.Var(f.world.seed.as("SEED", parse.Seed), "seed", "a number or any text, from which the soups' seeds count up (default 1)")
}

var rangeDash = regexp.MustCompile(`-|–|\.\.|:`)

// parseRange reads N or N-M, for states or colours.
func parseRange(text string) (search.Range, error) {
	ends := rangeDash.Split(text, 2)
	least, badLeast := parse.Count(1, ant.MaxColours)(ends[0])
	most, badMost := parse.Count(least, ant.MaxColours)(ends[len(ends)-1])
	if badLeast != nil || badMost != nil {
		return search.Range{}, fmt.Errorf("write a number or a rising range within 1 to %d, such as 5 or 2-12", ant.MaxColours)
	}
	return search.Range{int(least), int(most)}, nil
}

func (f *familyFlags) build(args []string) (*search.Family, error) {
	w := &f.world
	if len(args) > 0 {
		w.rule.v, w.rule.given = args[0], true
	}
	sweeps := f.colours.given || f.states.given || f.turns.given
	switch l := w.chooseLattice(); {
	case sweeps && (f.rules.given || f.soups.given) || f.rules.given && f.soups.given:
		return nil, errors.New("a search takes one family: a sweep (--colours, --states, --turns), --rules or --soups")
	case f.soups.given:
		return f.buildSoups(l)
	case w.rule.given:
		return nil, errors.New("a RULE is searched over random starts: add --soups 100, or use --rules for a file, or formic ant analyze for a blank start")
	case w.soup.given || w.size.given || w.seed.given:
		return nil, errors.New("--soup, --size and --seed describe soups: add --soups 100, or leave them out")
	case f.rules.given:
		return f.readList(l)
	default:
		return f.buildSweep(l)
	}
}

func (f *familyFlags) buildSoups(l grid.Lattice) (*search.Family, error) {
	rule, err := ant.ParseRule(l, f.world.rule.or("RL"))
	if err != nil {
		return nil, err
	}
	size, err := f.world.chooseSize(l)
	if err != nil {
		return nil, err
	}
	return search.Soups(rule, int(f.soups.v), f.world.soup.or(0.5), size, f.world.seed.or(1))
}

func (f *familyFlags) readList(l grid.Lattice) (*search.Family, error) {
	file, err := openInput(f.rules.v)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	family, err := search.ReadList(file, l, func(r search.Repeat) {
		if f.repeats++; f.repeats == 1 {
			f.firstRepeat = r
		}
	})
	if err != nil {
		return nil, failed(fmt.Errorf("%s: %w", file.Name(), err))
	}
	return family, nil
}

func (f *familyFlags) buildSweep(l grid.Lattice) (*search.Family, error) {
	usual := usualLetterTurns[l]
	if f.states.given {
		usual = usualTableTurns[l]
	}
	turns, err := parseTurns(l, f.turns.or(usual))
	if err != nil {
		return nil, fmt.Errorf("--turns: %w", err)
	}
	if f.states.given {
		return search.Tables(l, f.states.v, f.colours.or(search.Range{2, 2}), turns)
	}
	// A few hundred rules take a few seconds.
	most := int(math.Log(300) / math.Log(float64(max(len(turns), 2))))
	return search.Letters(l, f.colours.or(search.Range{2, max(most, 2)}), turns)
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
