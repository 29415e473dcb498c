package shaperoom

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/words"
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
		return parse.Into(&r.pen.spread, parse.OnOff, value)
	case "alone":
		return parse.Into(&r.pen.alone, parse.OnOff, value)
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
	return p, stage.ErrNoSetting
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

func (r *room) Settings() []stage.Setting {
	var l stage.List
	p := &r.problem
	usual := cards[max(0, slices.IndexFunc(cards, func(c card) bool { return c.name == p.card }))]
	l.AddChanged("problem", usual.name, cards[0].name)
	l.AddChanged("drawing", p.link, "")
	if len(p.png) <= maxLinked {
		l.AddChanged("painting", base64.RawURLEncoding.EncodeToString(p.png), "")
	}
	if p.edited {
		usual.across = 0
	}
	l.AddChanged("size", sizeText(p.size), strconv.Itoa(usual.across))
	l.AddChanged("volume", decimal(p.volume), decimal(usual.volume))
	addOptions(&l, r.options)
	l.AddChanged("show", r.show, showShape)
	l.AddChanged("iteration", strconv.Itoa(r.held), "0")
	return l
}
