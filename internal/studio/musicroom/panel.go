package musicroom

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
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

func title(name string) string {
	return strings.ToUpper(name[:1]) + strings.ReplaceAll(name[1:], "-", " ")
}

func titled(values []string) (choices []stage.Choice) {
	for _, value := range values {
		choices = append(choices, stage.Choice{Value: value, Label: title(value)})
	}
	return choices
}

func clock(seconds float64) string {
	s := int(math.Round(seconds))
	return fmt.Sprintf("%d:%02d", s/60, s%60)
}

func (r *room) Panel() stage.Panel {
	if r.compose() != nil {
		return stage.Panel{Alt: "No music"} // Advance has said why
	}
	o, p, step := r.options, r.piece, r.step()
	place := stage.Whole("place", "Bar", step, 0, p.Steps-1)
	place.Shown = fmt.Sprintf("%d.%d of %d", step/music.StepsPerBar+1, step%music.StepsPerBar/music.StepsPerBeat+1, p.Steps/music.StepsPerBar)
	undo := stage.NewButton("undo", "Undo", "undo", "z").Halved()
	undo.Disabled = len(r.history) == 0
	return stage.Panel{
		Alt:     fmt.Sprintf("The cells of %s %s, beside a piano roll of the music that they make, in %s", o.Source, words.Clip(o.Rule, 40), o.Scale),
		Gesture: stage.Sketching, Smooth: true, Caption: captions[o.Source],
		Bar: []stage.Control{
			stage.PlayButton(r.take != nil),
			stage.NewButton("restart", "To the start", "restart", "r").Halved(),
			stage.NewButton("back", "Back a bar", "back", ",").Halved(),
			stage.NewButton("forward", "On a bar", "forward", ".").Halved(),
			{Kind: stage.Toggle, Name: "loop", Label: "Loop", Icon: "loop", Key: "l", Value: stage.OnOff(r.loop)},
			undo,
			place,
		},
		Facts: []stage.Fact{
			{Label: "Time", Value: clock(p.Seconds(step)) + " / " + clock(p.Seconds(p.Steps))},
			{Label: "Scale", Value: o.Scale.String()},
			{Label: "Notes", Value: words.Number(int64(len(p.Notes)))},
			{Label: "Edits", Value: strconv.Itoa(len(r.edits()))},
		},
		Sections: []stage.Section{r.soundSection(), r.automatonSection(), r.pieceSection()},
		Exports: []stage.Export{
			{File: "music.mid", Label: "Notes (MIDI)"}, {File: "music.wav", Label: "Sound (WAV)"}, {File: "music.png", Label: "Piano roll (PNG)"},
			{File: "music.mp4", Label: "Film (MP4)", FFmpeg: true}, {File: "music.webm", Label: "Film (WebM)", FFmpeg: true},
			{File: "music.mov", Label: "Film (MOV)", FFmpeg: true}, {File: "music.gif", Label: "Silent film (GIF)"},
		},
		Extra: map[string]int{"volume": r.volume, "rate": synth.Rate},
	}
}

func (r *room) soundSection() stage.Section {
	o := r.options
	presets := stage.Control{Kind: stage.Cards, Name: "preset", Label: "Preset", Value: o.Style}
	for _, p := range music.Presets() {
		hint := map[music.Source]string{music.Ant: "One ant", music.Ants: "Four ants", music.Life: "Life", music.Elementary: "Rule " + r.optionsOf(p).Rule}
		presets.Choices = append(presets.Choices, stage.Choice{Value: p.Name, Label: title(p.Name), Hint: hint[p.Options.Source], Picture: p.Name})
	}
	keys := o.Scale.KeyNames()
	tempo := stage.Control{
		Kind: stage.Slider, Name: "tempo", Label: "Tempo", Value: fmt.Sprint(o.BPM()),
		Min: music.MinTempo, Max: music.MaxTempo, Step: 0.5, Half: true,
	}
	volume := stage.Whole("volume", "Volume", r.volume, 0, 100)
	volume.Half, volume.Shown = true, volume.Value+"%"
	return stage.Section{Title: "Sound", Controls: []stage.Control{
		presets,
		{Kind: stage.Select, Name: "key", Label: "Key", Value: o.Scale.KeyName(), Choices: stage.Choices(keys...), Half: true},
		{Kind: stage.Select, Name: "mode", Label: "Mode", Value: o.Scale.Mode, Choices: titled(music.Modes()), Half: true},
		tempo, volume,
	}}
}

func (r *room) automatonSection() stage.Section {
	rule, rules := r.rule(), r.options.Source.Rules()
	suggested := stage.Control{Kind: stage.Select, Name: "suggested", Label: "Good rules", Value: rule, Choices: stage.Choices(rules...), Half: true}
	if !slices.Contains(rules, rule) {
		suggested.Choices = append(suggested.Choices, stage.Choice{Value: rule, Label: "Your own"})
	}
	label := "Rule from here on"
	if r.atStart() {
		label = "Rule"
	}
	forget := stage.Control{Kind: stage.Button, Name: "forget", Label: "Remove all edits", Disabled: len(r.options.Edits) == 0}
	return stage.Section{Title: "Automaton", Controls: []stage.Control{
		{Kind: stage.Segments, Name: "source", Label: "Source", Value: string(r.options.Source), Choices: titled(music.Sources())},
		{Kind: stage.Text, Name: "rule", Label: label, Value: rule, Half: true},
		suggested,
		{Kind: stage.Segments, Name: "tool", Label: "Drawing", Value: string(r.tool), Choices: []stage.Choice{
			{Value: string(music.Flip), Label: "Flip", Icon: "reverse", Hint: "paints from a blank cell, and erases from a painted one"},
			{Value: string(music.Paint), Label: "Paint", Icon: "paint"},
			{Value: string(music.Erase), Label: "Erase", Icon: "erase"},
		}},
		stage.NewButton("sow", "Sow cells", "dice", "s").Halved(), stage.NewButton("clear", "Clear cells", "clear", "c").Halved(), forget,
	}}
}

func (r *room) pieceSection() stage.Section {
	seed := strconv.FormatUint(r.options.Seed, 10)
	if n, err := parse.Seed(r.seedText); err == nil && n == r.options.Seed {
		seed = r.seedText
	}
	return stage.Section{Title: "Length and seed", Controls: []stage.Control{
		stage.Whole("bars", "Bars", r.options.Bars, 1, maxBars),
		{Kind: stage.Text, Name: "seed", Label: "Seed", Value: seed, Half: true},
		stage.NewButton("shuffle", "New seed", "dice", "n").Halved(),
	}}
}
