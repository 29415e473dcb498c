package ants

import (
	"fmt"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/picture"
)

// Framing says which part of a world is drawn, and how large.
type Framing struct {
	Scale  int
	Window string
}

// Table is --scale and --window.
func (f *Framing) Table() setting.Table {
	return setting.Table{
		tool.Scale(&f.Scale, "pixels a cell"),
		setting.Of(&f.Window, "window", setting.Words("BOX"),
			"show only a BOX: minx,miny,maxx,maxy, or x,y,WxH, WxH or ant:WxH about a cell, the middle or the ant"),
	}
}

// Look returns how w is drawn, once it has checked the window and the palette.
func (f Framing) Look(w *ant.World, palette string) (view.Look, error) {
	l := w.Lattice()
	text, follow := strings.CutPrefix(strings.ToLower(f.Window), "ant:")
	window, _ := parse.Window(l, text)
	look := view.Look{Palette: palette, Scale: f.Scale, Window: window, Follow: follow}
	if f.Window != "" && look.Window.Empty() {
		corner := grid.Point{X: 9, Y: 9, Z: 9}
		return look, fmt.Errorf("--window %.60q: write the least and the greatest cell, as in %s,%s; "+
			"or WxH, %s,WxH or ant:WxH; %s",
			f.Window, ant.Place(l, corner.Mul(-1)), ant.Place(l, corner), parse.PlaceForm(l), parse.Reach)
	}
	_, err := picture.NewPalette(palette, w.Colours())
	return look, err
}
