package music

import "slices"

// An arranger turns signals into notes. The style says where a note may fall, and
// the cells decide whether it does, how high and how loud. Equal cells make equal
// choices, so what repeats in the automaton repeats in the music.
//
// No note crosses a bar line, so a chord never sounds against the next.
type arranger struct {
	style
	voices   []Voice
	scale    Scale
	triads   []chord
	pitches  [Drums][]int // the scale within each voice's range
	slots    []slot
	seed     uint64
	loop     bool
	backbeat bool // the style has a snare
	gradual  bool // the voices may come in one by one

	section     Section // zero without a form
	away        bool    // it is not the first, or a repeat of that
	salt        uint64
	progression [4]int     // indices of triads
	level       int        // that the melody last heard
	pitch       int        // that it last played
	free        [Drums]int // the step at which each voice's note ends
}

func newArranger(o Options, s style, voices []Voice) arranger {
	a := arranger{
		style: s.in(o.Metre), voices: voices, scale: o.Scale, triads: o.Scale.chords(),
		slots: o.Metre.slots(), seed: o.Seed, loop: o.Loop, backbeat: s.snare[12] != '.',
	}
	// A repeat would thin out again, and another metre needs its bass.
	opens := voices[Melody].Instrument != Silence || voices[Chords].Instrument != Silence
	a.gradual = opens && !o.Loop && o.Form == "" && o.Metre == Metre{}
	for role := range a.pitches {
		a.pitches[role] = o.Scale.pitches(a.voices[role].Low, a.voices[role].High)
	}
	a.enter(Section{}, 0)
	return a
}

// enter forgets what was played, so that the same signals give the same notes again.
// Each theme has dice of its own, and so differs even where the automaton does not.
func (a *arranger) enter(s Section, theme int) {
	a.section, a.away, a.salt = s, theme > 0, a.seed+uint64(theme)<<32
	a.progression, a.level, a.pitch = [4]int{}, topLevel/2, 0
}

// A moment is one step, and the notes that start in it.
type moment struct {
	slot
	step, bar, beat int  // bar counts within the section, and beat counts steps within the bar
	closing         bool // this is the last bar of a section
	cadence         bool // the next bar is the ending, or a loop's first
	chord           chord
	heard           signals
	notes           []Note
}

func (m *moment) add(role Role, pitch, length, velocity int) {
	m.notes = append(m.notes, Note{int(role), m.step, length, pitch, velocity})
}

// play returns the notes that start in a step, of a piece that has so many.
func (a *arranger) play(step, steps int, heard signals) []Note {
	size := len(a.slots)
	m := &moment{step: step, bar: (step - a.section.Start) / size, beat: step % size, heard: heard}
	m.slot = a.slots[m.beat]
	bars := max(steps/size, 1)
	ending := bars - 1
	if a.loop {
		ending = bars
	}
	if step >= ending*size {
		if step == ending*size {
			a.ending(m, steps-step)
		}
		return m.notes
	}
	m.closing, m.cadence = step-m.beat+size == a.section.End, step/size == ending-1
	a.harmonise(m)
	a.playMelody(m)
	a.playChords(m)
	// A piece that has room brings its voices in one by one.
	together := bars < 8 || !a.gradual
	if together || m.bar >= 1 {
		a.playBass(m)
	}
	if together || m.bar >= 2 {
		a.playDrums(m, m.bar%8 == 7 || m.closing || m.cadence)
	}
	return m.notes
}

// inLastPulse reports whether the bar has no pulse to come, and has had its first.
func (a *arranger) inLastPulse(m *moment) bool {
	return m.beat > 0 && !slices.ContainsFunc(a.slots[m.beat+1:], func(s slot) bool { return s.like%StepsPerBeat == 0 })
}

// roll throws a die that is fixed by what a voice hears and by what it is for.
func (a *arranger) roll(m *moment, role Role, purpose, sides int) int {
	return int(mix(mix(m.heard[role].pattern, a.salt), uint64(purpose)<<8|uint64(role)) % uint64(sides))
}

func (a *arranger) strikes(m *moment, role Role, r rhythm, purpose int) bool {
	mark := r[m.beat]
	return mark == 'x' || mark != '.' && m.heard[role].pattern != 0 && a.roll(m, role, purpose, 10) < int(mark-'0')
}

// start returns the length of the note that a pitched voice starts, or 0 for none.
// It lasts until a step that may play, and never over one that must.
func (a *arranger) start(m *moment, role Role, r rhythm) (length int) {
	if m.step < a.free[role] || !a.strikes(m, role, r, 0) {
		return 0
	}
	skips := a.roll(m, role, 1, 3) / 2
	for length = 1; length < a.hold[role] && m.beat+length < len(r); length++ {
		if mark := r[m.beat+length]; mark == 'x' || mark >= '5' && skips == 0 {
			break
		} else if mark >= '5' {
			skips--
		} else if mark != '.' && a.roll(m, role, 8+length, 10) < int(mark-'0') {
			break
		}
	}
	a.free[role] = m.step + length
	return length
}

// accent returns a velocity that stresses the bar's strong steps.
func (a *arranger) accent(m *moment, role Role, base int) int {
	stress := [StepsPerBar]int{24, 0, 6, 0, 14, 0, 6, 0, 18, 0, 6, 0, 14, 0, 6, 0}
	return base + stress[m.like] + a.roll(m, role, 2, 9)
}

// harmonise sets the chord. A progression of four starts from home, is picked by
// the cells the first time round, and is then heard again. A contrasting section starts away from home.
func (a *arranger) harmonise(m *moment) {
	count := m.bar / a.barsPerChord
	turn, others := count%4, len(a.triads)-1
	if m.beat == 0 && m.bar%a.barsPerChord == 0 && (turn > 0 || a.away) && count%8 < 4 && others > 0 {
		pick := a.roll(m, Chords, 3+turn, others)
		if turn > 0 && 1+pick == a.progression[turn-1] {
			pick = (pick + 1) % others
		}
		a.progression[turn] = 1 + pick
	}
	m.chord = a.triads[a.progression[turn]]
	if m.cadence && m.step >= len(a.slots) {
		// The cadence: from the fifth if the scale has its chord, or else the fourth.
		for _, interval := range []int{5, 7} {
			if i := slices.IndexFunc(a.triads, func(c chord) bool { return c[0] == (a.scale.Key+interval)%12 }); i >= 0 {
				m.chord = a.triads[i]
			}
		}
	}
}

// nearest returns the wanted pitch of a voice that is closest to a target.
func (a *arranger) nearest(role Role, target int, wanted func(int) bool) int {
	best := -128
	for _, p := range a.pitches[role] {
		if wanted(p) && max(p-target, target-p) < max(best-target, target-best) {
			best = p
		}
	}
	return best
}

// contour returns the pitch that the melody aims for. Averaging two steps makes
// leaps rarer.
func (a *arranger) contour(m *moment) int {
	v, before := a.voices[Melody], a.level
	if m.heard[Melody].pattern != 0 {
		a.level = m.heard[Melody].level
	}
	return v.Low + (v.High-v.Low)*(before+a.level)/(2*topLevel)
}

func (a *arranger) playMelody(m *moment) {
	target := a.contour(m)
	if (m.bar%4 == 3 || m.closing) && a.inLastPulse(m) {
		return // a breath between phrases
	}
	if length := a.start(m, Melody, a.melody); length > 0 {
		// Only short notes off the beat may pass between the chord's own.
		passing := m.like%StepsPerBeat != 0 && length <= 2
		// Cells that hardly move would harp on one note, so it is seldom repeated.
		again := m.beat == 0 || a.roll(m, Melody, 3, 5) == 0
		target += a.roll(m, Melody, 4, 5) - 2
		a.pitch = a.nearest(Melody, target, func(p int) bool { return (passing || m.chord.has(p)) && (again || p != a.pitch) })
		m.add(Melody, a.pitch, length, a.accent(m, Melody, 76))
	}
}

func (a *arranger) playChords(m *moment) {
	if length := a.start(m, Chords, a.chords); length > 0 {
		a.addChord(m, length, a.accent(m, Chords, 42))
	}
}

// addChord voices the chord within one octave, so that its parts move little.
func (a *arranger) addChord(m *moment, length, velocity int) {
	for _, p := range a.pitches[Chords] {
		if m.chord.has(p) {
			m.add(Chords, p, length, velocity)
		}
	}
}

func (a *arranger) playBass(m *moment) {
	length := a.start(m, Bass, a.bass)
	if length == 0 {
		return
	}
	tone, target := m.chord[0], a.voices[Bass].Low
	if !m.strong {
		tone = m.chord[[]int{0, 0, 2, 2, 1}[a.roll(m, Bass, 3, 5)]]
		target += (a.voices[Bass].High - target) * m.heard[Bass].level / topLevel
	}
	m.add(Bass, a.nearest(Bass, target, func(p int) bool { return p%12 == tone }), length, a.accent(m, Bass, 72))
}

func (a *arranger) playDrums(m *moment, fill bool) {
	if a.strikes(m, Drums, a.kick, 3) {
		m.add(Drums, Kick, 1, a.accent(m, Drums, 80))
	}
	switch {
	case fill && a.backbeat && len(a.slots)-m.beat <= StepsPerBeat:
		m.add(Drums, Snare, 1, 108-12*(len(a.slots)-m.beat))
		return
	case a.strikes(m, Drums, a.snare, 4):
		m.add(Drums, Snare, 1, a.accent(m, Drums, 66))
	}
	switch {
	case a.backbeat && m.beat == 0 && m.step > 0 && m.bar%8 == 0:
		m.add(Drums, Crash, 4, 80)
	case !a.strikes(m, Drums, a.hats, 5):
	case m.like%4 == 2 && a.roll(m, Drums, 6, 5) == 0:
		m.add(Drums, OpenHat, 2, a.accent(m, Drums, 50))
	default:
		m.add(Drums, ClosedHat, 1, a.accent(m, Drums, 46))
	}
}

// ending holds the chord of the key note, and leaves a beat for it to die away.
func (a *arranger) ending(m *moment, steps int) {
	length := max(steps-StepsPerBeat, (steps+1)/2)
	m.chord = a.triads[0]
	home := func(p int) bool { return p%12 == a.scale.Key }
	m.add(Melody, a.nearest(Melody, a.contour(m), home), length, 92)
	a.addChord(m, length, 68)
	m.add(Bass, a.nearest(Bass, a.voices[Bass].Low, home), length, 96)
	m.add(Drums, Kick, 1, 100)
	m.add(Drums, Crash, length, 76)
}
