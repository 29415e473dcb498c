package live

import "math"

// The ear's settings. Times are in seconds.
const (
	peakMemory  = 4.0  // for which a loud passage sets the standard
	bandMemory  = 0.06 // against which a band is judged to have risen
	riseMemory  = 0.5  // of how restless the sound usually is
	onsetRest   = 0.09 // after an onset
	leastRise   = 0.2  // as a share of the peak
	aboveUsual  = 2.0
	leastGrowth = 1.15 // in energy

	swingMemory = 0.25 // of how a band rises and falls
	usualSwing  = 2.5  // in standard deviations
	attack      = 0.02 // over which a rise counts as one
	leastNovel  = 0.05 // rise past the usual swing, as a share of the peak
	leastSudden = 0.35 // rise past the last crest, likewise

	marginRange = 4 // by which the ends of Sensitivity multiply and divide each margin
)

// An Ear finds onsets in a series of spectra, of any scale and number of bands. An
// onset is a rise in some bands that is large beside the sound's recent peak and its
// usual rises, and that adds energy, which the end of a note does not.
//
// In a host's short windows a steady bass note throbs, as each window meets another
// part of its wave. So the rise must also be sudden, or pass the bands' usual swing.
type Ear struct {
	// LongWindows says that the spectra cannot throb, so that quick beats need not be
	// lost in telling them from that.
	LongWindows bool

	bands         []band
	peak, usual   float64
	novel, sudden float64
	rest          float64
	sounding      bool // the rise that made the last onset goes on
}

type band struct{ recent, crest, mean, variance float64 }

// swing follows a band, and returns how far it has passed its fading crest, and how
// much of that is past its usual swing too.
func (b *band) swing(now, keep float64) (sudden, novel float64) {
	crest, off := b.crest*keep, now-b.mean
	sudden, novel = max(0, now-crest), max(0, now-max(crest, b.mean+usualSwing*math.Sqrt(b.variance)))
	b.crest, b.mean, b.variance = max(now, crest), now-off*keep, keep*(b.variance+(1-keep)*off*off)
	return sudden, novel
}

// Hear takes the magnitudes of a spectrum, so many seconds after the last, and
// reports whether an onset begins, at a [Sensitivity] from 0 to 1. The first never does.
func (e *Ear) Hear(spectrum []float32, seconds, sensitivity float64) bool {
	first := len(spectrum) != len(e.bands)
	if first {
		*e = Ear{LongWindows: e.LongWindows, bands: make([]band, len(spectrum))}
	}
	keep, keepSwing, keepAttack := math.Exp(-seconds/bandMemory), math.Exp(-seconds/swingMemory), math.Exp(-seconds/attack)
	e.sudden, e.novel = e.sudden*keepAttack, e.novel*keepAttack
	var level, rise, energy, before float64
	for i, v := range spectrum {
		now := float64(v)
		if !(now > 0 && now <= math.MaxFloat32) {
			now = 0
		}
		b := &e.bands[i]
		if first {
			*b = band{recent: now, crest: now, mean: now}
		}
		was := b.recent
		level, rise, energy, before = level+now, rise+max(0, now-was), energy+now*now, before+was*was
		b.recent = now + (was-now)*keep
		sudden, novel := b.swing(now, keepSwing)
		e.sudden, e.novel = e.sudden+sudden, e.novel+novel
	}
	if first {
		e.usual = level * leastRise // as restless as noise, until it shows otherwise
		if level > 0 && !e.LongWindows {
			e.rest = onsetRest // its swing is not yet known
		}
	}
	e.peak, e.rest = max(level, e.peak*math.Exp(-seconds/peakMemory)), e.rest-seconds
	margin := math.Pow(marginRange, 1-2*sensitivity)
	peak := margin * e.peak
	throb := !e.LongWindows && e.novel <= leastNovel*peak && e.sudden <= leastSudden*peak
	unusual := rise > (1+(aboveUsual-1)*margin)*e.usual && energy > (1+(leastGrowth-1)*margin)*before
	rising := rise > leastRise*peak && unusual && !throb
	onset := rising && !e.sounding && e.rest <= 0
	if e.sounding = rising; onset {
		e.rest = onsetRest
	}
	e.usual = rise + (e.usual-rise)*math.Exp(-seconds/riseMemory)
	return onset
}
