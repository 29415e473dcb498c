package music

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/formic-lab/formic/internal/testkit/needs"
)

func inMetre(t *testing.T, o Options, text string) Options {
	t.Helper()
	var err error
	if o.Metre, err = ParseMetre(text); err != nil {
		t.Fatal(err)
	}
	return o
}

// played returns a voice's notes in some steps, as if those were the first.
func played(p *Piece, role Role, from, to int) (notes []Note) {
	for _, n := range p.Notes {
		if n.Voice == int(role) && n.Start >= from && n.Start < to {
			n.Start -= from
			notes = append(notes, n)
		}
	}
	return notes
}

func TestVoicesFollowTheMetre(t *testing.T) {
	for metre, want := range map[string]string{ // the steps of bass, chords, kick and snare
		"3/4": "[0] [4 8] [0] [4 8]", "2/4": "[0] [4] [0] [4]", "5/4": "[0 12] [4 8 16] [0 12] [4 8 16]",
		"6/8": "[0 6] [2 4 8 10] [0] [6]", "7/8": "[0 4 8] [2 6 10 12] [0 8] [4]",
		"3+2+2/8": "[0 6 10] [2 4 8 12] [0 10] [6]", "3/2": "[0] [8 16] [0] [8 16]",
	} {
		o := inMetre(t, Presets()[0].Options, metre)
		o.Bars = 4
		p, bar := compose(t, o), o.Metre.BarSteps()
		starts := func(role Role, drum int) (steps []int) {
			for _, n := range played(p, role, bar, 2*bar) {
				if role != Drums || n.Pitch == drum {
					steps = append(steps, n.Start)
				}
			}
			return slices.Compact(steps)
		}
		if got := fmt.Sprint(starts(Bass, 0), starts(Chords, 0), starts(Drums, Kick), starts(Drums, Snare)); got != want {
			t.Errorf("%s plays at %s", metre, got)
		}
	}
}

func TestAnyBriefIsMet(t *testing.T) {
	for seed := range needs.Cases[uint64](24, 400) {
		random := rand.New(rand.NewPCG(seed, 0))
		pick := func(among ...string) string { return among[random.IntN(len(among))] }
		o := inMetre(t, Presets()[random.IntN(5)].Options, pick("4/4", "2/4", "3/4", "8/4", "3/8", "6/8", "13/8", "3/2"))
		o.Seed, o.Form, o.Loop = seed, pick("", "AB", "ABA"), random.IntN(2) == 0
		o.Duration = time.Duration(45_000+random.IntN(5000)) * time.Millisecond
		p := compose(t, o)
		short := o.Duration.Seconds() - p.Seconds(p.Steps)
		if p.Duration != o.Duration || short < -1e-6 || short >= p.Seconds(1) {
			t.Fatalf("%+v is %g s short", o, short)
		}
		if o.Loop && (math.Abs(short) > 1e-6 || p.Steps%o.Metre.BarSteps() != 0) || !o.Loop && p.BPM() != float64(o.Tempo) {
			t.Fatalf("%+v has %d steps at %g", o, p.Steps, p.BPM())
		}
		checkPiece(t, p)
	}
}

func TestSectionsReturnUnlessEdited(t *testing.T) {
	for _, preset := range Presets() {
		o := inMetre(t, preset.Options, "3/4")
		o.Form, o.Bars, o.Frames = "aaba", 18, true
		p := compose(t, o)
		melody := func(i int) []Note { return played(p, Melody, p.Sections[i].Start, p.Sections[i].End) }
		if fmt.Sprint(p.Sections) != "[{A 0 48} {A 48 96} {B 96 144} {A 144 192} {Coda 192 216}]" {
			t.Fatal(p.Sections)
		}
		if !slices.Equal(melody(0), melody(1)) || !slices.Equal(melody(0), melody(3)) || slices.Equal(melody(0), melody(2)) {
			t.Errorf("%s is not AABA", preset.Name)
		}
		if !slices.Equal(p.Frames[:48], p.Frames[144:192]) {
			t.Errorf("%s shows other cells than it plays", preset.Name)
		}
		o.Edits, o.Frames = []Edit{{Step: 50, Kind: Sow}}, false
		if p = compose(t, o); slices.Equal(melody(0), melody(1)) || !slices.Equal(melody(0), melody(3)) {
			t.Errorf("%s: an edit should vary its own section alone", preset.Name)
		}
	}
}

func TestInstrumentsLeaveTheNotes(t *testing.T) {
	o := Presets()[0].Options
	want := slices.DeleteFunc(compose(t, o).Notes, func(n Note) bool { return n.Voice == int(Melody) })
	o.Instruments = [...]Instrument{Silence, "Electric Bass", "128", ""}
	p := compose(t, o)
	if !reflect.DeepEqual(p.Notes, want) || p.Voices[Chords].Program != 33 || p.Voices[Bass].Program != 127 {
		t.Errorf("%v play %d notes, not %d", p.Voices, len(p.Notes), len(want))
	}
}

func TestShortBarsAreNotTakenForDeath(t *testing.T) {
	o := inMetre(t, Presets()[2].Options, "2/4")
	if p := compose(t, o); len(p.Reseeds) > 0 {
		t.Errorf("Life was sown again at %v", p.Reseeds)
	}
}

func TestABriefDoesNotStayOnTheHighway(t *testing.T) {
	for seed := range needs.Cases[uint64](4, 100) {
		o := inMetre(t, Presets()[0].Options, "3/4")
		o.Seed, o.Bars = seed+1, 40
		p, rhythms := compose(t, o), map[string]int{}
		for bar := range o.Bars {
			var rhythm []int
			for _, n := range played(p, Melody, 12*bar, 12*bar+12) {
				rhythm = append(rhythm, n.Start, n.Length, n.Velocity)
			}
			rhythms[fmt.Sprint(rhythm)]++
		}
		if len(rhythms) < 28 {
			t.Errorf("seed %d has %d different bars of 40, and was sown at %v", o.Seed, len(rhythms), p.Reseeds)
		}
	}
}

func FuzzBrief(f *testing.F) {
	f.Add("3+2+2/8", "ab", "cello", "2.7.2:sow")
	f.Fuzz(func(t *testing.T, metre, form, instrument, edits string) {
		o := Presets()[0].Options
		o.Metre, _ = ParseMetre(metre)
		if again, err := ParseMetre(o.Metre.String()); err != nil || again != o.Metre {
			t.Fatalf("%s became %s: %v", o.Metre, again, err)
		}
		o.Edits, _ = o.Metre.ParseEdits(edits)
		if again, _ := o.Metre.ParseEdits(o.Metre.FormatEdits(o.Edits...)); !reflect.DeepEqual(again, o.Edits) {
			t.Fatalf("%v became %v", o.Edits, again)
		}
		o.Bars, o.Form, o.Instruments[Chords] = 6, form, Instrument(instrument)
		if o.Check() == nil {
			compose(t, o)
		}
	})
}
