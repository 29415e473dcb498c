package musictool

import (
	"context"
	"errors"
	"image"
	"os"
	"path/filepath"
	"slices"

	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/music"
	"github.com/formic-lab/formic/music/midi"
	"github.com/formic-lab/formic/music/roll"
	"github.com/formic-lab/formic/music/synth"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/video"
)

// formats returns the ways to write a piece that is as long as the outline.
func formats(outline *music.Piece) output.Formats[*music.Piece] {
	fitsWAV := func(path string) error {
		if video.IsFilm(path) && !video.KeepsSound(path) {
			return nil
		}
		return synth.Check(outline)
	}
	return output.Formats[*music.Piece]{
		{Ext: ".mid .midi", About: "notes", Write: func(p *music.Piece, f *output.File) error { return midi.Write(f, p) }},
		{Ext: ".wav", About: "sound", Check: fitsWAV, Write: writeWAV},
		{Ext: ".png", About: "a piano roll", Draw: func(p *music.Piece) (image.Image, error) { return roll.Draw(p), nil }},
		{Ext: output.FilmExt, Check: fitsWAV},
	}
}

func writeWAV(p *music.Piece, file *output.File) error {
	return synth.WriteWAV(file.Context(), file, p)
}

// Finish writes the outputs. Ctrl-C keeps those that are finished.
func (j *Job) Finish(ctx context.Context, o music.Options, p *music.Piece) (tool.Report, error) {
	err := j.write(ctx, j.outputs, p)
	return j.report(o, p, ctx.Err() != nil), err
}

// Save writes one more file, during a performance. It has a plan of its own, so that a name can be used again.
func (j *Job) Save(ctx context.Context, path string, p *music.Piece) error {
	var files output.Plan
	defer files.Close()
	outputs, err := output.Prepare(&files, formats(p), output.Request{Paths: []string{path}})
	if err != nil {
		return err
	}
	return j.write(ctx, outputs, p)
}

func (j *Job) write(ctx context.Context, outputs *output.Outputs[*music.Piece], p *music.Piece) error {
	return errors.Join(outputs.Write(ctx, p), j.film(ctx, outputs, p))
}

// film shows the automaton and its notes, with their sound in the formats that have any.
func (j *Job) film(ctx context.Context, outputs *output.Outputs[*music.Piece], p *music.Piece) error {
	if !outputs.Has(output.FilmExt) {
		return nil
	}
	options := video.Options{Rate: j.rate}
	if slices.ContainsFunc(outputs.Paths(output.FilmExt), video.KeepsSound) {
		folder, remove, err := safefile.Stage(os.TempDir())
		if err != nil {
			return err
		}
		defer remove()
		options.Sound = filepath.Join(folder, "sound.wav")
		err = new(output.Plan).Write(ctx, options.Sound, func(file *output.File) error { return writeWAV(p, file) })
		if err != nil {
			return err
		}
	}
	films, err := outputs.StartFilms(options)
	if err != nil {
		return err
	}
	count, seconds := int64(j.rate.Frames), int64(j.rate.Seconds)
	frames := (synth.Frames(p)*count + synth.Rate*seconds - 1) / (synth.Rate * seconds)
	bar := j.env.Progress("frame", frames)
	defer bar.Close()
	pictures := roll.NewFilm(p)
	for i := int64(0); i < frames && films.Rolling(); i++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		films.Add(pictures.At(float64(i*seconds) / float64(count)))
		bar.Set(i + 1)
	}
	return films.Finish(ctx)
}
