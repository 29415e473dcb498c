package record

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/golly"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/pattern"
	"github.com/formic-lab/formic/picture"
)

// A Still is one state of a world, to be written.
type Still struct {
	Look  Look
	World *ant.World
	Start *ant.World // for snapshots; may be nil
	Ages  *ant.Ages  // may be nil
}

// A stillFormat prepares a file. Its cheap checks are all made before it returns.
type stillFormat func(Still) (write func(io.Writer) error, note string, err error)

var stillFormats = map[string]stillFormat{
	".png":    raster(png.Encode),
	".ppm":    raster(pattern.WritePPM),
	".svg":    Still.svg,
	".pbm":    Still.bits,
	".pgm":    Still.greys,
	".txt":    Still.text,
	".obj":    model(picture.WriteOBJ),
	".vox":    model(picture.WriteVOX),
	".formic": Still.snapshot,

	gollyExtension: func(s Still) (func(io.Writer) error, string, error) {
		w, err := s.windowed(false)
		if err == nil {
			err = golly.Check(w)
		}
		return nil, "", err // it is two files; see writeGolly
	},
}

// Check returns the error that writing this state to path would meet at once.
func (s Still) Check(path string) error {
	if _, _, err := stillFormats[safefile.Extension(path)](s); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// Write writes the file. If aside is set and the name is taken, it uses another.
func (s Still) Write(path string, aside bool) (Written, error) {
	write, note, err := stillFormats[safefile.Extension(path)](s)
	if err != nil {
		return Written{}, fmt.Errorf("%s: %w", path, err)
	}
	if aside {
		path = safefile.Spare(path)
	}
	if safefile.Extension(path) == gollyExtension {
		return s.writeGolly(path)
	}
	return Written{path, note}, naming(path, safefile.Write(path, write))
}

// naming makes sure that an error names the file.
func naming(path string, err error) error {
	if err != nil && !strings.Contains(err.Error(), path) {
		return fmt.Errorf("%s: %w", path, err)
	}
	return err
}

func (s Still) view() (scene picture.Scene, camera picture.Camera, note string, err error) {
	if scene, err = s.Look.Scene(s.World, s.Ages); err == nil {
		camera, err = s.Look.Camera(s.World, scene)
	}
	// How far the plane is painted shows only after the run, too late to refuse.
	if err != nil && s.Look.Scale > 0 && s.Look.fixedBox(s.World).Empty() {
		s.Look.Scale = 0
		scene, camera, note, err = s.view()
		return scene, camera, note + "; the scale asked for was too large", err
	}
	size := s.Look.size(camera)
	return scene, camera, fmt.Sprintf("%d×%d, %s", size.X, size.Y, camera), err
}

func raster(encode func(io.Writer, image.Image) error) stillFormat {
	return func(s Still) (func(io.Writer) error, string, error) {
		scene, camera, note, err := s.view()
		return func(w io.Writer) error {
			canvas := image.NewRGBA(image.Rectangle{Max: s.Look.size(camera)})
			s.Look.draw(canvas, s.World, scene, camera)
			return encode(w, canvas)
		}, note, err
	}
}

func (s Still) svg() (func(io.Writer) error, string, error) {
	scene, camera, note, err := s.view()
	write := picture.WriteSVG
	if s.Look.Caption {
		write = caption(s.World).WriteSVG
	}
	return func(w io.Writer) error { return write(w, scene, camera) }, note, err
}

// cellBox returns the cells that a file of cells holds.
func (s Still) cellBox() grid.Box {
	if box := s.Look.fixedBox(s.World); !box.Empty() {
		return box
	}
	if box := s.World.Cells().Bounds(); !box.Empty() {
		return box
	}
	return grid.BoxAt(grid.Point{})
}

// needsDrawing reports whether the cells cannot go a pixel each into a flat file.
func (s Still) needsDrawing() bool {
	return s.World.Lattice() == grid.Cube || pattern.CheckDense(s.cellBox(), max(1, s.Look.Scale)) != nil
}

func (s Still) bits() (func(io.Writer) error, string, error) {
	if s.needsDrawing() {
		return raster(pattern.WritePBM)(s)
	}
	box, scale := s.cellBox(), max(1, s.Look.Scale)
	return func(w io.Writer) error { return pattern.WriteBits(w, s.World.Cells(), box, scale) }, "", pattern.CheckDense(box, scale)
}

func (s Still) greys() (func(io.Writer) error, string, error) {
	if s.needsDrawing() {
		return raster(pattern.WritePGM)(s)
	}
	box, scale := s.cellBox(), max(1, s.Look.Scale)
	cells, levels := grid.View(s.World.Cells()), s.World.Colours()
	if s.Ages != nil {
		cells, levels = s.Ages.Cells(), s.Ages.Newest()+1
	}
	return func(w io.Writer) error { return pattern.WriteGreys(w, cells, box, scale, levels) }, "", pattern.CheckDense(box, scale)
}

func (s Still) text() (func(io.Writer) error, string, error) {
	box := s.cellBox()
	return func(w io.Writer) error { return pattern.WriteText(w, s.World.Cells(), box, s.World.Colours()) }, "", pattern.CheckDense(box, 1)
}

func model(write func(io.Writer, picture.Scene, grid.Box) error) stillFormat {
	return func(s Still) (func(io.Writer) error, string, error) {
		if s.World.Lattice() == grid.Hex {
			return nil, "", errors.New("a solid model is made of cubes: for hexagons use .svg or .png")
		}
		box := s.Look.window(s.World)
		if box.Empty() {
			box = occupied(s.World)
		}
		scene, err := s.Look.Scene(s.World, s.Ages)
		return func(w io.Writer) error { return write(w, scene, box) }, "", err
	}
}

func (s Still) snapshot() (func(io.Writer) error, string, error) {
	return ant.Snapshot{Now: s.World, Start: s.Start}.Write, "", nil
}
