package record

import (
	"strings"

	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/video"
)

// The most frames in a film, and rows in a trace.
const (
	MaxFrames    = 1_000_000
	MaxTraceRows = 100_000_000
)

// FinishFilm completes the film begun at path, and describes it, with any remarks.
// If aside is set, it replaces no file.
func FinishFilm(film *video.Film, path string, aside bool, remarks ...string) (w Written, err error) {
	if w.Path = path; aside {
		w.Path, err = film.FinishAside()
	} else {
		err = film.Finish()
	}
	notes := append([]string{words.Count(int64(film.Kept()), "frame")}, remarks...)
	if old := video.Leftover(w.Path, film.Frames()); old != "" {
		notes = append(notes, old+" and any after it are left from before")
	}
	w.Note = strings.Join(notes, "; ")
	return w, err
}
