package matchrecord

import (
	"errors"
	"image"
	"slices"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/view"
	"github.com/formic-lab/formic/internal/record"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/video"
)

// A shoot draws each frame once, for all the films of a match.
type shoot struct {
	game  *colony.Game
	paths []string
	films []*video.Film
	draw  func() *image.RGBA
	frame *image.RGBA
	drawn int // the frame's round
}

func newShoot(m *Session, fps int) (output, error) {
	s := &shoot{game: m.Game, paths: m.Outputs.Films, draw: view.Frames(m.Game, m.Look), drawn: -1}
	for _, path := range s.paths {
		film, err := video.Start(path, video.Options{FPS: fps})
		if err != nil {
			s.discard()
			return nil, err
		}
		s.films = append(s.films, film)
	}
	return s, nil
}

func (s *shoot) take() error {
	repeat := s.drawn == s.game.Round
	if !repeat {
		s.frame, s.drawn = s.draw(), s.game.Round
	}
	for i, film := range s.films {
		// Repeats only set a film's pace, which numbered frames do not have.
		if numbered := slices.Contains([]string{".png", ".ppm", ".pgm", ".pbm"}, safefile.Extension(s.paths[i])); !repeat || !numbered {
			_ = film.Add(s.frame) // a film keeps its error for the end, and the other outputs go on
		}
	}
	return nil
}

func (s *shoot) finish(aside bool) (written []record.Written, err error) {
	for i, film := range s.films {
		w, failed := record.FinishFilm(film, s.paths[i], aside)
		if err = errors.Join(err, failed); failed == nil {
			written = append(written, w)
		}
	}
	return written, err
}

func (s *shoot) discard() {
	for _, film := range s.films {
		film.Abort()
	}
}
