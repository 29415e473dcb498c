// Package spectra takes the spectra of samples, wherever they come from.
package spectra

import (
	"math/bits"
	"time"

	"gonum.org/v1/gonum/dsp/window"
)

const (
	// Hop is the time from one spectrum to the next.
	Hop = 10 * time.Millisecond
	// Window is the stretch of sound in each, at any sampling rate. In a shorter one
	// a steady, buzzing bass note would seem to throb.
	Window = 60 * time.Millisecond
	// highest is the greatest frequency that is reported, in hertz.
	highest = 16000
)

// A Source is a sound in one channel.
type Source interface {
	// Rate returns the samples a second.
	Rate() int
	// Read fills samples, on a scale of -1 to 1, or else returns an error.
	Read(samples []float64) (n int, err error)
}

// Spectra follows a sound with a sliding Hann window.
type Spectra struct {
	sound      Source
	fft        *transform
	shape      []float64
	samples    []float64 // in the window
	shaped     []float64 // and padded to a power of two
	magnitudes []float32
	taken      int64
}

// New begins where the sound has been read to.
func New(s Source) *Spectra {
	length := int(int64(s.Rate()) * int64(Window) / int64(time.Second))
	padded := 1 << bits.Len(uint(length-1))
	return &Spectra{
		sound: s, fft: newTransform(padded), shape: window.NewValues(window.Hann, length),
		samples: make([]float64, length), shaped: make([]float64, padded),
		magnitudes: make([]float32, min(padded/2, highest*padded/s.Rate())),
	}
}

// Next returns the magnitudes of equal bands, from just above 0 Hz up, in which a
// full-scale tone peaks at about 1. They are valid until the next call. The nth
// spectrum, from 0, is of the [Window] that begins at n × [Hop]. When no whole window
// is left, the error is [io.EOF].
func (s *Spectra) Next() ([]float32, error) {
	fresh := s.samples
	if s.taken > 0 {
		fresh = s.samples[copy(s.samples, s.samples[s.start(s.taken)-s.start(s.taken-1):]):]
	}
	if _, err := s.sound.Read(fresh); err != nil {
		return nil, err
	}
	s.taken++
	for i, v := range s.samples {
		s.shaped[i] = v * s.shape[i]
	}
	s.fft.magnitudes(s.magnitudes, s.shaped, 4/float64(len(s.samples)))
	return s.magnitudes, nil
}

// start returns the first sample of a window. A hop need not be whole samples.
func (s *Spectra) start(n int64) int64 { return n * int64(s.sound.Rate()) / int64(time.Second/Hop) }
