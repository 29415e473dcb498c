package cli

import (
	"context"
	"io"
	"os"
	"path/filepath"

	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/music"
	"github.com/formic-lab/formic/music/roll"
	"github.com/formic-lab/formic/music/synth"
	"github.com/formic-lab/formic/video"
)

// filmMusic shows the automaton and its notes, with their sound if the format has any.
func filmMusic(ctx context.Context, path string, p *music.Piece, fps int64) error {
	o := video.Options{FPS: int(fps)}
	if video.KeepsSound(path) {
		folder, remove, err := safefile.Stage(os.TempDir())
		if err != nil {
			return err
		}
		defer remove()
		o.Sound = filepath.Join(folder, "sound.wav")
		if err := safefile.Write(o.Sound, func(w io.Writer) error { return synth.WriteWAV(ctx, w, p) }); err != nil {
			return err
		}
	}
	film, err := video.Start(path, o)
	if err != nil {
		return err
	}
	defer film.Abort()
	frames := (synth.Frames(p)*fps + synth.Rate - 1) / synth.Rate
	bar := newProgress("frame", frames)
	defer bar.close()
	pictures := roll.NewFilm(p)
	for i := range frames {
		if err := ctx.Err(); err != nil {
			return err
		} else if err := film.Add(pictures.At(float64(i) / float64(fps))); err != nil {
			return err
		}
		bar.set(i + 1)
	}
	return film.Finish()
}
