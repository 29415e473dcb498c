package musicroom

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/musictool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/music"
	"github.com/formic-lab/formic/music/synth"
)

var captions = map[music.Source]string{
	music.Ant:        "Draw near the ant to change its tune.",
	music.Ants:       "Each ant plays a part. Draw in their way.",
	music.Life:       "The line plays what it crosses. Draw on it.",
	music.Elementary: "The bottom row plays. Click to change it.",
}

var exports = slices.Concat(
	stage.Offer("Notes", "music", "mid"), stage.Offer("Sound", "music", "wav"), stage.Offer("Piano roll", "music", "png"),
	stage.Offer("Film", "music", "mp4 webm mov"), stage.Offer("Silent film", "music", "gif"),
)

var tools = []stage.Choice{
	{Value: "flip", Label: "Flip", Icon: "reverse", Hint: "paints from a blank cell, and erases from a painted one"},
	{Value: "paint", Label: "Paint", Icon: "paint"},
	{Value: "erase", Label: "Erase", Icon: "erase"},
}

func (r *room) Panel() stage.Panel {
	if r.compose() != nil {
		return stage.Panel{Alt: "No music"} // Advance has said why
	}
	p, controls := r.piece, stage.ControlsOf(append(r.table(), r.playingTable()...))
	place, loop := controls.Take("place"), controls.Take("loop").Keyed("loop", "l")
	place.Max = float64(p.Steps - 1)
	place.Shown = fmt.Sprintf("%s of %d", musictool.Beat(p.Metre, r.step()), p.Bars())
	sections := []stage.Section{r.soundSection(controls), r.voicesSection(controls), r.automatonSection(controls)}
	bars := controls.Take("bars")
	bars.Value = fmt.Sprint(cmp.Or(r.Bars, p.Bars()))
	length := []stage.Control{
		bars, controls.Take("duration").Halved(), controls.Take("form").Halved(), controls.Take("seamless"),
		controls.Take("seed").Halved(), stage.NewButton("shuffle", "New seed", "dice", "n").Halved(),
	}
	return stage.Panel{
		Alt: fmt.Sprintf("The cells of %s %s, beside a piano roll of the music that they make, in %s",
			r.Source, words.Clip(r.Rule, 40), p.Scale),
		Gesture: stage.Sketching, Smooth: true, Caption: captions[r.Source], Exports: exports,
		Bar: []stage.Control{
			stage.PlayButton(r.take != nil),
			stage.NewButton("restart", "To the start", "restart", "r").Halved(),
			stage.NewButton("back", "Back a bar", "back", ",").Halved(),
			stage.NewButton("forward", "On a bar", "forward", ".").Halved(),
			loop, place,
		},
		Facts: []stage.Fact{
			{Label: "Time", Value: musictool.Clock(p.Seconds(r.step())) + " / " + musictool.Clock(musictool.Seconds(p))},
			{Label: "Scale", Value: p.Scale.String()},
			stage.Count("Notes", len(p.Notes)), stage.Count("Edits", len(r.edits())),
		},
		Sections: append(sections, stage.Section{Title: "Length and seed", Controls: append(length, controls.Rest()...)}),
		Extra:    map[string]int{"volume": r.volume, "rate": synth.Rate},
	}
}

func (r *room) soundSection(controls *stage.Controls) stage.Section {
	presets := controls.Take("preset").As(stage.Cards)
	hints := map[music.Source]string{music.Ant: "One ant", music.Ants: "Four ants", music.Life: "Life"}
	for i, card := range presets.Choices {
		s := musictool.Settings{Preset: card.Value}.Filled()
		presets.Choices[i].Hint = cmp.Or(hints[s.Source], "Rule "+s.Rule)
		presets.Choices[i].Picture = card.Value
	}
	key := controls.Take("key").As(stage.Select, stage.Choices(r.Key.Value.KeyNames()...)...)
	tempo, volume := controls.Take("tempo"), controls.Take("volume").Showing(fmt.Sprint(r.volume, "%"))
	tempo.Step = 0.5
	return stage.Section{Title: "Sound", Controls: []stage.Control{
		presets, key.Halved(), controls.Take("mode").Halved(), tempo.Halved(), volume.Halved(),
		r.menu(controls, "metre"),
	}}
}

func (r *room) voicesSection(controls *stage.Controls) stage.Section {
	section := stage.Section{Title: "Instruments"}
	for _, v := range r.piece.Voices {
		section.Controls = append(section.Controls, r.menu(controls, strings.ToLower(v.Name)).Halved())
	}
	return section
}

// menu offers a setting's usual values, and any other that a link has given it.
func (r *room) menu(controls *stage.Controls, name string) stage.Control {
	c := controls.Take(name).As(stage.Select, stage.Titled(r.Table().Find(name).Choices...)...)
	return c.Including(c.Value, c.Value)
}

func (r *room) automatonSection(controls *stage.Controls) stage.Section {
	rule := controls.Take("rule")
	rule.Value = r.rule()
	if !r.atStart() {
		rule.Label = "Rule from here on"
	}
	suggested := stage.Select.Of("suggested", "Good rules", rule.Value, stage.Choices(r.Source.Rules()...)...)
	return stage.Section{Title: "Automaton", Controls: []stage.Control{
		controls.Take("source"), rule.Halved(), suggested.Including(rule.Value, "Your own").Halved(),
		stage.Segments.Of("tool", "Drawing", string(r.tool), tools...),
		stage.NewButton("sow", "Sow cells", "dice", "s").Halved(),
		stage.NewButton("clear", "Clear cells", "clear", "c").Halved(),
		stage.NewButton("forget", "Remove all edits", "", "").DisabledIf(len(r.allEdits) == 0),
	}}
}
