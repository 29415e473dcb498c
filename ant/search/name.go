package search

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/highway"
	"github.com/formic-lab/formic/ant/leap"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/splitmix"
)

// A highway or cycle is a ring of steps, each a colour read and a turn made, and that ring is the same
// in a turned copy. Its name comes from the least polynomial hash of the ring, over every place at which
// it can be cut. Moving the cut takes a step from the front and puts the same step at the back, so a
// second lap gives every hash, with no step stored. Results files hold names, so this must never change.

const (
	hashPrime = 1<<61 - 1
	hashBase  = 0x1A5B_C3D2_E1F0_9687
)

// Unnamed reports whether r is a resolved soup that lacks its name, as those in older files do.
func (r Record) Unnamed() bool {
	return r.Soup != Soup{} && r.Verdict != analysis.Unresolved && r.Name == ""
}

// Named returns an [Record.Unnamed] record with its name, for which it runs the soup again
// with that much memory.
func (r Record) Named(ctx context.Context, l grid.Lattice, memory int64) (Record, error) {
	w, err := r.World(ctx, l, memory)
	if err != nil {
		return r, err
	}
	stop, err := leap.New(w).Step(ctx, r.Onset)
	if stop == ant.OutOfMemory {
		err = grid.ErrTooLarge
	}
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return r, err
	}
	r.Name, err = name(ctx, w, r.Period)
	return r, err
}

// name takes two periods of a world that is past its onset, and names what it repeats.
func name(ctx context.Context, w *ant.World, period int64) (string, error) {
	w.Cells().SetLimit(math.MaxInt64) // the proof has already taken as many steps
	rule := w.Ant(0).Rule
	hash, power, least, taken := uint64(0), uint64(1), uint64(hashPrime), int64(0)
	_, err := highway.Trace(ctx, w, 2*min(period, ant.MaxSteps), func(symbols []highway.Symbol) {
		for _, s := range symbols {
			step := relativeStep(rule, s)
			if taken++; taken <= period {
				hash, power = timesPlus(hash, hashBase, step), timesPlus(power, hashBase, 0)
				continue
			}
			hash = timesPlus(hash, hashBase, timesPlus(hashPrime-power, step, step))
			least = min(least, hash)
		}
	})
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return "", err
	}
	return fmt.Sprintf("p%d-%012x", period, splitmix.Next(least)>>16), nil
}

// relativeStep is the colour read and the turn made, as the ant sees it.
func relativeStep(rule *ant.Rule, s highway.Symbol) uint64 {
	state, heading, colour := s.Parts()
	turn := rule.Move(state, colour).Turn
	if turn >= ant.FaceNorth {
		turn = [...]ant.Turn{ant.None, ant.Right, ant.About, ant.Left}[(heading.Turned(grid.Square, turn)-heading)%4]
	}
	return uint64(colour)<<8 | uint64(turn)
}

// timesPlus returns a×b + c modulo hashPrime, which none of them exceeds.
func timesPlus(a, b, c uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return ((high<<3 | low>>61) + low&hashPrime + c) % hashPrime
}

func (r Record) soundName() bool {
	if r.Name == "" {
		return true
	}
	digits, ok := strings.CutPrefix(r.Name, "p"+strconv.FormatInt(r.Period, 10)+"-")
	return ok && len(digits) == 12 && strings.Trim(digits, "0123456789abcdef") == ""
}
