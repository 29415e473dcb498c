// Package musictool is formic music.
package musictool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/music"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/video"
)

const help = `Compose melody, chords, bass and drums from an automaton. With no -o the piece is
written as MIDI and WAV, named after its seed. Flags override the preset.

Presets:
%s
Modes:
  %s

Instruments, or a General MIDI program from 1 to 128:
  %s

Edits, at a TIME of BAR, BAR.BEAT or BAR.BEAT.SIXTEENTH:
  flip=X,Y  paint=X,Y  erase=X,Y   cells from 0,0 to 31,31; join several with /
  rule=RULE  sow  clear  end`

const examples = `  formic music --seed 1 -o highway.mid -o highway.wav -o highway.png
  formic music --preset ambient --key Eb --bars 8 -o bells.wav
  formic music --metre 3/4 --duration 45 --melody piano --chords piano --bass bass --drums none -o waltz.wav
  formic music --metre 7/8 --form AABA --bars 8 --loop -o loop.wav
  formic music --source elementary --rule 90 --mode dorian --tempo 100 -o 90.mid --json
  formic music --seed 1 --edit 5:rule=LLRR --edit 9.3:paint=15,15/16,15 -o edited.mid`

// watchedBars is the length of a performance that --bars does not limit: half an hour or so.
const watchedBars = 1000

// A Watch plays a job's composer in the terminal, and finishes the job.
type Watch func(context.Context, *tool.Env, *Job) (tool.Report, error)

// A Job is a piece to compose, and the files that it goes to.
type Job struct {
	Settings
	Composer *music.Composer // at the start of the piece

	options      music.Options
	edits, paths []string
	rate         video.Rate
	watch        Watch
	env          *tool.Env
	outputs      *output.Outputs[*music.Piece]
}

// New returns formic music.
func New(watch Watch) tool.Tool {
	j := &Job{rate: video.Rate{Frames: video.DefaultFPS, Seconds: 1}, watch: watch}
	settings := append(j.Table(),
		setting.List(&j.edits, "edit", setting.Words("TIME:CHANGE"),
			"change the automaton on the way (repeatable): TIME:CHANGE, as above"),
		tool.Output(&j.paths, formats(nil)),
		tool.FPS(&j.rate, "frames a second"))
	settings.Find("rule").Choices = ruleNames()
	presets := ""
	for _, p := range music.Presets() {
		presets += fmt.Sprintf("  %-9s %s (%s, %d bpm)\n", p.Name, p.About, p.Options.Scale, p.Options.Tempo)
	}
	return tool.Tool{
		Name: "music", Short: "Compose melody, chords, bass and drums from an automaton",
		Long:  fmt.Sprintf(help, presets, twoLines(music.Modes()), twoLines(music.Instruments(music.Melody))),
		Watch: "play in the terminal, and edit the cells and rule meanwhile", Examples: examples,
		Settings: settings, Prepare: j.prepare,
	}
}

func twoLines(names []string) string {
	return strings.Join(names[:len(names)/2], " ") + "\n  " + strings.Join(names[len(names)/2:], " ")
}

// ruleNames returns the named rules that some source can play.
func ruleNames() (names []string) {
	for _, named := range life.Names() {
		names = append(names, named.Name)
	}
	for _, named := range ant.NamedRules() {
		if _, err := ant.ParseRule(grid.Square, named.Name); err == nil {
			names = append(names, named.Name)
		}
	}
	return names
}

func (j *Job) prepare(env *tool.Env) (tool.Job, error) {
	j.env = env
	if j.Mode != "" && j.Key.Value.Mode != "" && j.Key.Value.Mode != j.Mode {
		return nil, errors.New("--key and --mode name different modes: leave out one")
	}
	if j.Bars > 0 && j.Duration.Given {
		return nil, errors.New("--bars and --duration both give the length: leave out one")
	}
	if env.Watch && j.Form == "" {
		j.Bars = cmp.Or(j.Bars, watchedBars)
	}
	j.Seed = fmt.Sprint(tool.SeedOf(j.Seed))
	j.Settings = j.Filled()
	rule, err := j.Spell(j.Rule)
	if err != nil {
		return nil, fmt.Errorf("--rule, for the source %s: %w", j.Source, err)
	}
	j.Rule = rule
	edits, err := j.Metre.ParseEdits(strings.Join(j.edits, ";"))
	if err != nil {
		return nil, err
	}
	j.options = j.Options(edits)
	j.options.Frames = env.Watch || slices.ContainsFunc(j.paths, video.IsFilm) // a performer may save a film
	if j.Composer, err = music.NewComposer(j.options); err != nil {
		return nil, err
	}
	request := output.Request{Paths: j.paths, Disposable: true, Unasked: j.paths == nil}
	if request.Unasked {
		request.Paths = []string{"music-" + j.Seed + ".mid", "music-" + j.Seed + ".wav"}
	}
	outline := &music.Piece{FineTempo: j.options.BPM(), Steps: j.options.Steps()}
	j.outputs, err = output.Prepare(env.Files, formats(outline), request)
	return j.run, err
}

func (j *Job) run(ctx context.Context) (tool.Report, error) {
	if j.env.Watch {
		return j.watch(ctx, j.env, j)
	}
	piece, err := music.Compose(ctx, j.options)
	if err != nil {
		return nil, err
	}
	return j.Finish(ctx, j.options, piece)
}
