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
	*stage.History
	Notices  []string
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
	v := newVisit(t, open)
	v.check(v.Start(nil, nil))
	for pair := range slices.Chunk(settings, 2) {
		v.check(v.Room.Set(pair[0], pair[1])) // as a link would, before any panel
	}
	v.Rest()
	return v
}

func newVisit(t testing.TB, open func(stage.Host) stage.Room) *Visit {
	v := &Visit{
		t: t, open: open, Looks: stage.View{Width: 480, Height: 320, Ratio: 1, Calm: true},
		Pictures: map[string]image.Image{}, jobs: map[string]func(context.Context) func() error{},
	}
	v.History = stage.NewHistory(v.reopen, func(text string) { v.Notices = append(v.Notices, text) })
	return v
}

func (v *Visit) reopen() stage.Room {
	clear(v.jobs)
	return v.open(v)
}

// Follow opens a room on a link, and waits for rest.
func Follow(t testing.TB, open func(stage.Host) stage.Room, link stage.List) *Visit {
	t.Helper()
	v := newVisit(t, open)
	v.check(v.Start(nil, append(stage.List{}, link...)))
	v.Rest()
	return v
}

// Reload returns the room as the browser would find it again, by what it has stored.
func (v *Visit) Reload() *Visit {
	v.t.Helper()
	v.Settle()
	saved, files := v.Save()
	again := newVisit(v.t, v.open)
	again.Looks, again.FFmpeg = v.Looks, v.FFmpeg
	for _, file := range files {
		again.Keep(file.Title, file.Data)
	}
	v.check(again.Start(saved, nil))
	again.Rest()
	return again
}

// Link returns what the page's address would hold.
func (v *Visit) Link() stage.List { return stage.List(v.Settings()).Link() }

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
		if len(names) == 0 && (pace == stage.Idle || untilPlaying && v.playing(pace)) {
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

// playing is not fooled by a room that offers Pause while it seeks a step to rest at.
func (v *Visit) playing(pace stage.Pace) bool {
	says := func(s stage.Setting) bool { return s.Name == "playing" && s.Value == "on" }
	return v.Control("play").Icon == "pause" && (pace != stage.FlatOut || slices.ContainsFunc(v.Settings(), says))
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
func (v *Visit) Controls() []stage.Control { return v.Panel().Controls() }

// Control returns the control of that name, or the zero one.
func (v *Visit) Control(name string) stage.Control {
	c, _ := v.Panel().Control(name)
	return c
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

// Check holds the room to its promises: a sound panel, and a link that gives the same picture.
func (v *Visit) Check() {
	v.t.Helper()
	v.checkPanel()
	twin := Follow(v.t, v.open, v.Link())
	if !slices.Equal(twin.Link(), v.Link()) {
		v.t.Errorf("the link %.300v became %.300v", v.Link(), twin.Link())
	} else if !v.looksLike(twin) {
		v.t.Errorf("the link %.300v opens on another picture", v.Link())
	}
}

func (v *Visit) looksLike(other *Visit) bool {
	a, b := v.Draw(v.Looks), other.Draw(v.Looks)
	return a != nil && b != nil && a.Rect == b.Rect && bytes.Equal(a.Pix, b.Pix)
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
