package shaperoom

import (
	"cmp"
	"fmt"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/shapetool"
	"github.com/formic-lab/formic/internal/words"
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
	if s.Iterations == usualIterations(s.Method) {
		s.Iterations = 0
	}
	return s
}

// checkMember holds a member to the room's limit. One that was typed as a length grows with the number of cells.
func checkMember(cells, cell float64) error {
	if most := mostCells["min-member"]; cells > most {
		return fmt.Errorf("the studio takes members of up to %g cells, which here is %.4g mm: use fewer cells",
			most, most*cell)
	}
	return nil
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
		if _, bare := words.ParseDecimal(value); name == "min-member" && !bare && value != "" {
			break // a length
		}
		// The foot of the slider turns it off, as does an empty field.
		if cells, err := shapetool.ParseCells(cmp.Or(value, "0"), 0, mostCells[name]); err != nil || cells <= 1 {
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
	if s.Radius == 0 && s.Member == (shapetool.Member{}) {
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
	radius := controls.Take("radius")
	radius.Kind, radius.Min, radius.Max, radius.Step = stage.Slider, 1, mostCells["radius"], 0.1
	radius.Shown = radius.Value + " cells"
	if s.Radius == 0 {
		radius.Value, radius.Shown = "1", "usual"
	}
	member := controls.Take("min-member").Showing("any")
	member.Hint = "A length such as 4mm, or a number of cells. It replaces the neighbourhood and the radius."
	if s.Member == (shapetool.Member{}) {
		member.Value = ""
	}
	return append([]stage.Control{method, rule, radius, member}, controls.Rest()...)
}
