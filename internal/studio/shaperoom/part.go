package shaperoom

import (
	"context"

	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/part"
)

const partJob = "part"

// A partResult is the part of one iteration, or why it has none. It has neither while it is under way.
type partResult struct {
	held     int
	part     *part.Part
	warnings []string
	err      error
}

// made returns what is known of the part of the iteration on show.
func (r *room) made() partResult {
	if r.making == nil || r.playing || r.making.held != r.held {
		return partResult{}
	}
	return *r.making
}

func (r *room) dropPart() {
	r.making = nil
	r.host.Go(partJob, nil)
}

// makePart starts on the part of the iteration that is at rest, just as the command would make it.
func (r *room) makePart() {
	design := r.run.growth().result
	if design == nil || r.making != nil && r.making.held == r.held {
		return
	}
	p, s, pending := r.problem.Problem, r.settings(), &partResult{held: r.held}
	r.making = pending
	r.host.Go(partJob, func(ctx context.Context) func() error {
		done := partResult{held: pending.held}
		spec, err := p.Plan.Spec(p.Painting, p.Mesh)
		if err == nil && done.held > 0 {
			s.Iterations = done.held
			design, err = shape.Optimise(ctx, p.Mesh, s.Options(p))
		}
		if err == nil {
			done.part, err = s.MakePart(ctx, p, spec, design)
		}
		if err == nil {
			done.warnings = s.Warnings(p, done.part)
		}
		done.err = err
		return func() error {
			*pending = done
			r.run.made = pending
			return nil
		}
	})
}

// part draws a part over its domain, whose cells have that side.
func (s *sheet) part(p *part.Part, cell float64, stressed bool) {
	area, scale := s.area(), s.scale/cell
	var stresses []float32
	if stressed {
		stresses = p.Stresses(area.Dx(), area.Dy(), scale)
	}
	for i, cover := range p.Cover(area.Dx(), area.Dy(), scale).Pix {
		if cover == 0 {
			continue
		}
		ink := s.metal
		if stressed {
			ink = heat()[int(255*unit(stresses[i]/float32(p.PeakStress)))]
		}
		ink.cover(s.img.Pix[s.img.PixOffset(area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx()):], float32(cover)/255)
	}
}
