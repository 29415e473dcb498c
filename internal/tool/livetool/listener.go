package livetool

import (
	"errors"
	"io"
	"math"
	"slices"
	"time"

	"github.com/formic-lab/formic/audio/spectra"
	"github.com/formic-lab/formic/live"
)

// lead is the time from the start of a window to the attack that it first shows. The
// window fades at its ends, so that is some way short of all of it.
const lead = spectra.Window - spectra.Hop

// A Listener finds a sound's onsets as it is played.
type Listener struct {
	spectra *spectra.Spectra // nil once the sound is over
	tilt    []float32        // each band's weight
	ear     live.Ear
	onBeat  bool // the sound opens on one
	hops    int
}

// Listen begins where the sound has been read to.
func Listen(sound spectra.Source) *Listener {
	return &Listener{spectra: spectra.New(sound), ear: live.Ear{LongWindows: true}}
}

// Hear reads a window the first time, and then a hop, and reports whether an onset begins there.
func (l *Listener) Hear(s *live.Settings) (bool, error) {
	if l.spectra == nil {
		return false, nil
	}
	spectrum, err := l.spectra.Next()
	if errors.Is(err, io.EOF) {
		l.spectra = nil
		return false, nil
	}
	// Music is strongest in the bass. Without 1.5 dB more an octave, a held chord hides
	// hi-hats; with twice that, hiss hides a kick drum.
	for i := len(l.tilt); i < len(spectrum); i++ {
		l.tilt = append(l.tilt, float32(math.Sqrt(math.Sqrt(float64(i+1)))))
	}
	for i := range spectrum {
		spectrum[i] *= l.tilt[i]
	}
	onset := err == nil && l.ear.Hear(spectrum, spectra.Hop.Seconds(), s.Get(live.Sensitivity))
	l.hops++
	// The ear may find the same first beat, while it is still in the window.
	if l.onBeat && l.hops <= int(spectra.Window/spectra.Hop) {
		onset = l.hops == 1
	}
	return onset, err
}

// Opening is how much of a sound is read to tell whether it opens on a beat.
const Opening = 250 * time.Millisecond

// An opening is the start of a sound, read ahead, and then the rest.
type opening struct {
	spectra.Source
	ahead []float64
	err   error // which ended the reading ahead
}

// listenFromStart is [Listen] for a whole recording, whose first beat counts too.
func listenFromStart(sound spectra.Source) *Listener {
	o := &opening{Source: sound}
	hop := make([]float64, sound.Rate()/int(time.Second/spectra.Hop))
	for i := 0; i < int(Opening/spectra.Hop) && o.err == nil; i++ {
		var n int
		n, o.err = sound.Read(hop)
		o.ahead = append(o.ahead, hop[:n]...)
	}
	l := Listen(o)
	l.onBeat = o.onBeat()
	return l
}

// onBeat reports whether the sound starts loud and dies away. Nothing comes before a
// first beat for it to rise above, so only its fall tells it from a held note.
func (o *opening) onBeat() bool {
	const parts, leastFall = int(Opening / lead), 3
	var energy [parts]float64
	for i, sample := range o.ahead {
		energy[i*parts/len(o.ahead)] += sample * sample
	}
	loud := leastFall*energy[0] > slices.Max(energy[:]) // the tail of a beat that was cut off is not
	return o.err == nil && loud && energy[0] > leastFall*slices.Min(energy[1:])
}

func (o *opening) Read(samples []float64) (int, error) {
	n := copy(samples, o.ahead)
	o.ahead = o.ahead[n:]
	if n == len(samples) {
		return n, nil
	}
	if o.err != nil {
		return n, o.err
	}
	more, err := o.Source.Read(samples[n:])
	return n + more, err
}
