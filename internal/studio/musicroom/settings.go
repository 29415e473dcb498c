package musicroom

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/musictool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/music"
	"github.com/formic-lab/formic/seed"
)

func (r *room) Order() []string {
	return strings.Fields(`preset source rule suggested seed typed-seed key mode tempo metre form seamless bars duration
		melody chords bass drums edit later-edits at place`)
}

func (r *room) Set(name, value string) error {
	switch name {
	case "rule", "suggested":
		return r.setRule(value)
	case "edit", "later-edits":
		return r.addEdits(value)
	case "typed-seed":
		name = "seed"
	}
	if s := r.playingTable().Find(name); s != nil {
		return s.Set(value)
	}
	s := r.score
	s.Key.Value.Mode = "" // so that it tells whether a new key has brought one
	if err := s.table().Set(name, value); err != nil {
		return err
	}
	s.Mode = cmp.Or(s.Key.Value.Mode, s.Mode)
	switch name {
	case "bars":
		s.Duration = setting.Optional[time.Duration]{}
	case "form":
		if r.Flags().Find("bars") == nil {
			s.Bars = 0 // the form's own
		}
	case "metre":
		s.allEdits = slices.Clone(s.allEdits)
		for i, e := range s.allEdits {
			s.allEdits[i].Step = inSameBar(e.Step, r.Metre, s.Metre)
		}
	case "preset":
		// What the person has chosen stands over a preset, as flags do.
		s.Settings = musictool.Settings{Preset: s.Preset, Seed: s.Seed}
		for _, own := range r.Flags().Without("preset", "source", "rule", "seed") {
			if err := s.Table().Set(own.Name, own.Get()); err != nil {
				return err
			}
		}
	}
	if err := s.check(); err != nil {
		return err
	}
	if name == "preset" {
		r.seek(0)
	} else if s.Metre != r.Metre {
		r.seek(inSameBar(r.step(), r.Metre, s.Metre))
	}
	if name == "preset" || s.Source != r.Source {
		s = r.carryRules(s)
	}
	r.change(score{s.Filled(), s.allEdits})
	return nil
}

// inSameBar returns the step of another metre that is nearest to a step's place in its bar.
func inSameBar(step int, from, to music.Metre) int {
	return step/from.BarSteps()*to.BarSteps() + min(step%from.BarSteps(), to.BarSteps()-1)
}

// carryRules gives a score with another automaton those of the person's rules that it can play.
// Cells suit any automaton, so the other edits all stay.
func (r *room) carryRules(s score) score {
	s.Rule = ""
	s.Settings = s.Filled()
	suits := func(rule string) bool {
		spelt, err := s.Spell(rule)
		return err == nil && spelt == rule
	}
	var lost []string
	if own := r.Flags().Find("rule") != nil; own && suits(r.Rule) {
		s.Rule = r.Rule
	} else if own {
		lost = append(lost, "the rule "+words.Clip(r.Rule, 30))
	}
	s.allEdits = slices.DeleteFunc(slices.Clone(s.allEdits), func(e music.Edit) bool {
		return e.Kind == music.NewRule && !suits(e.Rule)
	})
	if len(s.allEdits) < len(r.allEdits) {
		lost = append(lost, "the changes of rule")
	}
	if lost != nil {
		r.host.Lose(words.List(lost, "and"))
	}
	return s
}

// playingTable has the settings that leave the piece as it is.
func (r *room) playingTable() setting.Table {
	step, last := r.step(), r.steps()-1
	seek := func() { r.seek(min(step, last)) }
	return setting.Table{
		setting.Of(&step, "at", setting.New("", r.Metre.ParseTime), "").Then(seek),
		setting.Of(&step, "place", setting.Whole(0, last), "").Labelled("Bar").Then(seek),
		setting.Of(&r.volume, "volume", setting.Whole(0, 100), "").Labelled("Volume"),
		setting.Of(&r.loop, "loop", setting.OnOff(), "").Labelled("Loop"),
		setting.Of(&r.tool, "tool", setting.OneOf(music.Flip, music.Paint, music.Erase), ""),
	}
}

// atStart reports whether a new rule would be the whole piece's, and not an edit.
func (r *room) atStart() bool { return r.take == nil && r.place == 0 }

// rule returns the one that a new edit would find.
func (r *room) rule() string {
	rule := r.Rule
	for _, e := range r.edits() {
		if e.Kind == music.NewRule && e.Step <= r.editStep() && !r.atStart() {
			rule = e.Rule
		}
	}
	return rule
}

func (r *room) setRule(text string) error {
	if len(text) > maxRuleText {
		return fmt.Errorf("the studio takes rules of up to %d characters: use the command line", maxRuleText)
	}
	switch rule, err := r.Spell(text); {
	case err != nil:
		return err
	case rule == r.rule():
	case r.atStart():
		r.Rule = rule
		r.change(r.score)
	default:
		return r.edit(music.Edit{Kind: music.NewRule, Rule: rule})
	}
	return nil
}

// addEdits takes those of a link or a document, which may lie past the last bar.
func (r *room) addEdits(text string) error {
	if len(text)+len(r.Metre.FormatEdits(r.allEdits...)) > maxEditText {
		return errFull
	}
	edits, err := r.Metre.ParseEdits(text)
	if err != nil {
		return err
	}
	o := r.Options(slices.Concat(r.allEdits, edits))
	o.Bars, o.Duration = maxBars, 0
	c, err := music.NewComposer(o)
	if err != nil {
		return err
	}
	r.change(score{r.score.Settings, c.Options().Edits})
	return nil
}

func (r *room) Settings() []stage.Setting {
	usual := musictool.Settings{Seed: "1"}
	settings := stage.LinkOf(renamed(r.Flags()), renamed(usual.Table()))
	settings.AddIf(r.Seed != fmt.Sprint(seed.Of(r.Seed)), "typed-seed", r.Seed)
	edits := r.edits()
	later := r.allEdits[len(edits):]
	settings.AddIf(len(edits) > 0, "edit", r.Metre.FormatEdits(edits...))
	settings.AddIf(len(later) > 0, "later-edits", r.Metre.FormatEdits(later...))
	settings.AddIf(r.loop, "loop", "on")
	settings.AddIf(r.step() > 0, "at", r.Metre.FormatTime(r.step()))
	settings.AddIf(r.volume != usualVolume, "volume", fmt.Sprint(r.volume))
	settings.AddIf(r.tool != music.Flip, "tool", string(r.tool))
	settings.Private("typed-seed", "later-edits", "volume", "tool")
	settings.Passing("loop", "at", "volume", "tool")
	return settings.Work("the edits", "edit", "later-edits").Spare("later-edits")
}
