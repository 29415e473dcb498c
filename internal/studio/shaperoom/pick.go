package shaperoom

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/shape/plan"
)

const noMark = "none"

// kind returns the plan's word for the mark.
func (m mark) kind() string {
	if m.tool == toolFixed || m.tool == toolRoller {
		return "support"
	}
	return m.tool
}

// name returns what a link calls the mark, as in "load-2".
func (m mark) name() string { return fmt.Sprint(m.kind(), "-", m.index+1) }

func (m mark) label() string {
	word := map[string]string{
		toolFixed: "Support", toolRoller: "Roller", toolLoad: "Load", toolEmpty: "Keep-out", toolSolid: "Solid",
	}[m.tool]
	if m.radius > 0 && m.tool == toolEmpty {
		word = "Hole"
	} else if m.radius > 0 && m.tool == toolFixed {
		word = "Bolt"
	}
	return fmt.Sprint(word, " ", m.index+1)
}

// named returns a mark that is not painted.
func (p *problem) named(name string) (mark, bool) {
	for _, m := range p.marks {
		if m.index >= 0 && m.name() == name {
			return m, true
		}
	}
	return mark{}, false
}

func (r *room) picked() (mark, bool) { return r.problem.named(r.pen.picked) }

func (r *room) pick(name string) error {
	if name == noMark {
		name = ""
	} else if _, ok := r.problem.named(name); !ok {
		return errors.New("the drawing has no such mark")
	}
	r.pen.picked, r.pen.down = name, false
	return nil
}

// pickControls has the list of marks, and the fields of the one that is picked.
func (r *room) pickControls() []stage.Control {
	p := &r.problem
	list := stage.Select.Of("pick", "Picked", noMark, stage.Choice{Value: noMark, Label: "Nothing"})
	for _, m := range p.marks {
		if m.index >= 0 {
			list.Choices = append(list.Choices, stage.Choice{Value: m.name(), Label: m.label()})
		}
	}
	m, ok := r.picked()
	if !ok {
		return []stage.Control{list}
	}
	list.Value = m.name()
	controls := []stage.Control{list}
	field := func(name, label string, value float64) {
		controls = append(controls, stage.NewText("pick-"+name, label, decimal(tidy(value)), "").Halved())
	}
	if m.tool == toolLoad {
		field("force", "Force, N", m.force.length())
		field("angle", "Angle from down, °", angleOf(m.force))
	}
	place := p.place(m)
	low, high, _ := p.corners(*place)
	field("x", "From left, mm", low.x)
	field("y", "From top, mm", low.y)
	if place.Radius > 0 {
		field("diameter", "Diameter, mm", 2*float64(place.Radius))
	} else {
		field("width", "Across, mm", high.x-low.x)
		field("height", "Down, mm", high.y-low.y)
	}
	if m.kind() == "support" {
		hold := cmp.Or(strings.ToLower(p.Plan.Support[m.index].Hold), "xy")
		holds := stage.Segments.Of("pick-hold", "It holds", hold, stage.Choices("xy", "x", "y")...)
		controls = append(controls, holds.Relabelled("Both ways", "Sideways", "Upright"))
	}
	return append(controls, stage.NewButton("remove", "Remove", "erase", ""))
}

// angleOf returns a force's degrees from straight down, towards the right.
func angleOf(force vec) float64 {
	return math.Round(math.Atan2(force.x, force.y)*180/math.Pi*100)/100 + 0
}

// setPicked changes one of the picked mark's fields.
func (r *room) setPicked(field, value string) (err error) {
	m, ok := r.picked()
	if !ok {
		return errors.New("pick a mark first")
	}
	p := r.problem.draft()
	switch {
	case m.tool == toolLoad && (field == "force" || field == "angle"):
		p.Plan.Load[m.index].Force, err = withForce(m.force, field, value)
	case m.kind() == "support" && field == "hold":
		value, err = parse.OneOf("xy", "x", "y")(value)
		p.Plan.Support[m.index].Hold = strings.TrimPrefix(value, "xy")
	default:
		err = p.measure(m, field, value)
	}
	if err != nil {
		return err
	}
	return r.adopt(p)
}

// withForce returns a force with another size or angle.
func withForce(force vec, field, value string) ([]plan.Force, error) {
	if field == "force" {
		size, err := parseStrength(value)
		if err != nil {
			return nil, err
		}
		force = cmp.Or(force, vec{0, 1}).direction().times(float64(size))
	} else {
		degrees, err := strconv.ParseFloat(strings.TrimSuffix(strings.TrimSpace(value), "°"), 64)
		if err != nil || !(math.Abs(degrees) <= 360) {
			return nil, errors.New("write degrees from -360 to 360: 0 is down, 90 right and 180 up")
		}
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		force = vec{math.Round(sin * 1e9), math.Round(cos * 1e9)}.times(force.length() / 1e9)
	}
	// Adding 0 turns a negative zero positive.
	return []plan.Force{plan.Force(force.x) + 0, plan.Force(force.y) + 0}, nil
}

// measure gives a draft's mark a typed place or size. What is typed is kept exactly, or refused.
func (p *problem) measure(m mark, field, value string) error {
	var typed plan.Length
	if typed.UnmarshalText([]byte(value)) != nil || typed < 0 {
		return errors.New("write a length such as 12, 3cm or 0.5in")
	}
	place, length, bounds := p.place(m), float64(typed), p.bounds()
	low, high, _ := p.corners(*place)
	size, isDisc := high.minus(low), place.Radius > 0
	switch {
	case field == "x":
		low.x = length
	case field == "y":
		low.y = length
	case field == "width" && !isDisc:
		size.x = length
	case field == "height" && !isDisc:
		size.y = length
	case field == "diameter" && isDisc:
		if length < 1e-3 || length > 2*bounds.length() {
			return errors.New("write a diameter above 0, that suits the plate")
		}
		p.widen(m, typed/2)
	default:
		return setting.ErrUnknown
	}
	high = low.plus(size)
	if tidy(high.x) > tidy(bounds.x) || tidy(high.y) > tidy(bounds.y) {
		return fmt.Errorf("it would reach to %.7g by %.7g mm, and the plate is %.7g by %.7g",
			high.x, high.y, bounds.x, bounds.y)
	}
	if _, atHole := p.holeAt(*place); atHole && size != (vec{}) {
		return errors.New("it bears on a hole: pick that to change its size")
	}
	p.move(place, low, high)
	// A bolt that is too near two edges must be able to leave them one at a time.
	if hole, ok := p.boltAt(*place); ok && !p.hasRim(hole) {
		margin := (1 + leastRim) * float64(hole.Radius)
		along := map[string]float64{"x": bounds.x, "y": bounds.y}[field]
		if field == "diameter" || length < margin || length > along-margin {
			return fmt.Errorf("that leaves the bolt no rim: keep its centre %.4g mm from the edges", margin)
		}
	}
	return nil
}

// widen gives a draft's disc another radius. A hole and its bolts stay alike, and a boss keeps its rim.
func (p *problem) widen(m mark, radius plan.Length) {
	place := p.place(m)
	gain := radius - place.Radius
	for _, fellow := range p.fellows(place) {
		if fellow.Radius > 0 && m.tool != toolSolid {
			fellow.Radius = max(fellow.Radius+gain, 0)
		}
	}
	place.Radius = radius
}
