package levelroom

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/cavetool"
	"github.com/formic-lab/formic/level/cave"
	"github.com/formic-lab/formic/level/evolve"
)

const (
	mostPasses   = 64 // in all stages
	mostCorridor = 6
	mostStrip    = 16
)

var presets = sync.OnceValue(cave.Presets)

// A recipe is what caves and walks share. The room has its own fill and stages, since a link may set
// a preset and then change it. They are text, so that two recipes can be compared.
type recipe struct {
	cavetool.Settings
	fill    float64
	stages  string // as for --recipe
	evolved string // a rule's file, which replaces the stages
	rooms   prefabs
}

func newRecipe(seed string) recipe {
	r := recipe{Settings: cavetool.Defaults()}
	r.Seed = seed
	r.adopt(presets()[0].Recipe)
	return r
}

func (r *recipe) adopt(from cave.Recipe) {
	r.fill, r.stages, r.evolved = from.Fill, cavetool.Spell(from.Stages), ""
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

// effective returns the tool's settings as they apply.
func (r *recipe) effective() cavetool.Settings {
	s := r.Settings
	if s.Connect == cave.None {
		s.Corridor = 1
		s.Solve = false
	}
	return s
}

func (r *recipe) options(s kit.Size) cave.Options {
	o := r.effective().Options(s.Point(), cave.Recipe{Fill: r.fill, Stages: r.base().Stages})
	for _, f := range r.rooms.files() {
		o.Prefabs = append(o.Prefabs, f.Prefab)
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
		r.stages, r.evolved = cavetool.Spell(stages), ""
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
	return r.setStages(cavetool.Spell([]cave.Stage{{Rule: rule, Passes: r.base().Stages[0].Passes}}))
}

// setPasses changes those of the first stage.
func (r *recipe) setPasses(text string) error {
	passes, err := parse.Int(0, mostPasses)(text)
	if err != nil {
		return err
	}
	if r.evolved != "" {
		return errors.New("an evolved rule has its own passes: pick a preset first")
	}
	stages := r.base().Stages
	stages[0].Passes = passes
	return r.setStages(cavetool.Spell(stages))
}

func (r *recipe) setEvolved(text string) error {
	rule, err := evolve.ReadRule(strings.NewReader(text))
	if err != nil {
		return err
	}
	if err := checkPasses(rule.Recipe().Stages); err != nil {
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
	i := slices.IndexFunc(presets(), func(p cave.Preset) bool { return cavetool.Spell(p.Recipe.Stages) == r.stages })
	if i < 0 || r.evolved != "" {
		return presets()[0], false
	}
	return presets()[i], true
}

// flags returns the tool's settings, with the fewest that give the stages and the fill.
func (r *recipe) flags() cavetool.Settings {
	s, base := r.effective(), r.base()
	p, known := r.preset()
	switch first, usual := base.Stages[0], p.Recipe.Stages[0]; {
	case r.evolved != "":
		p.Recipe = base
	case known && p.Name != presets()[0].Name:
		s.Preset = p.Name
	case len(base.Stages) > 1:
		s.Stages = r.stages
	default:
		if first.Rule != usual.Rule {
			s.Rule = fmt.Sprint(first.Rule)
		}
		s.Passes = setting.Optional[int]{Value: first.Passes, Given: first.Passes != usual.Passes}
	}
	s.Fill = setting.Optional[float64]{Value: r.fill, Given: r.fill != p.Recipe.Fill}
	return s
}

// plain returns those of the tool's settings that the room takes as they are, within its limits.
func (r *recipe) plain() setting.Table {
	return r.Table().Labelled().Without("solve").Clearable("spawn").
		Within("strip", 0, mostStrip).Within("corridor", 1, mostCorridor)
}

func (r *recipe) settings(host stage.Host) setting.Table {
	flags := r.flags()
	table := flags.Table()
	like := func(name string, set func(string) error) setting.Setting {
		return setting.Custom(name, table.Find(name).Get, set)
	}
	adopt := func(i int) { r.adopt(presets()[i].Recipe) }
	return slices.Concat(setting.Table{
		like("preset", parse.Using(setting.Enum[int](cavetool.PresetNames()...).Parse, adopt)),
		setting.Custom("evolved", func() string { return r.evolved }, r.setEvolved),
		like("recipe", r.setStages),
		like("rule", r.setRule),
		like("passes", r.setPasses),
		like("fill", kit.Assign(&r.fill, parse.Share)),
	}, r.plain(), r.rooms.settings(host))
}

// commandFor returns the command for a cave, whose size is left out if it is the usual one.
func (r *recipe) commandFor(s, usual kit.Size, chunk setting.Optional[[2]int64]) stage.Command {
	flags, defaults := r.flags(), cavetool.Defaults()
	flags.Size, defaults.Size = setting.Given(s.Point()), setting.Given(usual.Point())
	flags.Chunk = chunk
	c := stage.Command{Args: []string{"cave"}}
	c.AddChanged(flags.Table(), defaults.Table())
	if r.evolved != "" {
		c.AddInput("rule", stage.Bytes("rule.json", []byte(r.evolved)))
	}
	r.rooms.addTo(&c)
	return c
}
