package cave

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/level"
)

// MaxPasses is the most passes in a recipe.
const MaxPasses = 256

// A Recipe is a share of random wall, and the stages that smooth it.
type Recipe struct {
	Fill   float64 // from 0 to 1; it is rounded to 1024ths
	Stages []Stage
}

// A Stage is so many passes of one rule.
type Stage struct {
	Rule   Rule
	Passes int
}

// A Preset is a recipe with a name.
type Preset struct {
	Name, Look string
	Recipe     Recipe
}

// Presets returns the built-in recipes, the default first.
func Presets() []Preset {
	preset := func(name, look string, fill float64, text string) Preset {
		stages, err := ParseStages(text)
		if err != nil {
			panic(err)
		}
		return Preset{name, look, Recipe{fill, stages}}
	}
	return []Preset{
		preset("classic", "open caves with ragged walls", 0.45, "4-5:5"),
		preset("pillars", "many pillars, and no empty halls", 0.40, "4-5+2:4,4-5:3"),
		preset("winding", "long passages of even width", 0.46, "4-5+4:4,4-5:3"),
		preset("chambers", "round rooms and the tunnels between them", 0.54, "4-5:10"),
		preset("cavern", "one great hall with islands of rock", 0.41, "4-5:8"),
		preset("warren", "narrow, tangled burrows", 0.45, "4-5+6:5,4-5:1"),
	}
}

// ParseStages reads a list of RULE:PASSES with commas between, such as 4-5+2:4,4-5:3.
func ParseStages(text string) ([]Stage, error) {
	var stages []Stage
	for part := range strings.SplitSeq(text, ",") {
		spelling, count, _ := strings.Cut(part, ":")
		passes, err := strconv.Atoi(strings.TrimSpace(count))
		if err != nil {
			return nil, fmt.Errorf("stage %d: write RULE:PASSES, as in 4-5+2:4,4-5:3, with up to %d passes in all", len(stages)+1, MaxPasses)
		}
		rule, err := ParseRule(spelling)
		if err != nil {
			return nil, fmt.Errorf("stage %d: %w", len(stages)+1, err)
		}
		stages = append(stages, Stage{rule, passes})
	}
	return stages, Recipe{Stages: stages}.Check()
}

// Check says why the recipe cannot be followed.
func (r Recipe) Check() error {
	if !(r.Fill >= 0 && r.Fill <= 1) {
		return errors.New("the share of wall must be from 0 to 1")
	}
	left := MaxPasses
	for _, s := range r.Stages {
		if s.Rule == nil {
			return errors.New("every stage needs a rule")
		} else if s.Passes < 0 || s.Passes > left {
			return fmt.Errorf("use from 0 to %d passes in all", MaxPasses)
		} else if c, ok := s.Rule.(Counting); ok && c.check() != nil {
			return c.check()
		}
		left -= s.Passes
	}
	return nil
}

// reach is how far away a tile of noise can change a tile of the result.
func (r Recipe) reach() int {
	n := 0
	for _, s := range r.Stages {
		n += s.Passes * s.Rule.Reach()
	}
	return n
}

// run seals m and smooths it. The frame may be nil.
func (r Recipe) run(ctx context.Context, m *level.Map, frame func(*level.Map) error) error {
	together := 1
	if frame == nil {
		together, frame = 5, func(*level.Map) error { return nil }
	}
	m.Seal()
	if err := frame(m); err != nil {
		return err
	}
	for _, s := range r.Stages {
		for left := s.Passes; left > 0; left -= together {
			if err := s.Rule.Run(ctx, m, min(left, together)); err != nil {
				return err
			} else if err := frame(m); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}
