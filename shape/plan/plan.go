// Package plan reads a problem for package shape from a TOML file or a painted picture.
// What it returns is in newtons, millimetres and megapascals.
package plan

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/formic-lab/formic/internal/textfile"
	"github.com/formic-lab/formic/shape"
)

const maxFileBytes = 64 << 10

// A Plan is a problem file that has been read, but not yet laid on cells.
type Plan struct {
	Version   int                `toml:"version"`
	Picture   string             `toml:"picture,omitempty"` // a painted PNG, relative to the file
	Width     Length             `toml:"width,omitempty"`
	Height    Length             `toml:"height,omitempty"`
	Cell      Length             `toml:"cell,omitempty"`
	Thickness Length             `toml:"thickness,omitempty"`
	Volume    share              `toml:"volume,omitempty"`
	Material  Material           `toml:"material,omitempty"`
	Solid     []Place            `toml:"solid,omitempty"`
	Empty     []Place            `toml:"empty,omitempty"`
	Support   []Support          `toml:"support,omitempty"`
	Load      []Load             `toml:"load,omitempty"`
	Weights   map[string]float64 `toml:"weights,omitempty"`
}

// A Support holds a place in "x", in "y" or in both.
type Support struct {
	Place
	Hold string `toml:"hold,omitempty"`
}

// A Load spreads a force over a place. Loads of one case act together.
type Load struct {
	Place
	Force []Force `toml:"force"`
	Case  string  `toml:"case,omitempty"`
}

// Write writes the plan as a problem file.
func (p Plan) Write(w io.Writer) error {
	p.Version = 1
	return toml.NewEncoder(w).Encode(p)
}

// Read reads a TOML problem file.
func Read(r io.Reader) (*Plan, error) {
	data, err := textfile.Read(r, maxFileBytes)
	if errors.Is(err, textfile.ErrTooLarge) {
		return nil, errors.New("a problem file holds at most 64 KiB: paint intricate regions in a picture")
	} else if err != nil {
		return nil, err
	}
	if err := textfile.CheckTOMLDepth(data); err != nil {
		return nil, err
	}
	var p Plan
	err = toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(&p)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return nil, fmt.Errorf("line %d: there is no key %.60q; formic shape --help lists them", line, strings.Join(unknown.Errors[0].Key(), "."))
	} else if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		message := strings.TrimPrefix(bad.Error(), "toml: ")
		if strings.Contains(message, "plan.") || strings.Contains(message, "cannot decode") {
			message = "this is the wrong kind of value; formic shape --help shows each key's"
		} else if strings.HasPrefix(message, "expected newline") {
			message += `; a value with a unit goes in quotes, as in "12 mm"`
		}
		return nil, fmt.Errorf("line %d: %s", line, message)
	} else if err != nil {
		return nil, err
	} else if p.Version != 0 && p.Version != 1 {
		return nil, fmt.Errorf("this formic reads version 1, not %d: use a newer one", p.Version)
	}
	var named struct{ Material struct{ Name *string } }
	if toml.Unmarshal(data, &named) == nil && named.Material.Name != nil && !p.Physical() {
		return nil, unknownMaterial("")
	}
	return &p, nil
}

// Problem lays the plan on cells: on the painting's pixels, if there is one.
// Otherwise across, unless it is 0, is the number of cells in the width.
func (p *Plan) Problem(painting *Painting, across int) (*shape.Problem, error) {
	material, err := p.Material.constants()
	if err != nil {
		return nil, err
	}
	if !(min(p.Width, p.Height, p.Cell, p.Thickness) >= 0) {
		return nil, errors.New("width, height, cell and thickness must be above 0")
	}
	out := &shape.Problem{Young: material.young, Poisson: material.poisson, Thickness: cmp.Or(float64(p.Thickness), 1)}
	if out.Width, out.Height, out.CellSize, err = p.Mesh(painting, across); err != nil {
		return nil, err
	}
	out.Regions = make([]shape.Region, out.Width*out.Height)
	l := layout{out, painting, p.Empty}
	l.paintRegions()
	for k, places := range [...][]Place{p.Solid, p.Empty} {
		for i, at := range places {
			if err := l.fill(at, [...]shape.Region{shape.Solid, shape.Empty}[k]); err != nil {
				return nil, fmt.Errorf("[[%s]] %d: %w", [...]string{"solid", "empty"}[k], i+1, err)
			}
		}
	}
	supports, loads := painting.Meanings(p.Support, p.Load)
	for i, s := range supports {
		if err := l.hold(s); err != nil {
			return nil, fmt.Errorf("[[support]] %d: %w", i+1, err)
		}
	}
	for i, f := range loads {
		if err := l.push(f); err != nil {
			return nil, fmt.Errorf("[[load]] %d: %w", i+1, err)
		}
	}
	for name, weight := range p.Weights {
		i := caseCalled(out, name)
		if i < 0 || !(weight > 0 && weight < 1e15) {
			return nil, fmt.Errorf("[weights] %.40q: name the case of some load, and give a number above 0", name)
		}
		out.Cases[i].Weight = weight
	}
	return out, nil
}

// Mesh returns the cells that [Plan.Problem] chooses, and the side of each.
func (p *Plan) Mesh(painting *Painting, across int) (columns, rows int, side float64, err error) {
	width, height, cell := float64(p.Width), float64(p.Height), float64(p.Cell)
	switch {
	case painting != nil:
		w, h := float64(painting.width), float64(painting.height)
		cell = cmp.Or(width/w, height/h, cell, 1)
		if height > 0 && math.Abs(height/cell-h) > 1 {
			return 0, 0, 0, fmt.Errorf("the picture of %gx%g pixels is not the shape of %g by %g mm: leave out height", w, h, width, height)
		}
		width, height = w*cell, h*cell
	case width == 0 || height == 0:
		return 0, 0, 0, errors.New("give the domain a width and a height, or a picture")
	case across > 0:
		cell = width / float64(across)
	case cell == 0:
		cell = p.usualCell()
	}
	w, h := math.Round(width/cell), math.Round(height/cell)
	if !(w >= 2 && h >= 2 && w*h <= shape.MaxCells) {
		return 0, 0, 0, fmt.Errorf("that makes %gx%g cells: choose a cell that gives at least 2x2 and at most %d", w, h, shape.MaxCells)
	}
	return int(w), int(h), cell, nil
}

// usualCells is the most that are chosen for the sake of a narrow side or a small feature.
const usualCells = 40_000

// usualCell returns a round size that gives 100 cells along the longer side, 40 across the narrower,
// and 3 across the smallest solid or empty place.
func (p *Plan) usualCell() float64 {
	width, height := float64(p.Width), float64(p.Height)
	wanted := min(width, height) / 40
	for _, place := range slices.Concat(p.Solid, p.Empty) {
		z := place.zone(width, height)
		for _, side := range []float64{z.High.X - z.Low.X, z.High.Y - z.Low.Y, 2 * z.Radius} {
			if side > 0 {
				wanted = min(wanted, side/3)
			}
		}
	}
	cell := roundDown(max(width, height)/100, 5, 2)
	for cell > wanted {
		finer := roundDown(cell*0.99, 8, 5, 4, 2.5, 2, 1.25)
		if !(width*height <= usualCells*finer*finer*(1+1e-9)) {
			break
		}
		cell = finer
	}
	return cell
}

// roundDown rounds to a power of ten times one of the falling factors, or 1. That divides most round lengths.
func roundDown(side float64, factors ...float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(side) + 1e-9)))
	for _, factor := range factors {
		if factor*power <= side {
			return factor * power
		}
	}
	return power
}
