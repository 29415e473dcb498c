package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/tool/ants"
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
	flags.Var(f.colours.as("RANGE", ants.ParseRange), "colours", "sweep the rules of so many colours, such as 5 or 2-12")
	flags.Var(f.states.as("RANGE", ants.ParseRange), "states", "sweep turmite tables of so many states, not letter rules")
	flags.Var(f.turns.as("LETTERS", text), "turns", "the turns to sweep (default RL; for tables RLNU; on other lattices, theirs)")
	flags.Var(f.world.lattice.as("NAME", grid.ParseLattice), "lattice", "square (the default), hex or cube")
	flags.Var(f.rules.as("FILE", text), "rules", "take the rules that a file lists; - is standard input")
	flags.Var(f.soups.as("N", parse.Count(1, search.MaxSoups)), "soups", "run RULE (default RL) on this many random starts")
	flags.Var(f.world.soup.as("SHARE", parse.Share), "soup", "the share of a soup's cells that are painted (default 0.5)")
	flags.Var(f.world.size.as("SIZE", parse.Size), "size", "N, WxH or WxHxD cells of soup (default 128, or 64 in the cube)")
	flags.Var(f.world.seed.as("SEED", parse.Seed), "seed", "a number or any text, from which the soups' seeds count up (default 1)")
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
	case len(args) > 1 && (sweeps || f.rules.given || f.soups.given):
		return nil, errors.New("several rules are a family of their own: leave out --colours, --states, --turns, --rules and --soups")
	case f.soups.given:
		return f.buildSoups(l)
	case len(args) == 1:
		return nil, errors.New("a RULE is searched over random starts: add --soups 100, or use --rules for a file, or formic ant analyze for a blank start")
	case w.soup.given || w.size.given || w.seed.given:
		return nil, errors.New("--soup, --size and --seed describe soups: add --soups 100, or leave them out")
	case f.rules.given:
		return f.readList(l)
	case len(args) > 1:
		return f.listRules(l, args)
	default:
		return ants.Sweep{Lattice: l, States: f.states.v, Colours: f.colours.v, Turns: option(f.turns)}.Family()
	}
}

func (f *familyFlags) buildSoups(l grid.Lattice) (*search.Family, error) {
	rule, err := ant.ParseRule(l, f.world.rule.or("RL"))
	if err != nil {
		return nil, err
	}
	size, err := ants.SizeOn(l, f.world.size.v)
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
	family, err := search.ReadList(file, l, f.noteRepeat)
	if err != nil {
		return nil, failed(fmt.Errorf("%s: %w", file.Name(), err))
	}
	return family, nil
}

func (f *familyFlags) listRules(l grid.Lattice, args []string) (*search.Family, error) {
	var list strings.Builder
	for _, text := range args {
		rule, err := ant.ParseRule(l, text)
		if err != nil {
			return nil, err
		}
		fmt.Fprintln(&list, rule)
	}
	return search.ReadList(strings.NewReader(list.String()), l, f.noteRepeat)
}

func (f *familyFlags) noteRepeat(r search.Repeat) {
	if f.repeats++; f.repeats == 1 {
		f.firstRepeat = r
	}
}
