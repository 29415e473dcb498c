package player

import (
	"slices"
	"time"

	"github.com/formic-lab/formic/audio/spectra"
)

// Opening is how much of a sound is read to tell whether it opens on a beat.
const Opening = 250 * time.Millisecond

// An opening is the start of a sound, read ahead, and then the rest.
type opening struct {
	spectra.Source
	ahead []float64
	err   error // which ended the reading ahead
}

func readOpening(sound spectra.Source) *opening {
	o := &opening{Source: sound}
	hop := make([]float64, sound.Rate()/int(time.Second/spectra.Hop))
	for i := 0; i < int(Opening/spectra.Hop) && o.err == nil; i++ {
		var n int
		n, o.err = sound.Read(hop)
		o.ahead = append(o.ahead, hop[:n]...)
	}
	return o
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
