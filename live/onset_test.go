package live

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/dsp/window"

	"github.com/formic-lab/formic/internal/testkit/needs"
)

// An analyser is a host's FFT, reduced to 64 bands, at 60 frames a second.
type analyser struct {
	points     int
	rate       float64
	logarithms bool // its bands go by equal ratios
}

var analysers = []analyser{
	{1024, 44100, false}, {1024, 48000, false}, {1024, 48000, true},
	{2048, 44100, false}, {2048, 48000, false}, {2048, 44100, true},
}

// onsets returns the times of those that an ear hears in so many seconds of a sound.
func (a analyser) onsets(sound func(t float64) float64, seconds float64) (times []float64) {
	var ear Ear
	fft, shape := fourier.NewFFT(a.points), window.NewValues(window.Hann, a.points)
	samples, bins, bands := make([]float64, a.points), make([]complex128, a.points/2+1), make([]float32, 64)
	for frame := 0.0; frame < 60*seconds; frame++ {
		for i := range samples {
			samples[i] = shape[i] * sound((math.Floor(frame*a.rate/60)+float64(i-a.points))/a.rate)
		}
		fft.Coefficients(bins, samples)
		from := 0
		for band := range bands {
			to := (band + 1) * a.points / 128
			if a.logarithms {
				to = max(from+1, int(math.Pow(float64(a.points/2), float64(band+1)/64)))
			}
			bands[band] = 0
			for _, bin := range bins[from:to] {
				bands[band] += float32(cmplx.Abs(bin)) / float32(to-from)
			}
			from = to
		}
		if ear.Hear(bands, 1.0/60, 0.5) {
			times = append(times, frame/60)
		}
	}
	return times
}

func saw(cycles float64) float64 { return 2*(cycles-math.Floor(cycles)) - 1 }

var waves = map[string]func(cycles float64) float64{
	"sine":   func(cycles float64) float64 { return math.Sin(2 * math.Pi * cycles) },
	"square": func(cycles float64) float64 { return math.Copysign(1, saw(cycles)) },
	"saw":    saw,
}

// A tone's own start is an onset, and may be taken for one if it is met in a trough.
func TestSteadyTonesHaveNoOnsetsInAHostsSpectrum(t *testing.T) {
	for name, wave := range waves {
		for _, hertz := range needs.Cases([]float64{49, 440}, []float64{49, 55, 58.27, 65.41, 73.42, 82.41, 110, 220, 440, 1000, 3520}) {
			for i, a := range analysers {
				start := []float64{-1, 0.1}[i%2]
				times := a.onsets(func(t float64) float64 {
					if t < start {
						return 0
					}
					return wave(hertz*t + 0.1234) // no sample is on an edge, to be rounded either way
				}, 1.5)
				if len(times) > 1 || len(times) == 1 && (times[0] > 0.25 || start < 0 && hertz > 100) {
					t.Errorf("%s of %g Hz from %g s in %v: %.2f", name, hertz, start, a, times)
				}
			}
		}
	}
}

func TestBeatsAreHeardInAHostsSpectrum(t *testing.T) {
	needs.Slow(t)
	const first, gap, beats = 0.403, 0.437, 6
	random, sine := rand.New(rand.NewPCG(1, 2)), waves["sine"]
	kick := func(t float64) float64 { return sine(50*t+4*(1-math.Exp(-30*t))) * math.Exp(-12*t) }
	hat := func(t float64) float64 { return (2*random.Float64() - 1) * math.Exp(-60*t) }
	beep := func(t float64) float64 { return sine(440*t) * min(1, max(0, (0.22-t)/0.02)) }
	pad := func(t float64) float64 { return (sine(220*t) + sine(221.3*t) + sine(277.2*t) + sine(329.6*t)) / 4 }
	for name, c := range map[string]struct {
		beat func(float64) float64
		pad  float64
	}{"kick": {kick, 0}, "hi-hat": {hat, 0}, "kick over a pad": {kick, 0.5}, "beep": {beep, 0}} {
		for _, a := range analysers {
			times := a.onsets(func(t float64) float64 {
				if t < first {
					return c.pad * pad(t)
				}
				return c.pad*pad(t) + c.beat(math.Mod(t-first, gap))
			}, 3)
			right := len(times) == beats
			for i, at := range times {
				right = right && math.Abs(at-first-gap*float64(i)-0.03) < 0.04
			}
			if !right {
				t.Errorf("%s in %v: %.2f", name, a, times)
			}
		}
	}
}
