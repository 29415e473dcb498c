package player

import (
	"errors"
	"io"
	"math"

	"github.com/formic-lab/formic/audio/spectra"
	"github.com/formic-lab/formic/live"
)

// lead is the time from the start of a window to the attack that it first shows. The
// window fades at its ends, so that is some way short of all of it.
const lead = spectra.Window - spectra.Hop

// A Listener finds a sound's onsets as it is played.
type Listener struct {
	spectra *spectra.Spectra // nil once the sound is over
	ear     live.Ear
	onBeat  bool // the sound opens on one
	hops    int
}

// Listen begins where the sound has been read to.
func Listen(sound spectra.Source) *Listener {
	return &Listener{spectra: spectra.New(sound), ear: live.Ear{LongWindows: true}}
}

// listenFromStart is [Listen] for a whole recording, whose first beat counts too.
func listenFromStart(sound spectra.Source) *Listener {
	opening := readOpening(sound)
	l := Listen(opening)
	l.onBeat = opening.onBeat()
	return l
}

// Hear reads a window the first time, and then a hop, and reports whether an onset begins there.
func (l *Listener) Hear() (bool, error) {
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
	for i := range spectrum {
		spectrum[i] *= float32(math.Sqrt(math.Sqrt(float64(i + 1))))
	}
	onset := err == nil && l.ear.Hear(spectrum, spectra.Hop.Seconds())
	l.hops++
	// The ear may find the same first beat, while it is still in the window.
	if l.onBeat && l.hops <= int(spectra.Window/spectra.Hop) {
		onset = l.hops == 1
	}
	return onset, err
}
