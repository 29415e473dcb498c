package lifetool

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"hash/maphash"
	"strings"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool/cells"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/output"
)

// Without --steps, --until gives up at the first of 1,000, 2,000, 5,000, 10,000… steps that, times
// the world's size, come to untilWork. So it takes seconds, and ends alike on every machine.
const (
	untilLeast = 1000
	untilMost  = 1_000_000
	untilWork  = 500_000_000
)

// A finding is what --until recur learnt.
type finding struct {
	life.Repeat
	err   error    // what cut the search short
	first grid.Box // the bounds of the start
}

// seekRepeat makes the run end where the world first repeats. The search leaves the world at that step,
// unless something has to see the steps on the way.
func (c *command) seekRepeat(ctx context.Context) error {
	if c.until == "" {
		return nil
	}
	var end setting.Optional[int64]
	if c.env.Given("steps") {
		end = setting.Given(c.End)
	}
	bar := c.env.Progress("step", end.Value)
	defer bar.Close()
	var at World
	c.finding, at = find(ctx, c.Now, end, bar.Set)
	c.End = at.Steps()
	if !c.env.Watch && !c.outputs.Has(output.FilmExt, cells.TableExt) {
		c.Now = at
	}
	return c.checkLength()
}

// find returns a copy of a world where it first repeats, or where the search ends.
func find(ctx context.Context, from World, end setting.Optional[int64], progress func(int64)) (f finding, at World) {
	began, span := from.Steps(), int64(untilLeast)
	last := func(steps int64, size func() int64) int64 {
		progress(steps)
		if !end.Given && steps == began+span && span < untilMost && size() < untilWork/span {
			span = nextRound(span)
		}
		return end.Or(began + span)
	}
	if g, onGraph := from.(*Graph); onGraph {
		var found nodes
		f.Repeat, found, f.err = life.FindRepeat(ctx, nodes{g}, func(now nodes) int64 {
			return last(now.Steps(), func() int64 { return int64(g.Graph.Len()) })
		})
		return f, found.Graph
	}
	g := from.(Grid)
	f.first = g.Bounds()
	f.Repeat, g.World, f.err = life.FindRepeat(ctx, g.World, func(now *life.World) int64 {
		return last(now.Steps(), Grid{World: now}.size)
	})
	return f, g
}

// Identify says what a world is, as --until recur does without --steps.
func Identify(ctx context.Context, w World) (string, error) {
	f, at := find(ctx, w, setting.Optional[int64]{}, func(int64) {})
	if f.err != nil {
		return "", f.err
	}
	unknown := fmt.Sprintf("It has not repeated by step %s.", words.Number(at.Steps()))
	return strings.TrimSpace(cmp.Or(f.describe(at, at.Steps()-w.Steps()), unknown)), nil
}

// nextRound returns what follows n among 1, 2, 5, 10, 20…
func nextRound(n int64) int64 {
	if fmt.Sprint(n)[0] == '2' {
		return n / 2 * 5
	}
	return 2 * n
}

// size stands for the cost of stepping and looking at the world.
func (g Grid) size() int64 {
	sides := g.Edges().Size()
	return max(g.Population(), sides.X*sides.Y/64)
}

// nodes is a graph's world as a [life.Repeater]. Its states repeat only in place.
type nodes struct{ *Graph }

var statesSeed = maphash.MakeSeed()

func (n nodes) Clone() nodes { return nodes{n.Copy().(*Graph)} }

func (n nodes) Fingerprint(context.Context) (uint64, error) {
	return maphash.Bytes(statesSeed, n.States()), nil
}

func (n nodes) Match(_ context.Context, later nodes) (grid.Point, bool, error) {
	return grid.Point{}, bytes.Equal(n.States(), later.States()), nil
}

// describeFinding adds to a report what the pattern is, and returns that as a line.
func (c *command) describeFinding(r *report) string {
	f := c.finding
	if c.until == "" || r.early != "" || r.Steps != c.End {
		return ""
	}
	if f.Period > 0 {
		r.Stop, r.Period, r.Onset = "recur", f.Period, &f.Onset
		if _, onGrid := c.Now.(Grid); onGrid {
			r.Drift = []int64{f.Drift.X, f.Drift.Y}
		}
	} else if !c.env.Given("steps") {
		r.Stop, r.Limit = "cap", "steps"
	}
	return cmp.Or(f.describe(c.Now, r.Steps), "It has not repeated yet: give more --steps to look further.\n")
}

// describe returns a line on the world at which a search of so many steps ended, or "" if nothing was learnt.
func (f finding) describe(at World, steps int64) string {
	g, onGrid := at.(Grid)
	endless := onGrid && g.Edges().Empty()
	if f.Period > 0 {
		// On the plane, the ground of a B0 rule may blink with nothing on it.
		return describeRepeat(f.Repeat, at.Population() == 0 && (f.Period == 1 || endless))
	}
	if endless {
		was, is := f.first.Size(), g.Bounds().Size()
		// No faster than this, and the pattern may only be breathing.
		if is.X+is.Y-was.X-was.Y > 100+steps/100 {
			return fmt.Sprintf("It has not repeated, and has spread from %d×%d. It never will if it keeps spreading, "+
				"as when gliders escape.\n", was.X, was.Y)
		}
	}
	return ""
}

func describeRepeat(r life.Repeat, empty bool) string {
	what := "an oscillator of period " + words.Number(r.Period)
	switch {
	case empty:
		return fmt.Sprintf("It died out at step %s.\n", words.Number(r.Onset))
	case r.Drift != grid.Point{}:
		what = fmt.Sprintf("a spaceship of period %s, moving (%d,%d)", words.Number(r.Period), r.Drift.X, r.Drift.Y)
	case r.Period == 1:
		what = "a still life"
	}
	if r.Onset == 0 {
		return "It is " + what + ".\n"
	}
	return fmt.Sprintf("From step %s it is %s.\n", words.Number(r.Onset), what)
}
