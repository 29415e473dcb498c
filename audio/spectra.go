package audio

import "github.com/formic-lab/formic/audio/spectra"

// The time from one spectrum to the next, and the stretch of sound in each.
const (
	Hop    = spectra.Hop
	Window = spectra.Window
)

// Spectra follows a sound with a sliding Hann window.
type Spectra = spectra.Spectra

// NewSpectra begins where the sound has been read to.
func NewSpectra(s *Sound) *Spectra { return spectra.New(s) }
