// Package export writes levels as text, pictures, data, and the files of the Tiled
// and LDtk editors. The same level always gives the same bytes.
package export

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"io"
	"path"
	"strings"

	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/level"
)

// A Level is a map and what is known about it.
type Level struct {
	*level.Map
	Seed  uint64
	Way   []image.Point // a solution to show: its tiles in order, or nil
	Chunk *Chunk        // nil unless the map is a piece of an endless cave
}

// A Chunk says where a level lies in an endless cave.
type Chunk struct {
	X, Y int64
	// Surround is the level inside a ring of its neighbours' tiles, from cave.Surround.
	// Only a [Tileset] that autotiles needs it. Without it, all beyond the level is wall.
	Surround *level.Map
}

// Options say how a level looks.
type Options struct {
	// Scale is pixels a tile. 0 brings the longer side near 1024, or with a Tileset
	// keeps the size of its tiles.
	Scale int
	// Tileset is for the editors, which need one, and PNG, which without has flat colours.
	Tileset *Tileset
}

// A Format is a kind of file.
type Format struct {
	Extension string
	Tiled     bool // its files refer to the files of a tileset
	mostTiles int
	write     func(*bufio.Writer, Level, Options) error
}

const anySize = level.MaxSide * level.MaxSide

var formats = []Format{
	{".txt", false, anySize, writeText},
	{".png", false, anySize, writePNG},
	{".svg", false, 1 << 26, writeSVG},
	{".csv", false, anySize, writeCSV},
	{".json", false, anySize, writeJSON},
	{".tmx", true, 1 << 26, writeTMX},
	{".tmj", true, 1 << 26, writeTMJ},
	{".ldtk", true, 1 << 20, writeLDtk},
}

// Extensions lists the formats.
func Extensions() (list []string) {
	for _, f := range formats {
		list = append(list, f.Extension)
	}
	return list
}

// FormatOf returns the format that a file's name asks for.
func FormatOf(name string) (Format, bool) {
	for _, f := range formats {
		if strings.EqualFold(path.Ext(name), f.Extension) {
			return f, true
		}
	}
	return Format{}, false
}

// Check says whether a level of some size can be written.
func (f Format) Check(width, height int, o Options) error {
	switch {
	case width*height > f.mostTiles:
		return fmt.Errorf("%s holds up to %s tiles: use a smaller size, or .csv", f.Extension, words.Number(int64(f.mostTiles)))
	case f.Tiled && o.Tileset == nil:
		return errors.New("an editor's file needs a tileset")
	case f.Extension == ".ldtk" && o.Tileset.Tile.X != o.Tileset.Tile.Y:
		return errors.New("LDtk's tiles are square: use another tileset, or .tmx")
	case f.Extension == ".ldtk" && !o.Tileset.fitsLDtk():
		return errors.New("LDtk takes the last tiles for margin: give the picture its margin on all sides, or use .tmx")
	case f.Extension == ".png":
		return checkPNG(width, height, o)
	}
	return nil
}

// Write writes a level.
func (f Format) Write(w io.Writer, l Level, o Options) error {
	if err := f.Check(l.Width, l.Height, o); err != nil {
		return err
	}
	b := bufio.NewWriterSize(w, 1<<16) // it keeps its first error for Flush
	if err := f.write(b, l, o); err != nil {
		return err
	}
	return b.Flush()
}

// The kinds of tile, as CSV and JSON number them.
const (
	floor = iota
	wall
	start
	exit
)

// KindNames are the names of the kinds of tile.
var KindNames = [4]string{"floor", "wall", "start", "exit"}

func (l Level) kind(x, y int) int {
	switch p := image.Pt(x, y); {
	case l.Wall(x, y):
		return wall
	case p == l.Start:
		return start
	case p == l.Exit:
		return exit
	}
	return floor
}

// An end is the start or the exit.
type end struct {
	image.Point
	kind int
	name string
}

func (l Level) ends() (ends []end) {
	for _, e := range []end{{l.Start, start, "Start"}, {l.Exit, exit, "Exit"}} {
		if e.In(l.Bounds()) {
			ends = append(ends, e)
		}
	}
	return ends
}
