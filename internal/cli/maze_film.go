package cli

import (
	"cmp"
	"context"
	"errors"
	"image"
	"time"

	"github.com/formic-lab/formic/internal/record"
	"github.com/formic-lab/formic/level/maze"
	"github.com/formic-lab/formic/level/maze/draw"
	"github.com/formic-lab/formic/video"
)

// A mazeFilm shows a maze's growth, then the way if there is one, and rests.
type mazeFilm struct {
	paths             []string
	every, fps, scale int
	growth            time.Duration
}

// shoot makes the maze again: only a finished one tells how long its growth is.
func (f mazeFilm) shoot(ctx context.Context, b *maze.Board, o maze.Options, changes int, way []int) (written []record.Written, err error) {
	fps := cmp.Or(f.fps, video.DefaultFPS)
	every := cmp.Or(f.every, 1+changes/int(cmp.Or(f.growth, 8*time.Second).Seconds()*float64(fps)))
	var films []*video.Film
	for _, path := range f.paths {
		film, err := video.Start(path, video.Options{FPS: fps})
		if err != nil {
			return nil, err
		}
		defer film.Abort()
		films = append(films, film)
	}
	add := func(m *maze.Maze, way []int, frames int) (err error) {
		var img *image.RGBA
		img, err = draw.Picture(m, way, f.scale)
		for i := 0; i < frames*len(films) && err == nil; i++ {
			err = cmp.Or(ctx.Err(), films[i%len(films)].Add(img))
		}
		return err
	}

	bar, done, due := newProgress("change", int64(changes)), 0, 0
	defer bar.close()
	o.Watch = func(m *maze.Maze, changed int) error {
		if done += changed; done < due {
			return nil
		}
		due = (done/every + 1) * every
		bar.set(int64(done))
		return add(m, nil, 1)
	}
	m, err := maze.Generate(ctx, b, o)
	for i, frames := 0, min(2*fps, len(way)); i < frames && err == nil; i++ {
		err = add(m, way[:i*len(way)/frames], 1)
	}
	if err == nil {
		err = add(m, way, 2*fps)
	}
	interrupted := ctx.Err() != nil
	if err != nil && !interrupted {
		return nil, err
	}
	err = nil
	for i, film := range films {
		if film.Frames() == 0 {
			continue
		}
		w, unwritten := record.FinishFilm(film, f.paths[i], interrupted)
		if err = errors.Join(err, unwritten); unwritten == nil {
			written = append(written, w)
		}
	}
	return written, err
}
