package levelroom

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/level/cave"
)

func (r *recipe) presetCards() stage.Control {
	c := stage.Cards.Of("preset", "Preset", "")
	if p, known := r.preset(); known {
		c.Value = p.Name
	}
	for _, p := range presets() {
		card := stage.Titled(p.Name)[0]
		card.Picture = "cave-" + p.Name
		c.Choices = append(c.Choices, card)
	}
	return c
}

func (r *recipe) sliders(plain *stage.Controls) []stage.Control {
	first := r.base().Stages[0]
	passes := stage.Whole("passes", "Passes", first.Passes, 0, max(16, first.Passes)).DisabledIf(r.evolved != "")
	rock := stage.ControlOf(kit.Field(&r.fill, "fill", setting.Share()).Labelled("Rock"))
	rock.Min, rock.Max = min(0.25, r.fill), max(0.7, r.fill)
	return []stage.Control{r.presetCards(), rock, passes, plain.Take("corridor").DisabledIf(r.Connect == cave.None)}
}

func (r *recipe) contents(plain *stage.Controls, more ...stage.Control) stage.Section {
	controls := slices.Concat([]stage.Control{plain.Take("spawn")}, r.rooms.controls(), more)
	return stage.Section{Title: "Things and rooms", Controls: controls}
}

// section takes all the plain controls that are left. An endless cave has no largest region to keep.
func (r *recipe) section(plain *stage.Controls, endless bool) stage.Section {
	rule := stage.NewText("rule", "Rule", r.stages, "")
	rule.Hint = "Such as 4-5, B678/S345678, or stages with their passes: 4-5+2:4,4-5:3."
	file := stage.NewFile("evolved", "Evolved rule", "", ".json").Hinted("A file from formic evolve.")
	if r.evolved != "" {
		rule.Value, rule.Shown, file.Value = "", "From the file", "rule.json"
	} else if stages := r.base().Stages; len(stages) == 1 {
		rule.Value = fmt.Sprint(stages[0].Rule)
	}
	connect := plain.Take("connect").Relabelled("Dig to them", "Fill them", "Leave them")
	if endless {
		connect.Choices = slices.Delete(connect.Choices, int(cave.Keep), int(cave.Keep)+1)
	}
	controls := append([]stage.Control{connect, rule, file}, plain.Rest()...)
	return stage.Section{Title: "Rule and pockets", Folded: true, Controls: controls}
}

func (*recipe) cards(dark bool) (cards []stage.Card) {
	for _, p := range presets() {
		cards = append(cards, stage.Card{Name: "cave-" + p.Name, Look: dark, Draw: func(ctx context.Context) image.Image {
			plan, c := newCavePlan("1", kit.Size{Width: 48, Height: 36}), thumbnail(dark)
			plan.adopt(p.Recipe)
			if grown, err := plan.grow(ctx); err == nil {
				c.paintCave(tiling{scale: 4}, grown.Map, nil)
			}
			return c.RGBA
		}})
	}
	return cards
}
