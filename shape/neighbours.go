package shape

import (
	"cmp"
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
)

type tap struct {
	dx, dy int
	weight float64
}

// neighbours sums a field over each cell's neighbourhood, itself included. A wide
// one takes seconds, so sums are left unfinished once ctx has ended.
type neighbours struct {
	ctx   context.Context
	w, h  int
	taps  []tap
	total []float64 // of the weights that fall on cells which are not empty
}

func newNeighbours(ctx context.Context, p *Problem, o Options) *neighbours {
	n := &neighbours{ctx: ctx, w: p.Width, h: p.Height, total: make([]float64, p.Width*p.Height)}
	radius := o.Radius
	if o.MinMember > 3 { // smaller members are what the default neighbourhoods give
		radius = max(radius, o.MinMember/2)
	}
	if o.Method == SIMP {
		radius = cmp.Or(radius, 2.4)
	}
	reach := max(2, int(radius))
	for dy := -reach; dy <= reach; dy++ {
		for dx := -reach; dx <= reach; dx++ {
			weight, square := 0.0, dx*dx+dy*dy
			if radius > 0 {
				weight = radius - math.Sqrt(float64(square))
			} else if square <= 1 || square == 2 && o.Neighbourhood != VonNeumann || o.Neighbourhood == Extended {
				weight = 1
			}
			if weight > 0 {
				n.taps = append(n.taps, tap{dx, dy, weight})
			}
		}
	}
	inside := make([]float64, len(n.total))
	for i := range inside {
		if p.region(i) != Empty {
			inside[i] = 1
		}
	}
	n.sum(n.total, inside)
	return n
}

func (n *neighbours) sum(out, in []float64) {
	clear(out)
	for y := 0; y < n.h && n.ctx.Err() == nil; y++ {
		for _, t := range n.taps {
			if from, to := max(0, -t.dx), min(n.w, n.w-t.dx); from < to && y+t.dy >= 0 && y+t.dy < n.h {
				floats.AddScaled(out[y*n.w+from:y*n.w+to], t.weight, in[(y+t.dy)*n.w+t.dx+from:][:to-from])
			}
		}
	}
}
