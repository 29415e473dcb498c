package growth

import (
	"cmp"
	"math"
	"slices"

	"github.com/formic-lab/formic/grid"
)

const (
	mostStride     = 512
	mostSlowStride = 8 // where each round takes a multiple of the time
	fewestRounds   = 6
	anySide        = sides
)

// A fit is a law of every stride-th mark of one side. From one to the next is a round.
type fit struct {
	side, stride int
	step         sequence
	population   *sequence  // nil for some counters
	place        []sequence // for each axis; none in a fit of bursts
	bursts       bool       // only the marks that end a pause count
}

func (f *fit) sequences() []*sequence {
	all := []*sequence{&f.step}
	if f.population != nil {
		all = append(all, f.population)
	}
	for i := range f.place {
		all = append(all, &f.place[i])
	}
	return all
}

func (f *fit) onset() int64 { return f.step.terms[0] }

// fits returns the laws that the marks end with, those that set in first coming first.
func (w *Watch) fits() (found []*fit) {
	for side, marks := range w.marks {
		if f := fitSide(marks, fitSteady, mostStride); f != nil {
			f.side = side
			found = append(found, f)
		} else if f := fitSide(marks, fitCounting, mostSlowStride); f != nil {
			f.side = side
			found = append(found, f)
		}
	}
	slices.SortStableFunc(found, func(a, b *fit) int { return cmp.Compare(a.onset(), b.onset()) })
	return found
}

// burstFit returns a law of the marks that end a pause: on one side, or on all together.
func (w *Watch) burstFit() *fit {
	for side, marks := range w.bursts {
		if f := fitSide(marks, fitBursts, mostSlowStride); f != nil {
			f.side = side
			return f
		}
	}
	return nil
}

// A fitter finds a law of the last mark and every stride-th before it, or returns nil.
type fitter func(marks []mark, stride int) *fit

// fitSide finds the least stride that has a law. Any mark of a round could stand for it:
// the one is taken whose law sets in first, so that the run's length makes no difference.
func fitSide(marks []mark, try fitter, most int) *fit {
	for stride := 1; stride <= most && (fewestRounds-1)*stride < len(marks); stride++ {
		best := try(marks, stride)
		if best == nil {
			continue
		}
		for back := 1; back < stride; back++ {
			if f := try(marks[:len(marks)-back], stride); f != nil && f.onset() < best.onset() {
				best = f
			}
		}
		best.stride = stride
		return best
	}
	return nil
}

// fitSteady is for rounds whose steps are a polynomial. A straight line is left out:
// that is a highway, which is to be proved.
func fitSteady(marks []mark, stride int) *fit {
	if !advancesEvenly(marks, stride) {
		return nil
	}
	step, ok := fitPolynomial(column(marks, stride, stepOf), spareTerms)
	if !ok || step.degree() < 2 {
		return nil
	}
	return complete(marks, stride, step)
}

// fitCounting is for rounds that add as much to the pattern in a multiple of the time.
func fitCounting(marks []mark, stride int) *fit {
	if !advancesEvenly(marks, stride) || !slowsDown(marks, stride) {
		return nil
	}
	step, ok := fitExponential(column(marks, stride, stepOf))
	if !ok {
		return nil
	}
	return complete(marks, stride, step)
}

// fitBursts is for rounds that multiply both the time and the pattern.
func fitBursts(marks []mark, stride int) *fit {
	if !multipliesEvenly(marks, stride, stepOf) || !multipliesEvenly(marks, stride, populationOf) {
		return nil
	}
	steps, populations := column(marks, stride, stepOf), column(marks, stride, populationOf)
	for _, fitOne := range []func([]int64) (sequence, bool){fitExponential, fitArea} {
		if step, ok := fitOne(steps); ok {
			if population, ok := fitOne(populations); ok {
				return (&fit{step: step, population: &population, bursts: true}).aligned()
			}
		}
	}
	return nil
}

// complete adds polynomials for the place and the population to a law of the steps. A
// counter may go without the second, which can depend on its digits.
func complete(marks []mark, stride int, step sequence) *fit {
	f := &fit{step: step, place: make([]sequence, 3)}
	population, ok := fitPolynomial(column(marks, stride, populationOf), spareTerms)
	if ok && (step.polynomial() || step.ratio == nil && len(population.terms) >= len(step.terms)-1) {
		f.population = &population
	} else if step.polynomial() {
		return nil
	}
	for axis := range f.place {
		along := func(m mark) int64 { return coordinates(m.at)[axis] }
		if f.place[axis], ok = fitPolynomial(column(marks, stride, along), spareTerms); !ok {
			return nil
		}
	}
	return f.aligned()
}

// aligned cuts the sequences to the rounds in which all hold, or returns nil if those are too few.
func (f *fit) aligned() *fit {
	rounds := len(f.step.terms)
	for _, s := range f.sequences() {
		rounds = min(rounds, len(s.terms))
	}
	for _, s := range f.sequences() {
		if rounds < s.memory()+2 {
			return nil
		}
		s.terms = s.terms[len(s.terms)-rounds:]
	}
	return f
}

// advancesEvenly reports whether the last three rounds moved the mark alike. It turns
// chaos away at once.
func advancesEvenly(marks []mark, stride int) bool {
	move := func(back int) grid.Point {
		i := len(marks) - 1 - back*stride
		return marks[i].at.Sub(marks[i-stride].at)
	}
	return move(0) == move(1) && move(1) == move(2)
}

// slowsDown reports whether each of the last rounds took a good part longer than the one before.
func slowsDown(marks []mark, stride int) bool {
	took := func(back int) int64 {
		i := len(marks) - 1 - back*stride
		return marks[i].step - marks[i-stride].step
	}
	return took(0) > took(1)+took(1)/16 && took(1) > took(2)+took(2)/16
}

// multipliesEvenly reports whether the last rounds each added about the same multiple of what
// the one before did.
func multipliesEvenly(marks []mark, stride int, of func(mark) int64) bool {
	added := func(back int) float64 {
		i := len(marks) - 1 - back*stride
		return float64(of(marks[i]) - of(marks[i-stride]))
	}
	factor := added(0) / added(1)
	return factor > 1.25 && math.Abs(added(1)/added(2)/factor-1) < 0.1 && math.Abs(added(2)/added(3)/factor-1) < 0.2
}

func stepOf(m mark) int64       { return m.step }
func populationOf(m mark) int64 { return m.population }

// column returns one number of the last mark and of every stride-th before it.
func column(marks []mark, stride int, of func(mark) int64) []int64 {
	terms := make([]int64, 0, len(marks)/stride+1)
	for i := (len(marks) - 1) % stride; i < len(marks); i += stride {
		terms = append(terms, of(marks[i]))
	}
	return terms
}
