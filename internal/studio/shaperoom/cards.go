package shaperoom

import (
	"github.com/formic-lab/formic/internal/tool/shapetool"
	"github.com/formic-lab/formic/shape/plan"
)

// A card is a problem to start from. One without a plan is built into the command.
type card struct {
	name, label, hint string
	across            int
	volume            float64
	plan              plan.Plan
}

var cards = []card{
	{name: "bridge", label: "Bridge", hint: "a loaded deck", across: 140, volume: 0.3},
	{name: "cantilever", label: "Cantilever", hint: "out from a wall", across: 120, volume: 0.35},
	{name: "mbb", label: "Half beam", hint: "the classic", across: 150, volume: 0.4},
	{name: "l-bracket", label: "L-bracket", hint: "round a corner", across: 100, volume: 0.35},
	{name: "shelf", label: "Shelf", hint: "on two bolts", volume: 0.35, plan: plan.Plan{
		Width: 120, Height: 80, Cell: 1, Thickness: 6, Material: plan.Material{Name: "aluminium"},
		Solid:   []plan.Place{{Edge: "top"}, disc(12, 14, 9), disc(12, 66, 9)},
		Empty:   []plan.Place{disc(12, 14, 4), disc(12, 66, 4)},
		Support: []plan.Support{{Place: disc(12, 14, 4)}, {Place: disc(12, 66, 4)}},
		Load: []plan.Load{
			{Place: plan.Place{Edge: "top"}, Force: []plan.Force{0, 1000}, Case: "books"},
			{Place: box(110, 0, 120, 0), Force: []plan.Force{-200, 500}, Case: "leaning"},
		},
	}},
	{name: blank, label: "Blank", hint: "draw your own", volume: 0.3, plan: plan.Plan{Width: 120, Height: 60, Cell: 1}},
}

const blank = "blank"

func disc[N int | float64](x, y, radius N) plan.Place {
	return plan.Place{At: []plan.Length{tidy(plan.Length(x)), tidy(plan.Length(y))}, Radius: tidy(plan.Length(radius))}
}

func box[N int | float64](left, top, right, bottom N) plan.Place {
	if left == right && top == bottom {
		return disc(left, top, 0)
	}
	return plan.Place{From: disc(left, top, 0).At, To: disc(right, bottom, 0).At}
}

// open returns the card's problem, laid.
func (c card) open() problem {
	p := problem{card: c.name, size: shapetool.Size{Width: c.across}, volume: c.volume}
	p.Plan = c.plan
	if err := p.lay(); err != nil {
		panic(err) // the cards are ours
	}
	return p
}
