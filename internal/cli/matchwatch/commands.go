package matchwatch

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/tool/colonytool"
	"github.com/formic-lab/formic/internal/tui"
	"github.com/formic-lab/formic/internal/words"
)

// layers are the stops of the key for markers.
var layers = []string{"none", "red:012", "red:345", "red", "black:012", "black:345", "black"}

// Keys returns the keys, and lines of help for the commands.
func (w *Watch) Keys() []tui.Key {
	toggle := func(name string) func(string) {
		return func(string) { _ = w.toggleBreak(name) } // these names cannot be refused
	}
	return []tui.Key{
		tui.NewKey("tab", "select the next ant; shift+tab, the one before", "tab ant", func(key string) {
			w.nextAnt(map[string]int{"tab": 1, "shift+tab": -1}[key])
		}, "tab", "shift+tab"),
		tui.NewKey("c", "select an ant of the other colony", "", func(string) { w.otherColony() }),
		tui.NewKey("arrows", "move the cursor (or h j k l, or click); with shift, by half a screen", "", w.moveCursor,
			tui.Arrows("shift+left", "shift+right", "shift+up", "shift+down", "H", "J", "K", "L")...),
		tui.NewKey("t", "the next layer of markers: trails as arrows, or all six as dots", "t trails", func(string) {
			_ = w.showMarkers(layers[(slices.Index(layers, w.layer.String())+1)%len(layers)]) // each is valid
		}),
		tui.NewKey("o", "the whole board, or back", "o overview", func(string) { w.overview = !w.overview }),
		tui.NewKey("x", "break on a kill, or stop doing so", "", toggle("kill")),
		tui.NewKey("d", "break on a delivery, likewise", "", toggle("delivery")),
		tui.NewKey("a", "break on each turn of the selected ant, likewise", "", toggle("turn")),
		{Label: ":go", Help: "N, +N, -N or end"},
		{Label: ":ant", Help: "ID; or :cell X Y"},
		{Label: ":break", Help: "[red|black] " + colonytool.BreakForms},
		{Label: ":clear", Help: "all breaks"},
		{Label: ":marks", Help: "none, red, black:45, red:012 (a trail), red:012=456123 (its code)"},
	}
}

func (w *Watch) moveCursor(key string) {
	plain := strings.TrimPrefix(strings.ToLower(key), "shift+")
	stride := image.Pt(1, 1)
	if plain != key {
		stride = image.Pt(max(w.room.X/4, 1), max(w.room.Y/2, 1))
	} else if w.overview {
		stride = w.block()
	}
	p := w.place()
	w.point(colony.Point{X: p.X + tui.Ways[plain].X*stride.X, Y: p.Y + tui.Ways[plain].Y*stride.Y})
}

// Click puts the cursor on a character of the last screen.
func (w *Watch) Click(at image.Point) {
	switch y := w.corner.Y + at.Y; {
	case at.Y >= w.room.Y:
	case w.overview:
		w.point(colony.Point{X: at.X * w.block().X, Y: at.Y * w.block().Y})
		w.overview = false
	default:
		w.point(colony.Point{X: w.corner.X + (at.X-y%2)/2, Y: y})
	}
}

// Enter runs a typed command.
func (w *Watch) Enter(ctx context.Context, line string) error {
	verb, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
	rest = strings.TrimSpace(rest)
	switch strings.ToLower(verb) {
	case "go":
		return w.goTo(ctx, rest)
	case "ant":
		return w.selectAnt(rest)
	case "cell":
		across, down, _ := strings.Cut(strings.Join(strings.Fields(strings.ReplaceAll(rest, ",", " ")), " "), " ")
		x, okX := below(across, w.game.Board.Width)
		y, okY := below(down, w.game.Board.Height)
		if !okX || !okY {
			return fmt.Errorf("write X and Y, from 0 0 to %d %d", w.game.Board.Width-1, w.game.Board.Height-1)
		}
		w.point(colony.Point{X: x, Y: y})
	case "break":
		return w.toggleBreak(rest)
	case "clear":
		w.breaks = nil
	case "marks", "markers":
		return w.showMarkers(rest)
	default:
		return errors.New("the commands are go, ant, cell, break, clear and marks")
	}
	return nil
}

// below reads a count that is under a limit.
func below(text string, limit int) (int, bool) {
	n, err := parse.Int(0, limit-1)(text)
	return n, err == nil
}

func (w *Watch) goTo(ctx context.Context, text string) error {
	round, ok := below(strings.TrimLeft(text, "+-"), w.rounds+1)
	switch {
	case text == "end":
		round = w.rounds
	case !ok:
		return fmt.Errorf("use a round from 0 to %s", words.Number(w.rounds))
	case text[0] == '+':
		round = min(w.game.Round+round, w.rounds)
	case text[0] == '-':
		round = max(w.game.Round-round, 0)
	}
	return w.timeline.Seek(ctx, round)
}

func (w *Watch) selectAnt(text string) error {
	id, ok := below(text, len(w.game.Ants))
	if !ok {
		return fmt.Errorf("the board has %s, with ids from 0", words.Count(len(w.game.Ants), "ant"))
	}
	w.selected = id
	return nil
}

func (w *Watch) showMarkers(text string) error {
	return parse.Into(&w.layer, colonytool.ParseMarkers, text)
}
