package shaperoom

import (
	"cmp"
	"context"

	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/part"
)

const partJob = "part"

// A making is the part of one iteration, or why it has none. It has neither while it is under way.
type making struct {
	held     int
	part     *part.Part
	warnings []string
	err      error
}

// made returns what is known of the part of the iteration on show.
func (r *room) made() making {
	if r.making == nil || r.playing || r.making.held != r.held {
		return making{}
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
	p, o, pending := r.problem, r.options, &making{held: r.held}
	r.making = pending
	r.host.Go(partJob, func(ctx context.Context) func() error {
		done := making{held: pending.held}
		if done.held > 0 {
			o.Volume, o.Iterations = p.volume, done.held
			design, done.err = shape.Optimise(ctx, p.mesh, o)
		}
		spec, err := p.plan.Spec(p.painting, p.mesh)
		member := o.MinMember * p.mesh.CellSize
		if done.err = cmp.Or(done.err, err); done.err == nil {
			done.part, done.err = part.Make(ctx, spec, p.mesh, design, part.Options{Volume: p.volume, Member: member})
		}
		if done.err == nil {
			done.warnings = done.part.Warnings(p.plan.Physical(), member)
		}
		return func() error {
			*pending = done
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
		pixel := s.img.Pix[s.img.PixOffset(area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx()):][:4]
		colour{float32(pixel[0]), float32(pixel[1]), float32(pixel[2])}.towards(ink, float32(cover)/255).put(pixel)
	}
}
