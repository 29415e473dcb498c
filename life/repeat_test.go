package life

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

// plainMoves returns every move that takes some cells to others, in a world.
func plainMoves(s Setup, from, to grid.Map) (moves []grid.Point) {
	if len(from) != len(to) {
		return nil
	}
	along := func(side, by int64) (moves []int64) {
		if side == 0 || s.Topology == Plane {
			return []int64{by}
		}
		for move := -(side - 1) / 2; move <= side/2; move++ {
			if move == 0 || s.Topology == Torus {
				moves = append(moves, move)
			}
		}
		return moves
	}
	by := to.Bounds().Min.Sub(from.Bounds().Min)
	for _, x := range along(s.Size.X, by.X) {
		for _, y := range along(s.Size.Y, by.Y) {
			moves = append(moves, grid.Point{X: x, Y: y})
		}
	}
	return slices.DeleteFunc(moves, func(move grid.Point) bool {
		for p, state := range from {
			p = walkedIn(s, p.Add(move))
			if to[p] != state {
				return true
			}
		}
		return false
	})
}

// plainRepeat stores every state. It leaves w at the repeat or the end, and returns each drift that fits.
func plainRepeat(t *testing.T, w *World, end int64) (r Repeat, drifts []grid.Point) {
	s := w.Setup()
	var states []grid.Map
	for now := int64(0); ; now++ {
		states = append(states, cellsOf(w))
		for then := range now {
			if s.Endless() && s.Rule.LiveGround(then) != s.Rule.LiveGround(now) {
				continue
			}
			if drifts = plainMoves(s, states[then], states[now]); len(drifts) > 0 {
				return Repeat{Period: now - then, Onset: then}, drifts
			}
		}
		if now == end {
			return Repeat{}, nil
		}
		check(t, w.Step(t.Context(), 1))
	}
}

// A blurred world has a fingerprint of few bits, which often suggests a repeat that is not there.
type blurred struct {
	*World
	mask uint64
}

func (b blurred) Clone() blurred { return blurred{b.World.Clone(), b.mask} }

func (b blurred) Fingerprint(ctx context.Context) (uint64, error) {
	sum, err := b.World.Fingerprint(ctx)
	return sum & b.mask, err
}

func (b blurred) Match(ctx context.Context, later blurred) (grid.Point, bool, error) {
	return b.World.Match(ctx, later.World)
}

func TestFindRepeatEqualsStoringEveryState(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	kinds := map[string]bool{}
	for i := range needs.Cases(150, 1500) {
		s := Setup{Rule: randomRule(random), Topology: Topology(i % 3)}
		s.Size = grid.Point{X: 1 + random.Int64N(7), Y: 1 + random.Int64N(6), Z: 1}
		soup := grid.Centred(s.Size)
		switch kind := random.IntN(8); {
		case kind < 2 && s.Topology != Plane:
			*[]*int64{&s.Size.X, &s.Size.Y}[kind] = 0
		case kind < 6 && s.Topology == Torus:
			*[]*int64{&s.Shift.X, &s.Shift.Y}[kind&1] = random.Int64N(11) - 5
		}
		if s.Endless() || i%4 == 0 {
			rules := []string{"life", "highlife", "B2/S34H", "B3/S23/C3", "B0123478/S01234678", "B01245/S0145", "B2-a/S12"}
			s.Rule, _ = ParseRule(rules[random.IntN(len(rules))])
		}
		if s.Topology != Plane && s.Endless() && s.Rule.HasGround() {
			s.Rule = Conway
		}
		w := newWorld(t, s, nil)
		check(t, w.Soup(t.Context(), soup, random.Float64(), random.Uint64()))
		plain, end := w.Clone(), random.Int64N(80)
		want, drifts := plainRepeat(t, plain, end)
		if want.Period > 0 && i%5 < 2 { // just at the repeat, or just short of it
			plain, end = w.Clone(), plain.Steps()-int64(i%5)
			want, drifts = plainRepeat(t, plain, end)
		}
		start := blurred{w, []uint64{1<<64 - 1, 7}[random.IntN(2)]}
		got, at, err := FindRepeat(t.Context(), start, func(blurred) int64 { return end })
		check(t, err)
		length := func(p grid.Point) int64 { return max(p.X, -p.X) + max(p.Y, -p.Y) }
		if slices.Contains(drifts, got.Drift) &&
			!slices.ContainsFunc(drifts, func(p grid.Point) bool { return length(p) < length(got.Drift) }) {
			want.Drift = got.Drift
		} else if want.Period > 0 {
			t.Errorf("case %d: the drift is %v, want the shortest of %v", i, got.Drift, drifts)
		}
		if got != want || at.Steps() != plain.Steps() || !maps.Equal(cellsOf(at.World), cellsOf(plain)) || w.Steps() != 0 {
			t.Fatalf("case %d, %+v to step %d: got %+v at step %d, want %+v", i, s, end, got, at.Steps(), want)
		}
		kinds[fmt.Sprint(min(want.Period, 2), want.Drift != grid.Point{})] = true
	}
	if len(kinds) < 4 {
		t.Errorf("the cases had only these periods and drifts: %v", kinds)
	}
}

// A loop counts up to a limit, and then goes back by its period.
type loop struct {
	steps, onset, period int64
	taken, looks         *int64
}

func (l *loop) Steps() int64 { return l.steps }
func (l *loop) Clone() *loop { return new(*l) }
func (l *loop) state() int64 { return min(l.steps, l.onset) + max(0, l.steps-l.onset)%l.period }

func (l *loop) Step(_ context.Context, n int64) error {
	l.steps += n
	*l.taken += n
	return nil
}

func (l *loop) Fingerprint(context.Context) (uint64, error) {
	*l.looks++
	return uint64(l.state()), nil
}

func (l *loop) Match(_ context.Context, later *loop) (grid.Point, bool, error) {
	return grid.Point{}, l.state() == later.state(), nil
}

func TestFindRepeatOfAnyLengthLooksAtFewSteps(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for i := range int64(90) {
		want := Repeat{Period: 1 + random.Int64N(1<<random.IntN(20)), Onset: random.Int64N(1e6)}
		start := &loop{onset: want.Onset, period: want.Period, taken: new(int64), looks: new(int64)}
		at := want.Onset + want.Period
		end := []int64{at, at - 1, 1e18}[i%3]
		got, _, err := FindRepeat(t.Context(), start, func(*loop) int64 { return end })
		check(t, err)
		if end < at && got != (Repeat{}) || end >= at && got != want {
			t.Fatalf("by step %d, got %+v for %+v", end, got, want)
		}
		if looks := *start.looks; looks*looks > 200*at || want.Period <= 30 && *start.taken > 2*at {
			t.Errorf("%+v took %d steps and %d looks", want, *start.taken, looks)
		}
	}
}

func TestFindRepeatStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	w := newWorld(t, Setup{Rule: Rule{Birth: 2, States: 2}}, glider)
	_, at, err := FindRepeat(ctx, w, func(now *World) int64 {
		if now.Steps() == firstGap {
			cancel()
		}
		return 1e18
	})
	if !errors.Is(err, context.Canceled) || at.Steps() != firstGap {
		t.Errorf("got %v at step %d", err, at.Steps())
	}
}

func TestAWorldMatchesItselfMovedInEitherEngine(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	for i := range 20 {
		s := Setup{Rule: Conway, Topology: []Topology{Plane, Torus}[i&1], Size: grid.Point{X: 150, Y: 9, Z: 1}}
		s.Rule.States += i & 6
		w, moved := newWorld(t, s, nil), newWorld(t, s, nil)
		check(t, w.Soup(t.Context(), grid.Centred(s.Size), 0.3, random.Uint64()))
		check(t, w.Step(t.Context(), int64(i&6)))
		by := grid.Point{X: random.Int64N(150) - 74, Y: random.Int64N(9) - 4}
		for p, state := range w.Painted() {
			check(t, moved.Set(walkedIn(s, p.Add(by)), state))
		}
		if s.Topology == Plane {
			keepInMemo(t, moved)
		}
		ours, err := w.Fingerprint(t.Context())
		check(t, err)
		theirs, err := moved.Fingerprint(t.Context())
		check(t, err)
		if drift, ok, err := w.Match(t.Context(), moved); !ok || err != nil || drift != by || ours != theirs {
			t.Errorf("moved by %v on a %v: got %v, %v, %v, and %x for %x", by, s.Topology, drift, ok, err, theirs, ours)
		}
	}
}
