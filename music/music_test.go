package music

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"
)

func compose(t *testing.T, o Options) *Piece {
	t.Helper()
	p, err := Compose(t.Context(), o)
	if err != nil {
		t.Fatalf("%+v: %v", o, err)
	}
	return p
}

// checkPiece holds a finished piece to what every one promises.
func checkPiece(t *testing.T, p *Piece) {
	t.Helper()
	ends, lastMelody, lastBass := map[[2]int]int{}, Note{}, Note{}
	bar, sounding := p.Metre.BarSteps(), make([]bool, p.Bars())
	for i, n := range p.Notes {
		v, key := p.Voices[n.Voice], [2]int{n.Voice, n.Pitch}
		switch {
		case v.Role != Drums && !p.Scale.Contains(n.Pitch), n.Pitch < v.Low, n.Pitch > v.High:
			t.Fatalf("%s: %+v is out of %s or of range", p.Title, n, p.Scale)
		case n.Length < 1, n.End() > p.Steps, n.Start < ends[key], i > 0 && n.Start < p.Notes[i-1].Start:
			t.Fatalf("%s: %+v is out of time", p.Title, n)
		case n.Velocity < 1, n.Velocity > 127:
			t.Fatalf("%s: %+v has a bad velocity", p.Title, n)
		case v.Role == Melody:
			lastMelody = n
		case v.Role == Bass:
			lastBass = n
		}
		ends[key], sounding[n.Start/bar] = n.End(), true
	}
	home := lastMelody.Pitch%12 == p.Scale.Key && lastBass.Pitch%12 == p.Scale.Key && lastBass.Start == (p.Bars()-1)*bar
	if slices.Contains(sounding, false) || !home && !p.Loop {
		t.Fatalf("%s in %s has a silent bar, or does not end at home", p.Title, p.Scale)
	}
}

func TestEveryScaleStyleAndSource(t *testing.T) {
	for i := range 12 * len(modes) * 3 {
		pick := func(purpose uint64, n int) int { return int(mix(uint64(i), purpose) % uint64(n)) }
		o := Presets()[pick(0, len(Presets()))].Options
		o.Source = Source(Sources()[pick(1, len(Sources()))])
		o.Rule = o.Source.Rules()[pick(2, len(o.Source.Rules()))]
		o.Seed, o.Bars, o.Scale = uint64(i), 1+pick(3, 12), Scale{Key: i % 12, Mode: modes[i/12%len(modes)].name}
		checkPiece(t, compose(t, o))
	}
}

func TestSeedsKeepTheirPieces(t *testing.T) {
	sum := sha256.New()
	for _, preset := range Presets() {
		o := preset.Options
		first := compose(t, o)
		sum.Write(fmt.Append(nil, first.Notes))
		if o.Seed++; reflect.DeepEqual(first.Notes, compose(t, o).Notes) {
			t.Errorf("%s ignores its seed", preset.Name)
		}
	}
	if got := fmt.Sprintf("%.8x", sum.Sum(nil)); got != "e14841794c705ff6" {
		t.Errorf("the presets hash to %s", got)
	}
}

func TestHighwayIsARiff(t *testing.T) {
	for seed := range uint64(20) {
		o := Presets()[0].Options
		o.Seed = seed
		p, rhythms := compose(t, o), make([]string, o.Bars)
		for _, n := range p.Notes {
			if n.Voice == int(Melody) {
				rhythms[n.Start/StepsPerBar] += fmt.Sprintln(n.Start%StepsPerBar, n.Length, n.Velocity)
			}
		}
		if rhythms[0] == rhythms[1] || rhythms[4] == rhythms[5] || rhythms[12] != rhythms[13] || rhythms[13] != rhythms[17] || len(p.Reseeds) > 0 {
			t.Errorf("seed %d does not go from chaos to a riff: %q", seed, rhythms)
		}
	}
}

func TestDeadAutomataAreReseeded(t *testing.T) {
	for _, dead := range [][2]string{{"life", "B/S"}, {"life", "B/S012345678"}, {"elementary", "0"}, {"elementary", "204"}, {"elementary", "51"}, {"ant", "NN"}} {
		o := Presets()[0].Options
		o.Source, o.Rule = Source(dead[0]), dead[1]
		p := compose(t, o)
		if checkPiece(t, p); len(p.Reseeds) < 5 {
			t.Errorf("%v was reseeded at %v", dead, p.Reseeds)
		}
	}
}

func TestEditing(t *testing.T) {
	for _, preset := range Presets() {
		c, err := NewComposer(preset.Options)
		if err != nil {
			t.Fatal(err)
		}
		before := c.Frame()
		if err := c.Toggle(3, Height-1); err != nil || c.Frame().Cells[Height-1][3] == before.Cells[Height-1][3] {
			t.Errorf("%s: a cell did not change: %v", preset.Name, err)
		}
		before = c.Frame()
		if c.Toggle(Width, 0) == nil || c.SetRule("?") == nil || c.Frame() != before {
			t.Errorf("%s took a bad edit", preset.Name)
		}
		if err := c.SetRule(c.Options().Rule); err != nil || c.Frame() != before {
			t.Errorf("%s lost its cells with its rule: %v", preset.Name, err)
		}
		for !c.Done() {
			if _, err := c.Step(); err != nil {
				t.Fatal(err)
			} else if c.Steps() == 20 {
				c.End()
			}
		}
		if checkPiece(t, c.Piece()); c.Steps() != 3*StepsPerBar {
			t.Errorf("%s ended at step %d", preset.Name, c.Steps())
		}
	}
}

func TestRule30(t *testing.T) {
	r := ring{rule: 30}
	r.rows[Height-1][15] = 1
	for range 3 {
		if _, _, err := r.advance(0); err != nil {
			t.Fatal(err)
		}
	}
	if got := r.rows[Height-1][11:20]; !slices.Equal(got, []uint8{0, 1, 1, 0, 1, 1, 1, 1, 0}) {
		t.Errorf("the fourth row is %v", got)
	}
}

func TestKeys(t *testing.T) {
	for _, c := range []struct {
		key, mode, name string
		sharps          int
	}{{"c", "Ionian", "C major", 0}, {"A#", "major", "Bb major", -2}, {"g flat", "MINOR", "F# minor", 3}, {"D", "dorian", "D dorian", 0}, {"b", "minor pentatonic", "B minor-pentatonic", 2}} {
		key, keyErr := ParseKey(c.key)
		mode, modeErr := ParseMode(c.mode)
		s := Scale{Key: key, Mode: mode}
		if sharps, _ := s.Signature(); keyErr != nil || modeErr != nil || s.String() != c.name || sharps != c.sharps {
			t.Errorf("%v gave %s with %d sharps: %v, %v", c, s, sharps, keyErr, modeErr)
		}
	}
}

func TestKeysStayAsTyped(t *testing.T) {
	for text, want := range map[string]string{
		"Ebm": "Eb minor -6", "D#m": "D# minor 6", "Gb major": "Gb major -6", "C#maj": "C# major 7",
		"a flat dorian": "Ab dorian -6", "C♭M": "Cb major -7", "A#m": "A# minor 7", "F locrian": "F locrian -6",
		// These would need more than seven.
		"G# major": "Ab major -4", "Dbm": "C# minor 4", "Fb major": "E major 4",
	} {
		s, err := ParseScale(text)
		sharps, _ := s.Signature()
		if got := fmt.Sprint(s, " ", sharps); got != want || err != nil {
			t.Errorf("%s gives %s, %v", text, got, err)
		}
	}
	for _, mode := range Modes() {
		names := Scale{Mode: mode}.KeyNames()
		for key := range 12 {
			if s := (Scale{Key: key, Mode: mode}); len(names) != 15 || !slices.Contains(names, s.KeyName()) {
				t.Errorf("%s is not among %v", s, names)
			}
		}
	}
	if got := (Scale{Key: 11, Mode: "major", Spelling: "Cb"}).KeyNameAt(59); got != "Cb4" {
		t.Errorf("the note below middle C is %s", got)
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Compose(ctx, Presets()[0].Options); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func FuzzOptions(f *testing.F) {
	for i, source := range Sources() {
		f.Add(uint8(i), Source(source).Rules()[1], "F#", "dorian")
	}
	f.Fuzz(func(t *testing.T, source uint8, rule, key, mode string) {
		o := Presets()[0].Options
		o.Source, o.Rule, o.Bars = Source(Sources()[int(source)%len(Sources())]), rule, 4
		o.Scale, _ = ParseScale(key)
		o.Scale.Mode, _ = ParseMode(mode)
		if o.Check() == nil {
			checkPiece(t, compose(t, o))
		}
	})
}
