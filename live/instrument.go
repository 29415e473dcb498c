package live

import (
	"image"
	"math"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

const (
	// MaxRounds is the most rounds in one frame. Any more are dropped.
	MaxRounds = 250_000
	// MaxColumns bounds the field, for an output that is very wide.
	MaxColumns  = 8192
	beatsPerBar = 4
)

// A Frame is what a host knows at one moment. Nonsense in it is ignored.
type Frame struct {
	Seconds       float64 // on any clock
	Width, Height int     // of the output; only their ratio matters
	// Clip returns Over's picture. It is called only to seed, and may return nil.
	Clip func() image.Image
	// Spectrum is the sound's magnitudes, or nil. Onset adds an onset found elsewhere.
	Spectrum []float32
	Onset    bool
	// Tempo is the host's beats a minute, or 0. With it comes BarPhase, from 0 to 1.
	Tempo, BarPhase float64
}

// An Instrument is played in real time. Change its Settings and press its buttons at
// will; they take effect at the next [Instrument.Advance].
type Instrument struct {
	Settings Settings

	field   Field
	applied [controlCount]float64
	chosen  ruleChoice
	history history

	round     int64
	allowance int64 // rounds left in this frame
	soups     uint64
	flipped   bool // by onsets

	reseed, clipAwaited bool
	struck              bool
	steps               int64

	started      bool
	seconds      float64
	rounds, bars meter
	barPhase     float64
	barsPlayed   int
	ear          Ear
}

// A ruleChoice is the rule that the settings ask for.
type ruleChoice struct {
	text   string
	choice int
	rule   *walkingRule
}

// follow passes over a mistyped rule: for the last good one if keepLast is set and
// Rule has not been changed, and otherwise for Rule.
func (c *ruleChoice) follow(s *Settings, keepLast bool) {
	text, choice := s.ruleText(), s.count(Rule)
	if text == c.text && choice == c.choice {
		return
	}
	r, err := ant.ParseRule(grid.Square, text)
	if err != nil && (!keepLast || c.rule == nil || choice != c.choice) {
		r, err = ant.ParseRule(grid.Square, table[Rule].Choices[choice])
	}
	if c.text, c.choice = text, choice; err == nil && (c.rule == nil || r.String() != c.rule.String()) {
		c.rule = newWalkingRule(r)
	}
}

// New returns an instrument at its defaults.
func New(v Variant) *Instrument {
	return &Instrument{Settings: Defaults(v), applied: Defaults(v).values, reseed: true}
}

// Press presses [Step] or [Reseed].
func (in *Instrument) Press(id ID) {
	switch id {
	case Step:
		in.steps++
	case Reseed:
		in.reseed = true
	}
}

// Strike gives the next frame an onset.
func (in *Instrument) Strike() { in.struck = true }

// Field returns the field, which is valid after the first Advance with a size.
func (in *Instrument) Field() *Field { return &in.field }

// Round returns the rounds forwards less the rounds back since the last reseed.
func (in *Instrument) Round() int64 { return in.round }

// Backwards reports the current direction.
func (in *Instrument) Backwards() bool { return in.Settings.on(Reverse) != in.flipped }

// gridSize returns the columns and rows for an output's shape.
func gridSize(s *Settings, width, height int) (columns, rows int) {
	rows = s.count(CellSize)
	return int(min(max(math.Round(float64(rows)*float64(width)/float64(height)), 1), MaxColumns)), rows
}

// Advance brings the field to a frame, and reports whether that has an onset. It
// does nothing for a frame without a size.
func (in *Instrument) Advance(f Frame) (onset bool) {
	if f.Width <= 0 || f.Height <= 0 {
		return false
	}
	from := in.seconds
	if !math.IsNaN(f.Seconds) && math.Abs(f.Seconds) < 1e12 {
		in.seconds = f.Seconds
	}
	if !in.started || in.seconds < from || in.seconds-from > longestGap {
		in.rounds.skip(from, in.seconds)
		in.bars.skip(from, in.seconds)
		from = in.seconds
	}
	in.allowance = MaxRounds
	if in.follow(&f) {
		// A fresh ground is shown as it is.
		in.rounds, from = meter{since: in.seconds}, in.seconds
	}
	in.pass(&f, from)
	if len(f.Spectrum) > 0 && (in.seconds > from || !in.started) {
		onset = in.ear.Hear(f.Spectrum, in.seconds-from, in.Settings.values[Sensitivity])
	}
	if onset = (onset || f.Onset || in.struck) && in.started; onset {
		in.flipped = in.flipped != in.Settings.on(AudioReverse)
		in.walk(int64(in.Settings.values[AudioBurst]))
	}
	in.walk(in.steps)
	in.steps, in.struck, in.started = 0, false, true
	return onset
}

// follow acts on the controls that have changed, and reports whether it reseeded.
func (in *Instrument) follow(f *Frame) (reseeded bool) {
	s, was := &in.Settings, in.applied
	in.applied = s.values
	changed := func(id ID) bool { return s.values[id] != was[id] }
	rule := in.chosen.rule
	in.chosen.follow(s, true)
	if columns, rows := gridSize(s, f.Width, f.Height); columns != in.field.Columns || rows != in.field.Rows {
		in.field.resize(columns, rows)
		in.history = history{}
	}
	in.flipped = in.flipped && s.on(AudioReverse)
	if changed(Seed) {
		in.soups = 0
	}
	if in.reseed || changed(Pattern) || changed(Seed) {
		in.lay(in.clip(f))
		return true
	}
	if in.clipAwaited {
		if clip := in.clip(f); clip != nil {
			in.lay(clip)
			return true
		}
	}
	// While it is rewound past a change, the field rightly differs from the controls.
	rewound := in.history.next < len(in.history.changes)
	differs := in.field.rule != in.chosen.rule || len(in.field.Ants) != s.count(Ants)
	if changed(Ants) || in.chosen.rule != rule || differs && (!rewound || !s.on(FullRewind)) {
		in.history.record(&in.field, in.round, func() {
			if in.field.setRule(in.chosen.rule); changed(Ants) || len(in.field.Ants) != s.count(Ants) {
				in.field.home(s.count(Ants))
			}
		})
	} else if !s.on(FullRewind) {
		in.history.forgetFuture()
	}
	return false
}

// clip returns the picture to seed from, if one is wanted and to be had.
func (in *Instrument) clip(f *Frame) image.Image {
	if in.Settings.count(Pattern) != Clip || f.Clip == nil {
		return nil
	}
	return f.Clip()
}

func (in *Instrument) lay(clip image.Image) {
	pattern := in.Settings.count(Pattern)
	in.field.setRule(in.chosen.rule)
	in.field.lay(&in.Settings, in.soups, clip)
	if pattern == Soup {
		in.soups++
	}
	in.clipAwaited = pattern == Clip && clip == nil
	in.round, in.reseed, in.history = 0, false, history{}
}

// pass walks the rounds from one time to the present, and reseeds on the bar.
func (in *Instrument) pass(f *Frame, from float64) {
	tempo, hosted := in.Settings.values[Tempo], f.Tempo >= 1 && f.Tempo <= 1000
	if hosted {
		tempo = f.Tempo
	}
	rate, barRate := in.Settings.roundsPerSecond(tempo), tempo/60/beatsPerBar
	due := min(in.bars.dueAt(from, barRate), in.seconds)
	bars := in.bars.take(from, in.seconds, barRate)
	if hosted && f.BarPhase >= 0 && f.BarPhase <= 1 && (f.BarPhase > 0 || in.barPhase > 0) {
		bars, due = 0, in.seconds
		if f.BarPhase < in.barPhase-0.5 {
			bars = 1
		}
		in.barPhase = f.BarPhase
	}
	if every := in.Settings.count(ReseedBars); every == 0 {
		in.barsPlayed = 0
	} else if in.barsPlayed += int(bars); bars > 0 && in.barsPlayed >= every {
		in.lay(in.clip(f))
		in.barsPlayed, in.rounds, from = 0, meter{since: due}, due
	}
	in.walk(in.rounds.take(from, in.seconds, rate))
}

// walk takes rounds in the current direction, as far as the frame's limit allows.
func (in *Instrument) walk(rounds int64) {
	rounds = min(rounds, in.allowance)
	in.allowance -= rounds
	if in.Backwards() {
		in.walkBack(rounds)
		return
	}
	for h := &in.history; rounds > 0; {
		n := rounds
		if h.next < len(h.changes) {
			if n = min(n, h.changes[h.next].round-in.round); n == 0 {
				h.redo(&in.field)
			}
		}
		in.field.walk(n)
		in.round, rounds = in.round+n, rounds-n
	}
}

func (in *Instrument) walkBack(rounds int64) {
	for h := &in.history; rounds > 0; {
		n := rounds
		if in.Settings.on(FullRewind) && h.next > 0 {
			if n = min(n, in.round-h.changes[h.next-1].round); n == 0 {
				h.undo(&in.field)
				continue
			}
		}
		if in.Settings.on(StopAtStart) {
			n = min(n, in.round)
		}
		if n <= 0 || in.field.rule.back == nil {
			return
		}
		in.field.walk(-n)
		in.round, rounds = in.round-n, rounds-n
		h.forgetAfter(in.round)
	}
}
