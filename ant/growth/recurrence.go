package growth

import (
	"math"
	"slices"
)

const (
	mostOrder   = 10
	mostWeight  = 1 << 16
	mostDivisor = 12
	prime       = 1<<31 - 1
)

// fitWeights finds a linear recurrence that the terms end with, and that predicts two
// more of them than it takes to fix it. It works modulo a prime, so the caller must try
// the weights on the terms themselves.
func fitWeights(terms []int64) []int64 {
	for terms = terms[max(len(terms)-2*mostOrder-2, 0):]; len(terms) >= 4; terms = terms[1:] {
		weights := shortestRecurrence(terms)
		large := func(w int64) bool { return max(w, -w) > mostWeight }
		if n := len(weights); n > 0 && 2*n+2 <= len(terms) && !slices.ContainsFunc(weights, large) {
			for n > 1 && weights[n-1] == 0 { // those only excuse the first terms
				n--
			}
			return weights[:n]
		}
	}
	return nil
}

// shortestRecurrence is the Berlekamp-Massey algorithm. Its invariant is that the
// polynomial now cancels all the terms so far. Where it misses one, a shifted multiple
// of the last shorter polynomial, which missed by a known amount, makes up for it.
func shortestRecurrence(terms []int64) (weights []int64) {
	var now, shorter [2*mostOrder + 3]int64
	now[0], shorter[0] = 1, 1
	order, shift, missed := 0, 0, int64(1)
	for n := range terms {
		shift++
		var miss int64
		for i := 0; i <= order; i++ {
			miss = (miss + now[i]*(terms[n-i]%prime)) % prime
		}
		if miss == 0 {
			continue
		}
		before := now
		for i := range n + 2 {
			now[i] = now[i] * missed % prime
			if i >= shift {
				now[i] = (now[i] - miss*shorter[i-shift]) % prime
			}
		}
		if 2*order <= n {
			order, shorter, missed, shift = n+1-order, before, miss, 0
		}
	}
	if 2*order >= len(terms) {
		return nil // any terms have so long a one
	}
	scale := inverse(now[0])
	for _, c := range now[1 : order+1] {
		weights = append(weights, modulo(-c*scale+prime/2, prime)-prime/2)
	}
	return weights
}

func inverse(a int64) int64 {
	result := int64(1)
	for power := prime - 2; power > 0; power /= 2 {
		if power%2 == 1 {
			result = result * a % prime
		}
		a = a * a % prime
	}
	return result
}

func modulo(a, m int64) int64 { return (a%m + m) % m }

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// A ratio takes u to (times·u + extra[u mod modulus]) / over. Counting in a base such as
// 3/2 does that, and follows no linear recurrence.
type ratio struct {
	times, over, modulus int64
	extra                map[int64]int64
}

func (r *ratio) after(u int64) (next int64, known bool) {
	extra, known := r.extra[modulo(u, r.modulus)]
	return u/r.over*r.times + (u%r.over*r.times+extra)/r.over, known
}

// fitRatio finds the ratio that the terms end with. A whole one with nothing extra is
// returned as a weight.
func fitRatio(terms []int64) (_ *ratio, weights []int64) {
	n := len(terms)
	if n < 4 || terms[n-2] <= 0 || terms[n-1] <= terms[n-2] {
		return nil, nil
	}
	if w := terms[n-1] / terms[n-2]; terms[n-1] == w*terms[n-2] && terms[n-2] == w*terms[n-3] &&
		terms[n-3] == w*terms[n-4] {
		return nil, []int64{w}
	}
	var unit int64
	for _, d := range differences(nil, terms[max(n-8, 0):]) {
		unit = gcd(unit, d)
	}
	for over := int64(2); over <= mostDivisor; over++ {
		times := int64(math.Round(float64(over) * float64(terms[n-1]) / float64(terms[n-2])))
		if times <= over || gcd(times, over) > 1 {
			continue
		}
		for _, classes := range []int64{over, over * over} {
			if r := (&ratio{times, over, classes * unit, map[int64]int64{}}); r.learn(terms, unit) >= 2*spareTerms {
				return r, nil
			}
		}
	}
	return nil, nil
}

// learn fills in the extras from the last term back, as far as they agree and the terms
// differ by whole units. It returns how many times they agreed.
func (r *ratio) learn(terms []int64, unit int64) (agreed int) {
	for i := len(terms) - 1; i > 0; i-- {
		class, extra := modulo(terms[i-1], r.modulus), r.over*terms[i]-r.times*terms[i-1]
		known, seen := r.extra[class]
		// Large extras could pass off terms that only repeat as a ratio.
		large := max(extra, -extra) > terms[len(terms)-1]/16
		if seen && known != extra || large || (terms[i]-terms[i-1])%unit != 0 {
			break
		}
		if seen {
			agreed++
		}
		r.extra[class] = extra
	}
	return agreed
}
