package matchwatch

import (
	"fmt"
	"image"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/formic-lab/formic/colony"
)

// The styles use only the sixteen colours, which follow the terminal's theme. Black is blue.
var (
	antStyles  = [2]string{"97;41", "97;44"}
	hillStyles = [2]string{"31", "94"}
)

const (
	foodStyle   = "1;32"
	markerStyle = "33"
	dullStyle   = "90"
	rockStyle   = "90;100"
)

var arrows = []rune("→↘↙←↖↗")

// A tile is how a cell looks: two characters, since that lets odd rows sit half a cell over.
type tile struct {
	text, style string
	rank        int // where cells share a character, the highest is shown
}

func (w *Watch) tile(p colony.Point) tile {
	terrain, cell := w.game.Board.At(p), *w.game.Cell(p)
	if a := w.game.AntAt(p); a != nil {
		letter := "rb"[a.Colour:][:1]
		if a.HasFood {
			letter = strings.ToUpper(letter)
		}
		return tile{letter + string(arrows[a.Direction]), antStyles[a.Colour], 5}
	}
	t := tile{"· ", dullStyle, 0}
	for c := range colony.Colour(2) {
		if terrain == c.Hill() {
			t = tile{string(terrain) + " ", hillStyles[c], 3}
		}
	}
	mark := ""
	if d, ok := w.layer.Arrow(cell); ok {
		mark = string(arrows[d])
	} else if shown := w.layer.Shown(cell); shown != 0 {
		mark = string(0x2800 + rune(shown)) // braille has a dot for each marker
	}
	switch {
	case terrain == colony.Rocky:
		return tile{"##", rockStyle, 2}
	case cell.Food > 99:
		return tile{"**", foodStyle, 4}
	case cell.Food > 0:
		return tile{fmt.Sprintf("%-2d", cell.Food), foodStyle, 4}
	case mark != "" && t.rank > 0:
		t.text = string(terrain) + mark
	case mark != "":
		return tile{mark + " ", markerStyle, 1}
	}
	return t
}

// A row is a line of tiles, which changes style only where it must.
type row struct {
	strings.Builder
	colour bool
	style  string
}

func (r *row) add(t tile, cursor bool) {
	if !r.colour {
		t.style = ""
	}
	if cursor && r.colour {
		t.style = "30;103"
	} else if cursor {
		t.style = "7"
	}
	if t.style != r.style {
		r.WriteString(strings.TrimSuffix("\x1b[0;"+t.style, ";") + "m")
	}
	r.style = t.style
	r.WriteString(t.text)
}

func (r *row) end() string {
	if r.style != "" {
		r.WriteString(ansi.ResetStyle)
	}
	return r.String()
}

// scrolled returns the first of so many cells that keep the cursor well inside.
func scrolled(first, shown, cursor, length int) int {
	if cursor < first || cursor >= first+shown {
		first = cursor - shown/2
	}
	first = min(max(first, cursor+shown/4+1-shown), cursor-shown/4)
	return max(min(first, length-shown), 0)
}

// closeUp draws the cells round the cursor.
func (w *Watch) closeUp(colour, cursor bool) (lines []string) {
	board, at, across := w.game.Board, w.place(), (w.room.X-1)/2
	w.corner.X = scrolled(w.corner.X, across, at.X, board.Width)
	w.corner.Y = scrolled(w.corner.Y, w.room.Y, at.Y, board.Height)
	for y := w.corner.Y; y < min(w.corner.Y+w.room.Y, board.Height); y++ {
		r := row{colour: colour}
		r.WriteString(" "[:y%2])
		for x := w.corner.X; x < min(w.corner.X+across, board.Width); x++ {
			p := colony.Point{X: x, Y: y}
			r.add(w.tile(p), cursor && p == at)
		}
		lines = append(lines, r.end())
	}
	return lines
}

// block returns the cells in one character of the overview.
func (w *Watch) block() image.Point {
	b := w.game.Board
	return image.Pt((b.Width-1)/max(w.room.X, 1)+1, (b.Height-1)/max(w.room.Y, 1)+1)
}

// whole draws the overview.
func (w *Watch) whole(colour bool) (lines []string) {
	board, block, at := w.game.Board, w.block(), w.place()
	for top := 0; top < board.Height && w.room.Y > 0; top += block.Y {
		r := row{colour: colour}
		for left := 0; left < board.Width; left += block.X {
			best := tile{rank: -1}
			for y := top; y < min(top+block.Y, board.Height); y++ {
				for x := left; x < min(left+block.X, board.Width); x++ {
					if t := w.tile(colony.Point{X: x, Y: y}); t.rank > best.rank {
						best = t
					}
				}
			}
			best.text = string([]rune(best.text)[:1])
			if best.style == foodStyle {
				best.text = "*"
			}
			r.add(best, at.X/block.X == left/block.X && at.Y/block.Y == top/block.Y)
		}
		lines = append(lines, r.end())
	}
	return lines
}
