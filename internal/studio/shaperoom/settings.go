package shaperoom

import (
	"cmp"
	"encoding/base64"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/shapetool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/shape/plan"
)

const (
	showShape, showStress, showCells = "shape", "stress", "cells"
	noMaterial                       = "none"
	drawingWork                      = "the drawing"
)

var materials = []string{noMaterial, "steel", "aluminium", "titanium", "concrete", "pla", "abs"}

// viewTable has the settings that leave the design as it is.
func (r *room) viewTable() setting.Table {
	iteration, playing := r.held, r.playing
	return append(r.pen.table(),
		setting.Of(&r.show, "show", setting.OneOf(showShape, showStress, showCells), ""),
		setting.Custom("pick", nil, r.pick),
		setting.Of(&r.problem.file, "file-name", setting.New("NAME", clipped), ""),
		setting.Of(&iteration, "iteration", setting.Whole(1, maxIterations), "").Then(func() { r.hold(iteration) }),
		setting.Of(&playing, "playing", setting.OnOff(), "").Then(func() {
			r.playing = false
			if playing {
				r.playFrom(max(r.held, 1))
			}
		}))
}

func clipped(name string) (string, error) { return words.Clip(name, 200), nil }

// Order leaves out the method and its options: where a link's contradict each other, the last one counts.
func (r *room) Order() []string {
	return []string{
		"problem", "drawing", "painting", "picture", "file-name", "size", "material", "width", "height", "thickness",
		"force", "volume", "iterations", "show", "iteration", "playing", "tool", "pick",
	}
}

func (r *room) Set(name, value string) error {
	if s := r.viewTable().Find(name); s != nil {
		return s.Set(value)
	}
	if optionTable(&r.options).Find(name) != nil {
		o, err := withOption(r.options, name, value)
		if err == nil {
			r.options = o
			r.regrow()
		}
		return err
	}
	if field, ok := strings.CutPrefix(name, "pick-"); ok {
		return r.setPicked(field, value)
	}
	p, err := r.problem.set(r.host, name, value)
	switch {
	case err != nil:
		return err
	case name == "problem" && p.card == blank:
		r.pen.tool = toolFixed
		return r.replace(p)
	case slices.Contains([]string{"problem", "drawing", "painting", "picture"}, name):
		return r.replace(p)
	}
	before := r.problem.holeCentres()
	err = r.adopt(p)
	if (name == "width" || name == "height") && !slices.Equal(before, r.problem.holeCentres()) {
		r.host.Move("the holes with the edges: pick one to type its place")
	}
	return err
}

// set returns the problem with one of its settings changed.
func (p problem) set(host stage.Host, name, value string) (_ problem, err error) {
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
			return p, errDamaged
		}
		return p.repainted(png, nil)
	case "picture":
		files, err := stage.Files(host, value)
		if err != nil {
			return p, err
		}
		return p.repainted(files[0].Data, files[0])
	case "size":
		if p.Plan.Picture != "" {
			return p, errors.New("each pixel of a painting is a cell, so scale the picture instead")
		}
		p.size, err = shapetool.ParseSize(value)
		return p, err
	case "volume":
		if p.volume, err = parse.Share(value); err != nil || p.volume < 0.01 {
			return p, errors.New("write a share from 0.01 to 1, such as 0.3 or 30%")
		}
		return p, nil
	case "material":
		material, err := parse.OneOf(materials...)(value)
		p = p.draft()
		p.Plan.Material = plan.Material{Name: strings.TrimPrefix(material, noMaterial)}
		return p, err
	case "width", "height", "thickness":
		return p.measuring(name, value)
	case "force":
		force, err := parseStrength(value)
		if err != nil {
			return p, err
		}
		return p.loaded(force), nil
	}
	return p, setting.ErrUnknown
}

var errForce = errors.New("write a force such as 500, 2 kN or 50 kgf")

// parseStrength reads the size of a force.
func parseStrength(text string) (force plan.Force, err error) {
	if force.UnmarshalText([]byte(text)) != nil || force < 1e-6 || force > 1e12 {
		return 0, errForce
	}
	return force, nil
}

func (p problem) measuring(name, value string) (problem, error) {
	length, err := shapetool.ParseLength(value)
	if err != nil {
		return p, err
	}
	switch width, height := p.extent(); name {
	case "width":
		return p.stretched(length, height)
	case "height":
		return p.stretched(width, length)
	}
	p = p.draft()
	p.Plan.Thickness = length
	return p, nil
}

// extent returns the domain's size, as it was given if it was.
func (p *problem) extent() (width, height plan.Length) {
	cell := plan.Length(p.Mesh.CellSize)
	return cmp.Or(p.Plan.Width, tidy(cell*plan.Length(p.Mesh.Width))),
		cmp.Or(p.Plan.Height, tidy(cell*plan.Length(p.Mesh.Height)))
}

// loaded returns the problem with all its loads scaled, so that the largest is force.
func (p problem) loaded(force plan.Force) problem {
	p = p.draft()
	by := force / plan.Force(cmp.Or(largestForce(p.marks), 1))
	_, p.Plan.Load = p.Painting.Meanings(nil, p.Plan.Load)
	for i, l := range p.Plan.Load {
		if len(l.Force) == 2 {
			p.Plan.Load[i].Force = []plan.Force{tidy(l.Force[0] * by), tidy(l.Force[1] * by)}
		}
	}
	return p
}

func decimal[N ~float64](v N) string { return strconv.FormatFloat(float64(v), 'f', -1, 64) }

func (r *room) Settings() []stage.Setting {
	var l stage.List
	p := &r.problem
	usual := cards[max(0, slices.IndexFunc(cards, func(c card) bool { return c.name == p.card }))]
	l.AddIf(usual.name != cards[0].name, "problem", usual.name)
	l.AddIf(p.link != "", "drawing", p.link)
	if len(p.png) > maxLinked {
		l.AddFiles("picture", p.picture)
	} else {
		l.AddIf(len(p.png) > 0, "painting", base64.RawURLEncoding.EncodeToString(p.png))
	}
	l.AddIf(p.file != "", "file-name", p.file)
	if p.edited {
		usual.across = 0
	}
	l.AddIf(p.size.String() != strconv.Itoa(usual.across), "size", p.size.String())
	l.AddIf(p.volume != usual.volume, "volume", decimal(p.volume))
	options, defaults := r.settings(), shapetool.Defaults()
	l = append(l, stage.LinkOf(optionTable(&options), optionTable(&defaults))...)
	l = l.Private("file-name").Work(drawingWork, "drawing").Work("the painting", "painting", "picture")
	return append(l, r.passing()...)
}

// passing returns the view, the moment and the pen.
func (r *room) passing() (l stage.List) {
	usual, moment := usualPen, r.moment()
	if r.problem.card == blank {
		usual.tool = toolFixed
	}
	l.AddIf(r.show != showShape, "show", r.show)
	l.AddIf(moment > 0, "iteration", strconv.Itoa(moment))
	l.AddIf(r.pen.picked != "", "pick", r.pen.picked)
	linked := len(l)
	l.AddIf(r.playing != (moment == 0 && !r.host.View().Calm), "playing", stage.OnOff(r.playing))
	l = append(l, stage.LinkOf(r.pen.table(), usual.table())...)
	for i := range l {
		l[i].Passing, l[i].Private = true, i >= linked
	}
	return l
}
