//go:build !js

package cli

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"strings"
	"time"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/graph/plot"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/tui"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/picture"
)

// graphTicks is how often a second the viewer moves a watched graph on.
const graphTicks = 30

// watchedGraph shows a run in the terminal. It goes back by running the start forwards.
type watchedGraph struct {
	*graphRun
	ctx         context.Context // for the keys, which are handed none
	start       *graph.World
	pause       bool    // at the end, once
	speed, owed float64 // steps a second, and the part of one left over
	reverse     bool
	zoom        float64
	pan         graph.Point // in pixels, before zooming
	room        image.Point
	canvas      *plot.Canvas // nil once the view has changed
	refusal     string
}

func (r *graphRun) watch(ctx context.Context, pauseAtEnd bool) error {
	w := &watchedGraph{graphRun: r, start: r.world.Clone(), pause: pauseAtEnd, speed: 8, zoom: 1, ctx: ctx}
	err := tui.Perform(ctx, w, tui.Options{Speed: graphTicks, NoColour: os.Getenv("NO_COLOR") != ""})
	if errors.Is(err, tui.ErrInterrupted) {
		return context.Canceled
	}
	return err
}

func (w *watchedGraph) Status() string {
	speed := w.speed
	if w.reverse {
		speed = -speed
	}
	return fmt.Sprintf("%v  step %s  %s  %g steps/s%s", w.rule, words.Number(w.world.Steps()), words.Count(w.world.Population(), "node"), speed, w.refusal)
}

func (w *watchedGraph) Advance(ctx context.Context, ticks int64) (note string, err error) {
	var due float64
	due, w.owed = math.Modf(w.owed + float64(ticks)*w.speed/graphTicks)
	if w.reverse {
		if due > 0 {
			w.goTo(max(w.world.Steps()-int64(due), 0))
		}
		if w.world.Steps() == 0 {
			note = "this is the start"
		}
		return note, nil
	}
	if left := w.end - w.world.Steps(); w.pause && left >= 0 && int64(due) >= left {
		err = w.world.Run(ctx, left)
		w.pause = err != nil
		return "the steps asked for are done", err
	}
	return "", w.world.Run(ctx, int64(due))
}

// goTo gives up after a moment, since no key can be read meanwhile.
func (w *watchedGraph) goTo(step int64) {
	ctx, cancel := context.WithTimeout(w.ctx, 3*time.Second)
	defer cancel()
	from := w.world
	if step < from.Steps() {
		from = w.start
	}
	from, w.refusal = from.Clone(), "  (that step is too far off)"
	if from.Run(ctx, step-from.Steps()) == nil {
		w.world, w.refusal = from, ""
	}
}

func (w *watchedGraph) Enter(line string) {
	step, err := parse.Count(0, lifeMaxSteps)(strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(line), "step")))
	if w.refusal = "  (type a step, as in step 100)"; err == nil {
		w.goTo(step)
	}
}

func (w *watchedGraph) Keys() []tui.Key {
	key := func(label, help, hint, keys string, act func()) tui.Key {
		return tui.Key{Label: label, Help: help, Hint: hint, Keys: strings.Fields(keys), Act: func(string) { act() }}
	}
	look := func(zoom, dx, dy float64) func() {
		return func() {
			stride := float64(w.room.Y) / 8 / w.zoom
			w.zoom, w.pan, w.canvas = min(max(w.zoom*zoom, 0.5), 4096), graph.Point{X: w.pan.X + dx*stride, Y: w.pan.Y + dy*stride}, nil
		}
	}
	return []tui.Key{
		key(". n", "one step forwards", ". , step", ". n", func() { w.goTo(w.world.Steps() + 1) }),
		key(", b", "one step back", "", ", b", func() { w.goTo(max(w.world.Steps()-1, 0)) }),
		key("r", "reverse", "", "r", func() { w.reverse = !w.reverse }),
		key("+", "faster", "+ - speed", "+ =", func() { w.speed = min(2*w.speed, 1<<16) }),
		key("-", "slower", "", "- _", func() { w.speed = max(w.speed/2, 1) }),
		key("i ]", "zoom in", "i o zoom", "i ]", look(1.5, 0, 0)),
		key("o [", "zoom out", "", "o [", look(1/1.5, 0, 0)),
		key("← h", "pan left", "", "left h", look(1, -1, 0)),
		key("↓ j", "pan down", "", "down j", look(1, 0, 1)),
		key("↑ k", "pan up", "", "up k", look(1, 0, -1)),
		key("→ l", "pan right", "", "right l", look(1, 1, 0)),
		key("f", "fit the graph", "", "f", func() { w.zoom, w.pan, w.canvas = 1, graph.Point{}, nil }),
	}
}

func (w *watchedGraph) Picture(room image.Point) (*image.RGBA, []image.Point) {
	if w.canvas == nil || room != w.room {
		view := plot.Fit(w.graph, room.X, room.Y).Pan(w.pan.X, w.pan.Y).Zoom(w.zoom)
		w.room, w.canvas = room, plot.NewCanvas(w.terminalScene(view, os.Getenv("NO_COLOR") != ""), view)
	}
	return w.canvas.Paint(), nil
}

// terminalScene is light on dark where there is no colour, since light becomes dots.
func (r *graphRun) terminalScene(view plot.View, plain bool) plot.Scene {
	s := r.scene()
	if plain {
		s.Ground, s.Lines = color.RGBA{A: 255}, color.RGBA{96, 96, 96, 255}
		s.Fill = func(v int) color.RGBA {
			light := [...]uint8{0, 255, 128}[min(r.world.States()[v], 2)]
			return color.RGBA{light, light, light, 255}
		}
	}
	if view.CellWidth() < 4 { // lines would hide the nodes
		s.Lines = color.RGBA{}
	}
	return s
}

// printThumbnail shows a graph that has a drawing already, if there is a terminal.
func (r *graphRun) printThumbnail() {
	if !isTerminal(os.Stdout) || r.graph.Positions == nil {
		return
	} else if r.lattice() == grid.Cube {
		printThumbnail(r.solid())
		return
	}
	const side = 144
	white := color.RGBA{255, 255, 255, 255}
	mask := plot.Render(plot.Scene{Graph: r.graph, Fill: func(v int) color.RGBA {
		return [...]color.RGBA{{}, white}[min(r.world.States()[v], 1)]
	}}, plot.Fit(r.graph, side, side))
	cells := grid.Map{}
	for i := range int64(side * side) {
		if mask.Pix[4*i] > 100 {
			cells[grid.Point{X: i % side, Y: i / side}] = 1
		}
	}
	printThumbnail(picture.Scene{Cells: cells, Palette: r.palette})
}
