package music

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// An Instrument plays a voice: one of [Instruments], or a General MIDI program from "1" to "128".
// The zero value is the preset's.
type Instrument string

// Silence leaves a voice out.
const Silence Instrument = "none"

// kit is the only instrument for drums, as in General MIDI.
const kit = "kit"

var instruments = [...]struct {
	name    string
	program int
}{
	{"piano", 0}, {"electric-piano", 4}, {"harpsichord", 6}, {"vibraphone", 11}, {"marimba", 12},
	{"organ", 19}, {"accordion", 21}, {"guitar", 24}, {"harp", 46}, {"bass", 32}, {"electric-bass", 33},
	{"violin", 40}, {"cello", 42}, {"strings", 48}, {"trumpet", 56}, {"saxophone", 65}, {"clarinet", 71},
	{"flute", 73}, {"synth", 80}, {"pad", 89},
}

// Instruments returns the names of those that can play a role.
func Instruments(role Role) (names []string) {
	if role == Drums {
		return []string{kit}
	}
	for _, i := range instruments {
		names = append(names, i.name)
	}
	return names
}

// ParseInstrument reads an instrument for a role, "none", or "preset" for the zero value.
func ParseInstrument(role Role, text string) (Instrument, error) {
	name := strings.NewReplacer(" ", "-", "_", "-").Replace(strings.ToLower(text))
	number, _ := strconv.Atoi(name)
	switch {
	case name == "preset":
		return "", nil
	case slices.Contains([]string{string(Silence), "off", "silence", "silent"}, name):
		return Silence, nil
	case slices.Contains(Instruments(role), name):
		return Instrument(name), nil
	case role == Drums:
		return "", errors.New("use kit or none")
	case number >= 1 && number <= 128:
		return Instrument(strconv.Itoa(number)), nil
	}
	return "", errors.New("use none, a General MIDI program from 1 to 128, or " + strings.Join(Instruments(role), ", "))
}

// take gives the voice an instrument.
func (v *Voice) take(i Instrument) (err error) {
	if i == "" {
		return nil
	}
	v.Instrument, err = ParseInstrument(v.Role, string(i))
	if number, err := strconv.Atoi(string(v.Instrument)); err == nil {
		v.Program = number - 1
	}
	for _, known := range instruments {
		if known.name == string(v.Instrument) {
			v.Program = known.program
		}
	}
	return err
}

// Label names the voice, with any instrument that was chosen for it.
func (v Voice) Label() string { return strings.TrimSuffix(v.Name+": "+string(v.Instrument), ": ") }
