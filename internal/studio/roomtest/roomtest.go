// Package roomtest plays a room of the studio without a page, and checks what every room promises.
package roomtest

import (
	"bytes"
	"context"
	"encoding/json"
	"image"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/formic-lab/formic/internal/studio/stage"
)

// A Visit is a room, and its host. Work beside the room is done only by [Visit.Frames].
type Visit struct {
	stage.Room
	Looks    stage.View
	FFmpeg   bool
	Events   []Event
	Pictures map[string]image.Image

	t    testing.TB
	open func(stage.Host) stage.Room
	jobs map[string]func(context.Context) func() error
}

// An Event is what a room has sent to its script.
type Event struct {
	Name  string
	Value any
	Data  []byte
}

// Open opens a room for someone who prefers reduced motion, and sets names and values in turn.
func Open(t testing.TB, open func(stage.Host) stage.Room, settings ...string) *Visit {
	t.Helper()
	v := &Visit{
		t: t, open: open, Looks: stage.View{Width: 480, Height: 320, Ratio: 1, Calm: true},
		Pictures: map[string]image.Image{}, jobs: map[string]func(context.Context) func() error{},
	}
	v.Room = open(v)
	v.Change(settings...)
	return v
}

// Go implements [stage.Host].
func (v *Visit) Go(name string, work func(context.Context) func() error) {
	v.jobs[name] = work
	if work == nil {
		delete(v.jobs, name)
	}
}

// Emit implements [stage.Host].
func (v *Visit) Emit(name string, value any, data []byte) {
	v.Events = append(v.Events, Event{name, value, bytes.Clone(data)})
}

// Picture implements [stage.Host].
func (v *Visit) Picture(name string, img image.Image) { v.Pictures[name] = img }

// View implements [stage.Host].
func (v *Visit) View() stage.View { return v.Looks }

// HasFFmpeg implements [stage.Host].
func (v *Visit) HasFFmpeg() bool { return v.FFmpeg }

func (v *Visit) check(err error) {
	v.t.Helper()
	if err != nil {
		v.t.Fatal(err)
	}
}

// Change sets names and values in turn, and waits for rest.
func (v *Visit) Change(settings ...string) {
	v.t.Helper()
	for pair := range slices.Chunk(settings, 2) {
		v.check(v.Set(pair[0], pair[1]))
	}
	v.Rest()
}

// Do acts, and waits for rest.
func (v *Visit) Do(actions ...stage.Action) {
	v.t.Helper()
	for _, a := range actions {
		v.check(v.Act(a))
	}
	v.Rest()
}

// Press presses a button, and waits for rest.
func (v *Visit) Press(name string) {
	v.t.Helper()
	v.Do(stage.Action{Kind: stage.Press, Name: name})
}

// frames advances the room and finishes its work, up to n times, each a sixtieth of a
// second after the last. It stops when the room is at rest, or is playing if untilPlaying.
func (v *Visit) frames(n int, untilPlaying bool) error {
	for ; n > 0; n-- {
		ctx, stop := context.WithTimeout(v.t.Context(), 50*time.Millisecond)
		pace, err := v.Advance(ctx, time.Second/60)
		stop()
		if err != nil {
			return err
		}
		v.Draw(v.Looks)
		names := slices.Sorted(maps.Keys(v.jobs))
		if len(names) == 0 && (pace == stage.Idle || untilPlaying && v.Control("play").Icon == "pause") {
			return nil
		}
		if len(names) == 0 {
			continue
		}
		work := v.jobs[names[0]]
		delete(v.jobs, names[0])
		if finish := work(v.t.Context()); finish != nil {
			if err := finish(); err != nil {
				return err
			}
		}
	}
	return nil
}

// Frames lets up to n frames go by, each a sixtieth of a second, and returns the first
// error of the room or its work. It stops once the room is at rest.
func (v *Visit) Frames(n int) error { return v.frames(n, false) }

// Rest lets the room finish its work. A room that is playing gets a frame.
func (v *Visit) Rest() {
	v.t.Helper()
	v.check(v.frames(100_000, true))
}

// Controls returns all the controls of the panel.
func (v *Visit) Controls() []stage.Control {
	panel := v.Panel()
	controls := slices.Clone(panel.Bar)
	for _, section := range panel.Sections {
		controls = append(controls, section.Controls...)
	}
	return controls
}

// Control returns the control of that name, or the zero one.
func (v *Visit) Control(name string) stage.Control {
	for _, c := range v.Controls() {
		if c.Name == name {
			return c
		}
	}
	return stage.Control{}
}

// Fact returns the figure with that label, in the bar or in a note, or "".
func (v *Visit) Fact(label string) string {
	facts := slices.Clone(v.Panel().Facts)
	for _, c := range v.Controls() {
		facts = append(facts, c.Facts...)
	}
	for _, f := range facts {
		if f.Label == label {
			return f.Value
		}
	}
	return ""
}

// Check holds the room to its promises: a sound panel, and settings that give the same picture.
func (v *Visit) Check() {
	v.t.Helper()
	v.checkPanel()
	var link []string
	for _, s := range v.Settings() {
		link = append(link, s.Name, s.Value)
	}
	twin := Open(v.t, v.open, link...)
	if !slices.Equal(twin.Settings(), v.Settings()) {
		v.t.Errorf("the link %v became %v", v.Settings(), twin.Settings())
		return
	}
	a, b := v.Draw(v.Looks), twin.Draw(v.Looks)
	if a == nil || b == nil || a.Rect != b.Rect || !bytes.Equal(a.Pix, b.Pix) {
		v.t.Errorf("the link %v opens on another picture", link)
	}
}

func (v *Visit) checkPanel() {
	v.t.Helper()
	panel := v.Panel()
	named := map[string]bool{}
	if _, err := json.Marshal(panel); err != nil || panel.Alt == "" {
		v.t.Errorf("the picture is described as %q: %v", panel.Alt, err)
	}
	for _, c := range v.Controls() {
		if named[c.Name] || c.Label == "" && c.Kind != stage.Note && c.Kind != stage.Slot {
			v.t.Errorf("control %q is there twice, or has no label", c.Name)
		}
		named[c.Name] = true
	}
}
