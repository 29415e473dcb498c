package livetool

import (
	"image"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/formic-lab/formic/audio"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
)

var wide = image.Pt(32, 18)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// begin starts the source on cues, and on a sound unless its path is empty.
func begin(t *testing.T, cues, path string) (p *Performance, end time.Duration) {
	sheet, err := cue.Parser{}.Read(strings.NewReader(cues))
	must(t, err)
	score := Score{Settings: live.Defaults(live.Source), Size: wide, Cues: sheet.Cues}
	if path != "" {
		sound, err := audio.Open(path)
		must(t, err)
		t.Cleanup(func() { sound.Close() })
		score.Sound = sound
	}
	p, err = Begin(score, nil)
	must(t, err)
	return p, sheet.End
}

func state(p *Performance) any {
	f := p.Field()
	return []any{p.Round(), p.Onsets, p.Backwards(), f.Cells, f.Visited, f.Ants, f.Rule().String()}
}

func TestAnOnsetCueIsABeat(t *testing.T) {
	const settings = "0 audio-burst 300\n0 audio-reverse on\n"
	heard, _ := begin(t, settings, wavOf(t, 4000, kick))
	must(t, heard.PlayTo(t.Context(), soundLength))
	cues := settings
	for _, at := range heard.Onsets {
		cues += cue.FormatTime(at) + " onset\n"
	}
	cued, _ := begin(t, cues, "")
	must(t, cued.PlayTo(t.Context(), soundLength))
	if cued.Onsets = heard.Onsets; len(heard.Onsets) != beats || !reflect.DeepEqual(state(cued), state(heard)) {
		t.Errorf("round %d with the sound, and %d with %s", heard.Round(), cued.Round(), cues)
	}
}

func TestRoundsAreExact(t *testing.T) {
	sound := wavOf(t, 8000, kick)
	for cues, want := range map[string]int64{
		"20 end":                                      12000,
		"2.5 speed 1000\n4 end":                       3000,
		"1.0005 reseed\n0 speed 10k\n2 end":           9995,
		"0 speed 0\n1 step\n1 step\n1 end":            2,
		"0 speed 1M\n0 audio-burst 100k\n3 end":       3e6 + beats*1e5,
		"0 preset flick-on-the-beat\n3 end":           0,
		"0 preset flick-on-the-beat\n0.6 end":         -1000,
		"0 reseed-bars 1\n0 rounds-per-beat 9\n3 end": 18,
	} {
		p, end := begin(t, cues, sound)
		if must(t, p.PlayTo(t.Context(), end)); p.Round() != want {
			t.Errorf("%q: round %d, want %d", cues, p.Round(), want)
		}
	}
}

func TestARampIsItsStepsAtAnyFrameRate(t *testing.T) {
	const cues = "0 speed 0\n0 speed 20k over 1.234\n0.3 ants 4 over 0.5\n1 speed 100 over 20\n2 end"
	whole, end := begin(t, cues, "")
	plain, err := Begin(Score{Settings: live.Defaults(live.Source), Size: wide, Cues: unrolled(t, cues)}, nil)
	must(t, err)
	framed, _ := begin(t, cues, "")
	for at := time.Duration(0); at < end; at += time.Second / 29 {
		must(t, framed.PlayTo(t.Context(), at))
	}
	for _, p := range []*Performance{whole, plain, framed} {
		if must(t, p.PlayTo(t.Context(), end)); !reflect.DeepEqual(state(p), state(whole)) || p.Round() < 23000 {
			t.Errorf("round %d, against %d", p.Round(), whole.Round())
		}
	}
	whole.Do(func(s *live.Settings) { s.Set(live.Speed, 7) })
	if must(t, whole.PlayTo(t.Context(), 2*end)); whole.Settings.Get(live.Speed) != 7 {
		t.Error("a hand does not end the ramp")
	}
}

func unrolled(t *testing.T, cues string) []cue.Cue {
	sheet, err := cue.Parser{}.Read(strings.NewReader(cues))
	must(t, err)
	return cue.Unroll(live.Defaults(live.Source), sheet.Cues)
}

func TestSensitivityTakesFainterBeats(t *testing.T) {
	fading := wavOf(t, 4000, func(t float64) float64 { return kick(t) * math.Pow(0.5, (t-firstBeat)/beatGap) / 2 })
	var counts []int
	for _, sensitivity := range []string{"0", "0.5", "1"} {
		p, end := begin(t, "3 end\n0 sensitivity "+sensitivity, fading)
		must(t, p.PlayTo(t.Context(), end))
		counts = append(counts, len(p.Onsets))
	}
	if counts[0] < 1 || counts[0] >= counts[1] || counts[1] >= counts[2] || counts[2] > beats {
		t.Errorf("of %d beats, it hears %v", beats, counts)
	}
}
