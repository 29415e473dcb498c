// Package music makes notes from cellular automata.
//
// A [Composer] steps an automaton once for each sixteenth note, and arranges
// what it hears as melody, chords, bass and drums. [Compose] runs one to the end.
// All arithmetic is in whole numbers, so the same options give the same piece.
package music

import (
	"cmp"
	"strconv"
	"time"
)

// The grid of time. A step is a sixteenth note, and a bar of 4/4 has four beats: see [Metre] for others.
const (
	StepsPerBeat = 4
	StepsPerBar  = 16
)

// The side lengths of the automaton's picture.
const (
	Width  = 32
	Height = 32
)

// The General MIDI keys of the drums.
const (
	Kick      = 36
	Snare     = 38
	ClosedHat = 42
	OpenHat   = 46
	Crash     = 49
)

// A Role is the job of a voice.
type Role uint8

// The roles.
const (
	Melody Role = iota
	Chords
	Bass
	Drums // its pitches name drums, and are in no scale
)

// A Voice is one instrument.
type Voice struct {
	Name      string
	Role      Role
	Program   int // General MIDI, from 0
	Low, High int // the range of its pitches
	// Instrument is the one that was chosen, if any. A voice of [Silence] has no notes.
	Instrument Instrument
}

// A Note is one sound. Notes of one voice and pitch never overlap.
type Note struct {
	Voice         int // index among the voices
	Start, Length int // in steps
	Pitch         int // MIDI: 60 is middle C
	Velocity      int // 1 to 127
}

// End returns the first step in which the note is silent.
func (n Note) End() int { return n.Start + n.Length }

// A Frame is the automaton's picture at one step.
type Frame struct {
	Cells [Height][Width]uint8 // 0 is blank
	// Heard marks where the music comes from: the ants, or the line that is read.
	Heard [Height][Width]bool
}

// A Piece is finished music.
type Piece struct {
	Title  string
	Tempo  int // beats a minute
	Scale  Scale
	Steps  int // no note ends later
	Voices []Voice
	Notes  []Note // in order of Start
	// Reseeds are the steps at which a dead or frozen automaton was sown again.
	Reseeds []int
	// Frames has a picture for each step, if Options.Frames asked for them.
	Frames []Frame
	// FineTempo, unless it is zero, takes the place of Tempo, which is then the nearest whole one.
	FineTempo float64

	Metre    Metre
	Sections []Section // of its form, if it has one
	Loop     bool      // the last bar leads back to the first
	// Duration, unless it is zero, is how long its files last. It is within a step of its Steps.
	Duration time.Duration
}

// Bars counts them, with an ending as one however long it is held.
func (p *Piece) Bars() int {
	bar := p.Metre.BarSteps()
	if p.Duration > 0 {
		return max(p.Steps/bar, 1)
	}
	return (p.Steps + bar - 1) / bar
}

// BarName returns the number of the bar at a step, and the name of any section that starts there.
func (p *Piece) BarName(step int) string {
	name := strconv.Itoa(step/p.Metre.BarSteps() + 1)
	for _, s := range p.Sections {
		if s.Start == step {
			name += " " + s.Name
		}
	}
	return name
}

// BPM returns the quarter notes a minute.
func (p *Piece) BPM() float64 { return cmp.Or(p.FineTempo, float64(p.Tempo)) }

// Seconds returns the time at which a step starts.
func (p *Piece) Seconds(step int) float64 {
	return float64(step) * 60 / (p.BPM() * StepsPerBeat)
}
