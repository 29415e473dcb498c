package spectra_test

import (
	"fmt"
	"log"
	"math"
	"slices"

	"github.com/formic-lab/formic/audio/spectra"
)

// A tone is an endless sine wave.
type tone struct{ hertz, phase float64 }

func (t *tone) Rate() int { return 8000 }

func (t *tone) Read(samples []float64) (int, error) {
	for i := range samples {
		samples[i] = math.Sin(t.phase)
		t.phase += 2 * math.Pi * t.hertz / float64(t.Rate())
	}
	return len(samples), nil
}

func ExampleSpectra_Next() {
	bands, err := spectra.New(&tone{hertz: 1000}).Next()
	if err != nil {
		log.Fatal(err)
	}
	loudest := slices.Index(bands, slices.Max(bands))
	fmt.Println((loudest+1)*4000/len(bands), "Hz") // the bands reach half the rate
	// Output: 1000 Hz
}
