package liveroom

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/livetool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/live"
)

// extra is what the script needs to keep the browser's media with the take.
type extra struct {
	Clip    string     `json:"clip"` // the IDs of the files
	Sound   string     `json:"sound"`
	Silent  bool       `json:"silent"` // the sound has still to be fed
	Take    int        `json:"take"`
	Seconds float64    `json:"seconds"`
	Playing bool       `json:"playing"`
	Size    [2]int     `json:"size"`   // for a picture
	Moving  [2]int     `json:"moving"` // for the frames of a film or the camera
	FFmpeg  bool       `json:"ffmpeg"`
	Keys    []string   `json:"keys"`
	Meter   *meter     `json:"meter"`
	Overlay stage.List `json:"overlay"`
}

// inBar are the controls that are under the picture, and unhinted those that need no hint.
var (
	inBar    = []live.ID{live.Speed, live.Reverse, live.Step, live.Reseed}
	unhinted = []live.ID{
		live.Rule, live.TypedRule, live.Ants, live.Tempo, live.Pattern, live.Seed,
		live.CellSize, live.Gap, live.Palette, live.Trail, live.ShowAnts, live.AudioBurst,
		live.TrailColour, live.AntColour,
	}
	units = map[live.ID]string{
		live.Speed: " a second", live.Tempo: " bpm", live.CellSize: " rows", live.Trail: " steps",
		live.AudioBurst: " rounds an onset",
	}
)

// control describes one of the instrument's controls.
func (r *room) control(id live.ID) stage.Control {
	s := r.settings()
	c := id.Control(s.Variant())
	out := stage.ControlOf(livetool.Row(&s, c))
	switch {
	case c.Kind == live.Button:
		out = stage.NewButton(out.Name, out.Label, "", "")
	case id == live.TypedRule:
		out.Shown, out.Half = "LRRL", true
	case id == live.Colours:
		out.Shown = "gold, #f08"
	case c.Kind == live.Text:
		out.Shown, out.Half = "#rrggbb", true
	case id == live.Rule:
		out.Half = true
		if s.TypedRule != "" {
			out.Value, out.Choices = "", append(out.Choices, stage.Choice{Label: "As typed"})
		}
	case c.Kind == live.Choice:
		out.Kind = stage.Segments
	case out.Kind == stage.Slider && c.Max > 1:
		out.Shown = shown(c, reading(s, id))
	}
	if curved(c) {
		out.Name, out.Value = c.Key+sliderSuffix, strconv.Itoa(r.place(c))
		out.Min, out.Max = 0, sliderPlaces
	}
	if !slices.Contains(unhinted, id) {
		out.Hint = strings.ToUpper(c.Help[:1]) + c.Help[1:] + "."
	}
	return out
}

func shown(c live.Control, value float64) string {
	switch {
	case value == 0 && c.ID != live.Speed:
		return "off"
	case value >= 1000:
		return words.Number(int64(math.Round(value))) + units[c.ID]
	}
	return strconv.FormatFloat(math.Round(10*value)/10, 'f', -1, 64) + units[c.ID]
}

// group returns the controls of a group in the instrument's table, apart from those in the bar.
func (r *room) group(name string) (controls []stage.Control) {
	for _, c := range livetool.Controls[r.start.Variant()] {
		if c.Group == name && !slices.Contains(inBar, c.ID) {
			controls = append(controls, r.control(c.ID))
		}
	}
	return controls
}

func (r *room) Panel() stage.Panel {
	field, now := r.show.Field(), r.moment()
	seconds := math.Floor(10*math.Mod(now.Seconds(), 60)) / 10
	tap := stage.NewButton("tap", "Tap the tempo", "", "b")
	size := r.options.Size
	moving := fit(size, image.Pt(movingSide, movingSide))
	e := &extra{
		Clip: cmp.Or(r.clip, new(clip)).id, Sound: cmp.Or(r.sound, new(recording)).id, FFmpeg: r.ffmpeg,
		Take: r.takes, Seconds: now.Seconds(), Playing: r.playing && !r.seeking() && r.awaited() == "",
		Size: [2]int{size.X, size.Y}, Moving: [2]int{moving.X, moving.Y}, Keys: scriptKeys(),
		Overlay: r.overlayLink(),
	}
	p := stage.Panel{
		Alt: fmt.Sprintf("%s under the rule %s, on %d by %d cells",
			words.Count(len(field.Ants), "ant"), words.Clip(field.Rule().String(), 30), field.Columns, field.Rows),
		Smooth: true, Caption: r.caption(), Exports: exports, Extra: e,
		Bar: []stage.Control{
			stage.PlayButton(r.playing),
			stage.NewButton("back", "Step back", "back", ","),
			r.control(live.Step).Keyed("forward", "."),
			r.control(live.Reverse).Keyed("reverse", "r"),
			r.control(live.Reseed).Keyed("dice", "s"),
			stage.NewButton("restart", "Begin a new take", "restart", "n"),
			r.control(live.Speed),
		},
		Facts: []stage.Fact{
			{Label: "Take", Value: fmt.Sprintf("%d:%04.1f", int(now.Minutes()), seconds)},
			{Label: "Round", Value: words.Number(r.show.Round())},
			{Label: "Painted", Value: words.Number(field.Population())},
			{Label: "Cells", Value: fmt.Sprintf("%d×%d", field.Columns, field.Rows)},
		},
		Sections: []stage.Section{
			{Title: "Presets", Controls: []stage.Control{r.cardsControl()}},
			{Title: "Clip", Controls: r.clipControls()},
			{Title: "Sound", Controls: r.soundControls()},
			{Title: "Automaton", Controls: r.group("Automaton")},
			{Title: "Look", Controls: append(r.group("Look"), r.group("Colours")...)},
			{Title: "Tempo", Folded: true, Controls: append(r.group("Tempo"), tap)},
			{Title: "Seeding", Folded: true, Controls: r.group("Seeding")},
			{Title: "Rewinding", Folded: true, Controls: r.group("Time")},
			{Title: "MIDI", Folded: true, Controls: r.midi.controls()},
			{Title: "OBS", Folded: true, Controls: overlayControls()},
			{Title: "Take and files", Folded: true, Controls: r.takeControls()},
			{Title: "Keys", Folded: true, Controls: []stage.Control{keysNote()}},
		},
	}
	if r.hearing() {
		e.Silent = r.sound != nil && !r.sound.ready
		e.Meter = &r.meter
		p.Facts = append(p.Facts, stage.Count("Onsets", r.meter.onsets))
	}
	return p
}

func (r *room) hearing() bool { return r.sound != nil || r.mic != nil }

func (r *room) caption() string {
	_, noInverse := r.show.Field().Rule().Inverse()
	switch s := r.settings(); {
	case r.awaited() == theCamera:
		return "Press Camera to go on with this take."
	case r.awaited() != "":
		return "Waiting for " + r.awaited() + "…"
	case r.seeking():
		return "Catching up with the take…"
	case r.show.Backwards() && noInverse != nil:
		return "This rule cannot be undone, so it stands still."
	case r.hearing() && !s.Listens():
		return "Turn up Audio burst, or switch on Audio reverse, for the sound to play the ants."
	case !r.hearing() && s.Listens() && roundsASecond(s) == 0:
		return "The ants wait for a beat: give them a sound, or press X."
	}
	return ""
}

// mediaControls returns a file, a button for the device that may stand in for it, and one that removes either.
func mediaControls(file stage.Control, device, label string, inUse, deviceInUse bool) []stage.Control {
	start := stage.NewButton(device, label, device, "").DisabledIf(deviceInUse).Halved()
	remove := stage.NewButton("no-"+file.Name, "Remove", "clear", "").DisabledIf(!inUse).Halved()
	if deviceInUse {
		remove.Label = "Stop"
	}
	return []stage.Control{file, start, remove}
}

func (r *room) clipControls() []stage.Control {
	const accept = ".png,.jpg,.jpeg,.gif,.webp,.avif,.bmp,.mp4,.m4v,.mov,.webm,.mkv,.ogv"
	c := cmp.Or(r.clip, new(clip))
	file := stage.NewFile("clip", "A picture or a video to play over", c.name, accept).Hinted(r.caveat())
	return append(mediaControls(file, camera, "Camera", r.clip != nil, c.kind == camera && c.ready), r.group("Over")...)
}

func (r *room) soundControls() []stage.Control {
	file := stage.NewFile("sound", "A file to play to", "", ".wav,.mp3,.m4a,.aac,.flac,.ogg,.oga,.opus,.mp4,.mov,.webm")
	if r.sound != nil {
		file.Value, file.Hint = r.sound.name, "It is not in the link."
	} else if r.mic != nil {
		file.Value = "The microphone"
		file.Hint = "Its onsets are kept as cues. Its sound is not recorded, so films are silent."
	}
	controls := mediaControls(file, "microphone", "Microphone", r.hearing(), r.mic != nil)
	if r.hearing() {
		controls = append(controls, stage.Control{Kind: stage.Slot, Name: "meter"})
	}
	return append(append(controls, r.group("Audio")...), stage.NewButton("onset", "Beat by hand", "", "x"))
}

func (r *room) takeControls() []stage.Control {
	const about = "A take is all that you have played since it began. Films hold the whole take. " +
		"So does the link, if the take is short and has no clip or sound file."
	options := stage.ControlsOf(r.options.Table())
	sizes := stage.Choices("640x360", "1280x720", "1920x1080", "1024x768", "1080x1080", "1080x1920")
	rates := append([]stage.Choice{{Label: "As usual"}}, stage.Choices(frameRates...)...)
	size, fps := options.Take("size").As(stage.Select, sizes...), options.Take("fps").As(stage.Select, rates...)
	return append([]stage.Control{
		stage.NewNote("about-takes", "", about), size.Including(size.Value, size.Value).Halved(), fps.Halved(),
		stage.NewFile("cues-file", "Play a cue file", r.cuesName, cueExtensions),
		stage.NewButton("save-cues", "Save the cues", "", "").Halved(),
		stage.NewButton("replay", "Replay the take", "", "").Halved(),
		stage.NewFile("preset-file", "Open a preset", r.presetName, ".toml"),
		stage.NewButton("save-preset", "Save these settings as a preset", "", ""),
	}, options.Rest()...)
}

func overlayControls() []stage.Control {
	const about = "Give this address to a Browser source. It plays these settings from the start, on a clear ground, " +
		"with no clip or sound. Copy it again after a change."
	return []stage.Control{stage.NewNote("about-overlay", "", about), {Kind: stage.Slot, Name: "overlay-address"}}
}

func keysNote() stage.Control {
	note := stage.NewNote("shortcuts", "", "They work in full screen too. With Shift, U, A, G, P and T go the other way.")
	for pair := range slices.Chunk([]string{
		"Full screen", "F", "Play and pause", "Space", "Presets", fmt.Sprint("0 to ", min(len(cards()), 10)-1),
		"Speed", "+ −", "Reverse", "R", "Step", ", .", "Reseed", "S", "Rule", "U", "Ants", "A", "Pattern", "G",
		"Palette", "P", "Trail", "T", "Cell size", "I O", "Tap the tempo", "B", "Beat by hand", "X", "New take", "N",
	}, 2) {
		note.Facts = append(note.Facts, stage.Fact{Label: pair[0], Value: pair[1]})
	}
	return note
}
