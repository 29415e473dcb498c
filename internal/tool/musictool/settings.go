package musictool

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/music"
	"github.com/formic-lab/formic/seed"
)

// Settings say which piece to compose, apart from its edits. What is left zero comes from the preset.
type Settings struct {
	Preset string
	Source music.Source
	Rule   string
	Seed   string
	Key    setting.Optional[music.Scale]
	Mode   string
	Tempo  float64
	Bars   int // zero if there is a Duration

	Metre       music.Metre
	Form        string
	Duration    setting.Optional[time.Duration]
	Loop        bool
	Instruments [music.Drums + 1]music.Instrument
}

// sectionBars is the length of each section of a form, unless the piece's is given.
const sectionBars = 8

// Table returns their rows.
func (s *Settings) Table() setting.Table {
	var presets []string
	for _, p := range music.Presets() {
		presets = append(presets, p.Name)
	}
	source := setting.OneOf(music.Ant, music.Ants, music.Life, music.Elementary).As("KIND")
	key := setting.New("NOTE", music.ParseScale).Shown(music.Scale.KeyName).
		Offering(strings.Fields("C C# Db D Eb E F F# Gb G Ab A Bb B")...)
	mode := setting.New("MODE", music.ParseMode).Offering(music.Modes()...)
	mode.Kind = setting.Choice
	tempo := setting.New("BPM", music.ParseTempo)
	tempo.Kind, tempo.Min, tempo.Max = setting.Number, music.MinTempo, music.MaxTempo
	metre := setting.New("N/N", music.ParseMetre).Offering(strings.Fields("2/4 3/4 4/4 5/4 6/8 7/8 9/8 12/8")...)
	return setting.Table{
		setting.Of(&s.Preset, "preset", setting.OneOf(presets...),
			"instruments, rhythms and defaults (default: the first with the source)").Labelled("Preset"),
		setting.Of(&s.Source, "source", source, words.List(source.Choices, "or")).Labelled("Source"),
		setting.Of(&s.Rule, "rule", setting.Words("RULE"), "the source's rule, such as RL, B3/S23 or 110").Labelled("Rule"),
		tool.Seed(&s.Seed),
		setting.Maybe(&s.Key, "key", key,
			"the key note, such as C, F# or Bb, perhaps with its mode, as in Am or 'D dorian'").Labelled("Key"),
		setting.Of(&s.Mode, "mode", mode, "the scale on that note").Labelled("Mode"),
		setting.Of(&s.Tempo, "tempo", tempo, "quarter notes a minute").Labelled("Tempo"),
		setting.Of(&s.Bars, "bars", setting.Whole(1, music.MaxBars),
			"bars, counting the ending").Labelled("Bars"),
		setting.Maybe(&s.Duration, "duration", tool.Length(),
			"last exactly so many seconds, in place of --bars").Labelled("Seconds"),
		setting.Of(&s.Metre, "metre", metre, "the time signature, such as 3/4, 6/8 or 3+2+2/8").Labelled("Metre"),
		setting.Of(&s.Form, "form", setting.New("LETTERS", music.ParseForm).Offering("AABA", "ABAB", "ABACA"),
			"sections, such as AABA: a letter that returns is played again").Labelled("Form"),
		setting.Of(&s.Loop, "loop", setting.OnOff(),
			"lead back to the start with no ending, so that the WAV repeats without a click").Labelled("Seamless loop"),
		s.instrument(music.Melody, "Melody", "the melody's instrument, or none"),
		s.instrument(music.Chords, "Chords", "the chords' instrument, or none"),
		s.instrument(music.Bass, "Bass", "the bass line's instrument, or none"),
		s.instrument(music.Drums, "Drums", "kit or none"),
	}
}

func (s *Settings) instrument(role music.Role, label, help string) setting.Setting {
	name := setting.New("NAME", func(text string) (music.Instrument, error) { return music.ParseInstrument(role, text) }).
		Shown(func(i music.Instrument) string { return cmp.Or(string(i), "preset") }).
		Offering(append([]string{"preset", string(music.Silence)}, music.Instruments(role)...)...)
	return setting.Of(&s.Instruments[role], strings.ToLower(label), name, help+" (default: the preset's)").Labelled(label)
}

// preset returns the options to start from. A rule that is given alone picks its source.
func (s Settings) preset() music.Options {
	presets := music.Presets()
	i := slices.IndexFunc(presets, func(p music.Preset) bool {
		p.Options.Rule = s.Rule
		return p.Name == s.Preset || s.Preset == "" && s.Source == "" && p.Options.Check() == nil
	})
	if i < 0 {
		source := cmp.Or(s.Source, likelySource(s.Rule))
		i = slices.IndexFunc(presets, func(p music.Preset) bool { return p.Options.Source == source })
	}
	return presets[max(i, 0)].Options
}

// likelySource says whose complaint will help with a rule that no source takes.
func likelySource(rule string) music.Source {
	switch {
	case strings.Trim(rule, "0123456789+-. ") == "":
		return music.Elementary
	case strings.Contains(rule, "/"):
		return music.Life
	}
	return music.Ant
}

// Filled returns the settings with the preset's in place of those that were left zero.
func (s Settings) Filled() Settings {
	usual := s.preset()
	s.Preset = usual.Style
	s.Source = cmp.Or(s.Source, usual.Source)
	if s.Source != usual.Source {
		usual.Rule = ""
	}
	s.Rule = cmp.Or(s.Rule, usual.Rule, s.Source.Rules()[0])
	s.Mode = cmp.Or(s.Mode, s.Key.Value.Mode, usual.Scale.Mode)
	s.Key = setting.Given(s.Key.Or(usual.Scale))
	s.Key.Value.Mode = s.Mode
	s.Tempo = cmp.Or(s.Tempo, usual.BPM())
	s.Bars = cmp.Or(s.Bars, sectionBars*len(s.Form), usual.Bars)
	if s.Duration.Given {
		s.Bars = 0
	}
	return s
}

// Options returns the engine's, for settings that are filled.
func (s Settings) Options(edits []music.Edit) music.Options {
	return music.Options{
		Style: s.Preset, Source: s.Source, Rule: s.Rule, Seed: seed.Of(s.Seed),
		Scale: s.Key.Value, FineTempo: s.Tempo, Bars: s.Bars, Edits: edits,
		Metre: s.Metre, Form: s.Form, Duration: s.Duration.Value, Loop: s.Loop, Instruments: s.Instruments,
	}
}

// Spell returns a rule as the source writes it, for settings that are filled.
func (s Settings) Spell(rule string) (string, error) {
	o := music.Presets()[0].Options
	o.Source, o.Rule = s.Source, rule
	c, err := music.NewComposer(o)
	if err != nil {
		return "", err
	}
	return c.Options().Rule, nil
}

// Flags returns the fewest that give settings that are filled, with the seed as a number.
func (s Settings) Flags() setting.Table {
	usual := Settings{Preset: s.Preset, Source: s.Source, Form: s.Form, Duration: s.Duration}.Filled()
	usual.Form, usual.Duration.Given = "", false // they were only to decide the bars
	usual.Source = s.preset().Source
	if s.Preset != music.Presets()[0].Name || s.Source != usual.Source { // a source alone would pick its own preset
		usual.Preset = ""
	}
	s.Seed = fmt.Sprint(seed.Of(s.Seed))
	return s.Table().Changed(usual.Table())
}

// Args returns the command that gives those settings with some edits.
func (s Settings) Args(edits []music.Edit) []string {
	args := append([]string{"music"}, s.Flags().Args()...)
	for _, e := range edits {
		args = append(args, "--edit", s.Metre.FormatEdits(e))
	}
	return args
}
