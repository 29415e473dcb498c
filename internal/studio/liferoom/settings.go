package liferoom

import (
	"errors"
	"fmt"
	"slices"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/life/rle"
	"github.com/formic-lab/formic/picture"
)

// readRule spells a rule one way, so that nothing else can get into the command.
func readRule(text string) (string, error) {
	if rule, err := life.ParseRule(text); err == nil {
		return rule.String(), nil
	}
	if len(text) > 200 {
		return "", errors.New("that is too long for a rule: write one such as B3/S23")
	}
	rule, err := graph.ParseRule(text)
	if err != nil {
		return "", err
	}
	return rule.String(), nil
}

// setRule takes a rule, and any grid after it, as in B3/S23:T20,20.
func (r *room) setRule(text string) error {
	text, edges, err := rle.ParseTyped(text)
	if err != nil {
		return err
	}
	p := r.plan
	p.Rule, err = readRule(text)
	if err != nil {
		return err
	}
	if edges != nil {
		if err := p.bound(*edges, r.sizing()); err != nil {
			return fmt.Errorf("the rule %w", err)
		}
	}
	r.plan = p
	return nil
}

func (r *room) flatSizing() kit.Sizing {
	return kit.Sizing{Size: &r.Flat, Usual: usualSize, Least: 8, Most: 512}
}

func (r *room) sizing() kit.Sizing { return r.InUse(r.flatSizing()) }

func paletteNames() []string { return append([]string{pagePalette}, picture.PaletteNames()...) }

func (r *room) settings() setting.Table {
	return slices.Concat(
		r.GraphSettings(r.host, r.flatSizing(), r.moved),
		r.sizing().Settings().Then(r.restart),
		setting.Table{
			setting.Custom("rule", func() string { return r.Rule }, r.setRule),
			kit.Unlinked("named", kit.Assign(&r.Rule, readRule)),
			kit.Field(&r.odd, "odd", setting.OnOff()),
		}.Then(r.restart),
		r.Table().Labelled().Then(r.restart),
		setting.Table{
			kit.Unlinked("scene", parse.Using(setting.Enum[int](sceneNames()...).Parse, r.openScene)),
			setting.Custom("cells", r.spell, parse.Using(readEdits, r.setEdits)),
			kit.Field(&r.startTitle, "start-title", setting.New("", readTitle)),
			stage.Linked("steps", !r.playing || r.step > 0, r.step, parse.Using(parse.Count(0, mostSteps), r.hold)),
			kit.Field(&r.speed, "speed", setting.Whole(1, slices.Max(speeds))),
			kit.Unlinked("pace", parse.Using(parse.Int(0, len(speeds)-1), func(i int) { r.speed = speeds[i] })),
			kit.Field(&r.palette, "palette", setting.OneOf(paletteNames()...)),
			kit.Field(&r.tool, "tool", setting.OneOf(tools...)),
			r.lens.Setting(),
			kit.PlaySetting(r.playing, func(on bool) { r.playing, r.seeking = on, on }),
		},
	)
}

func (r *room) Set(name, value string) error {
	if name == "playing" && value == "on" && r.host.View().Calm {
		r.stilled = true
		return nil
	}
	return kit.Set(r.settings(), name, value)
}

func (r *room) Settings() []stage.Setting {
	list := kit.DocumentOf(r.settings(), r.usual).Private("start-title", "tool").Passing("tool", "steps").
		Work(placedCells, "cells").Work("the graph", "graph-file")
	if !r.cellsFitLink() {
		list.Private("cells")
	}
	return list
}

// Order has first the settings that others depend on, and last the moment and the view.
// A scene brings its own soup, as it has in released links.
func (r *room) Order() []string {
	return kit.Order("soup scene graph-file graph size width height depth", "cells start-title view steps playing",
		r.settings())
}

// Inherit implements [stage.Heir].
func (r *room) Inherit(from stage.Room) {
	if r.stilled {
		r.playing, r.seeking = true, true
	}
	r.Network.Inherit(&from.(*room).Network)
}
