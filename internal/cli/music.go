package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/music"
	"github.com/formic-lab/formic/video"
)

// watchedBars is the length of a session that --bars does not limit: half an hour or so.
const watchedBars = 1000

type musicFlags struct {
	preset  value[music.Preset]
	source  value[string]
	rule    value[string]
	seed    value[uint64]
	key     value[music.Scale]
	mode    value[string]
	tempo   value[float64]
	bars    value[int64]
	edits   []string
	outputs []string
	fps     value[int64]
	watch   bool
	json    bool
}

func musicCommand() *cobra.Command {
	var f musicFlags
	cmd := &cobra.Command{
		Use:   "music",
		Short: "Compose melody, chords, bass and drums from an automaton",
		Long: `Compose melody, chords, bass and drums from an automaton. With no -o the piece is
written as MIDI and WAV, named after its seed. Flags override the preset.

` + musicHelp(),
		Example: `  formic music --seed 1 -o highway.mid -o highway.wav -o highway.png
  formic music --preset ambient --key Eb --bars 8 -o bells.wav
  formic music --source elementary --rule 90 --mode dorian --tempo 100 -o 90.mid --json
  formic music --seed 1 --edit 5:rule=LLRR --edit 9.3:paint=15,15/16,15 -o edited.mid`,
		Args: onlyFlags,
		RunE: func(*cobra.Command, []string) error { return f.run() },
	}
	var presets []string
	for _, p := range music.Presets() {
		presets = append(presets, p.Name)
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(f.preset.as("NAME", music.FindPreset).offering(presets...), "preset", "instruments, rhythms and defaults (default: the first with the source)")
	flags.Var(oneOf(&f.source, "KIND", music.Sources()...), "source", words.List(music.Sources(), "or"))
	flags.Var(f.rule.as("RULE", func(text string) (string, error) { return text, nil }).offering(musicRuleNames()...), "rule", "the source's rule, such as RL, B3/S23 or 110")
	flags.Var(f.seed.as("SEED", parse.Seed), "seed", seedUsage)
	flags.Var(f.key.as("NOTE", music.ParseScale).offering(strings.Fields("C C# Db D Eb E F F# Gb G Ab A Bb B")...),
		"key", "the key note, such as C, F# or Bb, perhaps with its mode, as in Am or 'D dorian'")
	flags.Var(f.mode.as("MODE", music.ParseMode).offering(music.Modes()...), "mode", "the scale on that note")
	flags.Var(f.tempo.as("BPM", music.ParseTempo), "tempo", "beats a minute")
	flags.Var(f.bars.as("N", parse.Count(1, music.MaxBars)), "bars", "bars of four beats, counting the ending")
	flags.StringArrayVar(&f.edits, "edit", nil, "change the automaton on the way (repeatable): `TIME:CHANGE`, as above")
	flags.StringArrayVarP(&f.outputs, "output", "o", nil, outputUsage+musicFormats)
	flags.Var(f.fps.as("N", parse.Count(1, video.MaxFPS)), "fps", "frames a second (default 25)")
	flags.BoolVar(&f.watch, "watch", false, "play in the terminal, and edit the cells and rule meanwhile")
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
	return cmd
}

// musicRuleNames returns the named rules that some source can play.
func musicRuleNames() []string {
	names := lifeRuleNames()
	for _, named := range ant.NamedRules() {
		if _, err := ant.ParseRule(grid.Square, named.Name); err == nil {
			names = append(names, named.Name)
		}
	}
	return names
}

func musicHelp() string {
	var b strings.Builder
	b.WriteString("Presets:\n")
	for _, p := range music.Presets() {
		fmt.Fprintf(&b, "  %-9s %s (%s, %d bpm)\n", p.Name, p.About, p.Options.Scale, p.Options.Tempo)
	}
	modes := music.Modes()
	half := len(modes) / 2
	return b.String() + "\nModes:\n  " + strings.Join(modes[:half], " ") + "\n  " + strings.Join(modes[half:], " ") + `

Edits, at a TIME of BAR, BAR.BEAT or BAR.BEAT.SIXTEENTH:
  flip=X,Y  paint=X,Y  erase=X,Y   cells from 0,0 to 31,31; join several with /
  rule=RULE  sow  clear  end`
}

// start returns the preset's options. A rule that is given alone picks its source.
func (f *musicFlags) start() music.Options {
	if f.preset.given {
		return f.preset.v.Options
	}
	presets := music.Presets()
	i := slices.IndexFunc(presets, func(p music.Preset) bool {
		p.Options.Rule = f.rule.v
		return !f.source.given && p.Options.Check() == nil
	})
	if i < 0 {
		source := music.Source(f.source.or(string(likelySource(f.rule.v))))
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

func (f *musicFlags) options() (music.Options, error) {
	o := f.start()
	if source := music.Source(f.source.or(string(o.Source))); source != o.Source || f.rule.v != "" {
		o.Source, o.Rule = source, f.rule.v
	}
	o.Seed = f.seed.or(parse.PickSeed())
	if f.mode.given && f.key.v.Mode != "" && f.key.v.Mode != f.mode.v {
		return o, errors.New("--key and --mode name different modes: leave out one")
	}
	mode := cmp.Or(f.mode.v, f.key.v.Mode, o.Scale.Mode)
	o.Scale = f.key.or(o.Scale)
	o.Scale.Mode = mode
	o.FineTempo, o.Bars = f.tempo.v, int(f.bars.or(int64(o.Bars)))
	if f.watch {
		o.Bars = int(f.bars.or(watchedBars))
	}
	// The other flags were checked as they were read.
	c, err := music.NewComposer(o)
	if err != nil {
		return o, fmt.Errorf("--rule, for the source %s: %w", o.Source, err)
	}
	o = c.Options()
	if o.Edits, err = music.ParseEdits(strings.Join(f.edits, ";")); err != nil {
		return o, err
	}
	return o, o.Check()
}

func (f *musicFlags) run() error {
	o, err := f.options()
	if err != nil {
		return err
	} else if f.watch && (f.json || !isTerminal(os.Stdout)) {
		return errors.New("--watch needs a terminal to itself: leave out --json and any redirection")
	} else if err := f.prepare(&o); err != nil {
		return err
	}
	ctx, release := interruptible()
	defer release()
	if f.watch {
		return f.sequence(ctx, o)
	}
	p, err := music.Compose(ctx, o)
	if ctx.Err() != nil {
		return errInterrupted
	} else if err != nil {
		return failed(err)
	}
	return f.save(ctx, o, p)
}
