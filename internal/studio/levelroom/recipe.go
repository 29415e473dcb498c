package levelroom

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/level/cave"
	"github.com/formic-lab/formic/level/evolve"
)

const (
	mostPasses   = 64 // in all stages
	mostCorridor = 6
	mostStrip    = 16
)

var presets = cave.Presets()

// A recipe is what caves and walks share. It holds text, so that two can be compared.
type recipe struct {
	fill            float64
	stages          string // as for --recipe
	evolved         string // a rule's file, which replaces the stages
	strip, corridor int
	connect, seed   string
}

func newRecipe(seed string) recipe {
	r := recipe{corridor: 1, connect: "tunnel", seed: seed}
	r.adopt(presets[0].Recipe)
	return r
}

func spell(stages []cave.Stage) string {
	var parts []string
	for _, s := range stages {
		parts = append(parts, fmt.Sprint(s.Rule, ":", s.Passes))
	}
	return strings.Join(parts, ",")
}

func (r *recipe) adopt(from cave.Recipe) {
	r.fill, r.stages, r.evolved = from.Fill, spell(from.Stages), ""
}

// base returns the stages, with an evolved rule's own fill. Both texts were read when they were set.
func (r *recipe) base() cave.Recipe {
	if r.evolved != "" {
		rule, _ := evolve.ReadRule(strings.NewReader(r.evolved))
		return rule.Recipe()
	}
	stages, _ := cave.ParseStages(r.stages)
	return cave.Recipe{Stages: stages}
}

func (r *recipe) options(s size) cave.Options {
	o := cave.Options{Width: s.width, Height: s.height, Seed: seedOf(r.seed), Recipe: r.base(), Strip: r.strip, Corridor: r.corridor}
	switch o.Recipe.Fill = r.fill; r.connect {
	case "keep":
		o.Connect = cave.Keep
	case "none":
		o.Connect, o.Corridor = cave.None, 1
	}
	return o
}

func checkPasses(stages []cave.Stage) error {
	passes := 0
	for _, s := range stages {
		passes += s.Passes
	}
	if passes > mostPasses || len(stages) > mostPasses {
		return fmt.Errorf("the studio makes up to %d passes in all: use fewer, or the command line", mostPasses)
	}
	return nil
}

func (r *recipe) setStages(text string) error {
	stages, err := cave.ParseStages(text)
	if err == nil {
		err = checkPasses(stages)
	}
	if err == nil {
		r.stages, r.evolved = spell(stages), ""
	}
	return err
}

// setRule takes one rule, which keeps the first stage's passes, or whole stages.
func (r *recipe) setRule(text string) error {
	if strings.Contains(text, ":") {
		return r.setStages(text)
	}
	rule, err := cave.ParseRule(text)
	if err != nil {
		return err
	}
	return r.setStages(spell([]cave.Stage{{Rule: rule, Passes: r.base().Stages[0].Passes}}))
}

// setPasses changes those of the first stage.
func (r *recipe) setPasses(text string) error {
	passes, err := parse.Int(0, mostPasses)(text)
	if err != nil {
		return err
	} else if r.evolved != "" {
		return errors.New("an evolved rule has its own passes: pick a preset first")
	}
	stages := r.base().Stages
	stages[0].Passes = passes
	return r.setStages(spell(stages))
}

func (r *recipe) setPreset(text string) error {
	var names []string
	for _, p := range presets {
		if names = append(names, p.Name); strings.EqualFold(text, p.Name) {
			r.adopt(p.Recipe)
		}
	}
	_, err := parse.OneOf(names...)(text)
	return err
}

func (r *recipe) setEvolved(text string) error {
	rule, err := evolve.ReadRule(strings.NewReader(text))
	if err != nil {
		return err
	} else if err := checkPasses(rule.Recipe().Stages); err != nil {
		return err
	}
	var file, compact bytes.Buffer
	if err := errors.Join(evolve.WriteRule(&file, rule), json.Compact(&compact, file.Bytes())); err != nil {
		return err
	}
	r.fill, r.evolved = rule.Recipe().Fill, compact.String()
	return nil
}

// preset returns the one whose stages these are, if any.
func (r *recipe) preset() (cave.Preset, bool) {
	i := slices.IndexFunc(presets, func(p cave.Preset) bool { return r.evolved == "" && spell(p.Recipe.Stages) == r.stages })
	return presets[max(i, 0)], i >= 0
}

// smoothing returns the fewest flags that give the stages and the fill.
func (r *recipe) smoothing() map[string]string {
	flags, base := map[string]string{}, r.base()
	p, known := r.preset()
	switch first, usual := base.Stages[0], p.Recipe.Stages[0]; {
	case r.evolved != "":
		flags["evolved"], p.Recipe = r.evolved, base
	case known && p.Name != presets[0].Name:
		flags["preset"] = p.Name
	case len(base.Stages) > 1:
		flags["recipe"] = r.stages
	default:
		if first.Rule != usual.Rule {
			flags["rule"] = fmt.Sprint(first.Rule)
		}
		if first.Passes != usual.Passes {
			flags["passes"] = strconv.Itoa(first.Passes)
		}
	}
	if r.fill != p.Recipe.Fill {
		flags["fill"] = showShare(r.fill)
	}
	return flags
}

func (r *recipe) settings(usualSeed string, connections []string) []setting {
	flags := r.smoothing()
	return []setting{
		{"preset", flags["preset"], r.setPreset},
		{"evolved", flags["evolved"], r.setEvolved},
		{"recipe", flags["recipe"], r.setStages},
		{"rule", flags["rule"], r.setRule},
		{"passes", flags["passes"], r.setPasses},
		{"fill", flags["fill"], assign(&r.fill, parse.Share)},
		whole("strip", &r.strip, 0, 0, mostStrip),
		choice("connect", &r.connect, "tunnel", connections...),
		whole("corridor", &r.corridor, 1, 1, mostCorridor),
		seedText(&r.seed, usualSeed),
	}
}

// line returns the command for a cave, whose size is left out if it is the usual one.
func (r *recipe) line(s, usual size) *line {
	l, flags := newLine("cave"), r.smoothing()
	l.flag("size", s.String(), usual.String())
	if r.evolved != "" {
		l.AddInput("rule", stage.Bytes("rule.json", []byte(r.evolved)))
	}
	for _, name := range []string{"preset", "recipe", "rule", "passes", "fill"} {
		l.flag(name, flags[name], "")
	}
	if r.strip > 0 {
		l.Args = append(l.Args, "--strip="+strconv.Itoa(r.strip))
	}
	if l.flag("connect", r.connect, "tunnel"); r.connect != "none" {
		l.flag("corridor", strconv.Itoa(r.corridor), "1")
	}
	l.flag("seed", r.seed, "")
	return l
}
