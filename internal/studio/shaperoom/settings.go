package shaperoom

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/internal/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/plan"
)

const (
	showShape, showStress, showCells = "shape", "stress", "cells"

	maxRadius, maxMember = 8, 15
	noMaterial           = "none"
)

var materials = []string{noMaterial, "steel", "aluminium", "titanium", "concrete", "pla", "abs"}

func choose[T ~string](to *T, value string, choices ...string) error {
	choice, err := parse.OneOf(choices...)(value)
	if err == nil {
		*to = T(choice)
	}
	return err
}

func turn(to *bool, value string) error {
	err := choose(&value, value, "on", "off")
	if err == nil {
		*to = value == "on"
	}
	return err
}

func (r *room) Set(name, value string) error {
	switch name {
	case "show":
		return choose(&r.show, value, showShape, showStress, showCells)
	case "tool":
		r.pen.down = false
		return choose(&r.pen.tool, value, toolFixed, toolRoller, toolLoad, toolEmpty, toolSolid, toolErase)
	case "roller":
		return choose(&r.pen.roller, value, "auto", "x", "y")
	case "area":
		return choose(&r.pen.area, value, "box", "disc")
	case "spread":
		return turn(&r.pen.spread, value)
	case "alone":
		return turn(&r.pen.alone, value)
	case "iteration":
		n, err := parse.Count(1, maxIterations)(value)
		if err == nil {
			r.hold(int(n))
		}
		return err
	case "method", "neighbourhood", "filter", "radius", "min-member", "iterations":
		o, err := withOption(r.options, name, value)
		if err == nil {
			r.options = o
			r.regrow()
		}
		return err
	}
	p, err := r.problem.set(name, value)
	switch {
	case err != nil:
		return err
	case name == "size", name == "volume":
		return r.adopt(p)
	case name == "problem" && p.card == blank:
		r.pen.tool = toolFixed
	}
	return r.change(p)
}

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
		var n int64
		n, err = parse.Count(1, maxIterations)(value)
		o.Iterations = int(n)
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

// set returns the problem with one of its settings changed.
func (p problem) set(name, value string) (_ problem, err error) {
	switch name {
	case "problem":
		i := slices.IndexFunc(cards, func(c card) bool { return strings.EqualFold(c.name, value) })
		if i < 0 {
			return p, errors.New("pick one of the problems on the cards")
		}
		return cards[i].open(), nil
	case "drawing":
		return p.unpacking(value)
	case "painting":
		png, err := base64.RawURLEncoding.DecodeString(value)
		if err != nil || len(png) > maxLinked {
			return p, errors.New("it is damaged: copy the whole link again")
		}
		q, err := p.painted(png)
		q.card, q.volume = p.card, p.volume
		return q, err
	case "size":
		sides, err := parse.Size(value)
		if err != nil || len(sides) > 2 || slices.Max(sides) > maxCells {
			return p, fmt.Errorf("write N or WxH, for at most %s cells", words.Number(maxCells))
		} else if p.plan.Picture != "" {
			return p, errors.New("each pixel of a painting is a cell, so scale the picture instead")
		}
		p.size = [2]int{int(sides[0]), int(append(sides, 0)[1])}
		return p, nil
	case "volume":
		if p.volume, err = parse.Share(value); err != nil || p.volume < 0.01 {
			return p, errors.New("write a share from 0.01 to 1, such as 0.3 or 30%")
		}
		return p, nil
	case "material":
		var material string
		err = choose(&material, value, materials...)
		p = p.draft()
		p.plan.Material = plan.Material{Name: strings.TrimPrefix(material, noMaterial)}
		return p, err
	case "width", "height", "thickness":
		return p.measuring(name, value)
	case "force":
		var force plan.Force
		if err := force.UnmarshalText([]byte(value)); err != nil || force < 1e-6 || force > 1e12 {
			return p, errors.New("write a force such as 500, 2 kN or 50 kgf")
		}
		return p.loaded(force), nil
	}
	return p, errors.New("this room has no such setting")
}

func (p problem) measuring(name, value string) (problem, error) {
	var length plan.Length
	if err := length.UnmarshalText([]byte(value)); err != nil || length < 1e-3 || length > 1e7 {
		return p, errors.New("write a length such as 120, 30 cm or 4 in")
	}
	switch width, height := p.extent(); name {
	case "width":
		return p.stretched(length, height), nil
	case "height":
		return p.stretched(width, length), nil
	}
	p = p.draft()
	p.plan.Thickness = length
	return p, nil
}

// extent returns the domain's size, as it was given if it was.
func (p *problem) extent() (width, height plan.Length) {
	cell := plan.Length(p.mesh.CellSize)
	return cmp.Or(p.plan.Width, tidy(cell*plan.Length(p.mesh.Width))), cmp.Or(p.plan.Height, tidy(cell*plan.Length(p.mesh.Height)))
}

// loaded returns the problem with all its loads scaled, so that the largest is force.
func (p problem) loaded(force plan.Force) problem {
	p = p.draft()
	by := force / plan.Force(cmp.Or(largestForce(p.marks), 1))
	_, p.plan.Load = p.painting.Meanings(nil, p.plan.Load)
	for i, l := range p.plan.Load {
		if len(l.Force) == 2 {
			p.plan.Load[i].Force = []plan.Force{tidy(l.Force[0] * by), tidy(l.Force[1] * by)}
		}
	}
	return p
}

func decimal[N ~float64](v N) string { return strconv.FormatFloat(float64(v), 'f', -1, 64) }

func sizeText(size [2]int) string {
	return strings.TrimSuffix(fmt.Sprintf("%dx%d", size[0], size[1]), "x0")
}

// A list gathers the settings that differ from their defaults.
type list []stage.Setting

func (l *list) add(name, value, usual string) {
	if value != usual {
		*l = append(*l, stage.Setting{Name: name, Value: value})
	}
}

func (l *list) addOptions(o shape.Options) {
	l.add("method", string(o.Method), "")
	l.add("neighbourhood", string(o.Neighbourhood), "")
	l.add("filter", string(o.Filter), "")
	l.add("radius", decimal(o.Radius), "0")
	l.add("min-member", decimal(o.MinMember), "0")
	l.add("iterations", strconv.Itoa(o.Iterations), "0")
}

func (r *room) Settings() []stage.Setting {
	var l list
	p := &r.problem
	usual := cards[max(0, slices.IndexFunc(cards, func(c card) bool { return c.name == p.card }))]
	l.add("problem", usual.name, cards[0].name)
	l.add("drawing", p.link, "")
	if len(p.png) <= maxLinked {
		l.add("painting", base64.RawURLEncoding.EncodeToString(p.png), "")
	}
	if p.edited {
		usual.across = 0
	}
	l.add("size", sizeText(p.size), strconv.Itoa(usual.across))
	l.add("volume", decimal(p.volume), decimal(usual.volume))
	l.addOptions(r.options)
	l.add("show", r.show, showShape)
	l.add("iteration", strconv.Itoa(r.held), "0")
	return l
}
