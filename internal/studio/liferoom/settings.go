package liferoom

import (
	"slices"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/picture"
)

func (r *room) flatSizing() kit.Sizing {
	return kit.Sizing{Size: &r.Flat, Usual: usualSize, Least: 8, Most: 512}
}

func (r *room) sizing() kit.Sizing { return r.InUse(r.flatSizing()) }

func paletteNames() []string { return append([]string{pagePalette}, picture.PaletteNames()...) }

func (r *room) settings() setting.Table {
	var ruleID, startID string
	if r.rules != nil {
		ruleID = r.rules.ID
	}
	if r.kept != nil {
		startID = r.kept.ID
	}
	return slices.Concat(
		r.GraphSettings(r.host, r.flatSizing(), r.moved),
		r.sizing().Settings().Then(r.restart),
		setting.Table{
			kit.FileSetting(r.host, "rule-file", ruleID, r.readRuleFile),
			kit.FileSetting(r.host, "start-file", startID, r.keepStart),
			setting.Custom("rule", func() string { return r.Rule }, r.setRule),
			kit.Unlinked("named", kit.Assign(&r.Rule, r.readRule)),
			kit.Field(&r.odd, "odd", setting.OnOff()),
		}.Then(r.restart),
		r.Table().Labelled().Then(r.restart),
		setting.Table{
			kit.Unlinked("scene", parse.Using(setting.Enum[int](sceneNames()...).Parse, r.openScene)),
			setting.Custom("cells", r.spell, parse.Using(readEdits, r.setEdits)),
			kit.Field(&r.startTitle, "start-title", setting.New("", readTitle)),
			stage.Linked("steps", !r.playing || r.step > 0, r.step, parse.Using(parse.Count(0, mostSteps), r.hold)),
			stage.Linked("speed", true, r.speed, parse.Using(parse.Count(1, everFaster), r.setSpeed)),
			kit.Unlinked("pace", parse.Using(parse.Int(0, len(speeds)-1), func(i int) { r.setSpeed(speeds[i]) })),
			kit.Field(&r.palette, "palette", setting.OneOf(paletteNames()...)),
			kit.Field(&r.tool, "tool", setting.OneOf(tools...)),
			kit.Field(&r.pen.state, "state", setting.Whole(0, life.MaxStates-1)),
			r.lens.Setting(),
			kit.Field(&r.following, "follow", setting.OnOff()),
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
	list := kit.DocumentOf(r.settings(), r.usual).
		Private("start-title", "start-file", "rule-file", "tool", "state").
		Passing("tool", "state", "follow", "steps").
		Work(placedCells, "cells", "start-file").
		Work("the graph", "graph-file").
		Work("the rule file", "rule-file")
	if r.usesRuleFile() || r.lacksRuleFile() {
		list.Private("rule")
	}
	if !r.cellsFitLink() {
		list.Private("cells")
	}
	return list
}

// Order has first the settings that others depend on, and last the moment and the view.
// A scene brings its own soup, as it has in released links.
func (r *room) Order() []string {
	return kit.Order("soup scene graph-file graph size width height depth",
		"cells start-title view follow steps playing", r.settings())
}

// Inherit implements [stage.Heir].
func (r *room) Inherit(from stage.Room) {
	if r.stilled {
		r.playing, r.seeking = true, true
	}
	r.Network.Inherit(&from.(*room).Network)
}
