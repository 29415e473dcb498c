package cli

import (
	"context"
	"fmt"
	"image/png"
	"io"
	"slices"

	"github.com/formic-lab/formic/internal/filename"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/music"
	"github.com/formic-lab/formic/music/midi"
	"github.com/formic-lab/formic/music/roll"
	"github.com/formic-lab/formic/music/synth"
	"github.com/formic-lab/formic/video"
)

const musicFormats = ".mid .midi; .wav; .png (a piano roll); " + filmFormats

var musicExtensions = []string{".mid", ".midi", ".wav", ".png"}

// prepare names the default outputs, and refuses any that could not be written.
func (f *musicFlags) prepare(o *music.Options) error {
	// A seed makes many pieces, so a default name never replaces a file.
	for n := 1; len(f.outputs) == 0; n++ {
		name := fmt.Sprintf("music-%d", o.Seed)
		if n > 1 {
			name += fmt.Sprintf("-%d", n)
		}
		if names := []string{name + ".mid", name + ".wav"}; !slices.ContainsFunc(names, safefile.Taken) {
			f.outputs = names
		}
	}
	outline := &music.Piece{FineTempo: o.BPM(), Steps: o.Bars * music.StepsPerBar}
	for _, path := range f.outputs {
		extension := safefile.Extension(path)
		check, film := safefile.Check, video.IsFilm(path)
		if film {
			check, o.Frames = video.Check, true
		}
		if !film && !slices.Contains(musicExtensions, extension) {
			return filename.UnknownFormat(path, musicFormats)
		} else if err := check(path); err != nil {
			return failed(err)
		}
		if extension == ".wav" || film && video.KeepsSound(path) {
			if err := synth.Check(outline); err != nil {
				return fmt.Errorf("-o %q: %w", path, err)
			}
		}
	}
	return nil
}

// save writes the outputs and reports. Ctrl-C keeps those that are finished.
// One that fails does not stop the rest, since they may hold a performance.
func (f *musicFlags) save(ctx context.Context, o music.Options, p *music.Piece) error {
	var failure error
	written := []string{}
	for _, path := range f.outputs {
		if err := f.write(ctx, path, p); err == nil {
			written = append(written, path)
		} else if ctx.Err() == nil && failure == nil {
			failure = err
		}
		if ctx.Err() != nil {
			break
		}
	}
	if failure != nil && len(written) > 0 {
		return failed(fmt.Errorf("%w (wrote only %s)", failure, words.List(written, "and")))
	} else if failure != nil {
		return failed(failure)
	}
	return f.report(o, p, written)
}

func (f *musicFlags) write(ctx context.Context, path string, p *music.Piece) error {
	if video.IsFilm(path) {
		return filmMusic(ctx, path, p, f.fps.or(video.DefaultFPS))
	}
	switch safefile.Extension(path) {
	case ".wav":
		return safefile.Write(path, func(w io.Writer) error { return synth.WriteWAV(ctx, w, p) })
	case ".png":
		return safefile.Write(path, func(w io.Writer) error { return png.Encode(w, roll.Draw(p)) })
	}
	return safefile.Write(path, func(w io.Writer) error { return midi.Write(w, p) })
}
