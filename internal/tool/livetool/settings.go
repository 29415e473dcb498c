package livetool

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
	"github.com/formic-lab/formic/video"
)

// UsualSize is that of a frame, where there is no clip.
var UsualSize = image.Pt(1280, 720)

// Settings are those of the frames. What is zero follows the clip. The instrument has [live.Settings].
type Settings struct {
	Size image.Point
	Rate video.Rate
}

// Table returns their rows.
func (s *Settings) Table() setting.Table {
	size := setting.New("SIZE", parseSize).Shown(setting.Flat().Show)
	fps := tool.FPS(&s.Rate, "frames a second (default: the clip's, or 30)").Labelled("Frames a second")
	fps.FilmOnly = false // it also picks the clip's frame under a still
	return setting.Table{
		setting.Of(&s.Size, "size", size,
			"pixels in a frame, or a name such as 1080p or 4k (default: the clip's, or 1280x720)").Labelled("Size"),
		fps,
	}
}

// namedSizes are as people who work with video say them, to whom 4k is no square.
var namedSizes = map[string]image.Point{
	"360p": {640, 360}, "480p": {854, 480}, "720p": {1280, 720}, "1080p": {1920, 1080}, "1440p": {2560, 1440},
	"2160p": {3840, 2160}, "2k": {2048, 1080}, "4k": {3840, 2160}, "8k": {7680, 4320},
}

func parseSize(text string) (image.Point, error) {
	if size, ok := namedSizes[strings.ToLower(text)]; ok {
		return size, nil
	}
	size, err := setting.Flat().Parse(text)
	if err != nil || max(size.X, size.Y) > live.MaxSide {
		return size, fmt.Errorf("write pixels, as in 1920x1080, 1080p, 4k or 512, up to %d a side", live.MaxSide)
	}
	return size, nil
}

// Controls are [live.Controls], by variant.
var Controls = [...][]live.Control{live.Controls(live.Source), live.Controls(live.Over)}

// Has reports whether a variant has a control.
func Has(v live.Variant, id live.ID) bool {
	return slices.ContainsFunc(Controls[v], func(c live.Control) bool { return c.ID == id })
}

// Row returns the setting of one of the instrument's controls.
func Row(s *live.Settings, c live.Control) setting.Setting {
	row := setting.Setting{Name: c.Key, Label: c.Name[:1] + strings.ToLower(c.Name[1:]), Form: formOf(c)}
	if c.Kind == live.Switch {
		row.Bare = "on"
	}
	row.Set = func(text string) error { return s.Parse(c.ID, text) }
	row.Get = func() string {
		switch c.Kind {
		case live.Text:
			return s.Text(c.ID)
		case live.Choice:
			return row.Choices[int(s.Get(c.ID))]
		}
		return c.Format(s.Get(c.ID))
	}
	return row
}

// Rows returns the settings of all the controls.
func Rows(s *live.Settings) (rows setting.Table) {
	for _, c := range Controls[s.Variant()] {
		rows = append(rows, Row(s, c))
	}
	return rows
}

func formOf(c live.Control) setting.Form {
	switch {
	case c.Kind == live.Switch:
		return setting.Form{Kind: setting.Switch}
	case c.ID == live.Rule:
		return setting.Form{Kind: setting.Choice, Arg: "NAME", Choices: slices.Clip(c.Choices)}
	case c.Kind == live.Choice:
		small := strings.ToLower(strings.Join(c.Choices, " "))
		return setting.Form{Kind: setting.Choice, Arg: "NAME", Choices: strings.Fields(small)}
	case c.ID == live.TypedRule:
		return setting.Form{Arg: "RULE"}
	case c.ID == live.Colours:
		return setting.Form{Arg: "LIST"}
	case c.Kind == live.Text:
		return setting.Form{Arg: "COLOUR"}
	case c.ID == live.Seed:
		return setting.Form{Arg: "SEED"}
	case c.Max <= 1:
		return setting.Form{Kind: setting.Fraction, Arg: "N", Min: c.Min, Max: c.Max}
	}
	return setting.Form{Kind: setting.Number, Arg: "N", Min: c.Min, Max: c.Max}
}

var timeType = setting.New("TIME", cue.ParseTime)

// flags returns all that the command takes.
func (c *command) flags() setting.Table {
	file := setting.Path()
	preset := setting.New("NAME|FILE", parse.Path).Offering(live.PresetKeys()...)
	flags := slices.Concat(setting.Table{
		tool.Output(&c.paths, c.formats()),
		setting.Maybe(&c.duration, "duration", timeType,
			"play for so many seconds (default: to the end of the cues, the sound or the clip, or 20)"),
	}, c.Table(), setting.Table{
		setting.Of(&c.clip, "clip", file, "play over this picture or film"),
		setting.Of(&c.audio, "audio", file, "take onsets from this sound, and make it the film's sound track"),
		setting.Of(&c.cues, "cues", file, "change controls and press buttons at the times in this file"),
		setting.Of(&c.record, "record", file, "play in the terminal, and write what is played as a cue file"),
		setting.Of(&c.preset, "preset", preset, "start from a TOML file, or "+words.List(live.PresetKeys(), "or")),
	})
	for _, control := range Controls[live.Over] {
		flags = append(flags, c.flagOf(control))
	}
	return flags
}

// flagOf returns a control's flag. It only keeps its text, which is read once the clip and the preset are known.
func (c *command) flagOf(control live.Control) setting.Setting {
	if control.Kind == live.Button {
		var times []time.Duration
		return setting.List(&times, control.Key, timeType, control.Help+", at this second (repeatable)").Then(func() {
			c.presses = append(c.presses, cue.Cue{At: times[len(times)-1], Action: cue.Press(control.ID)})
		})
	}
	var text string
	anyText := setting.Words("")
	anyText.Form = formOf(control)
	flag := setting.Of(&text, control.Key, anyText, helpOf(control))
	if control.ID == live.Rule || control.ID == live.TypedRule {
		for _, named := range ant.NamedRules() {
			flag.Choices = append(flag.Choices, named.Name)
		}
	}
	return flag.Then(func() { c.controls[control.ID] = text })
}

// helpOf takes a control as Over has it.
func helpOf(c live.Control) string {
	var notes []string
	switch {
	case c.ID == live.Rule:
		notes = append(notes, "any letters, name or table")
	case c.Kind == live.Choice:
		notes = append(notes, words.List(c.Choices, "or"))
	case c.Kind == live.Slider || c.Kind == live.Whole:
		notes = append(notes, c.Format(c.Min)+" to "+c.Format(c.Max))
	}
	switch source := c.ID.Control(live.Source); {
	case c.Kind == live.Switch && c.Default != 0:
		notes = append(notes, "on unless --"+c.Key+"=off")
	case source.Default != c.Default:
		notes = append(notes, "default "+c.Format(source.Default)+", or "+c.Format(c.Default)+" with --clip")
	case c.Default != 0 || c.Kind == live.Choice:
		notes = append(notes, "default "+c.Format(c.Default))
	}
	if !Has(live.Source, c.ID) {
		notes = append(notes, "needs --clip")
	}
	if len(notes) == 0 {
		return c.Help
	}
	return c.Help + " (" + strings.Join(notes, "; ") + ")"
}
