package growth

import "slices"

const (
	mostDegree = 4
	// spareTerms is how many terms a polynomial must predict, beyond those that fix it.
	spareTerms = 3
)

// A sequence is whole numbers with a rule that gives each from those before it.
//
// The rule is about the terms' differences, taken depth times over. These are all 0,
// which makes the terms a polynomial, or else they follow weights or a ratio.
type sequence struct {
	terms   []int64
	depth   int
	weights []int64 // of the differences before, the latest first
	ratio   *ratio
}

func (s sequence) polynomial() bool { return s.weights == nil && s.ratio == nil }

// degree is that of a polynomial.
func (s sequence) degree() int { return max(s.depth-1, 0) }

// memory returns the number of terms that give the next.
func (s sequence) memory() int {
	if s.ratio != nil {
		return s.depth + 1
	}
	return s.depth + len(s.weights)
}

// after returns the term that the rule puts after some others.
func (s sequence) after(terms []int64) (next int64, known bool) {
	var room [mostOrder + mostDegree + 1]int64
	rest := append(room[:0], terms[len(terms)-s.memory():]...)
	for range s.depth {
		next += rest[len(rest)-1]
		rest = differences(rest[:0], rest)
	}
	if s.ratio != nil {
		difference, known := s.ratio.after(rest[0])
		return next + difference, known
	}
	for i, weight := range s.weights {
		next += weight * rest[len(rest)-1-i]
	}
	return next, true
}

// extend adds a term, and forgets those that are no longer needed.
func (s *sequence) extend() (known bool) {
	next, known := s.after(s.terms)
	s.terms = append(s.terms[len(s.terms)-s.memory():], next)
	return known
}

func (s sequence) last() int64 { return s.terms[len(s.terms)-1] }

// trimmed returns s without the early terms that its rule does not account for.
func (s sequence) trimmed() sequence {
	end := len(s.terms) - 1
	for ; end >= s.memory(); end-- {
		if next, known := s.after(s.terms[:end]); !known || next != s.terms[end] {
			break
		}
	}
	s.terms = slices.Clip(s.terms[end+1-s.memory():])
	return s
}

// multiplies reports whether weights make the terms grow exponentially. A polynomial
// follows weights too, but a hundred terms on it has slowed to a few hundredths a term.
func (s sequence) multiplies() bool {
	s.terms = slices.Clone(s.terms)
	var before int64
	for n := 0; n < 100; n++ {
		before = s.last()
		if s.extend(); s.last() > 1<<46 {
			return true
		}
	}
	return before > 0 && s.last() > before+before/16
}

// differences appends to into the difference of each term from the one before.
func differences(into, terms []int64) []int64 {
	for i := 1; i < len(terms); i++ {
		into = append(into, terms[i]-terms[i-1])
	}
	return into
}

// fitPolynomial finds the polynomial of least degree that the terms end with.
func fitPolynomial(terms []int64, spare int) (sequence, bool) {
	for depth := 1; depth <= mostDegree+1 && depth+spare <= len(terms); depth++ {
		if s := (sequence{terms: terms, depth: depth}).trimmed(); len(s.terms) >= depth+spare {
			return s, true
		}
	}
	return sequence{}, false
}

// fitExponential finds weights or a ratio that the terms end with.
func fitExponential(terms []int64) (sequence, bool) {
	gaps := differences(nil, terms)
	if weights := fitWeights(gaps); weights != nil {
		s := sequence{terms: terms, depth: 1, weights: weights}.trimmed()
		return s, s.multiplies()
	}
	for depth := 1; depth <= 3; depth++ {
		r, weights := fitRatio(gaps)
		if r != nil || weights != nil {
			return sequence{terms: terms, depth: depth, weights: weights, ratio: r}.trimmed(), true
		}
		gaps = differences(nil, gaps)
	}
	return sequence{}, false
}

// fitArea takes the terms for a quadratic in lengths that follow l(n) = a·l(n-1) + b·l(n-2) + c,
// for small a and b. Their recurrence is long, but this way few terms fix it.
func fitArea(terms []int64) (sequence, bool) {
	for a := int64(1); a <= 6; a++ {
		for b := int64(-3); b <= 3; b++ {
			// Its roots are 1, those of the lengths, their squares and their product.
			cancels := product([]int64{-1, 1}, []int64{1, -a, -b}, []int64{1, -a*a - 2*b, b * b}, []int64{1, b})
			s := sequence{terms: terms, depth: 1, weights: cancels[1:]}
			if len(terms) >= s.memory()+2 && len(s.trimmed().terms) >= s.memory()+2 && s.multiplies() {
				return s.trimmed(), true
			}
		}
	}
	return sequence{}, false
}

// product multiplies polynomials.
func product(first []int64, others ...[]int64) []int64 {
	for _, other := range others {
		result := make([]int64, len(first)+len(other)-1)
		for i, a := range first {
			for j, b := range other {
				result[i+j] += a * b
			}
		}
		first = result
	}
	return first
}
