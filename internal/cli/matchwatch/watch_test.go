package matchwatch

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/colony/view"
	"github.com/formic-lab/formic/colony/worldgen"
)

// shuttle fetches food from the cell to its east, every 38 rounds.
const shuttle = "Move 1 0\nPickUp 2 2 ; \x1b[2J\nTurn Left 3\nTurn Left 4\nTurn Left 5\nMove 6 5\nDrop 7\nTurn Left 8\nTurn Left 9\nTurn Left 0\n"

func start(t *testing.T, board *colony.Board, red, black string) *Watch {
	t.Helper()
	var programs [2]*lang.Program
	for i, text := range []string{red, black} {
		var err error
		if programs[i], err = lang.ReadAnt(strings.NewReader(text), "b.ant"); err != nil {
			t.Fatal(err)
		}
	}
	g, err := colony.NewGame(board, programs[0].Brain, programs[1].Brain, 1)
	if err != nil {
		t.Fatal(err)
	}
	return New(g, programs, 1000, view.Layer{})
}

func small(t *testing.T) *Watch {
	return start(t, &colony.Board{Width: 3, Height: 2, Terrain: []colony.Terrain("+2#.-#")}, shuttle, shuttle)
}

func do(t *testing.T, w *Watch, commands ...string) {
	t.Helper()
	for _, command := range commands {
		if err := w.Enter(t.Context(), command); err != nil {
			t.Fatal(err)
		}
	}
}

func advance(t *testing.T, w *Watch, n int64, round int, note string) {
	t.Helper()
	if got, err := w.Advance(t.Context(), n); err != nil || got != note || w.game.Round != round {
		t.Fatalf("%+d rounds stop at %d with %q, %v; want %d with %q", n, w.game.Round, got, err, round, note)
	}
}

func press(w *Watch, keys ...string) {
	for _, key := range keys {
		for _, k := range w.Keys() {
			if slices.Contains(k.Keys, key) {
				k.Act(key)
			}
		}
	}
}

func TestBreaksStopPlayBothWays(t *testing.T) {
	w := small(t)
	press(w, "d")
	advance(t, w, 34, 34, "")
	advance(t, w, 999, 35, "red ant 0 delivered food")
	advance(t, w, 999, 73, "red ant 0 delivered food")
	advance(t, w, 999, 1000, "the match is over: red wins")
	advance(t, w, -999, 73, "red ant 0 delivered food")
	advance(t, w, -38, 35, "red ant 0 delivered food")
	advance(t, w, -999, 0, "the start of the match")
	do(t, w, "break delivery", "break red line 6")
	advance(t, w, 999, 19, "red ant 0 reached line 6")
	do(t, w, "clear", "break black state 1")
	advance(t, w, 100, 119, "")
	do(t, w, "clear", "go 1", "break turn")
	advance(t, w, 999, 16, "red ant 0 had a turn")
}

func TestBreakOnAKillSelectsTheVictim(t *testing.T) {
	board := &colony.Board{Width: 4, Height: 3, Terrain: []colony.Terrain("##--" + "#+.-" + "##--")}
	w := start(t, board, "Move 0 0", "Drop 0")
	do(t, w, "break red kill")
	advance(t, w, 9, 1, "red ant 2 was killed")
	if text := w.Text(); !strings.Contains(text, "red ant 2 died here\ncell (2, 1): 3 food\n") {
		t.Error(text)
	}
}

func TestAnInterruptedSearchBackStaysPut(t *testing.T) {
	w := small(t)
	do(t, w, "go end", "go -100", "go +5", "break kill")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := w.Advance(ctx, -800); err == nil || w.game.Round != 905 {
		t.Errorf("it is at round %d: %v", w.game.Round, err)
	}
}

func TestTextShowsBoardAntAndSource(t *testing.T) {
	w := small(t)
	do(t, w, "go 18", "marks red:012")
	w.game.Cells[0].Marks[colony.Red], w.game.Cells[3].Marks[colony.Red] = 2, 7
	want := `+↘R↖##
 ⠇ b→##
── markers: red:012 ── breaks: none ──
red ant 0  state 4: Turn Left 5  facing north-west  laden
b.ant:5  Turn Left 5
cell (1, 0): 1 food
round 18  food 0:0  ants 1:1
`
	if got := w.Text(); got != want {
		t.Errorf("got\n%s", got)
	}
	if do(t, w, "go 1"); strings.Contains(w.Text(), "\x1b") {
		t.Error("a comment reaches the terminal as an escape")
	}
}

func TestScreenFitsAndKeepsTheCursorInView(t *testing.T) {
	w := start(t, worldgen.Generate(1), shuttle, shuttle)
	for _, size := range []image.Point{{80, 22}, {1, 0}, {2, 1}, {3, 2}, {21, 7}, {300, 120}} {
		for _, key := range strings.Fields("tab L L L L L L J J J J J J J J J o left o c t H K shift+tab") {
			press(w, key)
			lines := w.Screen(size.X, size.Y, false)
			if len(lines) != size.Y || slices.ContainsFunc(lines, func(line string) bool { return ansi.StringWidth(line) > size.X }) {
				t.Fatalf("%q does not fit %v", lines, size)
			}
			if screen := strings.Join(lines, ""); size.X > 2 && (strings.Count(screen, "\x1b[0;7m") != 1 || strings.Count(screen, "\x1b") != 2) {
				t.Fatalf("after %s, the cursor is not the one styled thing in %q", key, screen)
			}
		}
	}
}

func TestClickSelectsAnAnt(t *testing.T) {
	w := small(t)
	w.Screen(80, 22, true)
	if w.Click(image.Pt(4, 1)); w.selected != 1 {
		t.Errorf("ant %d is selected", w.selected)
	}
}

func TestBadCommandsAreAnswered(t *testing.T) {
	w := small(t)
	for command, want := range map[string]string{
		"go": "from 0 to 1,000", "go 1001": "from 0 to 1,000", "ant 2": "2 ants", "cell 3 0": "to 2 1", "marks blue": "red or black",
		"break": "break on kill", "break home": "no labels", "break line 99": "no instruction at line 99", "fly": "the commands are",
	} {
		if err := w.Enter(t.Context(), command); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %v", command, err)
		}
	}
}
