package music

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/formic-lab/formic/internal/words"
)

// The limits of a piece.
const (
	MinTempo = 30
	MaxTempo = 300
	MaxBars  = 10_000
)

// A Source is a kind of automaton.
type Source string

// The sources.
const (
	Ant        Source = "ant"        // one ant on the plane, heard by every voice
	Ants       Source = "ants"       // an ant for each voice, on one torus
	Life       Source = "life"       // a Life-like rule on a torus, swept once a bar
	Elementary Source = "elementary" // one of Wolfram's rules on a ring
)

// Sources returns the names of the sources.
func Sources() []string { return []string{string(Ant), string(Ants), string(Life), string(Elementary)} }

// Rules returns some rules that sound well, with the default first.
func (s Source) Rules() []string {
	return map[Source][]string{
		Ant:        {"RL", "LLRR", "RLR", "LRRRRRLLR", "RRLLLRLLLRRR"},
		Ants:       {"LLRR", "RL", "RLR", "RLLR"},
		Life:       {"B3/S23", "B36/S23", "B2/S/C3", "B368/S245", "B3678/S34678"},
		Elementary: {"110", "30", "90", "54", "150", "45"},
	}[s]
}

// Options say what to compose. Start from a [Preset]'s.
type Options struct {
	Source Source
	Rule   string // empty for the source's default
	Seed   uint64
	Scale  Scale
	Tempo  int    // quarter notes a minute
	Bars   int    // counting the last, which is the ending
	Style  string // the preset whose instruments and rhythms are used
	Edits  []Edit // in any order; those of one step are made in turn
	Frames bool   // keep the picture of each step
	// FineTempo, unless it is zero, takes the place of Tempo. It need not be whole.
	FineTempo float64

	Metre       Metre
	Form        string                // the letters of its sections, such as AABA, or empty for none
	Instruments [Drums + 1]Instrument // by role
	Loop        bool                  // lead back to the first bar, in place of an ending
	// Duration, unless it is zero, takes the place of Bars. The ending is held for any part of a bar
	// that is left over. A loop has no ending, so it takes the nearest tempo at which whole bars fit.
	Duration time.Duration
}

// hasBrief reports whether the piece is made to order, rather than to show what the automaton does.
func (o Options) hasBrief() bool {
	return o.Metre != Metre{} || o.Duration > 0 || o.Form != "" || o.Loop
}

// stepsAt returns the steps in a time. A tempo counts quarter notes in any metre.
func stepsAt(tempo float64, d time.Duration) float64 { return tempo * StepsPerBeat * d.Seconds() / 60 }

func (o Options) askedTempo() float64 { return cmp.Or(o.FineTempo, float64(o.Tempo)) }

// BPM returns the quarter notes a minute.
func (o Options) BPM() float64 {
	if o.Loop && o.Duration > 0 {
		return float64(o.Steps()) / stepsAt(1, o.Duration)
	}
	return o.askedTempo()
}

// Steps returns the length of the piece, unless an edit ends it sooner.
func (o Options) Steps() int {
	const slack = 1e-6 // for rounding
	switch {
	case o.Duration <= 0:
		return o.Bars * o.Metre.BarSteps()
	case !o.Loop:
		return int(stepsAt(o.askedTempo(), o.Duration) + slack)
	}
	unit := o.Metre.BarSteps() * max(len(o.Form), 1)
	units := func(tempo float64) float64 { return stepsAt(tempo, o.Duration) / float64(unit) }
	fewest, most := math.Ceil(units(MinTempo)), math.Floor(units(MaxTempo))
	return unit * int(max(min(math.Round(units(o.askedTempo())), most), fewest))
}

// bars counts an ending as one, however long it is held.
func (o Options) bars() int { return max(o.Steps()/o.Metre.BarSteps(), 1) }

// ParseTempo reads beats a minute, such as 120 or 92.5.
func ParseTempo(text string) (float64, error) {
	tempo, ok := words.ParseDecimal(text)
	if !ok || tempo < MinTempo || tempo > MaxTempo {
		return 0, fmt.Errorf("use a number from %d to %d, such as 120 or 92.5", MinTempo, MaxTempo)
	}
	return tempo, nil
}

// Check returns the first thing that is wrong with o.
func (o Options) Check() error {
	_, err := NewComposer(o)
	return err
}

func (o Options) checkRanges() error {
	switch {
	case o.Source.Rules() == nil:
		return fmt.Errorf("there is no source %.60q: use %s", o.Source, words.List(Sources(), "or"))
	case o.Scale.Key < 0 || o.Scale.Key > 11:
		return fmt.Errorf("there is no key %d: use 0 to 11", o.Scale.Key)
	case !slices.Contains(Modes(), o.Scale.Mode):
		return fmt.Errorf("there is no mode %.60q: use %s", o.Scale.Mode, words.List(Modes(), "or"))
	case !(o.askedTempo() >= MinTempo && o.askedTempo() <= MaxTempo):
		return fmt.Errorf("use a tempo from %d to %d", MinTempo, MaxTempo)
	case o.Duration == 0 && (o.Bars < 1 || o.Bars > MaxBars):
		return fmt.Errorf("use from 1 to %d bars", MaxBars)
	case o.Duration != 0 && (o.Duration < time.Second || o.bars() > MaxBars):
		return fmt.Errorf("use a duration from 1 second to %d bars", MaxBars)
	case o.BPM() > MaxTempo:
		return errors.New("the loop's bars do not fit in that time at any tempo: make it longer")
	}
	return nil
}
