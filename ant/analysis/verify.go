package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

// The verify files check a certificate. They share no stepping and no reasoning with the code that finds proofs.
//
// The ants walk once, from the start to the end of the proof's stretch. The worlds at the two ends of that
// stretch show that it repeats for ever (verify_ever.go). Copies that set out from the onset some steps
// behind, and see the same or not, show which periods there are.

// ErrTooLarge means that a certificate is neither confirmed nor refuted.
var ErrTooLarge = errors.New("it needs more cells than a check may hold")

// A sight is what the definition of a period speaks of, for one step of one ant.
type sight uint16

func newSight(colour uint8, h ant.Heading) sight { return sight(h)<<8 | sight(colour) }

// A walker is a world that can take steps.
type walker interface {
	// walk takes n rounds, and returns what was seen in them. That is valid until the next walk.
	walk(n int64) ([]sight, error)
	clone() walker
	ants() []ant.Ant
	colour(grid.Point) uint8
	painted() iter.Seq[grid.Point]
	// beginStretch starts the record of the cells that are read, and reads returns it.
	beginStretch()
	reads() iter.Seq[grid.Point]
	// recalls reports whether nothing has been forgotten of the colours that lie as far ahead as
	// one cell or further, nor of the reads that lie as far back as another or further.
	recalls(coloursFrom, readsTo grid.Point) bool
}

// An echo is a copy of the world that sets out from the onset lag steps late.
type echo struct {
	lag    int64
	walker walker // nil until then
}

// A verifier checks a certificate whose claims are in range.
type verifier struct {
	*Certificate
	leader   walker
	clock    int64
	progress func(steps int64)
}

// Verify returns nil if every claim of c is true and its proof holds. It tells
// progress now and then how many of [Certificate.Steps] have been taken.
func (c *Certificate) Verify(ctx context.Context, progress func(steps int64)) error {
	start, err := c.load()
	if err != nil {
		return err
	}
	if c.Version > 1 && len(start.Ants) == 1 {
		err = c.verifyOn(ctx, newPaged(start, c.drift(), roomFor(c.Steps())), progress)
		if !errors.Is(err, ErrTooLarge) || c.longestLeg() > MaxPlainSteps {
			return err
		}
		// Scattered cells take less room on the plain engine.
	}
	return c.verifyOn(ctx, &plainWalker{Plain: start, seesFrom: c.Onset - 1}, progress)
}

func (c *Certificate) verifyOn(ctx context.Context, start walker, progress func(int64)) error {
	v := verifier{c, start, c.Start.Step, progress}
	var beforeOnset []sight
	for v.clock < c.Onset {
		seen, err := v.advance(ctx, c.Onset)
		if err != nil {
			return err
		}
		if v.clock == c.Onset {
			beforeOnset = v.lastRound(seen)
		}
	}
	return v.followPeriods(ctx, beforeOnset)
}

// advance takes the leader a moment's steps towards a clock reading.
func (v *verifier) advance(ctx context.Context, to int64) ([]sight, error) {
	antCount := v.antCount()
	n := min(to-v.clock, max(1, 1<<14/(antCount*antCount)))
	seen, err := v.leader.walk(n)
	v.clock += n
	v.progress(v.clock - v.Start.Step)
	return seen, cmp.Or(err, ctx.Err())
}

func (v *verifier) lastRound(seen []sight) []sight {
	return slices.Clone(seen[int64(len(seen))-v.antCount():])
}

// followPeriods walks from the onset to the end of the stretch. An echo that is a period late must see
// just what the leader sees. A shorter period would divide the period over one of its prime factors,
// so each echo that is so late must see something else.
func (v *verifier) followPeriods(ctx context.Context, beforeOnset []sight) error {
	end := v.Proof.From + v.Proof.Steps
	echoes := []*echo{{lag: v.Period}}
	stops := []int64{v.Proof.From, v.Onset + v.Period, end}
	for _, prime := range primeFactors(v.Period) {
		echoes = append(echoes, &echo{lag: v.Period / prime})
		stops = append(stops, v.Onset+v.Period/prime)
	}
	slices.Sort(stops)
	atOnset := v.leader.clone()
	atStretch := atOnset
	for _, stop := range slices.Compact(stops) {
		for v.clock < stop {
			began := v.clock
			seen, err := v.advance(ctx, stop)
			if err == nil {
				echoes, err = v.compare(echoes, atOnset, began, seen)
			}
			if err != nil {
				return err
			}
			if v.clock == v.Onset+v.Period && slices.Equal(beforeOnset, v.lastRound(seen)) {
				return fmt.Errorf("the steps already repeat before the onset, %d", v.Onset)
			}
		}
		if stop == v.Proof.From && stop > v.Onset {
			atStretch = v.leader.clone()
		}
		if stop == v.Proof.From {
			v.leader.beginStretch()
		}
	}
	if err := v.checkStretch(atStretch, v.leader); err != nil {
		return err
	}
	if len(echoes) > 1 {
		return fmt.Errorf("the steps repeat every %d, so the period is not %d", echoes[1].lag, v.Period)
	}
	return nil
}

// compare gives the echoes that have set out the rounds that the leader has
// just taken from that clock reading. It returns those that have not differed.
func (v *verifier) compare(echoes []*echo, atOnset walker, began int64, seen []sight) (alike []*echo, err error) {
	for _, e := range echoes {
		if began == v.Onset+e.lag {
			e.walker = atOnset.clone()
		}
		echoed := seen
		if e.walker != nil {
			echoed, err = e.walker.walk(v.clock - began)
		}
		switch {
		case err != nil:
			return nil, err
		case e.walker == nil || slices.Equal(seen, echoed):
			alike = append(alike, e)
		case e.lag == v.Period:
			return nil, fmt.Errorf("the steps from %d do not repeat every %d", v.Onset, v.Period)
		}
	}
	return alike, nil
}

func primeFactors(n int64) (primes []int64) {
	for p := int64(2); p*p <= n; p++ {
		if n%p == 0 {
			primes = append(primes, p)
		}
		for n%p == 0 {
			n /= p
		}
	}
	if n > 1 {
		primes = append(primes, n)
	}
	return primes
}
