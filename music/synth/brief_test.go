package synth

import (
	"bytes"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/formic-lab/formic/music"
)

// brief returns a piece of a second and a bit, and the left side of its WAV.
func brief(t *testing.T, o music.Options) (*music.Piece, []float64) {
	o.Metre, _ = music.ParseMetre("3/8")
	o.Tempo, o.Duration = 280, 1200*time.Millisecond
	p, err := music.Compose(t.Context(), o)
	var file bytes.Buffer
	if err == nil {
		err = WriteWAV(t.Context(), &file, p)
	}
	if err != nil {
		t.Fatal(err)
	}
	samples := channel(file.Bytes()[len(header(0)):], 0)
	if len(samples) != 12*Rate/10 {
		t.Fatalf("it has %d frames", len(samples))
	}
	return p, samples
}

func TestASetDurationEndsInSilence(t *testing.T) {
	_, samples := brief(t, music.Presets()[0].Options)
	if last := samples[len(samples)-100:]; max(slices.Max(last), -slices.Min(last)) > 1e-4 {
		t.Errorf("it ends with %v", last)
	}
}

func TestALoopStartsAsItsEndGoesOn(t *testing.T) {
	for _, preset := range music.Presets() {
		preset.Options.Loop = true
		p, samples := brief(t, preset.Options)
		// The plain twin: the notes twice over, from silence.
		twice := *p
		twice.Loop, twice.Duration, twice.Steps = false, 0, 2*p.Steps
		for _, n := range p.Notes {
			n.Start += p.Steps
			twice.Notes = append(twice.Notes, n)
		}
		frames := make([]byte, (len(samples)+block)*FrameBytes)
		NewPlayer(&twice, 0).Fill(frames)
		for i, want := range channel(frames, 0)[len(samples)-block:] {
			if got := samples[(len(samples)-block+i)%len(samples)]; math.Abs(got-want) > 0.01 {
				t.Fatalf("%s: %d frames from the seam, %.4f should be %.4f", preset.Name, i-block, got, want)
			}
		}
	}
}

func TestEachInstrumentHasItsOwnSound(t *testing.T) {
	o, taken := music.Presets()[0].Options, map[int]string{}
	for _, name := range music.Instruments(music.Melody) {
		o.Instruments[music.Melody] = music.Instrument(name)
		c, err := music.NewComposer(o)
		if err != nil {
			t.Fatal(err)
		}
		timbre := timbreOf(c.Piece().Voices[music.Melody].Program)
		if taken[timbre] != "" {
			t.Errorf("%s sounds as %s", name, taken[timbre])
		}
		taken[timbre] = name
	}
}
