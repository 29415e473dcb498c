package matchwatch

import (
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/internal/tool/colonytool"
	"github.com/formic-lab/formic/internal/words"
)

// Screen draws the board above a panel about the cursor's cell and the selected ant.
func (w *Watch) Screen(columns, rows int, colour bool) []string {
	panel := w.panel()
	panel = panel[:min(len(panel), rows/2)]
	w.room = image.Pt(columns, rows-len(panel))
	lines := make([]string, w.room.Y, rows)
	if w.overview {
		copy(lines, w.whole(colour))
	} else {
		copy(lines, w.closeUp(colour, true))
	}
	for _, line := range panel {
		lines = append(lines, ansi.Truncate(line, columns, "…"))
	}
	return lines
}

// Text returns the whole board and the panel, without styles.
func (w *Watch) Text() string {
	w.room = image.Pt(2*w.game.Board.Width+1, w.game.Board.Height)
	var text strings.Builder
	for _, line := range append(append(w.closeUp(false, false), w.panel()...), w.Status()) {
		if line := strings.TrimRight(line, " "); line != "" {
			text.WriteString(line + "\n")
		}
	}
	return text.String()
}

// panel always has as many lines, so that the board above it keeps still.
func (w *Watch) panel() []string {
	lines := []string{w.settings(), "", "", "", w.describeCell()}
	if w.selected != colony.NoAnt {
		copy(lines[1:4], w.describeAnt(w.game.Ants[w.selected]))
	}
	for i, line := range lines {
		lines[i] = words.OneLine(line) // names and source come from files, and must not steer the terminal
	}
	return lines
}

func (w *Watch) settings() string {
	names := []string{"none"}
	for i, b := range w.breaks {
		names = append(names[:i], b.name)
	}
	return fmt.Sprintf("── markers: %s ── breaks: %s ──", w.layer, strings.Join(names, ", "))
}

func (w *Watch) describeCell() string {
	p := w.place()
	line := string(w.game.AppendCell(nil, p))
	if a := w.game.AntAt(p); a != nil && w.game.Cell(p).Ant == int32(w.selected) {
		line, _, _ = strings.Cut(line, a.Colour.String()+" ant of")
	}
	if strings.HasSuffix(line, ": ") {
		return line + "clear"
	}
	return strings.TrimSuffix(line, "; ")
}

func (w *Watch) describeAnt(a colony.Ant) []string {
	who := fmt.Sprintf("%s ant %d", a.Colour, w.selected)
	if a.Dead {
		return []string{who + " died here"}
	}
	who += fmt.Sprintf("  state %d: %s  facing %s",
		a.State, w.game.Brains[a.Colour][a.State], colonytool.Compass[a.Direction])
	if a.HasFood {
		who += "  laden"
	}
	if a.Resting > 0 {
		who += fmt.Sprint("  rest ", a.Resting)
	}
	origin := w.programs[a.Colour].Origin(int(a.State))
	var known []string
	if where := strings.Trim(origin.Procedure+"."+origin.Label, "."); where != "" {
		known = append(known, "in "+where)
	}
	for _, v := range origin.Variables {
		known = append(known, v.Name+"="+v.Value)
	}
	text := strings.Join(strings.Fields(origin.Text), " ")
	source := fmt.Sprintf("%s:%d  %s", filepath.Base(origin.File), origin.Line, text)
	return []string{who, source, strings.Join(known, "  ")}
}
