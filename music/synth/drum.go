package synth

import (
	"math"
	"math/rand/v2"
)

// A drum is a tone that falls in pitch, and a band of noise.
type drum struct {
	from, to    float64 // hertz
	tone, noise float64 // levels
	low, high   float64 // the noise's band, in hertz
	seconds     float64
}

// drumAt returns the drum for a key of General MIDI's percussion.
func drumAt(key int) drum {
	switch key {
	case 35, 36: // kick
		return drum{from: 150, to: 48, tone: .5, seconds: .35}
	case 38, 40: // snare
		return drum{260, 180, .16, .4, 900, 6000, .25}
	case 39: // clap
		return drum{noise: .6, low: 900, high: 2500, seconds: .2}
	case 42, 44, 54, 69, 70: // closed hi-hat and shakers
		return drum{noise: .3, low: 6000, high: 10000, seconds: .08}
	case 46, 51, 53, 59: // open hi-hat and rides
		return drum{noise: .22, low: 6000, high: 10000, seconds: .4}
	case 49, 52, 55, 57: // crashes
		return drum{noise: .25, low: 3500, high: 9000, seconds: 1}
	case 41, 43, 45, 47, 48, 50: // toms
		return drum{1.6 * hertz(key), hertz(key), .33, .04, 300, 2000, .35}
	default: // sticks, blocks and hand drums
		return drum{900, 700, .14, .1, 1000, 4000, .08}
	}
}

// strike returns the whole sound, which begins and ends in silence.
func (d drum) strike() []float32 {
	sound := make([]float32, int(d.seconds*Rate))
	random := rand.NewPCG(1, 2)
	pass := func(hertz float64) float64 { return 1 - math.Exp(-2*math.Pi*hertz/Rate) }
	var phase, upper, band, lower float64
	for i := range sound {
		t := float64(i) / Rate
		phase += 2 * math.Pi * (d.to + (d.from-d.to)*math.Exp(-t/0.03)) / Rate
		upper += pass(d.high) * (float64(random.Uint64()>>11)/(1<<52) - 1 - upper)
		band += pass(d.high) * (upper - band)
		lower += pass(d.low) * (band - lower)
		level := ease(t/0.002) * math.Exp(-4*t/d.seconds) * ease(4*(1-t/d.seconds))
		sound[i] = float32(level * (d.tone*math.Sin(phase) + 2*d.noise*(band-lower)))
	}
	return sound
}
