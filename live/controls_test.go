package live

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"
)

func TestSlidersFollowTheirCurves(t *testing.T) {
	for id, curve := range map[ID]func(float64) float64{
		Speed:      func(v float64) float64 { return math.Pow(10, 6*v) },
		AudioBurst: func(v float64) float64 { return math.Round(math.Pow(10, 1+4*v)) },
		CellSize:   func(v float64) float64 { return math.Round(1080 * math.Pow(16.0/1080, v)) },
		Trail:      func(v float64) float64 { return math.Pow(10, 1+5*v) },
		Gap:        func(v float64) float64 { return v / 2 },
	} {
		c := id.Control(Source)
		for v := 0.05; v <= 1; v += 0.05 {
			if got := c.FromSlider(v); math.Abs(got/curve(v)-1) > 1e-4 {
				t.Errorf("%s at %g is %g, want %g", c.Name, v, got, curve(v))
			}
		}
		if got := c.FromSlider(0); (got == 0) == (id == CellSize) {
			t.Errorf("%s at 0 is %g", c.Name, got)
		}
	}
	for _, c := range append(Controls(Source), Controls(Over)...) {
		if got := c.FromSlider(float64(float32(c.ToSlider(c.Default)))); got != c.Default || len(c.Name) > 16 {
			t.Errorf("%s: its default of %g comes back from a host as %g", c.Name, c.Default, got)
		}
	}
}

func TestPresets(t *testing.T) {
	var keys []string
	for _, p := range Presets() {
		s := Defaults(Over)
		s.Apply(p)
		var text bytes.Buffer
		if err := s.WritePreset(&text); err != nil || s == Defaults(Over) {
			t.Fatalf("%q changes nothing, or %v", p.Name, err)
		}
		back, err := ReadPreset(strings.NewReader("\ufeff" + strings.ReplaceAll(text.String(), "\n", "\r\n")))
		again := Defaults(Over)
		if again.Apply(back); err != nil || again != s {
			t.Errorf("%s does not read back: %v", p.Name, err)
		}
		keys = append(keys, p.Key)
	}
	if !slices.Equal(keys, PresetKeys()) {
		t.Errorf("the files are named %v, and hold %v", PresetKeys(), keys)
	}
	// Hosts store a preset's place.
	if got := strings.Join(keys, " "); !strings.HasPrefix(got, "highway-on-cue flick-on-the-beat logo-nibble big-square ice-heart swarm ember-spiral") {
		t.Errorf("the presets are %s", got)
	}
	for text, want := range map[string]string{
		"sped = 1": `no control is called "sped"`, "speed = 2e6": "a number from 0 to 1000000", "ants = 1.5": "a whole number",
		"\npalette = heat": "line 2", "version = 3": "reads up to 2", "speed = 1\nSPEED = 2": "set twice", "reseed = true": "button",
	} {
		if _, err := ReadPreset(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzReadPreset(f *testing.F) {
	f.Add("version = 1\nname = 'x'\nrule = 'LLRR'\nCell_Size = 90\ngap = '5%'\nreverse = true")
	f.Fuzz(func(t *testing.T, text string) {
		p, err := ReadPreset(strings.NewReader(text))
		if err != nil {
			if strings.Contains(err.Error(), "\n") {
				t.Fatalf("the error is not one line: %q", err)
			}
			return
		}
		s := Defaults(Over)
		s.Apply(p)
		for _, c := range Controls(Over) {
			if s.Get(c.ID) != c.Clamp(s.Get(c.ID)) {
				t.Fatalf("%s is %g", c.Name, s.Get(c.ID))
			}
		}
	})
}
