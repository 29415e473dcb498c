package lifetool

import (
	"bytes"
	"context"
	"fmt"
	"hash/maphash"

	"github.com/formic-lab/formic/grid"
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
	given := c.env.Given("steps")
	end, total := c.End, c.End
	if !given {
		end, total = untilLeast, 0
	}
	bar := c.env.Progress("step", total)
	defer bar.Close()
	last := func(steps int64, size func() int64) int64 {
		bar.Set(steps)
		if !given && steps == end && end < untilMost && size() < untilWork/end {
			end = nextRound(end)
		}
		return end
	}
	f, at := &c.finding, c.Now
	switch w := c.Now.(type) {
	case Grid:
		f.first = w.Bounds()
		f.Repeat, w.World, f.err = life.FindRepeat(ctx, w.World, func(now *life.World) int64 {
			return last(now.Steps(), Grid{World: now}.size)
		})
		at = w
	case *Graph:
		var found nodes
		f.Repeat, found, f.err = life.FindRepeat(ctx, nodes{w}, func(now nodes) int64 {
			return last(now.Steps(), func() int64 { return int64(w.Graph.Len()) })
		})
		at = found.Graph
	}
	c.End = at.Steps()
	if !c.env.Watch && !c.outputs.Has(output.FilmExt, cells.TableExt) {
		c.Now = at
	}
	return c.checkLength()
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
	g, onGrid := c.Now.(Grid)
	if f.Period > 0 {
		r.Stop, r.Period, r.Onset = "recur", f.Period, &f.Onset
		if onGrid {
			r.Drift = []int64{f.Drift.X, f.Drift.Y}
		}
		// On the plane, the ground of a B0 rule may blink with nothing on it.
		return describeRepeat(f.Repeat, r.Population.Sign() == 0 && (f.Period == 1 || onGrid && g.Edges().Empty()))
	}
	if !c.env.Given("steps") {
		r.Stop, r.Limit = "cap", "steps"
	}
	if onGrid && g.Edges().Empty() {
		was, is := f.first.Size(), g.Bounds().Size()
		// No faster than this, and the pattern may only be breathing.
		if is.X+is.Y-was.X-was.Y > 100+r.Steps/100 {
			return fmt.Sprintf("It has not repeated, and has spread from %d×%d. It never will if it keeps spreading, "+
				"as when gliders escape.\n", was.X, was.Y)
		}
	}
	return "It has not repeated yet: give more --steps to look further.\n"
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
