package cli

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/life/rle"
	"github.com/formic-lab/formic/pattern"
	"github.com/formic-lab/formic/picture"
)

// A lifeLook says how a world is drawn.
type lifeLook struct {
	lattice grid.Lattice
	palette picture.Palette
	scale   int      // pixels a cell; 0 picks
	box     grid.Box // the cells to show; empty to follow the pattern
}

func (f *lifeFlags) gridLook(w *life.World) (l lifeLook, err error) {
	rule := w.Setup().Rule
	l = lifeLook{scale: int(f.look.scale.v), box: w.Edges()}
	if rule.Neighbourhood == life.Hexagonal {
		l.lattice = grid.Hex
	}
	if f.look.window != "" {
		var ok bool
		if l.box, ok = parseWindow(l.lattice, f.look.window); !ok {
			return l, fmt.Errorf("--window %.60q: write the least and the greatest cell, as in -9,-9,9,9; or WxH or x,y,WxH; %s", f.look.window, parse.Reach)
		}
	}
	l.palette, err = picture.NewPalette(f.palette, rule.States)
	return l, err
}

func (l lifeLook) scene(w *life.World) picture.Scene {
	return picture.Scene{Lattice: l.lattice, Cells: w, Edges: w.Edges(), Palette: l.palette}
}

// cellBox returns the cells that a file of cells holds.
func (l lifeLook) cellBox(w *life.World) grid.Box {
	if !l.box.Empty() {
		return l.box
	}
	return cmp.Or(w.Bounds(), grid.BoxAt(grid.Point{}))
}

// padded adds a margin to a box of squares. Hexagons get theirs from the camera.
func (l lifeLook) padded(box grid.Box) grid.Box {
	if l.lattice != grid.Square {
		return box
	}
	margin := grid.Point{X: 1, Y: 1}.Mul(1 + max(box.Size().X, box.Size().Y)/50)
	return grid.Box{Min: box.Min.Sub(margin), Max: box.Max.Add(margin)}
}

func (l lifeLook) camera(w *life.World) (camera picture.Camera, note string, err error) {
	box, framing := l.box, picture.Framing{Scale: l.scale}
	if box.Empty() {
		box, framing.Tight = l.padded(l.cellBox(w)), w
	}
	// How far the plane is painted shows only after the run, too late to refuse.
	if camera, err = picture.Frame(l.lattice, box, framing); err != nil && l.box.Empty() {
		framing.Scale, note = 0, "; the scale asked for was too large"
		camera, err = picture.Frame(l.lattice, box, framing)
	}
	return camera, fmt.Sprintf("%d×%d, %s%s", camera.Width, camera.Height, camera, note), err
}

// still prepares a file of that extension. Its cheap checks are made before it returns.
func (l lifeLook) still(w *life.World, extension string) (write func(io.Writer) error, note string, err error) {
	box, scale, states := l.cellBox(w), max(1, l.scale), w.Setup().Rule.States
	tooLarge := pattern.CheckDense(box, scale) != nil
	switch {
	case extension == ".rle":
		return func(out io.Writer) error { return rle.Write(out, w, box) }, rle.Caveat(w.Setup()), nil
	case extension == ".txt":
		return func(out io.Writer) error { return pattern.WriteText(out, w, box, states) }, "", pattern.CheckDense(box, 1)
	case extension == ".pbm" && !tooLarge:
		return func(out io.Writer) error { return pattern.WriteBits(out, w, box, scale) }, "", nil
	case extension == ".pgm" && !tooLarge:
		return func(out io.Writer) error { return pattern.WriteGreys(out, w, box, scale, states) }, "", nil
	case lifeModels[extension] != nil && l.lattice == grid.Hex:
		return nil, "", errors.New("a solid model is made of cubes: for hexagons use .svg or .png")
	case lifeModels[extension] != nil:
		return func(out io.Writer) error { return lifeModels[extension](out, l.scene(w), box) }, "", nil
	}
	camera, note, err := l.camera(w)
	if extension == ".svg" {
		return func(out io.Writer) error { return picture.WriteSVG(out, l.scene(w), camera) }, note, err
	}
	return func(out io.Writer) error { return lifeRasters[extension](out, picture.Render(l.scene(w), camera)) }, note, err
}

var (
	lifeRasters = map[string]func(io.Writer, image.Image) error{
		".png": png.Encode, ".ppm": pattern.WritePPM, ".pgm": pattern.WritePGM, ".pbm": pattern.WritePBM,
	}
	lifeModels = map[string]func(io.Writer, picture.Scene, grid.Box) error{".obj": picture.WriteOBJ, ".vox": picture.WriteVOX}
)
