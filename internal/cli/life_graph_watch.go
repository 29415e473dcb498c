//go:build !js

package cli

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"time"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/graph/plot"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/tool/lifetool"
	"github.com/formic-lab/formic/internal/tui"
)

// graphTicks is how often a second the viewer moves a watched graph on.
const graphTicks = 30

// watchedGraph has its own speed and camera, since the viewer's are for grids.
type watchedGraph struct {
	*watchedLife
	ctx         context.Context // for the keys, which are handed none
	plain       bool            // there is no colour
	speed, owed float64         // steps a second, and the part of one left over
	reverse     bool
	zoom        float64
	pan         graph.Point // in pixels, before zooming
	room        image.Point
	canvas      *plot.Canvas // nil once the view has changed
	refusal     string
}

func (w *watchedGraph) world() *lifetool.Graph { return w.Now.(*lifetool.Graph) }

func (w *watchedGraph) Status() string {
	speed := w.speed
	if w.reverse {
		speed = -speed
	}
	return fmt.Sprintf("%s  %g steps/s%s", w.status(w.world().Rule, "node"), speed, w.refusal)
}

func (w *watchedGraph) Advance(ctx context.Context, ticks int64) (note string, err error) {
	var due float64
	due, w.owed = math.Modf(w.owed + float64(ticks)*w.speed/graphTicks)
	if !w.reverse {
		return w.watchedLife.Advance(ctx, int64(due))
	}
	if due > 0 {
		w.goTo(w.Now.Steps() - int64(due))
	}
	if w.Now.Steps() == 0 {
		note = "this is the start"
	}
	return note, nil
}

// goTo gives up after a moment, since no key can be read meanwhile.
func (w *watchedGraph) goTo(step int64) {
	ctx, cancel := context.WithTimeout(w.ctx, 3*time.Second)
	defer cancel()
	w.refusal = ""
	if w.seek(ctx, max(step, 0)) != nil {
		w.refusal = "  (that step is too far off)"
	}
}

func (w *watchedGraph) Enter(line string) {
	line = strings.TrimPrefix(strings.TrimSpace(line), "step")
	step, err := parse.Count(0, lifetool.MaxSteps)(strings.TrimSpace(line))
	if err != nil {
		w.refusal = "  (type a step, as in step 100)"
		return
	}
	w.goTo(step)
}

func (w *watchedGraph) Keys() []tui.Key {
	key := func(label, help, hint, keys string, act func()) tui.Key {
		return tui.Key{Label: label, Help: help, Hint: hint, Keys: strings.Fields(keys), Act: func(string) { act() }}
	}
	look := func(zoom, dx, dy float64) func() {
		return func() {
			stride := float64(w.room.Y) / 8 / w.zoom
			w.setView(w.zoom*zoom, graph.Point{X: w.pan.X + dx*stride, Y: w.pan.Y + dy*stride})
		}
	}
	return []tui.Key{
		key(". n", "one step forwards", ". , step", ". n", func() { w.goTo(w.Now.Steps() + 1) }),
		key(", b", "one step back", "", ", b", func() { w.goTo(w.Now.Steps() - 1) }),
		key("r", "reverse", "", "r", func() { w.reverse = !w.reverse }),
		key("+", "faster", "+ - speed", "+ =", func() { w.speed = min(2*w.speed, 1<<16) }),
		key("-", "slower", "", "- _", func() { w.speed = max(w.speed/2, 1) }),
		key("i ]", "zoom in", "i o zoom", "i ]", look(1.5, 0, 0)),
		key("o [", "zoom out", "", "o [", look(1/1.5, 0, 0)),
		key("← h", "pan left", "", "left h", look(1, -1, 0)),
		key("↓ j", "pan down", "", "down j", look(1, 0, 1)),
		key("↑ k", "pan up", "", "up k", look(1, 0, -1)),
		key("→ l", "pan right", "", "right l", look(1, 1, 0)),
		key("f", "fit the graph", "", "f", func() { w.setView(1, graph.Point{}) }),
	}
}

func (w *watchedGraph) setView(zoom float64, pan graph.Point) {
	w.zoom = min(max(zoom, 0.5), 4096)
	w.pan = pan
	w.canvas = nil
}

func (w *watchedGraph) Picture(room image.Point) (*image.RGBA, []image.Point) {
	if w.canvas == nil || room != w.room {
		view := plot.Fit(w.world().Graph, room.X, room.Y).Pan(w.pan.X, w.pan.Y).Zoom(w.zoom)
		w.room = room
		w.canvas = plot.NewCanvas(w.scene(view), view)
	}
	return w.canvas.Paint(), nil
}

// scene is light on dark where there is no colour, since light becomes dots.
func (w *watchedGraph) scene(view plot.View) plot.Scene {
	s := w.world().Scene(w.Palette)
	colours := w.Palette.Colours[:]
	if w.plain {
		colours = []color.RGBA{{A: 255}, {255, 255, 255, 255}, {128, 128, 128, 255}}
		s.Ground = colours[0]
		s.Lines = color.RGBA{96, 96, 96, 255}
	}
	// Going back makes another world, which the canvas must follow.
	s.Fill = func(v int) color.RGBA { return colours[min(int(w.world().States()[v]), len(colours)-1)] }
	if view.CellWidth() < 4 { // lines would hide the nodes
		s.Lines = color.RGBA{}
	}
	return s
}
