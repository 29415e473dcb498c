package evolve

import (
	"context"

	"github.com/formic-lab/formic/level"
	"github.com/formic-lab/formic/level/cave"
)

// Recipe returns the rule as package cave follows it.
func (r Rule) Recipe() cave.Recipe {
	recipe := cave.Recipe{Fill: float64(r.Fill) / 100}
	for _, s := range r.Stages {
		recipe.Stages = append(recipe.Stages, cave.Stage{Rule: caveRule(s), Passes: s.Passes})
	}
	return recipe
}

// A caveRule is a [cave.Rule]. Its own number of passes is ignored.
type caveRule Stage

func (s caveRule) rule(passes int) Rule {
	s.Passes = passes
	return Rule{Fill: FourFive().Fill, Stages: []Stage{Stage(s)}}
}

func (s caveRule) Reach() int { return s.rule(1).Reach() }

func (s caveRule) Run(ctx context.Context, m *level.Map, passes int) error {
	return s.rule(passes).Apply(ctx, m)
}
