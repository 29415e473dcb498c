package livetool

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	goaudio "github.com/go-audio/audio"
	"github.com/go-audio/wav"

	"github.com/formic-lab/formic/audio"
	"github.com/formic-lab/formic/live"
)

const soundLength = 3 * time.Second

// The beats of the voices below are off the grid of hops.
const firstBeat, beatGap, beats = 0.403, 0.437, 6

type voice func(t float64) float64

func sine(hertz, t float64) float64 { return math.Sin(2 * math.Pi * hertz * t) }

func onBeats(v voice) voice {
	return func(t float64) float64 {
		if t < firstBeat {
			return 0
		}
		return v(math.Mod(t-firstBeat, beatGap))
	}
}

func noise() voice {
	random := rand.New(rand.NewPCG(1, 2))
	return func(float64) float64 { return 2*random.Float64() - 1 }
}

var kick = onBeats(func(t float64) float64 { return sine(1, 50*t+4*(1-math.Exp(-30*t))) * math.Exp(-12*t) })

func hat() voice {
	hiss := noise()
	return onBeats(func(t float64) float64 { return hiss(t) * math.Exp(-60*t) })
}

func pad(t float64) float64 {
	return (sine(220, t) + sine(221.3, t) + sine(277.2, t) + sine(329.6, t)) / 4
}

func mix(a float64, first voice, b float64, second voice) voice {
	return func(t float64) float64 { return a*first(t) + b*second(t) }
}

// wavOf writes a voice with an encoder that is not ours.
func wavOf(t *testing.T, rate int, v voice) string {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "x.wav"))
	must(t, err)
	defer file.Close()
	buffer := &goaudio.IntBuffer{Format: &goaudio.Format{NumChannels: 1, SampleRate: rate}}
	for i := range rate * int(soundLength/time.Second) {
		buffer.Data = append(buffer.Data, int(math.Round(32000*v(float64(i)/float64(rate)))))
	}
	encoder := wav.NewEncoder(file, rate, 16, 1, 1)
	must(t, encoder.Write(buffer))
	must(t, encoder.Close())
	return file.Name()
}

func onsetsOf(t *testing.T, path string) []time.Duration {
	t.Helper()
	sound, err := audio.Open(path)
	must(t, err)
	defer sound.Close()
	p, err := Begin(Score{Settings: live.Defaults(live.Source), Size: wide, Sound: sound}, nil)
	must(t, err)
	must(t, p.PlayTo(t.Context(), 2*soundLength))
	return p.Onsets
}

func TestOnsetsAreOnTheBeats(t *testing.T) {
	note := onBeats(func(t float64) float64 { return sine(110, t) * max(0, math.Copysign(1, 0.202-t)) })
	for name, v := range map[string]voice{
		"loud kick": kick, "kick at -50 dB": mix(0.003, kick, 0, pad), "hi-hat": hat(), "notes that are cut off": note,
		"kick over a pad": mix(0.4, kick, 0.5, pad), "hi-hat over a pad": mix(0.4, hat(), 0.5, pad),
		"kick over noise": mix(0.7, kick, 0.07, noise()), "hi-hat over noise": mix(0.7, hat(), 0.1, noise()),
	} {
		for _, rate := range []int{11025, 48000} {
			onsets := onsetsOf(t, wavOf(t, rate, v))
			right := len(onsets) == beats
			for i, at := range onsets {
				right = right && math.Abs(at.Seconds()-firstBeat-beatGap*float64(i)) < 0.03
			}
			if !right {
				t.Errorf("%s at %d Hz: %v", name, rate, onsets)
			}
		}
	}
}

func TestASoundMayOpenOnABeat(t *testing.T) {
	voices := map[string]voice{"kick": kick, "hi-hat": hat(), "kick over noise": mix(0.7, kick, 0.07, noise())}
	for name, v := range voices {
		for _, first := range []float64{0, 0.025, 0.045, 0.06} {
			onsets := onsetsOf(t, wavOf(t, 11025, func(t float64) float64 { return v(t + firstBeat - first) }))
			if len(onsets) != beats+1 || math.Abs(onsets[0].Seconds()-first) > 0.05 {
				t.Errorf("%s from %g s: %v", name, first, onsets)
			}
		}
	}
}

func TestSteadySoundsHaveNoOnsets(t *testing.T) {
	for name, v := range map[string]voice{
		"silence": mix(0, pad, 0, pad), "noise": noise(), "faint noise": mix(0.0001, noise(), 0, pad), "pad": pad,
		"tone":         func(t float64) float64 { return sine(440, t) },
		"deep tone":    func(t float64) float64 { return sine(30, t) },
		"buzzing bass": func(t float64) float64 { return math.Mod(41*t, 1) - 0.5 },
	} {
		if onsets := onsetsOf(t, wavOf(t, 44100, v)); len(onsets) > 0 {
			t.Errorf("%s: %v", name, onsets)
		}
	}
}
