//go:build !js

package cli

import (
	"context"
	"errors"
	"image"
	"image/color"
	"os"
	"strings"
	"time"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/graph/plot"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/tool/lifetool"
	"github.com/formic-lab/formic/internal/tui"
)

// watchedGraph has its own camera, since the viewer's is for grids.
type watchedGraph struct {
	*watchedLife
	zoom   float64
	pan    graph.Point // in pixels, before zooming
	room   image.Point
	canvas *plot.Canvas // nil once the view has changed
}

func (w *watchedGraph) world() *lifetool.Graph { return w.Now.(*lifetool.Graph) }

func (w *watchedGraph) Status() string { return w.status(w.world().Rule, "node") }

// Enter goes to a step. It gives up after a moment, since no key can be read meanwhile.
func (w *watchedGraph) Enter(ctx context.Context, line string) error {
	line = strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(line), "go"), "step")
	step, err := parse.Count(0, lifetool.MaxSteps)(strings.TrimSpace(line))
	if err != nil {
		return errors.New("type a step, as in step 100")
	}
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	if w.seek(ctx, step) != nil {
		return errors.New("that step is too far off")
	}
	return nil
}

func (w *watchedGraph) Keys() []tui.Key {
	return []tui.Key{
		tui.NewKey("i ]", "zoom in", "i o zoom", func(string) { w.setView(w.zoom*1.5, w.pan) }, "i", "]"),
		tui.NewKey("o [", "zoom out", "", func(string) { w.setView(w.zoom/1.5, w.pan) }, "o", "["),
		tui.NewKey("arrows", "pan (also hjkl)", "", func(key string) {
			way, stride := tui.Ways[key], float64(w.room.Y)/8/w.zoom
			w.setView(w.zoom, graph.Point{X: w.pan.X + float64(way.X)*stride, Y: w.pan.Y + float64(way.Y)*stride})
		}, tui.Arrows()...),
		tui.NewKey("f", "fit the graph", "", func(string) { w.setView(1, graph.Point{}) }),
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
	colours := w.Palette.Colours
	if os.Getenv("NO_COLOR") != "" {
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
