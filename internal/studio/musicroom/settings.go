package musicroom

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/musictool"
	"github.com/formic-lab/formic/music"
)

func (r *room) Set(name, value string) error {
	switch name {
	case "rule", "suggested":
		return r.setRule(value)
	case "edit":
		return r.addEdits(value)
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
	if name == "preset" {
		s.Settings = musictool.Settings{Preset: s.Preset, Seed: s.Seed}
		r.seek(0)
	}
	// The rule and the edits belong to the automaton that goes.
	if name == "preset" || s.Source != r.Source {
		s.Rule, s.allEdits = "", nil
		if len(r.allEdits)+len(r.history) > 0 {
			r.remember(true)
		}
	}
	r.change(score{s.Filled(), s.allEdits})
	return nil
}

// playingTable has the settings that leave the piece as it is.
func (r *room) playingTable() setting.Table {
	step, last := r.step(), r.steps()-1
	seek := func() { r.seek(min(step, last)) }
	return setting.Table{
		setting.Of(&step, "at", setting.New("", music.ParseTime), "").Then(seek),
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
	o := r.Options(nil)
	o.Rule = text
	c, err := music.NewComposer(o)
	if err != nil {
		return err
	}
	switch rule := c.Options().Rule; {
	case rule == r.rule():
	case r.atStart():
		r.Rule = rule
		r.change(r.score)
	default:
		return r.edit(music.Edit{Kind: music.NewRule, Rule: rule}, true)
	}
	return nil
}

// addEdits takes those of a link.
func (r *room) addEdits(text string) error {
	if len(text)+len(music.FormatEdits(r.allEdits)) > maxEditText {
		return errFull
	}
	edits, err := music.ParseEdits(text)
	if err != nil {
		return err
	}
	c, err := music.NewComposer(r.Options(slices.Concat(r.edits(), edits)))
	if err != nil {
		return err
	}
	r.change(score{r.score.Settings, c.Options().Edits})
	return nil
}

func (r *room) Settings() []stage.Setting {
	usual := musictool.Settings{Seed: "1"}
	settings := stage.LinkOf(r.Flags(), usual.Table())
	settings.AddIf(len(r.edits()) > 0, "edit", music.FormatEdits(r.edits()))
	settings.AddIf(r.loop, "loop", "on")
	step := r.step()
	if r.take != nil {
		step -= step % music.StepsPerBar // an address should not flicker
	}
	settings.AddIf(step > 0, "at", music.FormatTime(step))
	return settings
}
