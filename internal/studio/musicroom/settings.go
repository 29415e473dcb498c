package musicroom

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/formic-lab/formic/internal/musicflags"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/music"
)

func (r *room) Set(name, value string) (err error) {
	o := r.options
	switch name {
	case "preset", "source":
		return r.startAfresh(name, value)
	case "rule", "suggested":
		return r.setRule(value)
	case "edit":
		return r.addEdits(value)
	case "seed":
		if o.Seed, err = parse.Seed(value); err == nil {
			r.seedText = value
		}
	case "key":
		o.Scale, err = music.ParseScale(value)
		o.Scale.Mode = cmp.Or(o.Scale.Mode, r.options.Scale.Mode)
	case "mode":
		o.Scale.Mode, err = music.ParseMode(value)
	case "tempo":
		o.FineTempo, err = music.ParseTempo(value)
	case "bars":
		o.Bars, err = parse.Int(1, maxBars)(value)
	default:
		return r.setPlaying(name, value)
	}
	if err == nil {
		r.change(o)
	}
	return err
}

// setPlaying takes the settings that leave the piece as it is.
func (r *room) setPlaying(name, value string) (err error) {
	var n int
	switch last := r.options.Bars*music.StepsPerBar - 1; name {
	case "at":
		if n, err = music.ParseTime(value); err == nil {
			r.seek(min(n, last))
		}
	case "place":
		if n, err = parse.Int(0, last)(value); err == nil {
			r.seek(n)
		}
	case "volume":
		err = parse.Into(&r.volume, parse.Int(0, 100), value)
	case "loop":
		err = parse.Into(&r.loop, parse.OnOff, value)
	case "tool":
		if value, err = parse.OneOf(string(music.Flip), string(music.Paint), string(music.Erase))(value); err == nil {
			r.tool = music.EditKind(value)
		}
	default:
		err = stage.ErrNoSetting
	}
	return err
}

// startAfresh takes a preset or a source. Edits belong to the automaton that goes.
func (r *room) startAfresh(name, value string) error {
	o := r.options
	if name == "preset" {
		preset, err := music.FindPreset(value)
		if err != nil {
			return err
		}
		o = r.optionsOf(preset)
	} else {
		source, err := parse.OneOf(music.Sources()...)(value)
		if err != nil || music.Source(source) == o.Source {
			return err
		}
		o.Source, o.Rule, o.Edits = music.Source(source), music.Source(source).Rules()[0], nil
		if preset, _ := music.FindPreset(o.Style); preset.Options.Source == o.Source {
			o.Rule = r.optionsOf(preset).Rule
		}
	}
	if len(r.options.Edits)+len(r.history) > 0 {
		r.remember(true)
	}
	if r.change(o); name == "preset" {
		r.seek(0)
	}
	return nil
}

// atStart reports whether a new rule would be the whole piece's, and not an edit.
func (r *room) atStart() bool { return r.take == nil && r.place == 0 }

// rule returns the one that a new edit would find.
func (r *room) rule() string {
	rule := r.options.Rule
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
	o := r.options
	o.Rule, o.Edits = text, nil
	c, err := music.NewComposer(o)
	if err != nil {
		return err
	}
	switch rule := c.Options().Rule; {
	case rule == r.rule():
	case r.atStart():
		o.Rule, o.Edits = rule, r.options.Edits
		r.change(o)
	default:
		return r.editAfresh(music.Edit{Kind: music.NewRule, Rule: rule})
	}
	return nil
}

// addEdits takes those of a link.
func (r *room) addEdits(text string) error {
	if len(text)+len(music.FormatEdits(r.options.Edits)) > maxEditText {
		return errFull
	}
	edits, err := music.ParseEdits(text)
	if err != nil {
		return err
	}
	o := r.options
	o.Edits = slices.Concat(r.edits(), edits)
	c, err := music.NewComposer(o)
	if err != nil {
		return err
	}
	o.Edits = c.Options().Edits
	r.change(o)
	return nil
}

func (r *room) Settings() []stage.Setting {
	var settings stage.List
	for _, f := range musicflags.Flags(r.options) {
		settings.AddIf(f != musicflags.Flag{Name: "seed", Value: "1"}, f.Name, f.Value)
	}
	settings.AddIf(len(r.edits()) > 0, "edit", music.FormatEdits(r.edits()))
	settings.AddIf(r.loop, "loop", "on")
	step := r.step()
	if r.take != nil {
		step -= step % music.StepsPerBar // an address should not flicker
	}
	settings.AddIf(step > 0, "at", music.FormatTime(step))
	return settings
}
