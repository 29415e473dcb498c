package levelroom

import (
	"context"
	"fmt"
	"image"

	"github.com/formic-lab/formic/internal/studio/stage"
)

func (r *recipe) presetCards() stage.Control {
	c := stage.Control{Kind: stage.Cards, Name: "preset", Label: "Preset"}
	if p, known := r.preset(); known {
		c.Value = p.Name
	}
	for _, p := range presets {
		c.Choices = append(c.Choices, stage.Choice{Value: p.Name, Label: titled(p.Name)[0].Label, Picture: "cave-" + p.Name})
	}
	return c
}

func (r *recipe) sliders() []stage.Control {
	stages := r.base().Stages
	passes, corridor := stage.Whole("passes", "Passes", stages[0].Passes, 0, max(16, stages[0].Passes)), stage.Whole("corridor", "Corridor", r.corridor, 1, mostCorridor)
	passes.Disabled, corridor.Disabled = r.evolved != "", r.connect == "none"
	return []stage.Control{shareSlider("fill", "Rock", r.fill, min(0.25, r.fill), max(0.7, r.fill)), passes, corridor}
}

func (r *recipe) section(connections []string) stage.Section {
	rule := stage.Control{Kind: stage.Text, Name: "rule", Label: "Rule", Value: r.stages, Hint: "Such as 4-5, B678/S345678, or stages with their passes: 4-5+2:4,4-5:3."}
	file := stage.Control{Kind: stage.File, Name: "evolved", Label: "Evolved rule", Accept: ".json", Hint: "A file from formic evolve."}
	if r.evolved != "" {
		rule.Value, rule.Shown, file.Value = "", "From the file", "rule.json"
	} else if stages := r.base().Stages; len(stages) == 1 {
		rule.Value = fmt.Sprint(stages[0].Rule)
	}
	strip := stage.Whole("strip", "Strip", r.strip, 0, mostStrip)
	strip.Hint = "Rows cleared across the middle before smoothing."
	labels := map[string]string{"tunnel": "Dig to them", "keep": "Fill them", "none": "Leave them"}
	connect := stage.Control{Kind: stage.Segments, Name: "connect", Label: "Pockets", Value: r.connect}
	for _, how := range connections {
		connect.Choices = append(connect.Choices, stage.Choice{Value: how, Label: labels[how]})
	}
	return stage.Section{Title: "Rule and pockets", Folded: true, Controls: []stage.Control{connect, rule, file, strip}}
}

func presetPictures(ctx context.Context, dark bool) map[string]image.Image {
	pictures := map[string]image.Image{}
	for _, p := range presets {
		plan := cavePlan{newRecipe("1"), size{width: 48, height: 36}}
		plan.adopt(p.Recipe)
		if grown, err := plan.grow(ctx); err == nil {
			c := thumbnail(dark)
			c.paintCave(tiling{scale: 4}, grown.Map, nil)
			pictures["cave-"+p.Name] = c.RGBA
		}
	}
	return pictures
}
