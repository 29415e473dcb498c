package shaperoom

import (
	"fmt"
	"strconv"

	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/shape"
)

// withOption changes an option, and drops those that the command would refuse beside it.
// Defaults are kept as zeros.
func withOption(o shape.Options, name, value string) (_ shape.Options, err error) {
	cells := func(most float64) float64 {
		n, ok := words.ParseDecimal(value)
		if !ok || n < 0 || n > most {
			err = fmt.Errorf("write a number of cells from 1 to %g", most)
		} else if n <= 1 {
			return 0
		}
		return n
	}
	switch name {
	case "method":
		if err = choose(&o.Method, value, "hca", "simp"); o.Method == shape.SIMP {
			o.Neighbourhood = ""
		} else {
			o.Method, o.Filter = "", ""
		}
	case "neighbourhood":
		if err = choose(&o.Neighbourhood, value, "moore", "von-neumann", "extended"); o.Neighbourhood == shape.Moore {
			o.Neighbourhood = ""
		}
		o.Method, o.Filter, o.Radius, o.MinMember = "", "", 0, 0
	case "filter":
		if err = choose(&o.Filter, value, "sensitivity", "density"); o.Filter == shape.Sensitivity {
			o.Filter = ""
		}
		o.Method, o.Neighbourhood = shape.SIMP, ""
	case "radius":
		o.Neighbourhood, o.MinMember, o.Radius = "", 0, cells(maxRadius)
	case "min-member":
		o.Neighbourhood, o.Radius, o.MinMember = "", 0, cells(maxMember)
	case "iterations":
		o.Iterations, err = parse.Int(1, maxIterations)(value)
	}
	if o.Iterations == usualIterations(o) {
		o.Iterations = 0
	}
	return o, err
}

func usualIterations(o shape.Options) int {
	if o.Method == shape.SIMP {
		return 500
	}
	return 200
}

func addOptions(l *stage.List, o shape.Options) {
	l.AddChanged("method", string(o.Method), "")
	l.AddChanged("neighbourhood", string(o.Neighbourhood), "")
	l.AddChanged("filter", string(o.Filter), "")
	l.AddChanged("radius", decimal(o.Radius), "0")
	l.AddChanged("min-member", decimal(o.MinMember), "0")
	l.AddChanged("iterations", strconv.Itoa(o.Iterations), "0")
}
