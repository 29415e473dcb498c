// Package levelfiles is what caves and mazes share: tile maps, tilesets, and series of levels.
package levelfiles

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/level/export"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/pattern"
)

// Settings send levels to files.
type Settings struct {
	Paths []string
	Count int // 0 is one level, with no number
	Scale int
	tileset
	size image.Point // of each level, in tiles
}

// Table returns their rows, but for -o.
func (s *Settings) Table() setting.Table {
	tiles := setting.New("LIST", func(text string) (string, error) { return text, pickTiles(export.PlainTileset(), text) })
	return setting.Table{
		setting.Of(&s.Count, "count", setting.Whole(1, 100_000),
			"make this many, from seeds that count up, in numbered files"),
		tool.Scale(&s.Scale, "pixels a tile in pictures"),
		setting.Of(&s.Tileset, "tileset", setting.Path(),
			"use your tiles: a picture, or Tiled's .tsx or .tsj; formic draws .png with ours"),
		setting.Maybe(&s.tileSize, "tile-size", setting.Flat(), "pixels of a tile in a --tileset picture (default 16)"),
		setting.Of(&s.tiles, "tiles", tiles,
			"which of your tiles to use, as in floor=0,wall=1,start=2,exit=3; or edges, if they lie as ours do"),
		setting.Of(&s.terrain, "terrain", setting.Words("NAMES"),
			"the colours of wall and floor in your tileset's terrain set, as in Rock,Sand or Set,Rock,Sand; or none"),
		setting.Maybe(&s.embed, "embed", setting.OnOff(),
			"put your Tiled tileset inside the map, with collision on its walls (default on for .tmj, off for .tmx)"),
	}
}

// Formats returns those of package export, for results that hold a level.
func Formats[T any](s *Settings, levelOf func(T) export.Level) (formats output.Formats[T]) {
	for _, extension := range export.Extensions() {
		f, _ := export.FormatOf(extension)
		options := func(path string) export.Options {
			if f.Tiled || s.Tileset != "" {
				return export.Options{Scale: s.Scale, Tileset: s.seenFrom(path)}
			}
			return export.Options{Scale: s.Scale}
		}
		format := output.Format[T]{
			Ext:   extension,
			Check: func(path string) error { return f.Check(s.size.X, s.size.Y, options(path)) },
			Write: func(result T, file *output.File) error { return f.Write(file, levelOf(result), options(file.Path)) },
		}
		if f.Tiled {
			format.Beside = &output.Companion[T]{
				Name:  s.companion,
				Write: func(_ T, file *output.File) error { return pattern.WritePNG(file, s.supplied()) },
			}
		}
		formats = append(formats, format)
	}
	return formats
}

// Prepare reads the tileset, and refuses what could not be written for levels of so many tiles.
func Prepare[T any](env *tool.Env, s *Settings, formats output.Formats[T], size image.Point) (*output.Outputs[T], error) {
	s.size = size
	if err := s.load(env); err != nil {
		return nil, err
	}
	outputs, err := output.Prepare(env.Files, formats, output.Request{Paths: s.Paths, Count: s.Count, Disposable: true})
	if err == nil && s.Tileset != "" && !outputs.Has(".tmx", ".tmj", ".ldtk", ".png") {
		err = errors.New("--tileset is for .tmx, .tmj, .ldtk and .png: add one with -o")
	}
	return outputs, err
}

// Autotiles reports whether any file picks a wall's tile by its neighbours.
func Autotiles[T any](s *Settings, outputs *output.Outputs[T]) bool {
	return s.set.Autotiles() && (s.Tileset != "" || outputs.Has(".tmx", ".tmj", ".ldtk"))
}

// A Listing ends the report of a level.
type Listing struct {
	Files     []string `json:"files,omitempty"`
	tool.Text `json:"-"`
}

// Prints reports whether levels are printed, for want of any other output.
func (s *Settings) Prints(env *tool.Env) bool { return !env.JSON && s.Paths == nil }

// List returns the summary of level i of a series, and its files. If levels are printed it prints both instead.
func (s *Settings) List(env *tool.Env, i int, summary string, writeLevel func(io.Writer) error) Listing {
	if !s.Prints(env) {
		paths, lines := env.ListWritten()
		return Listing{paths, tool.Text(summary + lines)}
	}
	if i > 0 {
		fmt.Fprintln(env.Data)
	}
	_ = cmp.Or(writeLevel(env.Data), env.Data.Flush()) // Data keeps its first error for the end
	fmt.Fprint(env.Stderr, summary)
	return Listing{}
}

type series struct {
	Levels []tool.Report `json:"levels"`
}

func (series) String() string { return "" }

// Series makes each level in turn, and prints its report as it comes. For --json it returns them:
// a list if --count was given, or else the one.
func (s *Settings) Series(
	ctx context.Context, env *tool.Env, noun string, makeOne func(i int) (tool.Report, error),
) (report tool.Report, err error) {
	all, done := series{[]tool.Report{}}, 0
	bar := env.Progress(noun, int64(s.Count))
	for ; done < max(s.Count, 1) && err == nil && ctx.Err() == nil; done++ {
		report, err = makeOne(done)
		if report == nil {
			break
		}
		if env.JSON {
			all.Levels = append(all.Levels, report)
		} else {
			fmt.Fprint(env.Stdout, report)
			err = cmp.Or(err, env.Data.Flush())
		}
		if s.Count > 1 && (env.JSON || !env.Terminal) { // or the bar would break up the reports
			bar.Set(int64(done + 1))
		}
	}
	bar.Close()
	if ctx.Err() != nil {
		fmt.Fprintf(env.Stderr, "Interrupted after %s.\n", words.Count(done, noun))
	}
	switch {
	case !env.JSON:
		return nil, err
	case s.Count > 0:
		return all, err
	}
	return report, err
}
