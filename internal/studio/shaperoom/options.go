package shaperoom

import (
	"cmp"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/shapetool"
	"github.com/formic-lab/formic/shape"
)

// mostCells has the room's limits on the options that are a number of cells.
var mostCells = map[string]float64{"radius": 8, "min-member": 15}

func optionTable(s *shapetool.Settings) setting.Table {
	return s.Table().Labelled().Within("iterations", 1, maxIterations)
}

// settings returns those of the command.
func (r *room) settings() shapetool.Settings {
	s := r.options
	s.Size, s.Volume = r.problem.size, setting.Given(r.problem.volume)
	return s
}

// withOption changes an option, and drops those that the command would refuse beside it.
func withOption(s shapetool.Settings, name, value string) (shapetool.Settings, error) {
	switch name {
	case "neighbourhood":
		s.Method, s.Radius, s.Member = shape.Automaton, 0, shapetool.Member{}
	case "filter":
		s.Method = shape.SIMP
	case "radius", "min-member":
		s.Neighbourhood, s.Radius, s.Member = "", 0, shapetool.Member{}
		// The foot of the slider turns it off.
		if cells, err := shapetool.ParseCells(value, 0, mostCells[name]); err != nil || cells <= 1 {
			return s, err
		}
	}
	err := optionTable(&s).Set(name, value)
	// Defaults are kept as zeros, and so out of the link.
	if s.Method == shape.SIMP || s.Neighbourhood == shape.Moore {
		s.Neighbourhood = ""
	}
	if s.Method != shape.SIMP || s.Filter == shape.Sensitivity {
		s.Filter = ""
	}
	if s.Iterations == usualIterations(s.Method) {
		s.Iterations = 0
	}
	return s, err
}

func usualIterations(method shape.Method) int {
	if method == shape.SIMP {
		return 500
	}
	return 200
}

func (r *room) methodControls() []stage.Control {
	s := r.options
	s.Filter = cmp.Or(s.Filter, shape.Sensitivity)
	s.Iterations = cmp.Or(s.Iterations, usualIterations(s.Method))
	if s.Radius == 0 && s.Member.Cells == 0 {
		s.Neighbourhood = cmp.Or(s.Neighbourhood, shape.Moore)
	}
	controls := stage.ControlsOf(optionTable(&s))
	method, rule, filter := controls.Take("method"), controls.Take("neighbourhood"), controls.Take("filter")
	method.Choices = []stage.Choice{
		{Value: "hca", Label: "Automaton", Hint: "each cell follows the strain around it"},
		{Value: "simp", Label: "SIMP", Hint: "the textbook method"},
	}
	rule.Choices = []stage.Choice{
		{Value: "von-neumann", Label: "4 cells", Hint: "von Neumann"},
		{Value: "moore", Label: "8 cells", Hint: "Moore"},
		{Value: "extended", Label: "24 cells", Hint: "extended"},
	}
	if s.Method == shape.SIMP {
		rule = filter
	}
	radius, member := cellSlider(controls.Take("radius"), "usual"), cellSlider(controls.Take("min-member"), "any")
	radius.Step = 0.1
	member.Hint = "Neighbourhood, radius and member set the same thing: the last one counts."
	return append([]stage.Control{method, rule, radius, member}, controls.Rest()...)
}

func cellSlider(c stage.Control, unset string) stage.Control {
	c.Kind, c.Min, c.Max, c.Shown = stage.Slider, 1, mostCells[c.Name], c.Value+" cells"
	if c.Value == "0" {
		c.Value, c.Shown = "1", unset
	}
	return c
}
