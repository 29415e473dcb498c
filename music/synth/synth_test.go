package synth

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"math/cmplx"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/dsp/window"
	"pgregory.net/rapid"

	"github.com/formic-lab/formic/audio"
	"github.com/formic-lab/formic/music"
)

// heard writes a piece and reads it back as any other WAV file is read.
func heard(t *testing.T, p *music.Piece) []float64 {
	t.Helper()
	var b bytes.Buffer
	path := filepath.Join(t.TempDir(), "piece.wav")
	if err := errors.Join(WriteWAV(t.Context(), &b, p), os.WriteFile(path, b.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	s, err := audio.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	samples := make([]float64, Frames(p)+1)
	n, err := s.Read(samples)
	if int64(n) != Frames(p) || !errors.Is(err, io.EOF) || s.Rate() != Rate {
		t.Fatalf("read %d frames of %d at %d Hz: %v", n, Frames(p), s.Rate(), err)
	}
	return samples[:n]
}

func spectrum(samples []float64) (magnitudes []float64) {
	for _, c := range fourier.NewFFT(len(samples)).Coefficients(nil, window.Hann(slices.Clone(samples))) {
		magnitudes = append(magnitudes, cmplx.Abs(c)*4/float64(len(samples)))
	}
	return magnitudes
}

// strongest returns the pitch of the loudest partial, between the bins.
func strongest(samples []float64) float64 {
	m := spectrum(samples)
	i := 1 + slices.Index(m[1:], slices.Max(m[1:]))
	a, b, c := math.Log(m[i-1]), math.Log(m[i]), math.Log(m[i+1])
	return 69 + 12*math.Log2((float64(i)+(a-c)/(2*(a-2*b+c)))*Rate/float64(len(samples))/440)
}

func solo(v music.Voice, length int, pitches ...int) *music.Piece {
	p := &music.Piece{Tempo: 120, Voices: []music.Voice{v}}
	for _, pitch := range pitches {
		p.Notes = append(p.Notes, music.Note{Start: p.Steps, Length: length, Pitch: pitch, Velocity: 127})
		p.Steps += length + 2
	}
	return p
}

func TestMeasuredPitchesMatchTheNotes(t *testing.T) {
	var pitches []int
	for pitch := 24; pitch <= 108; pitch += 5 { // fourths, which pass through all twelve notes
		pitches = append(pitches, pitch)
	}
	worst := 0.0
	for family := range timbres {
		p := solo(music.Voice{Program: programOf(family)}, 3, pitches...)
		samples := heard(t, p)
		for _, n := range p.Notes {
			got := strongest(samples[n.Start*Rate/8:][:16384])
			cents := 100 * math.Abs(got-float64(n.Pitch))
			if worst = max(worst, cents); !(cents < 5) {
				t.Errorf("timbre %d plays %d as %.2f", family, n.Pitch, got)
			}
		}
	}
	t.Logf("at most %.2f cents out", worst)
}

// sharpest returns the largest fourth difference. It is all but blind to low notes, and
// shows a jump of any height at three times that height.
func sharpest(s []float64) (most float64) {
	s = slices.Concat(make([]float64, 4), s, make([]float64, 4))
	for i := range s[4:] {
		most = max(most, math.Abs(s[i]-4*s[i+1]+6*s[i+2]-4*s[i+3]+s[i+4]))
	}
	return most
}

const click = 0.003 // a jump of a thousandth of full scale

func TestNotesDoNotClick(t *testing.T) {
	for family := range timbres {
		p := solo(music.Voice{Program: programOf(family)}, 1, 28, 37, 45, 52, 60)
		for _, p.Tempo = range []int{61, 997} { // the second ends notes during their attack
			samples := heard(t, p)
			if got := sharpest(samples); got > click {
				t.Errorf("timbre %d at tempo %d jumps by %.4f", family, p.Tempo, got/3)
			}
			if cut := samples[:slices.Index(samples, slices.Max(samples))]; sharpest(cut) <= click {
				t.Errorf("timbre %d: a note that is cut off goes unnoticed", family)
			}
		}
	}
}

func TestDrumsBeginAndEndInSilence(t *testing.T) {
	for key := 35; key <= 81; key++ {
		s := drumAt(key).strike()
		edges := slices.Concat(s[:2], s[len(s)-8:])
		if max(slices.Max(edges), -slices.Min(edges)) > 0.001 || slices.Max(s) < 0.03 || len(s) > Tail {
			t.Errorf("drum %d has edges %v, peak %v and %d frames", key, edges, slices.Max(s), len(s))
		}
	}
}

func channel(frames []byte, side int) (samples []float64) {
	for i := 2 * side; i < len(frames); i += FrameBytes {
		samples = append(samples, float64(int16(binary.LittleEndian.Uint16(frames[i:])))/math.MaxInt16)
	}
	return samples
}

func TestACrowdNeitherClipsNorClicks(t *testing.T) {
	var m Mixer
	for i := range 60 {
		m.Play(Tone{Delay: i / 20 * 7001, Length: 9000, Pitch: 36 + i%5*3, Velocity: 127, Program: 32, Pan: 0.3})
	}
	frames := make([]byte, Rate*FrameBytes)
	m.Fill(frames)
	right := channel(frames, 1)
	if peak := max(slices.Max(right), -slices.Min(right)); peak > ceiling+0.001 || peak < 0.8 {
		t.Errorf("the peak is %.3f", peak)
	}
	if got := sharpest(right); got > 10*click {
		t.Errorf("the limiter jumps by %.4f", got/3)
	}
	if len(m.sounds) != 0 {
		t.Errorf("%d finished notes are still held", len(m.sounds))
	}
}

// The tables and the blocks are checked against sines and an envelope for every frame.
func TestMixerMatchesPlainSynthesis(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		between := func(name string, low, high int) int { return rapid.IntRange(low, high).Draw(t, name) }
		tone := Tone{Delay: between("delay", 0, 500), Length: between("length", 0, 3000),
			Pitch: between("pitch", 0, 127), Program: between("program", 0, 127), Velocity: 127}
		var m Mixer
		m.Fill(make([]byte, between("before", 0, 300)*FrameBytes))
		m.Play(tone)
		frames := make([]byte, 4000*FrameBytes)
		m.Fill(frames)
		timbre := timbres[timbreOf(tone.Program)]
		for i, got := range channel(frames, 0) {
			age := i - Latency - tone.Delay
			mellow, bright := timbre.wave(timbre.audible(tone.Pitch), hertz(tone.Pitch)*float64(age)/Rate)
			a, b := timbre.envelope(age, tone.Length)
			if want := timbre.level * (a*mellow + b*bright); math.Abs(got-want) > 0.003 || age <= 0 && got != 0 {
				t.Fatalf("frame %d is %.4f, not %.4f", age, got, want)
			}
		}
	})
}

func TestWriteWAVRefuses(t *testing.T) {
	for name, p := range map[string]*music.Piece{
		"no tempo": {},
		"too long": {Tempo: 60, Steps: 7 * 3600 * 4},
		"no voice": {Tempo: 60, Steps: 4, Notes: []music.Note{{Length: 1}}},
	} {
		var b bytes.Buffer
		if err := WriteWAV(t.Context(), &b, p); err == nil || b.Len() > 0 {
			t.Errorf("%s: wrote %d bytes: %v", name, b.Len(), err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := WriteWAV(ctx, io.Discard, solo(music.Voice{}, 1, 60)); !errors.Is(err, context.Canceled) {
		t.Errorf("after an interruption: %v", err)
	}
}

// programOf returns the first program that has a timbre.
func programOf(timbre int) (program int) {
	for timbreOf(program) != timbre {
		program++
	}
	return program
}
