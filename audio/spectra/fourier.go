package spectra

import (
	"math"
	"math/cmplx"
)

// A transform finds the Fourier coefficients of real samples, whose number is a power of two. It is ours
// because gonum's takes several times as long.
//
// Each pair of samples is one complex number, which halves the work. Each pass splits every series into
// four and interleaves them in the other buffer (Stockham's order), so that the last leaves them sorted.
type transform struct {
	pairs, spare []complex128
	turns        [][3]complex128 // the first three powers of each root of unity that a pass needs
	halfTurns    []complex128    // which join the even samples' coefficients to the odd ones'
}

func newTransform(samples int) *transform {
	n := samples / 2
	t := &transform{pairs: make([]complex128, n), spare: make([]complex128, n)}
	root := func(k int) complex128 { return cmplx.Rect(1, -math.Pi*float64(k)/float64(n)) }
	for k := range n / 4 {
		t.turns = append(t.turns, [3]complex128{root(2 * k), root(4 * k), root(6 * k)})
	}
	for k := range n {
		t.halfTurns = append(t.halfTurns, root(k+1))
	}
	return t
}

// magnitudes fills out with the sizes of coefficients 1, 2 and so on, times a scale.
func (t *transform) magnitudes(out []float32, samples []float64, scale float64) {
	x, y, n := t.pairs, t.spare, len(t.pairs)
	for i := range x {
		x[i] = complex(samples[2*i], samples[2*i+1])
	}
	series := 1
	for ; 4*series <= n; series *= 4 {
		t.split(y, x, series)
		x, y = y, x
	}
	if series < n {
		for i, a := range x[:series] {
			x[i], x[i+series] = a+x[i+series], a-x[i+series]
		}
	}
	for i := range out {
		a, b := x[(i+1)&(n-1)], cmplx.Conj(x[n-1-i])
		c := a + b - t.halfTurns[i]*timesI(a-b)
		out[i] = float32(scale / 2 * math.Sqrt(real(c)*real(c)+imag(c)*imag(c)))
	}
}

// split makes four series of each of so many that are interleaved.
func (t *transform) split(to, from []complex128, series int) {
	n := len(t.turns)
	a, b, c, d := from[:n], from[n:][:n], from[2*n:][:n], from[3*n:][:n]
	for i := range a {
		place := i &^ (series - 1)
		w, at := &t.turns[place], i+3*place
		evenSum, evenGap, oddSum, oddGap := a[i]+c[i], a[i]-c[i], b[i]+d[i], timesI(b[i]-d[i])
		to[at] = evenSum + oddSum
		to[at+series] = w[0] * (evenGap - oddGap)
		to[at+2*series] = w[1] * (evenSum - oddSum)
		to[at+3*series] = w[2] * (evenGap + oddGap)
	}
}

func timesI(c complex128) complex128 { return complex(-imag(c), real(c)) }
