package tasks

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/design"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/colony/tune"
	"github.com/formic-lab/formic/colony/worldgen"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/level/evolve"
)

// A run is a small use of a runner. It returns all that it found.
type run struct {
	name  string
	width int // the jobs that it should have out at once, given the slots
	do    func(context.Context, batch.Runner) (any, error)
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func runs() []run {
	return []run{
		{"rules", 50, searching(must(search.Letters(grid.Square, search.Range{2, 6}, []ant.Turn{ant.Left, ant.Right})))},
		{"soups", 12, searching(must(search.Soups(must(ant.ParseRule(grid.Cube, "RLUD")), 12, 0.5, grid.Point{X: 3, Y: 4, Z: 5}, 1)))},
		{"stay", 8, designing(design.Stay, grid.Square, "RL")},
		{"leave", 2, designing(design.Leave, grid.Cube, "RLUD")},
		{"highway", 2, designing(design.Highway, grid.Square, "RL")},
		{"tournament", 12, playing},
		{"tune", 16, tuning},
		{"evolve", 48, breeding},
	}
}

func searching(family *search.Family) func(context.Context, batch.Runner) (any, error) {
	return func(ctx context.Context, runner batch.Runner) (any, error) {
		var all []search.Record
		s := search.Search{Family: family, Budget: search.Budget{Steps: 3000, Memory: 8 << 20}}
		err := s.Run(ctx, runner, func(records []search.Record) error {
			all = append(all, records...)
			return nil
		})
		slices.SortFunc(all, func(a, b search.Record) int { return a.N - b.N })
		return all, err
	}
}

func designing(goal design.Goal, l grid.Lattice, rule string) func(context.Context, batch.Runner) (any, error) {
	o := design.Options{Rule: must(ant.ParseRule(l, rule)), Goal: goal, Size: grid.Point{X: 12, Y: 11, Z: 1}, Cells: 4, Budget: 4e6, Seed: 1}
	if l == grid.Cube {
		o.Size.Z = 9
	}
	return func(ctx context.Context, runner batch.Runner) (any, error) { return design.Search(ctx, runner, o) }
}

func playing(ctx context.Context, runner batch.Runner) (any, error) {
	cup := must(tournament.New(tournament.Plan{
		Brains: []colony.Brain{must(brains.Compile("forager")).Brain, must(brains.Compile("wanderer")).Brain},
		Boards: []*colony.Board{worldgen.Generate(1), worldgen.Generate(2), worldgen.Generate(3)}, Seeds: tournament.Seeds(2), Rounds: 400,
	}))
	err := cup.Play(ctx, runner, nil)
	var scores []colony.Score
	for _, score := range cup.Scores() {
		scores = append(scores, score)
	}
	return scores, err
}

func tuning(ctx context.Context, runner batch.Runner) (any, error) {
	const dawdler = "import forager\nparam dawdle = 150 in 2..200\noverride proc carry() { while not flip(dawdle) {}; super() }"
	source := must(lang.Load("x.brain", brains.Loader(func(name string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(map[string]string{"x.brain": dawdler}[name])), nil
	})))
	return must(tune.New(tune.Plan{Source: source, Params: []string{"dawdle"}, Budget: 60, Rounds: 1200})).Run(ctx, runner, 1, nil)
}

func breeding(ctx context.Context, runner batch.Runner) (any, error) {
	s := evolve.Search{Targets: evolve.Usual(18, 16), Seed: 1, Budget: 400, Rules: 2, Unseen: 51}
	rules, spent, err := s.Breed(ctx, runner, func(int) {})
	if err != nil {
		return nil, err
	}
	found, fourFive, err := s.Test(ctx, runner, rules)
	return []any{found, fourFive, spent}, err
}
