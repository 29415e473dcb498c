package output

import (
	"context"
	"errors"
	"image"
	"strings"

	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/video"
)

// MaxFrames is the most frames in a film.
const MaxFrames = 1_000_000

// Films are all the films of a run, which get the same frames. There may be none.
type Films struct {
	plan     *Plan
	paths    []string
	films    []*video.Film
	failures []error // of each film, which then takes no more frames
	muted    []bool  // of each film: it was given a sound that it cannot hold
	frames   int
}

// StartFilms begins the films among the outputs. Closing the plan drops them unless they are finished.
func (o *Outputs[T]) StartFilms(options video.Options) (*Films, error) {
	return o.StartEachFilm(func(string) video.Options { return options })
}

// StartEachFilm is StartFilms for options that depend on the format.
func (o *Outputs[T]) StartEachFilm(optionsOf func(path string) video.Options) (*Films, error) {
	f := &Films{plan: o.plan, paths: o.Paths(FilmExt)}
	for _, path := range f.paths {
		options := optionsOf(path)
		film, err := video.Start(path, options)
		if err != nil {
			return nil, err
		}
		f.films = append(f.films, film)
		f.muted = append(f.muted, options.Sound != "" && !video.KeepsSound(path))
	}
	f.failures = make([]error, len(f.films))
	if len(f.films) > 0 {
		o.plan.OnClose(f.abort)
	}
	return f, nil
}

// Rolling reports whether any film still takes frames.
func (f *Films) Rolling() bool {
	for _, err := range f.failures {
		if err == nil {
			return true
		}
	}
	return false
}

// Frames returns how many have been added.
func (f *Films) Frames() int { return f.frames }

// Add gives each film a frame. One that fails is left out from then on, and Finish reports it.
func (f *Films) Add(img image.Image) { f.add(img, true) }

// AddEach is Add for a frame that depends on the format.
func (f *Films) AddEach(frameOf func(path string) image.Image) {
	f.frames++
	for i, film := range f.films {
		f.failures[i] = film.Add(frameOf(f.paths[i]))
	}
}

// Hold is Add for a frame that only sets the pace, which numbered pictures do not have.
func (f *Films) Hold(img image.Image) { f.add(img, false) }

func (f *Films) add(img image.Image, isNew bool) {
	f.frames++
	for i, film := range f.films {
		if isNew || !isStill(f.paths[i]) {
			f.failures[i] = film.Add(img)
		}
	}
}

// Finish puts every film that it can in place, and lists each with its frames and any remarks.
// Once ctx has ended it replaces no file.
func (f *Films) Finish(ctx context.Context, remarks ...string) (failures error) {
	defer f.abort()
	for i, film := range f.films {
		path, err := f.paths[i], f.failures[i]
		switch {
		case err != nil:
		case ctx.Err() == nil:
			err = f.plan.mayReplace(path)
			if err == nil {
				err = film.Finish()
			}
		case film.Frames() == 0:
			continue
		default:
			path, err = film.FinishAside()
		}
		if err != nil {
			failures = errors.Join(failures, err)
			continue
		}
		notes := append([]string{words.Count(int64(film.Kept()), "frame")}, remarks...)
		if f.muted[i] {
			notes = append(notes, "this format has no sound")
		}
		if old := video.Leftover(path, film.Frames()); old != "" {
			notes = append(notes, old+" and any after it are left from before")
		}
		f.plan.Record(path, strings.Join(notes, "; "))
	}
	return failures
}

func (f *Films) abort() {
	for _, film := range f.films {
		film.Abort()
	}
	f.films, f.failures = nil, nil
}
