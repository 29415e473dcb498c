package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"path/filepath"
	"strings"

	"github.com/formic-lab/formic/level"
	"github.com/formic-lab/formic/level/cave"
	"github.com/formic-lab/formic/level/export"
	"github.com/formic-lab/formic/video"
)

// caveFilms show the noise, each pass, and for two seconds the finished cave.
type caveFilms struct {
	paths       []string
	films       []*video.Film
	pace, scale int
}

func (f *caveFlags) filmPaths(i int) (paths []string) {
	for _, path := range f.output.paths {
		if f.output.isFilm(path) {
			paths = append(paths, f.output.name(path, i))
		}
	}
	return paths
}

func (f *caveFlags) checkFilms(o cave.Options) error {
	if f.fps.given && len(f.filmPaths(0)) == 0 {
		return errors.New("--fps is for films: add -o x.gif")
	}
	still, _ := export.FormatOf("frame.png")
	for _, path := range f.filmPaths(0) {
		if err := still.Check(o.Width, o.Height, export.Options{Scale: int(f.output.scale.v)}); err != nil {
			return fmt.Errorf("-o %s: %w", path, err)
		} else if err := video.Check(path); err != nil {
			return failed(err)
		}
	}
	return nil
}

// caveFilmRate is the frames a second of a film, and how many of them show each pass.
// MPEG allows no slow rates, so there a pass is held.
func caveFilmRate(path string, pace int) (fps, hold int) {
	if strings.EqualFold(filepath.Ext(path), ".mpg") {
		return video.DefaultFPS, max(video.DefaultFPS/pace, 1)
	}
	return pace, 1
}

func (f *caveFlags) startFilms(i int) (*caveFilms, error) {
	c := &caveFilms{paths: f.filmPaths(i), pace: int(f.fps.or(2)), scale: int(f.output.scale.v)}
	for _, path := range c.paths {
		fps, _ := caveFilmRate(path, c.pace)
		film, err := video.Start(path, video.Options{FPS: fps})
		if err != nil {
			return c, err
		}
		c.films = append(c.films, film)
	}
	return c, nil
}

func (c *caveFilms) add(m *level.Map) error {
	flat := export.Picture(export.Level{Map: m}, cmp.Or(c.scale, min(max(1024/max(m.Width, m.Height), 1), 32)))
	img := image.NewRGBA(flat.Rect)
	draw.Draw(img, img.Rect, flat, image.Point{}, draw.Src)
	for i, film := range c.films {
		_, hold := caveFilmRate(c.paths[i], c.pace)
		for range hold {
			if err := film.Add(img); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *caveFilms) finish(ctx context.Context, last *level.Map) error {
	for i := 0; i < 2*c.pace && len(c.films) > 0; i++ {
		if err := cmp.Or(ctx.Err(), c.add(last)); err != nil {
			return err
		}
	}
	for _, film := range c.films {
		if err := film.Finish(); err != nil {
			return err
		}
	}
	return nil
}

func (c *caveFilms) abort() {
	for _, film := range c.films {
		film.Abort()
	}
}
