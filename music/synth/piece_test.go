package synth

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/music"
)

func eachPreset(t *testing.T, test func(*testing.T, *music.Piece)) {
	for _, preset := range music.Presets() {
		t.Run(preset.Name, func(t *testing.T) {
			o := preset.Options
			o.Seed, o.Bars = 1, 8
			p, err := music.Compose(t.Context(), o)
			if err != nil {
				t.Fatal(err)
			}
			test(t, p)
		})
	}
}

func TestPresetsNeitherClipNorClick(t *testing.T) {
	eachPreset(t, func(t *testing.T, p *music.Piece) {
		var b bytes.Buffer
		if err := WriteWAV(t.Context(), &b, p); err != nil {
			t.Fatal(err)
		}
		for side := range 2 {
			s := channel(b.Bytes()[len(header(0)):], side)
			peak := max(slices.Max(s), -slices.Min(s))
			if peak > ceiling+0.001 || peak < 0.25 || s[0] != 0 || s[len(s)-1] != 0 {
				t.Errorf("the peak is %.3f, and the ends are %v and %v", peak, s[0], s[len(s)-1])
			}
		}
		// Drums are noise, and high notes have high overtones. Both would hide a click.
		p.Notes = slices.DeleteFunc(p.Notes, func(n music.Note) bool { return p.Voices[n.Voice].Role == music.Drums })
		for i, n := range p.Notes {
			p.Notes[i].Pitch = 36 + n.Pitch%24
		}
		if got := sharpest(heard(t, p)); got > click {
			t.Errorf("it jumps by %.4f", got/3)
		}
	})
}

func TestPresetsPlayTheirNotes(t *testing.T) {
	needs.Slow(t)
	eachPreset(t, func(t *testing.T, p *music.Piece) {
		measured := 0
		for voice, v := range p.Voices {
			if v.Role == music.Drums || v.Role == music.Chords {
				continue
			}
			part := *p
			part.Tempo = 30 // so that even a short, low note has cycles enough to measure
			part.Notes = slices.DeleteFunc(slices.Clone(p.Notes), func(n music.Note) bool { return n.Voice != voice })
			samples := heard(t, &part)
			for _, n := range part.Notes {
				got := strongest(samples[n.Start*Rate/2+Rate/8:][:16384])
				if measured++; !(math.Abs(got-float64(n.Pitch)) < 0.05) {
					t.Errorf("%s, step %d: %d sounds as %.2f", v.Name, n.Start, n.Pitch, got)
				}
			}
		}
		if t.Logf("%d notes", measured); measured < 10 {
			t.Error("too few notes were measured")
		}
	})
}
