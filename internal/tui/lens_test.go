package tui

import (
	"image"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/tool/steer"
	"github.com/formic-lab/formic/picture"
)

var lattices = []grid.Lattice{grid.Square, grid.Hex, grid.Cube}

func TestFollowingShowsEverything(t *testing.T) {
	for _, lattice := range lattices {
		for _, size := range []image.Point{{80, 44}, {21, 12}} {
			var l lens
			for step := int64(0); step < 1e15; step += 1 + step/3 {
				s := road(lattice)(step)
				if l = l.following(s, size); !l.Camera.Shows(grid.Point{}) || !l.Camera.Shows(s.Markers[0].At) {
					t.Fatalf("%v in %v: step %d is cut off at %v", lattice, size, step, l.Camera)
				}
			}
			if l = l.following(road(lattice)(0), size); steer.Closeness(l.Camera) < 1 {
				t.Errorf("%v in %v: still at %v after the pattern shrank", lattice, size, l.Camera)
			}
		}
	}
}

func TestFollowingHoldsStill(t *testing.T) {
	var l lens
	scene, moves := langton(), 0
	for step := range int64(2000) {
		before := l.Camera
		if l = l.following(scene(step), image.Pt(80, 44)); l.Camera != before {
			moves++
		}
		if step > 0 && steer.Closeness(l.Camera) > steer.Closeness(before) {
			t.Errorf("step %d closed in on a growing pattern", step)
		}
	}
	if moves > 40 {
		t.Errorf("the camera moved %d times", moves)
	}
}

func TestClassicAntKeepsItsCellsOnAStandardTerminal(t *testing.T) {
	newRig(t, &fake{scene: langton(), step: 11000}, Options{}).wantShown("1 px a cell")
}

func TestSmallWorldIsShownWhole(t *testing.T) {
	s := picture.Scene{Edges: grid.Centred(grid.Point{X: 5, Y: 5, Z: 1}), Cells: grid.Map{{X: 2, Y: 2}: 1}}
	if c := (lens{}).following(s, image.Pt(80, 44)).Camera; !c.Shows(s.Edges.Min) {
		t.Error("the far corner is cut off")
	}
}

func (r *rig) origin() image.Point {
	at, _ := r.shown.lens.Camera.Pixel(grid.Point{})
	return at
}

func TestPanningStopsFollowing(t *testing.T) {
	for _, lattice := range lattices {
		r := newRig(t, &fake{scene: road(lattice)}, Options{})
		r.keys("space")
		for key, want := range map[string]image.Point{
			"h": {4, 0}, "left": {4, 0}, "l": {-4, 0}, "right": {-4, 0}, "k": {0, 4}, "up": {0, 4}, "j": {0, -4}, "down": {0, -4},
		} {
			r.keys("f")
			before := r.origin()
			if r.keys(key); r.origin().Sub(before) != want {
				t.Errorf("%v: %s moved the cells by %v, want %v", lattice, key, r.origin().Sub(before), want)
			}
		}
		r.subject.step = 1000
		for _, c := range []struct {
			key         string
			ant, origin bool
		}{{".", false, true}, {"a", true, false}, {"o", true, false}, {"f", true, true}} {
			r.keys(c.key)
			camera := r.shown.lens.Camera
			if ant, origin := camera.Shows(r.subject.Scene().Markers[0].At), camera.Shows(grid.Point{}); ant != c.ant || origin != c.origin {
				t.Errorf("%v after %s: ant shown %v, origin shown %v", lattice, c.key, ant, origin)
			}
		}
	}
}

func TestMouse(t *testing.T) {
	r := newRig(t, &fake{scene: road(grid.Square)}, Options{})
	r.keys("space")
	before := r.origin()
	r.send(tea.MouseClickMsg{X: 30, Y: 10, Button: tea.MouseLeft})
	r.send(tea.MouseMotionMsg{X: 10, Y: 7, Button: tea.MouseLeft})
	r.play(0)
	held := r.origin()
	if want := before.Sub(image.Pt(20, 6)); held != want {
		t.Errorf("dragged to %v, want %v", held, want)
	}
	r.send(tea.MouseWheelMsg{X: held.X, Y: held.Y / 2, Button: tea.MouseWheelUp})
	r.play(0)
	r.wantShown("12 px a cell")
	if drift := r.origin().Sub(held); abs(drift.X) > 1 || abs(drift.Y) > 1 {
		t.Errorf("the cell under the pointer moved by %v", drift)
	}
}
