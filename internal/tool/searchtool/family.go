package searchtool

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/ants"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/seed"
)

// familySettings say what is searched.
type familySettings struct {
	sweep   ants.Sweep
	lattice setting.Optional[grid.Lattice]
	list    string // a file of rules
	soups   int
	density float64
	size    []int64
	seed    string

	repeats     int // of listed rules
	firstRepeat search.Repeat
}

func (s *familySettings) table() setting.Table {
	file := setting.Words("FILE")
	file.Kind = setting.File
	return append(s.sweep.Table(),
		ants.Lattice(&s.lattice),
		setting.Of(&s.list, "rules", file, "take the rules that a file lists; - is standard input"),
		setting.Of(&s.soups, "soups", setting.Whole(1, search.MaxSoups),
			"run RULE (default RL) on this many random starts"),
		setting.Of(&s.density, "soup", setting.Share(), "the share of a soup's cells that are painted"),
		setting.Of(&s.size, "size", setting.Size(), "N, WxH or WxHxD cells of soup (default 128, or 64 in the cube)"),
		setting.Of(&s.seed, "seed", setting.Seed(), "a number or any text, from which the soups' seeds count up"),
	)
}

func (s *familySettings) build(env *tool.Env) (*search.Family, error) {
	several := len(env.Args) > 1 && ants.AllRules(env.Args)
	rule, err := ants.OneRule(env)
	if several {
		rule = setting.Given(env.Args[0])
	} else if err != nil {
		return nil, err
	}
	l := s.lattice.Or(ants.ImpliedLattice(rule.Value, s.size))
	swept, listed, soupy := s.sweep != ants.Sweep{}, env.Given("rules"), s.soups > 0
	switch {
	case swept && (listed || soupy) || listed && soupy:
		return nil, errors.New("a search takes one family: a sweep (--colours, --states, --turns), --rules or --soups")
	case several && (swept || listed || soupy):
		return nil, errors.New(
			"several rules are a family of their own: leave out --colours, --states, --turns, --rules and --soups")
	case soupy:
		return s.buildSoups(l, rule.Or(ants.UsualRule))
	case len(env.Args) == 1:
		return nil, errors.New("a RULE is searched over random starts: add --soups 100, " +
			"or use --rules for a file, or formic ant analyze for a blank start")
	case env.Given("soup") || env.Given("size") || env.Given("seed"):
		return nil, errors.New("--soup, --size and --seed describe soups: add --soups 100, or leave them out")
	case listed:
		return s.readList(l, env.Files)
	case several:
		return s.listRules(l, env.Args)
	}
	s.sweep.Lattice = l
	return s.sweep.Family()
}

func (s *familySettings) buildSoups(l grid.Lattice, text string) (*search.Family, error) {
	rule, badRule := ant.ParseRule(l, text)
	size, badSize := ants.SizeOn(l, s.size)
	if err := cmp.Or(badRule, badSize); err != nil {
		return nil, err
	}
	return search.Soups(rule, s.soups, s.density, size, seed.Of(s.seed))
}

func (s *familySettings) readList(l grid.Lattice, files *output.Plan) (*search.Family, error) {
	file, err := files.OpenOrStandard(s.list)
	if err != nil {
		return nil, err
	}
	family, err := search.ReadList(file, l, s.noteRepeat)
	if err != nil {
		return nil, &output.ReadError{Path: file.Name(), Err: err}
	}
	return family, nil
}

func (s *familySettings) listRules(l grid.Lattice, args []string) (*search.Family, error) {
	var list bytes.Buffer
	for _, text := range args {
		rule, err := ant.ParseRule(l, text)
		if err != nil {
			return nil, err
		}
		fmt.Fprintln(&list, rule)
	}
	return search.ReadList(&list, l, s.noteRepeat)
}

func (s *familySettings) noteRepeat(r search.Repeat) {
	if s.repeats == 0 {
		s.firstRepeat = r
	}
	s.repeats++
}
