package liveroom

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/live"
)

// extra is what the script needs to keep the browser's media with the take.
type extra struct {
	Take    int      `json:"take"`
	Seconds float64  `json:"seconds"`
	Playing bool     `json:"playing"`
	Size    [2]int   `json:"size"`   // for a picture
	Moving  [2]int   `json:"moving"` // for the frames of a film or the camera
	FFmpeg  bool     `json:"ffmpeg"`
	Keys    []string `json:"keys"`
	Meter   *meter   `json:"meter"`
}

// inBar are the controls that are under the picture, and plainly those that need no hint.
var (
	inBar   = []live.ID{live.Speed, live.Reverse, live.Step, live.Reseed}
	plainly = []live.ID{
		live.Rule, live.TypedRule, live.Ants, live.Tempo, live.Pattern, live.Seed, live.CellSize, live.Gap, live.Palette, live.Trail, live.ShowAnts,
		live.AudioBurst,
	}
	units = map[live.ID]string{
		live.Speed: " a second", live.Tempo: " bpm", live.CellSize: " rows", live.Trail: " steps", live.AudioBurst: " rounds an onset",
	}
)

func label(c live.Control) string { return c.Name[:1] + strings.ToLower(c.Name[1:]) }

// control describes one of the instrument's controls.
func (r *room) control(id live.ID) stage.Control {
	s := r.settings()
	c, value := id.Control(s.Variant()), reading(s, id)
	out := stage.Control{Name: c.Key, Label: label(c), Value: c.Format(value)}
	if !slices.Contains(plainly, id) {
		out.Hint = strings.ToUpper(c.Help[:1]) + c.Help[1:] + "."
	}
	switch {
	case c.Kind == live.Button:
		out.Kind, out.Value = stage.Button, ""
	case c.Kind == live.Switch:
		out.Kind = stage.Toggle
	case c.Kind == live.Text:
		out.Kind, out.Value, out.Shown, out.Half = stage.Text, s.TypedRule, "LRRL", true
	case id == live.Rule:
		if out.Kind, out.Choices, out.Half = stage.Select, stage.Choices(c.Choices...), true; s.TypedRule != "" {
			out.Value, out.Choices = "", append(out.Choices, stage.Choice{Label: "As typed"})
		}
	case c.Kind == live.Choice:
		out.Kind, out.Choices = stage.Segments, stage.Choices(c.Choices...)
	case id == live.Seed:
		out.Kind = stage.Text
	case curved(c):
		out.Kind, out.Shown = stage.Slider, shown(c, value)
		out.Name, out.Value, out.Max = c.Key+sliderSuffix, strconv.Itoa(r.place(c)), sliderPlaces
	default:
		if out.Kind, out.Shown, out.Min, out.Max = stage.Slider, shown(c, value), c.Min, c.Max; c.Max <= 1 {
			out.Step = 0.01
		}
	}
	return out
}

func shown(c live.Control, value float64) string {
	switch {
	case c.Max <= 1:
		return fmt.Sprintf("%.0f%%", 100*value)
	case value == 0 && c.ID != live.Speed:
		return "off"
	case value >= 1000:
		return words.Number(int64(math.Round(value))) + units[c.ID]
	}
	return strconv.FormatFloat(math.Round(10*value)/10, 'f', -1, 64) + units[c.ID]
}

// group returns the controls of a group in the instrument's table, apart from those in the bar.
func (r *room) group(name string) (controls []stage.Control) {
	for _, c := range controlsOf[r.start.Variant()] {
		if c.Group == name && !slices.Contains(inBar, c.ID) {
			controls = append(controls, r.control(c.ID))
		}
	}
	return controls
}

func button(name, label, icon string) stage.Control {
	return stage.NewButton(name, label, icon, "").Halved()
}

func keyed(c stage.Control, icon, key string) stage.Control {
	c.Icon, c.Key, c.Half = icon, key, false
	return c
}

func (r *room) Panel() stage.Panel {
	r.open()
	field, now := r.show.Field(), r.show.Now()
	moving := fit(r.size, image.Pt(movingSide, movingSide))
	p := stage.Panel{
		Alt:    fmt.Sprintf("%s under the rule %s, on %d by %d cells", words.Count(int64(len(field.Ants)), "ant"), words.Clip(field.Rule().String(), 30), field.Columns, field.Rows),
		Smooth: true,
		Bar: []stage.Control{
			stage.PlayButton(r.playing),
			keyed(button("back", "Step back", ""), "back", ","),
			keyed(r.control(live.Step), "forward", "."),
			keyed(r.control(live.Reverse), "reverse", "r"),
			keyed(r.control(live.Reseed), "dice", "s"),
			keyed(button("restart", "Begin a new take", ""), "restart", "n"),
			r.control(live.Speed),
		},
		Facts: []stage.Fact{
			{Label: "Take", Value: fmt.Sprintf("%d:%04.1f", int(now.Minutes()), math.Floor(10*math.Mod(now.Seconds(), 60))/10)},
			{Label: "Round", Value: words.Number(r.show.Round())},
			{Label: "Painted", Value: words.Number(int64(field.Population()))},
			{Label: "Cells", Value: fmt.Sprintf("%d×%d", field.Columns, field.Rows)},
		},
		Sections: []stage.Section{
			{Title: "Presets", Controls: []stage.Control{r.cardsControl()}},
			{Title: "Clip", Controls: r.clipControls()},
			{Title: "Sound", Controls: r.soundControls()},
			{Title: "Automaton", Controls: r.group("Automaton")},
			{Title: "Look", Controls: r.group("Look")},
			{Title: "Tempo", Folded: true, Controls: append(r.group("Tempo"), keyed(button("tap", "Tap the tempo", ""), "", "b"))},
			{Title: "Seeding", Folded: true, Controls: r.group("Seeding")},
			{Title: "Rewinding", Folded: true, Controls: r.group("Time")},
			{Title: "MIDI", Folded: true, Controls: r.midi.controls()},
			{Title: "Take and files", Folded: true, Controls: r.takeControls()},
			{Title: "Keys", Folded: true, Controls: []stage.Control{keysNote()}},
		},
		Exports: exports,
	}
	e := extra{r.takes, now.Seconds(), r.playing && !r.seeking, [2]int{r.size.X, r.size.Y}, [2]int{moving.X, moving.Y}, r.ffmpeg, scriptKeys(), nil}
	hearing := r.sound != nil || r.mic != nil
	if hearing {
		e.Meter, p.Facts = &r.meter, append(p.Facts, stage.Count("Onsets", r.meter.onsets))
	}
	switch s := r.settings(); {
	case r.seeking:
		p.Caption = "Catching up with the take…"
	case r.show.Backwards() && !undoable(field):
		p.Caption = "This rule cannot be undone, so it stands still."
	case hearing && !s.Listens():
		p.Caption = "Turn up Audio burst, or switch on Audio reverse, for the sound to play the ants."
	case !hearing && s.Listens() && roundsASecond(s) == 0:
		p.Caption = "The ants wait for a beat: give them a sound, or press X."
	}
	p.Extra = e
	return p
}

func undoable(f *live.Field) bool {
	_, err := f.Rule().Inverse()
	return err == nil
}

func (r *room) clipControls() []stage.Control {
	file := stage.Control{
		Kind: stage.File, Name: "clip", Label: "A picture or a video to play over", Hint: r.caveat(),
		Accept: ".png,.jpg,.jpeg,.gif,.webp,.avif,.bmp,.mp4,.m4v,.mov,.webm,.mkv,.ogv",
	}
	cam, remove := button("camera", "Camera", "camera"), button("no-clip", "Remove", "clear")
	if remove.Disabled = r.clip == nil; r.clip != nil {
		file.Value, cam.Disabled = r.clip.name, r.clip.kind == camera
	}
	if cam.Disabled {
		remove.Label = "Stop"
	}
	return append([]stage.Control{file, cam, remove}, r.group("Over")...)
}

func (r *room) soundControls() []stage.Control {
	file := stage.Control{
		Kind: stage.File, Name: "sound", Label: "A file to play to", Accept: ".wav,.mp3,.m4a,.aac,.flac,.ogg,.oga,.opus,.mp4,.mov,.webm",
	}
	mic, remove := button("microphone", "Microphone", "microphone"), button("no-sound", "Remove", "clear")
	if r.sound != nil {
		file.Value, file.Hint = r.sound.name, "It is not in the link."
	} else if mic.Disabled = r.mic != nil; mic.Disabled {
		file.Value, file.Hint = "The microphone", "Its onsets are kept as cues. Its sound is not recorded, so films are silent."
		remove.Label = "Stop"
	}
	remove.Disabled = r.sound == nil && r.mic == nil
	controls := []stage.Control{file, mic, remove}
	if !remove.Disabled {
		controls = append(controls, stage.Control{Kind: stage.Slot, Name: "meter"})
	}
	return append(append(controls, r.group("Audio")...), keyed(button("onset", "Beat by hand", ""), "", "x"))
}

func (r *room) takeControls() []stage.Control {
	size := stage.Control{Kind: stage.Select, Name: "size", Label: "Size", Value: formatSize(r.size), Half: true}
	sizes := []string{"640x360", "1280x720", "1920x1080", "1024x768", "1080x1080", "1080x1920"}
	if !slices.Contains(sizes, size.Value) {
		sizes = append(sizes, size.Value)
	}
	size.Choices = stage.Choices(sizes...)
	return []stage.Control{
		{Kind: stage.Note, Name: "about-takes", Value: "A take is all that you have played since it began. Films hold the whole take. While it is paused, so does the link, if it is short."},
		size,
		{Kind: stage.Select, Name: "fps", Label: "Frames a second", Value: r.fps, Half: true, Choices: append([]stage.Choice{{Label: "As usual"}}, stage.Choices(frameRates...)...)},
		{Kind: stage.File, Name: "cues-file", Label: "Play a cue file", Value: r.cuesDoc, Accept: ".cues,.csv,.tsv,.txt"},
		button("save-cues", "Save the cues", ""),
		button("replay", "Replay the take", ""),
		{Kind: stage.File, Name: "preset-file", Label: "Open a preset", Value: r.presetDoc, Accept: ".toml"},
		{Kind: stage.Button, Name: "save-preset", Label: "Save these settings as a preset"},
	}
}

func keysNote() stage.Control {
	note := stage.Control{Kind: stage.Note, Name: "shortcuts", Value: "They work in full screen too. With Shift, U, A, G, P and T go the other way."}
	for pair := range slices.Chunk([]string{
		"Full screen", "F", "Play and pause", "Space", "Presets", fmt.Sprint("0 to ", min(len(cards()), 10)-1), "Speed", "+ −", "Reverse", "R", "Step", ", .",
		"Reseed", "S", "Rule", "U", "Ants", "A", "Pattern", "G", "Palette", "P", "Trail", "T", "Cell size", "I O", "Tap the tempo", "B", "Beat by hand", "X", "New take", "N",
	}, 2) {
		note.Facts = append(note.Facts, stage.Fact{Label: pair[0], Value: pair[1]})
	}
	return note
}
