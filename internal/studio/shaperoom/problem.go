package shaperoom

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/shapetool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/plan"
)

const (
	// Every iteration is kept, at 8 bytes a cell.
	maxCells      = 40_000
	maxIterations = 500
	maxMarks      = 100 // supports, loads and areas
	maxPainting   = 1 << 20
	maxLinked     = 4 << 10 // bytes of a painting that go in a link

	problemFile, paintingFile = "problem.toml", "painting.png"
)

var errNoPainting = errors.New("this problem goes with a painting: drop that here too")

// A problem is what a person has picked, dropped or drawn. It is never changed in place, since runs read it.
type problem struct {
	shapetool.Problem
	card    string // that it began as, if any
	file    string // that it was read from, if any
	edited  bool
	png     []byte
	picture *stage.Handed // that png came from, unless a link held it
	size    shapetool.Size
	volume  float64

	// The mesh and the rest are made by lay.
	obstacle error // why the mesh cannot be solved
	marks    []mark
	text     []byte // the problem file
	link     string
}

func (p *problem) builtin() bool { return !p.edited && slices.Contains(shape.Builtins(), p.card) }

// lay puts the problem on cells. It fails only on what drawing more could not mend.
func (p *problem) lay() (err error) {
	if p.builtin() {
		err = p.layBuiltin()
	} else {
		err = p.layPlan()
	}
	if err != nil {
		return err
	}
	if p.obstacle == nil {
		p.obstacle = p.Mesh.Check()
	}
	p.marks = marksOf(&p.Plan, p.Painting, p.Mesh)
	var text bytes.Buffer
	if err := p.Plan.Write(&text); err != nil {
		return err
	}
	if _, err := plan.Read(bytes.NewReader(text.Bytes())); err != nil {
		return err
	}
	p.text, p.link = text.Bytes(), ""
	if p.edited {
		p.link = stage.Pack(p.text, math.MaxInt)
	}
	return nil
}

func checkCells(w, h int) error {
	if w*h > maxCells {
		return fmt.Errorf("%dx%d cells are too many: the studio takes %s, and the command line more",
			w, h, words.Number(maxCells))
	}
	return nil
}

func (p *problem) layBuiltin() (err error) {
	p.obstacle = nil
	if p.Problem, err = shapetool.Builtin(p.card, p.size); err != nil {
		return err
	}
	return checkCells(p.Mesh.Width, p.Mesh.Height)
}

func (p *problem) layPlan() error {
	if len(p.Plan.Support)+len(p.Plan.Load)+len(p.Plan.Solid)+len(p.Plan.Empty) > maxMarks {
		return fmt.Errorf("the studio takes %d supports, loads and areas: erase some, or use the command line", maxMarks)
	}
	if p.Plan.Picture != "" && p.Painting == nil {
		p.Mesh, p.obstacle = &shape.Problem{Width: 80, Height: 40, CellSize: 1}, errNoPainting
		return nil
	}
	w, h, _, err := p.Plan.Mesh(p.Painting, p.size.Width)
	if err := cmp.Or(err, checkCells(w, h), p.size.Check(w, h)); err != nil {
		return err
	}
	p.Mesh, p.obstacle = p.Plan.Problem(p.Painting, p.size.Width)
	if p.obstacle == nil {
		nodes := len(p.Mesh.Supports)
		for _, c := range p.Mesh.Cases {
			nodes += len(c.Loads)
		}
		if nodes > 4*maxCells {
			return errors.New("the supports and loads cover too much for the studio: use the command line")
		}
		return nil
	}
	// Show as much as can be laid.
	bare := p.Plan
	bare.Support, bare.Load, bare.Weights = nil, nil, nil
	if p.Mesh, err = bare.Problem(p.Painting, p.size.Width); err != nil {
		bare.Solid, bare.Empty = nil, nil
		p.Mesh, err = bare.Problem(p.Painting, p.size.Width)
	}
	return err
}

// draft returns a copy whose plan may be changed.
func (p problem) draft() problem {
	if p.builtin() {
		p.size = shapetool.Size{} // its plan has a cell of its own
	}
	q := &p.Plan
	p.edited = true
	p.size.Height = 0
	q.Solid, q.Empty = slices.Clone(q.Solid), slices.Clone(q.Empty)
	q.Support, q.Load = slices.Clone(q.Support), slices.Clone(q.Load)
	q.Weights = maps.Clone(q.Weights)
	return p
}

// cleared returns the bare domain.
func (p problem) cleared() problem {
	p = p.draft()
	width, height := p.extent()
	p.Plan = plan.Plan{Width: width, Height: height, Thickness: p.Plan.Thickness, Material: p.Plan.Material}
	p.Plan.Cell = tidy(plan.Length(p.Mesh.CellSize))
	p.Painting, p.png, p.picture = nil, nil, nil
	p.file, p.size = "", shapetool.Size{}
	return p
}

// stretched returns the problem on a domain of another size, with its marks in the same parts of it.
// Discs and holes keep their sizes, and those that had a rim are moved in as far as keeps it.
func (p problem) stretched(width, height plan.Length) (problem, error) {
	old := p.bounds()
	by := vec{float64(width) / old.x, float64(height) / old.y}
	if p.Painting != nil {
		by.y, height = by.x, 0
	}
	bounds, before := old.stretched(by), p
	p = p.draft()
	q := &p.Plan
	for _, place := range p.places() {
		low, high, ok := before.corners(*place)
		if !ok || place.Edge != "" {
			continue
		}
		half, margin := high.minus(low).times(0.5), before.margin(*place)
		if margin == (vec{}) {
			*place = spanning(low.stretched(by), high.stretched(by), place.Radius)
			continue
		}
		if 2*margin.x > bounds.x || 2*margin.y > bounds.y {
			return p, errors.New("a hole and its rim would not fit in that: make the hole smaller first")
		}
		middle := low.plus(half).stretched(by).most(margin).least(bounds.minus(margin))
		*place = spanning(middle.minus(half), middle.plus(half), place.Radius)
	}
	q.Width, q.Height, q.Cell = width, height, 0
	p.size = shapetool.Size{}
	if p.Painting == nil {
		// About as many cells as before, so that it grows as quickly.
		q.Cell = tidy(plan.Length(fittingCell(bounds, p.Mesh.Width*p.Mesh.Height)))
	}
	return p, nil
}

// fittingCell returns a side that gives about so many cells, or a few less, and most nearly whole rows.
func fittingCell(bounds vec, cells int) float64 {
	about := max(2, math.Round(math.Sqrt(float64(cells)*bounds.x/bounds.y)))
	misfit := func(across float64) float64 { return math.Abs(math.Remainder(across*bounds.y/bounds.x, 1)) }
	best := about
	for across := about - 1; across >= max(0.95*about, about-8) && misfit(best) > 0.1; across-- {
		if misfit(across) < misfit(best) {
			best = across
		}
	}
	return bounds.x / best
}

// onlyPainted reports whether the plan says nothing that its painting does not.
func (p *problem) onlyPainted() bool {
	var bare bytes.Buffer
	return plan.Plan{Picture: paintingFile}.Write(&bare) == nil && bytes.Equal(bare.Bytes(), p.text)
}
