package music

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/internal/words"
)

type mode struct {
	name      string
	semitones []int
	minor     bool // its third is
	flats     int  // in its signature, when the key is C
}

var modes = []mode{
	{"major", []int{0, 2, 4, 5, 7, 9, 11}, false, 0},
	{"minor", []int{0, 2, 3, 5, 7, 8, 10}, true, 3},
	{"pentatonic", []int{0, 2, 4, 7, 9}, false, 0},
	{"minor-pentatonic", []int{0, 3, 5, 7, 10}, true, 3},
	{"blues", []int{0, 3, 5, 6, 7, 10}, true, 3},
	{"dorian", []int{0, 2, 3, 5, 7, 9, 10}, true, 2},
	{"phrygian", []int{0, 1, 3, 5, 7, 8, 10}, true, 4},
	{"lydian", []int{0, 2, 4, 6, 7, 9, 11}, false, -1},
	{"mixolydian", []int{0, 2, 4, 5, 7, 9, 10}, false, 1},
	{"locrian", []int{0, 1, 3, 5, 6, 8, 10}, true, 5},
	{"harmonic-minor", []int{0, 2, 3, 5, 7, 8, 11}, true, 3},
	{"whole-tone", []int{0, 2, 4, 6, 8, 10}, false, 0},
}

// Modes returns the names of the modes.
func Modes() (names []string) {
	for _, m := range modes {
		names = append(names, m.name)
	}
	return names
}

// ParseMode returns the one of [Modes] that text names, however it is spelt.
func ParseMode(text string) (string, error) {
	name := strings.NewReplacer(" ", "-", "_", "-", "ionian", "major", "aeolian", "minor", "major-pentatonic", "pentatonic").Replace(strings.ToLower(text))
	if !slices.Contains(Modes(), name) {
		return "", errors.New("use " + words.List(Modes(), "or"))
	}
	return name, nil
}

// ParseKey reads a note's name, such as C, F# or Bb, as semitones above C.
func ParseKey(text string) (int, error) {
	fifths, ok := parseNote(text)
	if !ok {
		return 0, errors.New("write a note from A to G, such as C, F# or Bb, and give the mode apart")
	}
	return wrap(7*fifths, 12), nil
}

// ParseScale reads a key note, and any mode after it: Bb, F#m, Cmaj or "D dorian".
// The mode is empty if the text has none.
func ParseScale(text string) (Scale, error) {
	short := map[string]string{"m": "minor", "min": "minor", "M": "major", "maj": "major"}
	for cut := min(len(text), len("C sharp")); cut > 0; cut-- {
		fifths, ok := parseNote(text[:cut])
		rest := strings.TrimLeft(text[cut:], " -")
		mode, err := ParseMode(cmp.Or(short[rest], rest))
		if ok && (err == nil || rest == "") {
			return Scale{Key: wrap(7*fifths, 12), Mode: mode, Spelling: noteName(fifths)}, nil
		}
	}
	return Scale{}, errors.New("write a note from A to G, such as C, F# or Bb, " +
		"perhaps with its mode, as in Am or 'D dorian'")
}

// letters are a fifth apart. A sharp moves a note seven fifths up, and a flat seven down.
const letters = "FCGDAEB"

// maxSharps is the most sharps, or flats, in a key signature.
const maxSharps = 7

// parseNote returns how many fifths a note is above C, which tells Eb from D#.
func parseNote(text string) (fifths int, ok bool) {
	if text == "" {
		return 0, false
	}
	letter := strings.Index(letters, strings.ToUpper(text[:1]))
	signs := map[string]int{"": 0, "#": 1, "♯": 1, "sharp": 1, "b": -1, "♭": -1, "flat": -1}
	sign, ok := signs[strings.ToLower(strings.TrimLeft(text[1:], " -"))]
	return letter - 1 + 7*sign, ok && letter >= 0
}

// noteName undoes parseNote.
func noteName(fifths int) string {
	aboveFFlat := fifths + 8
	return string(letters[aboveFFlat%7]) + []string{"b", "", "#"}[aboveFFlat/7]
}

// A Scale is a mode on a key note.
type Scale struct {
	Key  int    // semitones above C, from 0 to 11
	Mode string // one of [Modes]
	// Spelling is the name wanted for Key, such as Eb or D#. It is heeded if it names
	// that note and the scale then has a signature. It changes no pitch.
	Spelling string
}

func (s Scale) mode() mode { return modes[max(0, slices.Index(Modes(), s.Mode))] }

// String names the scale, as in "F# minor".
func (s Scale) String() string { return s.KeyName() + " " + s.Mode }

// KeyName spells the key note as the signature does.
func (s Scale) KeyName() string { return noteName(s.fifths()) }

// KeyNames lists the notes on which the scale's mode has a signature, from C up.
func (s Scale) KeyNames() (names []string) {
	for name := range strings.FieldsSeq("C C# Db D D# Eb E Fb E# F F# Gb G G# Ab A A# Bb B Cb B#") {
		s.Key, _ = ParseKey(name)
		s.Spelling = name
		if s.KeyName() == name {
			names = append(names, name)
		}
	}
	return names
}

// KeyNameAt names a pitch of the key note with its octave, as in A4. The octave is
// that of the letter, so Cb4 is B3.
func (s Scale) KeyNameAt(pitch int) string {
	name := s.KeyName()
	natural := pitch + strings.Count(name, "b") - strings.Count(name, "#")
	return name + strconv.Itoa(natural/12-1)
}

// fifths returns the key note as parseNote does.
func (s Scale) fifths() int {
	flats := s.mode().flats
	wanted, ok := parseNote(s.Spelling)
	if ok && wrap(7*wanted, 12) == s.Key && max(wanted-flats, flats-wanted) <= maxSharps {
		return wanted
	}
	// Otherwise take from five flats to six sharps, but F before E#.
	const f, eSharp = -1, 11
	usual := wrap(7*s.Key-flats+5, 12) - 5 + flats
	if usual == eSharp {
		return f
	}
	return usual
}

// Signature returns the sharps (or if negative, flats) of the key signature, and
// whether it is that of a minor key.
func (s Scale) Signature() (sharps int, minor bool) {
	m := s.mode()
	return s.fifths() - m.flats, m.minor && m.flats == 3
}

// Contains reports whether a pitch is in the scale.
func (s Scale) Contains(pitch int) bool {
	return slices.Contains(s.mode().semitones, wrap(pitch-s.Key, 12))
}

// pitches returns those of the scale from low to high.
func (s Scale) pitches(low, high int) (all []int) {
	for p := low; p <= high; p++ {
		if s.Contains(p) {
			all = append(all, p)
		}
	}
	return all
}

// A chord is a root, a third and a fifth, each in semitones above C.
type chord [3]int

func (c chord) has(pitch int) bool { return slices.Contains(c[:], pitch%12) }

// chords returns the chord of the key note, and then the scale's other major and
// minor triads. A scale with none gets its nearest, such as suspended chords.
func (s Scale) chords() (all []chord) {
	first := func(root int, intervals ...int) int {
		return intervals[max(0, slices.IndexFunc(intervals, func(i int) bool { return s.Contains(root + i) }))]
	}
	m := s.mode()
	for i, semitones := range m.semitones {
		root := s.Key + semitones
		third, fifth := first(root, 4, 3, 5, 2), first(root, 7, 8, 6)
		if i == 0 || s.Contains(root+third) && (fifth == 7 && s.Contains(root+7) || m.name == "whole-tone") {
			if i == 0 && m.name == "locrian" {
				fifth = 6
			}
			all = append(all, chord{root % 12, (root + third) % 12, (root + fifth) % 12})
		}
	}
	return all
}

// wrap is the remainder that is never negative.
func wrap(n, period int) int { return (n%period + period) % period }
