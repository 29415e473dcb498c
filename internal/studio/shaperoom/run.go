package shaperoom

import (
	"context"
	"slices"
	"sync"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/shape"
)

const growJob = "grow"

// A frame is the design at one iteration.
type frame struct {
	width, height   int
	density, stress []float32
	blur            float32 // from 1 for a uniform field to 0 for one with clear edges
	hottest         float32 // the top of the key, which a point load's stress would dwarf

	compliance float64
}

func newFrame(r *shape.Result) *frame {
	f := &frame{
		width: r.Width, height: r.Height, density: make([]float32, len(r.Density)), stress: make([]float32, len(r.Density)),
		compliance: r.Compliance,
	}
	var grey, material float64
	var stresses []float32
	for i, x := range r.Density {
		f.density[i], f.stress[i] = float32(x), float32(r.Stress[i])
		grey, material = grey+x*(1-x), material+x
		if x > r.Volume/2 {
			stresses = append(stresses, float32(r.Stress[i]/x))
		}
	}
	f.blur = unit(float32(grey/(material*(1-r.Volume)+1e-9)-0.3) / 0.6)
	if slices.Sort(stresses); len(stresses) > 0 {
		f.hottest = min(stresses[len(stresses)*98/100], float32(r.PeakStress))
	}
	return f
}

// between returns the design a share of the way from a to b.
func between(a, b *frame, share float32) *frame {
	mix := func(from, to []float32) []float32 {
		out := make([]float32, len(from))
		for i, v := range from {
			out[i] = v + share*(to[i]-v)
		}
		return out
	}
	f := *a
	f.density, f.stress = mix(a.density, b.density), mix(a.stress, b.stress)
	f.blur, f.hottest = a.blur+share*(b.blur-a.blur), a.hottest+share*(b.hottest-a.hottest)
	return &f
}

// A growth is a run so far.
type growth struct {
	frames []*frame
	over   bool
	result *shape.Result // once it is over, unless there is an obstacle
	// obstacle is why the problem has no answer. It is advice, since drawing is half done most of the time.
	obstacle error
}

// span returns how many iterations the slider and the curve have space for. Few runs take under 40.
func (g growth) span() int {
	if g.over {
		return max(len(g.frames), 1)
	}
	return max(len(g.frames), 40)
}

// A run is an optimisation that goes on beside the room.
type run struct {
	lock  sync.Mutex
	sofar growth
}

func (r *run) growth() growth {
	if r == nil {
		return growth{}
	}
	r.lock.Lock()
	defer r.lock.Unlock()
	return r.sofar
}

func start(host stage.Host, p problem, o shape.Options) *run {
	r := new(run)
	if p.obstacle != nil {
		r.sofar = growth{over: true, obstacle: p.obstacle}
		return r
	}
	o.EachStress = true
	o.Each = func(design *shape.Result) error {
		f := newFrame(design)
		r.lock.Lock()
		defer r.lock.Unlock()
		r.sofar.frames = append(r.sofar.frames, f)
		return nil
	}
	host.Go(growJob, func(ctx context.Context) func() error {
		result, err := shape.Optimise(ctx, p.Mesh, o)
		return func() error {
			if g := &r.sofar; err != nil {
				*g = growth{over: true, obstacle: err}
			} else {
				// The last design is analysed again, more exactly.
				g.frames[len(g.frames)-1] = newFrame(result)
				g.result, g.over = result, true
			}
			return nil
		}
	})
	return r
}
