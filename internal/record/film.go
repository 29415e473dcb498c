package record

import (
	"errors"
	"image"
	"strings"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/picture"
	"github.com/formic-lab/formic/video"
)

// filmSide is the length in pixels to which a larger film is scaled down.
const filmSide = 1920

// A shoot draws each frame once, for all the films of a run.
type shoot struct {
	paths  []string
	films  []*video.Film // one that has failed keeps its error for the end
	failed int
	due    schedule
	camera picture.Camera
	shown  grid.Box // what the camera shows, if it widens as the pattern grows
	canvas *image.RGBA
	frames int64
	drawn  int64 // the round of the last frame
}

func (s *shoot) start(paths []string, fps int) error {
	s.paths = paths
	for _, path := range paths {
		film, err := video.Start(path, video.Options{FPS: fps})
		if err != nil {
			return err
		}
		s.films = append(s.films, film)
	}
	return nil
}

// add takes a frame of the state after that many rounds.
func (s *shoot) add(still Still, round int64) error {
	repeat := s.frames > 0 && round == s.drawn
	if !repeat {
		if err := s.draw(still); err != nil {
			return err
		}
	}
	s.frames, s.drawn, s.failed = s.frames+1, round, 0
	for i, film := range s.films {
		// Repeats only set a film's pace, which numbered frames do not have.
		if numbered := stillFormats[safefile.Extension(s.paths[i])] != nil; (!repeat || !numbered) && film.Add(s.canvas) != nil {
			s.failed++
		}
	}
	return nil
}

func (s *shoot) rolling() bool { return s.failed < len(s.films) }

func (s *shoot) draw(still Still) error {
	scene, err := still.Look.Scene(still.World, still.Ages)
	if err != nil {
		return err
	}
	if !s.shown.Empty() {
		if box := occupied(still.World); !box.Within(s.shown) {
			s.shown = padded(scene.Lattice, s.shown.Union(box))
			s.camera = picture.Fit(scene.Lattice, s.shown, s.camera.Width, s.camera.Height)
		}
	}
	if still.Look.Follow {
		framing := picture.Framing{Scale: still.Look.Scale, MaxSide: filmSide}
		if s.camera, err = picture.Frame(scene.Lattice, still.Look.window(still.World), framing); err != nil {
			return err
		}
	}
	if s.canvas == nil {
		s.canvas = image.NewRGBA(image.Rectangle{Max: still.Look.size(s.camera)})
	}
	still.Look.draw(s.canvas, still.World, scene, s.camera)
	return nil
}

func (s *shoot) finish(aside bool) (written []Written, err error) {
	for i, film := range s.films {
		w, failed := FinishFilm(film, s.paths[i], aside)
		if err = errors.Join(err, failed); failed == nil {
			written = append(written, w)
		}
	}
	return written, err
}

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

func (s *shoot) abort() {
	for _, film := range s.films {
		film.Abort()
	}
}
