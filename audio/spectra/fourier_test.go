package spectra

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/dsp/fourier"
)

func TestTransformEqualsGonums(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := 4; n <= 1<<13; n *= 2 {
		samples, got := make([]float64, n), make([]float32, n/2)
		for i := range samples {
			samples[i] = random.NormFloat64()
		}
		newTransform(n).magnitudes(got, samples, 3)
		for i, c := range fourier.NewFFT(n).Coefficients(nil, samples)[1:] {
			if want := 3 * cmplx.Abs(c); math.Abs(float64(got[i])-want) > 1e-7*want {
				t.Fatalf("band %d of %d samples is %g, not %g", i, n, got[i], want)
			}
		}
	}
}
