package synth

import (
	"cmp"
	"math"
)

// A timbre is a recipe of harmonics and the shape of a note's loudness. The first
// harmonic is always the strongest, so that a note is heard, and measured, at its pitch.
type timbre struct {
	harmonics       []float64
	attack, release float64 // seconds
	decay           float64 // seconds in which the level, and sooner the overtones, fall by e
	sustain         float64 // the level that it falls to
	level           float64
}

const (
	keys = iota
	bell
	organ
	pluck
	bass
	pad
	lead
	piano
	harpsichord
	marimba
	accordion
	harp
	doubleBass
	violin
	cello
	ensemble
	trumpet
	saxophone
	clarinet
	flute
)

var timbres = [...]timbre{
	keys:  {[]float64{1, .55, .3, .2, .1, .07, .04, .02}, .005, .12, .6, .15, .26},
	bell:  {[]float64{1, .1, .05, .4, 0, 0, 0, 0, 0, .08}, .004, .2, .35, .1, .3},
	organ: {[]float64{1, .6, .35, .3, 0, .15, 0, .1}, .012, .06, 1, .9, .11},
	pluck: {[]float64{1, .6, .45, .3, .22, .15, .1, .07, .04}, .004, .1, .35, .1, .25},
	bass:  {[]float64{1, .6, .35, .2, .12, .07, .04}, .008, .05, .4, .55, .3},
	pad:   {[]float64{1, .45, .28, .16, .1, .06, .03}, .07, .25, 2, .75, .1},
	lead:  {[]float64{1, .2, .33, .1, .18, .05, .1, 0, .05}, .008, .08, .4, .6, .2},

	piano:       {[]float64{1, .75, .45, .36, .22, .17, .06, .08, .04, .03}, .004, .15, .8, .02, .28},
	harpsichord: {[]float64{1, .85, .7, .4, .55, .35, .3, .12, .2, .15, .1, .08}, .007, .08, .5, .02, .2},
	marimba:     {[]float64{1, 0, 0, .45, 0, 0, 0, 0, 0, .12}, .004, .1, .16, 0, .42},
	accordion:   {[]float64{1, .5, .8, .4, .5, .25, .3, .12, .12}, .03, .06, 3, .9, .1},
	harp:        {[]float64{1, .4, .14, .08, .03}, .005, .5, .6, 0, .3},
	doubleBass:  {[]float64{1, .75, .3, .12, .05}, .012, .1, .45, .12, .42},
	violin:      {[]float64{1, .6, .5, .35, .35, .22, .18, .12, .1, .07}, .05, .12, 4, .9, .14},
	cello:       {[]float64{1, .85, .4, .5, .2, .2, .1, .06}, .06, .15, 4, .9, .14},
	ensemble:    {[]float64{1, .5, .35, .25, .2, .15, .12, .1, .07}, .1, .3, 4, .9, .12},
	trumpet:     {[]float64{1, .9, .85, .7, .55, .4, .25, .15, .08}, .025, .06, 2, .8, .12},
	saxophone:   {[]float64{1, .8, .4, .55, .3, .12, .18, .08}, .03, .07, 1.5, .75, .15},
	clarinet:    {[]float64{1, .03, .7, .05, .4, .03, .16, 0, .06}, .03, .07, 3, .9, .16},
	flute:       {[]float64{1, .28, .1, .03}, .04, .09, 2, .85, .19},
}

// families has the nearest timbre to each eight programs of General MIDI.
var families = [16]int{keys, bell, organ, pluck, bass, pad, pad, lead, lead, lead, lead, pad, pad, pluck, bell, bell}

// own has the timbres of single programs. The others take their family's.
var own = [128]uint8{
	0: piano, 6: harpsichord, 12: marimba, 21: accordion, 32: doubleBass, 40: violin, 42: cello, 46: harp,
	48: ensemble, 56: trumpet, 65: saxophone, 71: clarinet, 73: flute,
}

func timbreOf(program int) int { return cmp.Or(int(own[program]), families[program/8]) }

// hertz returns a MIDI pitch in hertz, in equal temperament with A at 440.
func hertz(pitch int) float64 { return 440 * math.Exp2(float64(pitch-69)/12) }

const tableBits = 11

// A table is one cycle of a wave, and its first sample again.
type table [1<<tableBits + 1]struct{ mellow, bright float32 }

// audible counts the harmonics that can be played at a pitch without aliasing.
func (t timbre) audible(pitch int) int {
	return min(len(t.harmonics), int(0.45*Rate/hertz(pitch)))
}

// wave returns what lasts of the sound, and what fades after the attack, at a part of a cycle.
func (t timbre) wave(harmonics int, phase float64) (mellow, bright float64) {
	for i, strength := range t.harmonics[:harmonics] {
		n := float64(i + 1)
		s := strength * math.Sin(2*math.Pi*n*phase)
		lasting := 0.35 + 0.65/n
		mellow, bright = mellow+s*lasting, bright+s*(1-lasting)
	}
	return mellow, bright
}

func (t timbre) table(harmonics int) *table {
	w := new(table)
	for i := range w {
		mellow, bright := t.wave(harmonics, float64(i)/(1<<tableBits))
		w[i].mellow, w[i].bright = float32(mellow), float32(bright)
	}
	return w
}

// envelope returns the levels of the two waves, some frames into a note held for others.
func (t timbre) envelope(age, held int) (mellow, bright float64) {
	seconds := float64(age) / Rate
	fall := math.Exp(-seconds / t.decay)
	level := ease(seconds/t.attack) * ease(1-float64(age-held)/Rate/t.release) * (t.sustain + (1-t.sustain)*fall)
	return level, level * fall * fall
}

// ease rises from 0 to 1 with no corner at either end, since a corner is heard as a click.
func ease(x float64) float64 {
	x = min(max(x, 0), 1)
	return x * x * (3 - 2*x)
}
