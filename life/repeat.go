package life

import (
	"context"
	"maps"
	"slices"

	"github.com/formic-lab/formic/grid"
)

// A Repeat says that step Onset+Period is the first to have the cells of an earlier one. They are
// those of step Onset, moved by Drift. The zero Repeat says that there was none.
type Repeat struct {
	Period, Onset int64
	Drift         grid.Point
}

// A Repeater is a world in which [FindRepeat] can look, such as a [*World].
type Repeater[W any] interface {
	Steps() int64
	Step(ctx context.Context, n int64) error
	Clone() W
	// Fingerprint returns a number that is the same for worlds that match, and seldom for others.
	Fingerprint(ctx context.Context) (uint64, error)
	// Match reports whether a later world is this one moved, and by how much.
	Match(ctx context.Context, later W) (drift grid.Point, ok bool, err error)
}

// FindRepeat runs a copy of start until it first repeats, and returns it at that step. If that is
// not by the step that last gives, it returns the copy at that step, or where an error stopped it.
// It calls last often with the copy, always at the step that last gave, which may then give a later one.
//
// Looking at a world costs far more than a step, so it looks at about 5√n of n steps. It keeps the
// fingerprints of marks, which are a gap apart, and now and then looks at a gap's worth of steps in
// a row. Once the world has repeated, the same steps a period earlier include a mark, however long
// the period is. Equal fingerprints only suggest a multiple of the period: the period and the onset
// come from comparing cells. It holds up to eight copies of the world.
func FindRepeat[W Repeater[W]](ctx context.Context, start W, last func(now W) int64) (Repeat, W, error) {
	s := search[W]{ctx: ctx, now: start.Clone(), kept: []W{start}, marks: map[uint64][]int64{}, gap: firstGap}
	s.mark()
	for scanned := int64(8 * firstGap); s.err == nil; {
		end := last(s.now)
		over := s.now.Steps() >= end
		if s.found.Period == 0 && (over || s.age() > 2*scanned) {
			scanned = s.age()
			s.scan()
		}
		switch {
		case s.err != nil:
		case s.found.Period > 0 && s.repeated.Steps() <= end:
			return s.found, s.repeated, nil
		case over:
			return Repeat{}, s.now, nil
		default:
			s.step(s.now, min(s.gap-s.age()%s.gap, end-s.now.Steps()))
			s.mark()
		}
	}
	return Repeat{}, s.now, s.err
}

const (
	firstGap  = 32
	mostMarks = 1 << 16
)

// A search is the state of FindRepeat. After an error its methods do nothing.
type search[W Repeater[W]] struct {
	ctx   context.Context
	err   error
	now   W
	kept  []W                // the start and the latest two of some copies, to find the onset from
	marks map[uint64][]int64 // the steps that had each fingerprint
	gap   int64

	found    Repeat
	repeated W // at the step that found gives
}

func (s *search[W]) age() int64 { return s.now.Steps() - s.kept[0].Steps() }

func (s *search[W]) step(w W, n int64) W {
	if s.err == nil {
		s.err = w.Step(s.ctx, n)
	}
	return w
}

func (s *search[W]) fingerprint(w W) (sum uint64) {
	if s.err == nil {
		sum, s.err = w.Fingerprint(s.ctx)
	}
	return sum
}

func (s *search[W]) match(earlier, later W) (drift grid.Point, ok bool) {
	if s.fingerprint(earlier) == s.fingerprint(later) && s.err == nil {
		drift, ok, s.err = earlier.Match(s.ctx, later)
	}
	return drift, ok && s.err == nil
}

// mark looks at the present step, and remembers it.
func (s *search[W]) mark() {
	if s.found.Period > 0 {
		return
	}
	sum := s.look(s.now)
	origin, age := s.kept[0].Steps(), s.age()
	if age/s.gap > min(2*s.gap, mostMarks) {
		s.gap *= 2
		for sum, steps := range s.marks {
			s.marks[sum] = slices.DeleteFunc(steps, func(step int64) bool { return (step-origin)%s.gap != 0 })
		}
		maps.DeleteFunc(s.marks, func(_ uint64, steps []int64) bool { return len(steps) == 0 })
	}
	s.marks[sum] = append(s.marks[sum], s.now.Steps())
	if n := len(s.kept); s.found.Period == 0 && s.now.Steps()-s.kept[n-1].Steps() > age/8 {
		s.kept = append(slices.Delete(s.kept, 1, max(1, n-1)), s.now.Clone())
	}
}

// scan looks at the steps up to a gap ahead, which finds any repeat up to the present one.
func (s *search[W]) scan() {
	ahead := s.now.Clone()
	for i := int64(1); i < s.gap && s.found.Period == 0 && s.err == nil; i++ {
		s.look(s.step(ahead, 1))
	}
}

// look returns a world's fingerprint, and finds the repeat if the world is like a mark.
func (s *search[W]) look(w W) uint64 {
	sum := s.fingerprint(w)
	for _, step := range slices.Backward(s.marks[sum]) {
		if period := s.periodDividing(w, w.Steps()-step); period > 0 {
			s.findOnset(period, w.Steps())
			break
		}
	}
	return sum
}

// periodDividing returns the least divisor of n after which w repeats, or 0.
func (s *search[W]) periodDividing(w W, n int64) int64 {
	var divisors []int64
	for d := int64(1); d*d <= n && s.err == nil; d++ {
		if n%d == 0 {
			divisors = append(divisors, d, n/d)
		}
	}
	slices.Sort(divisors)
	later := w.Clone()
	for _, d := range slices.Compact(divisors) {
		if _, ok := s.match(w, s.step(later, w.Steps()+d-later.Steps())); ok {
			return d
		}
	}
	return 0
}

// findOnset finds the first step that repeats after a period, given one that does, by halving.
func (s *search[W]) findOnset(period, repeats int64) {
	var early, late W // a period apart
	for _, w := range slices.Backward(s.kept) {
		early, late = w, s.step(w.Clone(), period)
		if _, ok := s.match(early, late); !ok {
			break
		}
		repeats = w.Steps()
	}
	s.kept = slices.Delete(s.kept, 1, len(s.kept))
	for early.Steps() < repeats && s.err == nil {
		half := max(1, (repeats-early.Steps())/2)
		a, b := s.step(early.Clone(), half), s.step(late.Clone(), half)
		if _, ok := s.match(a, b); ok && a.Steps() < repeats {
			repeats = a.Steps()
		} else {
			early, late = a, b
		}
	}
	drift, _ := s.match(early, late)
	s.found, s.repeated = Repeat{Period: period, Onset: repeats, Drift: drift}, late
}
