package colonytool

import (
	"fmt"
	"io"

	"github.com/formic-lab/formic/colony/trace"
	"github.com/formic-lab/formic/internal/words"
)

// difference fails a match that differs from the dump.
func (r matchReport) difference() error {
	if r.Compare == nil || r.Compare.Difference == nil {
		return nil
	}
	d := r.Compare.Difference
	return fmt.Errorf("%s:%d: round %d differs at cell (%d, %d)", r.match.compare, d.Line, d.Round, d.X, d.Y)
}

func (r matchReport) describeComparison(w io.Writer) {
	c := r.Compare
	switch {
	case c.Difference != nil:
		r.describeDifference(w, c.Difference)
	case c.Rounds > 0:
		fmt.Fprintf(w, "The dump agrees in %s, from %s to %s, %s.\n", words.Count(c.Rounds, "round"),
			words.Number(c.First), words.Number(c.Last), r.match.Where())
		if c.Last < r.match.Rounds && !r.Interrupted {
			fmt.Fprintf(w, "It ends there, so the rest of the %s rounds were not checked.\n",
				words.Number(r.match.Rounds))
		}
	}
	if c.Skipped > 0 {
		fmt.Fprintf(w, "Passed over %s with no round or cell.\n", words.Count(c.Skipped, "line"))
	}
}

func (r matchReport) describeDifference(w io.Writer, d *trace.Difference) {
	c := r.Compare
	fmt.Fprintf(w, "The first difference is in round %d, at cell (%d, %d), %s.\n", d.Round, d.X, d.Y, r.match.Where())
	fmt.Fprintf(w, "  dump:   %s\n  formic: %s\n", words.OneLine(words.Clip(d.Theirs, 200)), d.Ours)
	if d.Touch != nil {
		r.describeTurn(w, "formic last touched the cell", d.Touch)
	} else {
		fmt.Fprintln(w, "In formic, no ant has had a turn on the cell yet.")
	}
	if d.Stray != nil {
		r.describeTurn(w, "The dump's ant is not there in formic, where its last turn was", d.Stray)
	}
	if d.Cells > 1 {
		fmt.Fprintf(w, "In all, %d cells differ in this round.\n", d.Cells)
	}
	switch {
	case d.Round == 0:
		fmt.Fprintln(w, "Round 0 is the start: check that --board is the dump's world.")
	case c.Rounds == 0:
		fmt.Fprintln(w, "The dump has no earlier round, so the cause may lie in any of them.")
	case c.Last < d.Round-1:
		fmt.Fprintf(w, "Round %d agrees, and the dump has none between, so the cause may lie in any of them.\n", c.Last)
	}
	if theirs := r.match.theirs; theirs.HasSeed && theirs.Seed != r.Seed {
		fmt.Fprintf(w, "The dump's seed is %d: leave out --seed to use it.\n", theirs.Seed)
	} else if !theirs.HasSeed && !r.match.env.Given("seed") {
		fmt.Fprintln(w, "The dump names no seed: give --seed if it had another.")
	}
}

func (r matchReport) describeTurn(w io.Writer, opening string, t *trace.Turn) {
	origin := r.match.Programs[t.Colour].Origin(t.State)
	fmt.Fprintf(w, "%s in round %d:\n  %s ant %d ran state %d, %s (%s:%d)",
		opening, t.Round, t.Colour, t.Ant, t.State, t.Instruction, words.OneLine(origin.File), origin.Line)
	for _, victim := range t.Killed {
		fmt.Fprintf(w, ", and ant %d died", victim)
	}
	fmt.Fprintln(w)
}
