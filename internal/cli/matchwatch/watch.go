// Package matchwatch is a debugger for the ant game, which the terminal viewer shows.
package matchwatch

import (
	"context"
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/colony/trace"
	"github.com/formic-lab/formic/colony/view"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/colonytool"
	"github.com/formic-lab/formic/internal/tui"
	"github.com/formic-lab/formic/internal/words"
)

// A Watch is a match, and what is being looked at in it.
type Watch struct {
	timeline *trace.Timeline
	game     *colony.Game
	programs [2]*lang.Program
	rounds   int

	layer    view.Layer
	breaks   []breakpoint
	selected int // an ant, which the cursor follows, or colony.NoAnt
	cursor   colony.Point
	overview bool

	// These are of the last screen.
	corner colony.Point // the cell at the top left
	room   image.Point  // the characters for the board
}

// New takes over a game that has not begun, and selects its first ant.
func New(g *colony.Game, programs [2]*lang.Program, rounds int, layer view.Layer) *Watch {
	w := &Watch{timeline: trace.NewTimeline(g), game: g, programs: programs, rounds: rounds, layer: layer}
	w.selected = colony.NoAnt
	w.nextAnt(1)
	return w
}

// usualSpeed, in rounds a second, lets the eye follow an ant from cell to cell.
const usualSpeed = 100

// Open sets up the debugger, and returns the job that shows it.
func Open(env *tool.Env, m *colonytool.WatchedMatch) (tool.Job, error) {
	w := New(m.Game, m.Programs, m.Rounds, m.Markers)
	for _, event := range m.Breaks {
		if err := w.Break(event); err != nil {
			return nil, fmt.Errorf("--break %.60q: %w", event, err)
		}
	}
	if m.Ant.Given {
		if err := w.selectAnt(strconv.Itoa(m.Ant.Value)); err != nil {
			return nil, fmt.Errorf("--ant %d: %w", m.Ant.Value, err)
		}
	}
	// There is no work to keep, so Ctrl-C may simply end the program.
	if err := w.goTo(context.Background(), strconv.Itoa(m.At.Value)); err != nil {
		return nil, fmt.Errorf("--at %d: %w, or raise --rounds", m.At.Value, err)
	}
	if !env.Terminal {
		return w.printOnce, nil
	}
	return func(ctx context.Context) (tool.Report, error) {
		err := tui.Inspect(ctx, w, tui.Options{Speed: usualSpeed, StepName: "round", Paused: m.At.Given})
		if errors.Is(err, tui.ErrInterrupted) {
			env.Interrupt()
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		return tool.Text(fmt.Sprintf("Left off after round %s %s.\n", words.Number(m.Game.Round), m.Where())), nil
	}, nil
}

// printOnce gives the board at the first break, or as it is if none is set.
func (w *Watch) printOnce(ctx context.Context) (tool.Report, error) {
	if len(w.breaks) == 0 {
		return tool.Text(w.Text()), nil
	}
	note, err := w.Advance(ctx, int64(w.rounds)+1)
	if err != nil {
		return nil, err
	}
	return tool.Text(w.Text() + note + "\n"), nil
}

// Status is the round and the score.
func (w *Watch) Status() string {
	s := w.game.Score()
	return fmt.Sprintf("round %s  food %d:%d  ants %d:%d", words.Number(w.game.Round),
		s[colony.Red].Food, s[colony.Black].Food, s[colony.Red].Alive, s[colony.Black].Alive)
}

// Advance goes so many rounds on or back, but stops after a round that has a break.
func (w *Watch) Advance(ctx context.Context, n int64) (note string, err error) {
	target := int(min(max(int64(w.game.Round)+n, 0), int64(w.rounds)))
	var stop *hit
	switch {
	case len(w.breaks) == 0 && n < 0:
		err = w.timeline.Seek(context.WithoutCancel(ctx), target) // part of the way back would be too far
	case len(w.breaks) == 0:
		err = w.timeline.Seek(ctx, target)
	case n < 0:
		stop, err = w.lastBreak(ctx, target)
	default:
		stop, err = w.nextBreak(ctx, target)
	}
	switch {
	case err != nil:
		return "", err
	case stop != nil:
		w.selected = stop.ant
		return stop.note, nil
	case n > 0 && target == w.rounds:
		return "the match is over: " + strings.ToLower(colonytool.Outcome(w.game.Score())), nil
	case n < 0 && target == 0:
		return "the start of the match", nil
	}
	return "", nil
}

// place returns the cursor's cell.
func (w *Watch) place() colony.Point {
	if w.selected != colony.NoAnt {
		return w.game.Ants[w.selected].At
	}
	return w.cursor
}

// point puts the cursor on the nearest cell to p, and selects any ant there.
func (w *Watch) point(p colony.Point) {
	w.cursor = colony.Point{X: min(max(p.X, 0), w.game.Board.Width-1), Y: min(max(p.Y, 0), w.game.Board.Height-1)}
	w.selected = int(w.game.Cell(w.cursor).Ant)
}

// nextAnt selects the next living ant by id, or with a way of -1 the one before.
func (w *Watch) nextAnt(way int) {
	w.selectNext(w.selected, way, func(colony.Ant) bool { return true })
}

// otherColony selects the first living ant that is a foe of the selected one.
func (w *Watch) otherColony() {
	w.selectNext(colony.NoAnt, 1, func(a colony.Ant) bool {
		return w.selected == colony.NoAnt || a.Colour != w.game.Ants[w.selected].Colour
	})
}

func (w *Watch) selectNext(from, way int, wanted func(colony.Ant) bool) {
	if id := colonytool.NextAnt(w.game, from, way, wanted); id != colony.NoAnt {
		w.selected = id
	}
}
