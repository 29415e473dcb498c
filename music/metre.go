package music

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A Metre is a time signature. The zero value is 4/4, and [ParseMetre] gives the others.
type Metre struct {
	beats, unit int
	groups      string // such as 3+2+2, unless they are the usual ones
}

// The shortest and longest bars, in steps.
const (
	minBarSteps = 6
	maxBarSteps = 32
)

// ParseMetre reads a signature such as 3/4 or 7/8. Its beats may be given in twos and threes, as in 3+2+2/8.
func ParseMetre(text string) (Metre, error) {
	top, bottom, _ := strings.Cut(strings.ReplaceAll(text, " ", ""), "/")
	var m Metre
	m.unit, _ = strconv.Atoi(bottom)
	ok, grouped := m.unit == 2 || m.unit == 4 || m.unit == 8, strings.Contains(top, "+")
	for group := range strings.SplitSeq(top, "+") {
		beats, _ := strconv.Atoi(group)
		ok = ok && beats >= 2 && beats <= maxBarSteps && (!grouped || group == "2" || group == "3")
		m.beats += beats
	}
	if !ok || m.BarSteps() < minBarSteps || m.BarSteps() > maxBarSteps {
		return Metre{}, errors.New("write 2/2 to 4/2, 2/4 to 8/4 or 3/8 to 16/8, perhaps in twos and threes, as in 3+2+2/8")
	}
	if grouped && top != m.grouping() {
		m.groups = top
	}
	if m.beats == 4 && m.unit == 4 {
		return Metre{}, nil
	}
	return m, nil
}

// Signature returns the two numbers as they are written.
func (m Metre) Signature() (beats, unit int) { return cmp.Or(m.beats, 4), cmp.Or(m.unit, 4) }

// String returns the metre as [ParseMetre] reads it.
func (m Metre) String() string {
	beats, unit := m.Signature()
	return fmt.Sprintf("%s/%d", cmp.Or(m.groups, strconv.Itoa(beats)), unit)
}

// BeatSteps returns the steps in the note that the signature counts.
func (m Metre) BeatSteps() int { return StepsPerBar / cmp.Or(m.unit, 4) }

// BarSteps returns the steps in a bar.
func (m Metre) BarSteps() int { return cmp.Or(m.beats, 4) * m.BeatSteps() }

// grouping returns the bar's beats in twos and threes. The first of each group is stressed.
func (m Metre) grouping() string {
	switch beats, _ := m.Signature(); {
	case m.groups != "":
		return m.groups
	case beats%3 == 0:
		return strings.Repeat("+3", beats/3)[1:]
	case beats == 5:
		return "3+2"
	default:
		return strings.Repeat("2+", beats/2-1) + strconv.Itoa(2+beats%2)
	}
}

// A slot is the place of a step in its bar.
type slot struct {
	like   int  // the step of a 4/4 bar that has the same part to play
	strong bool // it starts a group
	weak   bool // it starts another beat
}

// slots lays a bar out in pulses: its beats, or its groups if the beats are eighths. Each pulse
// is like a beat of 4/4. The first is like the first, a stressed one like the third, and the
// others like the second, or at the end the fourth. Styles are written in 4/4, and so suit any metre.
func (m Metre) slots() []slot {
	slots := make([]slot, 0, m.BarSteps())
	for group := range strings.SplitSeq(m.grouping(), "+") {
		for i := range int(group[0]-'0') * m.BeatSteps() {
			slots = append(slots, slot{strong: i == 0, weak: i > 0 && i%m.BeatSteps() == 0})
		}
	}
	var pulses []int
	for i, s := range slots {
		if s.strong || s.weak && m.unit != 8 {
			pulses = append(pulses, i)
		}
	}
	pulses = append(pulses, len(slots))
	for i, start := range pulses[:len(pulses)-1] {
		beat, end := 1, pulses[i+1]
		switch {
		case i == 0:
			beat = 0
		case slots[start].strong && (m.unit != 8 || i%2 == 0):
			beat = 2
		case end == len(slots):
			beat = 3
		}
		for step := start; step < end; step++ {
			slots[step].like = beat*StepsPerBeat + 2 - (step-start)%2
		}
		slots[start].like, slots[end-1].like = beat*StepsPerBeat, beat*StepsPerBeat+3
	}
	return slots
}

// in returns the style for another metre. Syncopation would hide a metre that the listener does
// not expect, so most of it goes: the bass marks the strong beats, and chords answer on the weak.
func (s style) in(m Metre) style {
	if m == (Metre{}) {
		return s
	}
	slots := m.slots()
	fit := func(r *rhythm, keep func(at slot, mark byte) bool, always func(slot) bool) {
		marks := []byte(strings.Repeat(".", len(slots)))
		for i, at := range slots {
			if mark := (*r)[at.like]; always(at) {
				marks[i] = 'x'
			} else if keep(at, mark) {
				marks[i] = mark
			}
		}
		*r = rhythm(marks)
	}
	never := func(slot) bool { return false }
	onPulse := func(at slot, _ byte) bool { return at.like%StepsPerBeat == 0 }
	likely := func(at slot, mark byte) bool { return at.like%2 == 0 || mark >= '5' }
	fit(&s.melody, likely, never)
	fit(&s.hats, likely, never)
	fit(&s.kick, onPulse, never)
	fit(&s.snare, onPulse, never)
	fit(&s.bass, func(_ slot, mark byte) bool { return mark == 'x' }, func(at slot) bool { return at.strong })
	if s.hold[Chords] == StepsPerBar { // a chord that fills the bar still does
		fit(&s.chords, onPulse, never)
		s.hold[Chords], s.hold[Bass] = len(slots), len(slots)
	} else {
		fit(&s.chords, func(slot, byte) bool { return false }, func(at slot) bool { return at.weak })
		s.hold[Chords] = min(s.hold[Chords], m.BeatSteps())
	}
	return s
}
