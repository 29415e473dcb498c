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

// A problem is what a person has picked, dropped or drawn. It is never changed in place,
// so that earlier ones serve for undoing.
type problem struct {
	card     string // that it began as, if any
	file     string // that it was read from, if any
	edited   bool
	plan     plan.Plan
	painting *plan.Painting
	png      []byte
	size     [2]int // as --size has it, with 0 for a side that is not given
	volume   float64

	// The rest is made by lay.
	mesh     *shape.Problem
	obstacle error // why mesh cannot be solved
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
		p.obstacle = p.mesh.Check()
	}
	p.marks = marksOf(&p.plan, p.painting, p.mesh)
	var text bytes.Buffer
	if err := p.plan.Write(&text); err != nil {
		return err
	} else if _, err := plan.Read(bytes.NewReader(text.Bytes())); err != nil {
		return err
	}
	if p.text, p.link = text.Bytes(), ""; p.edited {
		p.link = stage.Pack(p.text, math.MaxInt)
	}
	return nil
}

func checkCells(w, h int) error {
	if w*h > maxCells {
		return fmt.Errorf("%dx%d cells are too many: the studio takes %s, and the command line more", w, h, words.Number(maxCells))
	}
	return nil
}

func (p *problem) layBuiltin() error {
	usual, err := shape.Builtin(p.card, 0, 0)
	if err != nil {
		return err
	}
	w := p.size[0]
	h := cmp.Or(p.size[1], (w*usual.Height+usual.Width/2)/usual.Width)
	if err := checkCells(w, h); err != nil {
		return err
	} else if p.mesh, err = shape.Builtin(p.card, w, h); err != nil {
		return err
	}
	p.plan, p.mesh.CellSize, p.obstacle = plan.Builtin(p.card, w, h), 1, nil
	return nil
}

func (p *problem) layPlan() error {
	if len(p.plan.Support)+len(p.plan.Load)+len(p.plan.Solid)+len(p.plan.Empty) > maxMarks {
		return fmt.Errorf("the studio takes %d supports, loads and areas: erase some, or use the command line", maxMarks)
	} else if p.plan.Picture != "" && p.painting == nil {
		p.mesh, p.obstacle = &shape.Problem{Width: 80, Height: 40, CellSize: 1}, errNoPainting
		return nil
	}
	w, h, _, err := p.plan.Mesh(p.painting, p.size[0])
	if err = cmp.Or(err, checkCells(w, h)); err != nil {
		return err
	} else if p.size[1] != 0 && p.size[1] != h {
		return fmt.Errorf("cells are square, so this problem takes %dx%d", w, h)
	}
	if p.mesh, p.obstacle = p.plan.Problem(p.painting, p.size[0]); p.obstacle == nil {
		nodes := len(p.mesh.Supports)
		for _, c := range p.mesh.Cases {
			nodes += len(c.Loads)
		}
		if nodes > 4*maxCells {
			return errors.New("the supports and loads cover too much for the studio: use the command line")
		}
		return nil
	}
	// Show as much as can be laid.
	bare := p.plan
	bare.Support, bare.Load, bare.Weights = nil, nil, nil
	if p.mesh, err = bare.Problem(p.painting, p.size[0]); err != nil {
		bare.Solid, bare.Empty = nil, nil
		p.mesh, err = bare.Problem(p.painting, p.size[0])
	}
	return err
}

// draft returns a copy whose plan may be changed.
func (p problem) draft() problem {
	if p.builtin() {
		p.size = [2]int{} // its plan has a cell of its own
	}
	q := &p.plan
	p.edited, p.size[1] = true, 0
	q.Solid, q.Empty, q.Support, q.Load = slices.Clone(q.Solid), slices.Clone(q.Empty), slices.Clone(q.Support), slices.Clone(q.Load)
	q.Weights = maps.Clone(q.Weights)
	return p
}

// cleared returns the bare domain.
func (p problem) cleared() problem {
	p = p.draft()
	width, height := p.extent()
	p.plan = plan.Plan{Width: width, Height: height, Cell: tidy(plan.Length(p.mesh.CellSize)), Thickness: p.plan.Thickness, Material: p.plan.Material}
	p.painting, p.png, p.file, p.size = nil, nil, "", [2]int{}
	return p
}

// stretched returns the problem on a domain of another size, with its marks in the same parts of it.
func (p problem) stretched(width, height plan.Length) problem {
	p = p.draft()
	q := &p.plan
	oldWidth, oldHeight := p.extent()
	by := [2]plan.Length{width / oldWidth, height / oldHeight}
	if p.painting != nil {
		by[1], height = by[0], 0
	}
	stretch := func(place *plan.Place) {
		for _, point := range []*[]plan.Length{&place.At, &place.From, &place.To} {
			if len(*point) == 2 {
				*point = []plan.Length{tidy((*point)[0] * by[0]), tidy((*point)[1] * by[1])}
			}
		}
		place.Radius = tidy(place.Radius * min(by[0], by[1]))
	}
	for _, areas := range [][]plan.Place{q.Solid, q.Empty} {
		for i := range areas {
			stretch(&areas[i])
		}
	}
	for i := range q.Support {
		stretch(&q.Support[i].Place)
	}
	for i := range q.Load {
		stretch(&q.Load[i].Place)
	}
	if q.Width, q.Height, q.Cell, p.size = width, height, 0, [2]int{}; p.painting == nil {
		// About as many cells as before, so that it grows as quickly.
		q.Cell = tidy(width / plan.Length(max(2, math.Round(math.Sqrt(float64(p.mesh.Width*p.mesh.Height)*float64(width/height))))))
	}
	return p
}

// onlyPainted reports whether the plan says nothing that its painting does not.
func (p *problem) onlyPainted() bool {
	var bare bytes.Buffer
	return plan.Plan{Picture: paintingFile}.Write(&bare) == nil && bytes.Equal(bare.Bytes(), p.text)
}
