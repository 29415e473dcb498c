package shaperoom

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/shapetool"
	"github.com/formic-lab/formic/shape"
)

const (
	growJob = "grow"
	// Runs that are over are kept for undoing, up to so many, and so many bytes of their frames.
	maxPastRuns, maxPastBytes = 20, 48 << 20
)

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

// A recipe is all that a run depends on.
type recipe struct {
	text, png string
	builtin   bool
	settings  shapetool.Settings
}

// A run is an optimisation that goes on beside the room.
type run struct {
	recipe recipe
	made   *partResult // the last that was finished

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

// shelve keeps the run if it has a design, and forgets the oldest.
func (r *room) shelve() {
	if r.run.growth().result == nil {
		return
	}
	r.past = append(r.past, r.run)
	bytes := 0
	for i, old := range slices.Backward(r.past) {
		g := old.growth()
		bytes += 8 * len(g.frames) * len(g.result.Density)
		if bytes > maxPastBytes || len(r.past)-i > maxPastRuns {
			r.past = slices.Delete(r.past, 0, i+1)
			return
		}
	}
}

// begin takes the problem's run from those that are kept, or starts it.
func (r *room) begin() {
	p, s := r.problem, r.settings()
	wanted := recipe{string(p.text), string(p.png), p.builtin(), s}
	if i := slices.IndexFunc(r.past, func(old *run) bool { return old.recipe == wanted }); i >= 0 {
		r.run, r.making = r.past[i], r.past[i].made
		r.past = slices.Delete(r.past, i, i+1)
		return
	}
	r.run = start(r.host, p, s.Options(p.Problem))
	r.run.recipe = wanted
}

func start(host stage.Host, p problem, o shape.Options) *run {
	r := new(run)
	if err := cmp.Or(p.obstacle, checkMember(o.MinMember, p.Mesh.CellSize)); err != nil {
		r.sofar = growth{over: true, obstacle: err}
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
