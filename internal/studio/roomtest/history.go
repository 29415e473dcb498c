package roomtest

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/formic-lab/formic/internal/studio/stage"
)

// A Play says how to use a room as a person would.
type Play struct {
	Open     func(stage.Host) stage.Room
	Settings []string // names and values to begin with
	Moves    int
	// Values are good ones for text fields, and for sliders whose ends would be slow. Other text fields are left alone.
	Values map[string][]string
	Files  []stage.Action // that may be opened
	// Agrees, unless it is nil, holds the room's command to its picture.
	Agrees func(*Visit)
}

// Undoing plays random moves. It holds that the document, and the link where it has all, give the same
// picture in any order; that undoing every step restores the start; and that redoing them restores the end.
func Undoing(t *testing.T, seed uint64, play Play) {
	v := Open(t, play.Open, play.Settings...).Reload()
	random := rand.New(rand.NewPCG(seed, 1))
	start, first := stage.List(v.Settings()), v.Steps()
	for range play.Moves {
		play.move(v, random)
		_ = v.Frames(random.IntN(3)) // a room may refuse
	}
	v.pause()
	end := stage.List(v.Settings())
	if again := v.Reload(); !end.SameWork(again.Settings()) || !v.looksLike(again) {
		t.Fatalf("after a reload, %.300v is %.300v, or looks otherwise", end, again.Settings())
	}
	v.checkLink(random)
	if play.Agrees != nil {
		play.Agrees(v)
	}
	steps := v.Steps() - first
	v.travel(steps, v.Undo)
	if !start.SameWork(v.Settings()) {
		t.Errorf("undoing %d steps gave %.300v, not %.300v", steps, v.Settings(), start)
	}
	v.travel(steps, v.Redo)
	if !end.SameWork(v.Settings()) {
		t.Errorf("redoing %d steps gave %.300v, not %.300v", steps, v.Settings(), end)
	}
}

func (v *Visit) travel(steps int, step func() error) {
	for range steps {
		v.check(step())
		_ = v.Frames(2) // what a room does by itself must not spoil the steps
	}
}

func (v *Visit) pause() {
	if v.Control("play").Icon == "pause" {
		v.check(v.Act(stage.Action{Kind: stage.Press, Name: "play"}))
	}
	for range 10 {
		if v.frames(100_000, true) == nil { // each failed job is reported once
			break
		}
	}
	v.Settle()
}

func (v *Visit) checkLink(random *rand.Rand) {
	v.t.Helper()
	link := v.Link()
	inOrder := Follow(v.t, v.open, link)
	random.Shuffle(len(link), func(i, j int) { link[i], link[j] = link[j], link[i] })
	shuffled := Follow(v.t, v.open, link)
	if !slices.Equal(shuffled.Link(), inOrder.Link()) || !inOrder.looksLike(shuffled) {
		v.t.Errorf("%.300v gives another room in another order", link)
	}
	if stage.List(v.Settings()).Unlinked() == nil && !v.looksLike(inOrder) {
		v.t.Errorf("the link %.300v opens on another picture", v.Link())
	}
}

// move uses one control, file or stroke. The room may refuse it.
func (p Play) move(v *Visit, random *rand.Rand) {
	c := pick(random, v.Controls())
	place := func(kind stage.ActionKind) stage.Action {
		return stage.Action{Kind: kind, X: random.IntN(v.Looks.Width), Y: random.IntN(v.Looks.Height)}
	}
	switch n, gesture := random.IntN(10), v.Panel().Gesture; {
	case n < 3 && (gesture == stage.Drawing || gesture == stage.Sketching):
		_ = errors.Join(v.Act(place(stage.Down)), v.Act(place(stage.Drag)), v.Act(place(stage.Up)))
	case n < 2:
		_ = v.Act(place(stage.Tap))
	case n == 3 && p.Files != nil:
		_ = v.Act(pick(random, p.Files))
	case c.Disabled:
	case p.Values[c.Name] != nil:
		_ = v.Set(c.Name, pick(random, p.Values[c.Name]))
	case c.Kind == stage.Slider:
		step := cmp.Or(c.Step, 1)
		value := func() string {
			return strconv.FormatFloat(c.Min+step*float64(random.IntN(int((c.Max-c.Min)/step)+1)), 'f', -1, 32)
		}
		_ = errors.Join(v.Set(c.Name, value()), v.Slide(c.Name, value()))
	case c.Kind == stage.Toggle:
		_ = v.Set(c.Name, stage.OnOff(c.Value != "on"))
	case len(c.Choices) > 0:
		_ = v.Set(c.Name, pick(random, c.Choices).Value)
	case c.Kind == stage.Button:
		_ = v.Act(stage.Action{Kind: stage.Press, Name: c.Name})
	}
}
