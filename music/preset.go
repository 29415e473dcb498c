package music

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/words"
)

// A Preset is a set of options that sound well together, and a style.
type Preset struct {
	Name, About string
	Options     Options

	style style
}

// A rhythm has a mark for each step of a bar: x always plays, a digit plays that
// many times in ten as the automaton decides, and a dot never does.
type rhythm string

// A style is the frame that the automaton fills.
type style struct {
	programs                                [3]int // melody, chords and bass
	melody, chords, bass, kick, snare, hats rhythm
	hold                                    [3]int // the most steps that a note of each lasts
	barsPerChord                            int
}

// Presets returns the presets, with the default first.
func Presets() []Preset {
	all := []Preset{
		{
			Name: "highway", About: "Langton's ant wanders, then finds its riff",
			Options: Options{Source: Ant, Scale: Scale{Key: 9, Mode: "minor"}, Tempo: 112, Bars: 20},
			style: style{
				[3]int{11, 4, 33},
				"9.638.628.637.52", "x.....6...4.....", "x..4..7.x..3..5.",
				"x.....4.x.3.....", "....x..1....x..1", "x.x1x.x2x.x1x.x3",
				[3]int{4, 10, 4}, 1,
			},
		},
		{
			Name: "quartet", About: "four ants on one torus, each playing a part",
			Options: Options{Source: Ants, Scale: Scale{Key: 2, Mode: "dorian"}, Tempo: 96, Bars: 16},
			style: style{
				[3]int{73, 0, 32},
				"9.5.7.628.5.6.4.", "x...3.6.....5...", "x...8...x...8.3.",
				"x.......6.2.....", "....7.......x..1", "x...x.6.x...x.6.",
				[3]int{6, 8, 4}, 1,
			},
		},
		{
			Name: "ambient", About: "Life as slow bells over long chords",
			Options: Options{Source: Life, Scale: Scale{Key: 5, Mode: "pentatonic"}, Tempo: 72, Bars: 16},
			style: style{
				[3]int{8, 89, 35},
				"9.3.6.4.8.3.5...", "x...............", "x.........3.....",
				"x...............", "................", "....6.......6.2.",
				[3]int{8, 16, 16}, 2,
			},
		},
		{
			Name: "techno", About: "rule 110 over four to the floor",
			Options: Options{Source: Elementary, Scale: Scale{Key: 0, Mode: "minor"}, Tempo: 128, Bars: 32},
			style: style{
				[3]int{81, 90, 38},
				"8467647584676475", "x..6..7...6..3..", "x.x4.2x4..x4.2x5",
				"x...x...x...x..1", "....x.......x.1.", "45x545x545x545x6",
				[3]int{2, 2, 2}, 2,
			},
		},
		{
			Name: "chiptune", About: "rule 30 as a quick game tune",
			Options: Options{Source: Elementary, Rule: "30", Scale: Scale{Key: 7, Mode: "major"}, Tempo: 144, Bars: 24},
			style: style{
				[3]int{80, 80, 39},
				"9.738.739.738.5.", "x.8...x...8...x.", "x.6.x.6.x.6.x.6.",
				"x.....3.x.4.....", "....x.......x.2.", "x.x.x.x.x.x.x.x2",
				[3]int{4, 2, 2}, 1,
			},
		},
	}
	for i := range all {
		all[i].Options.Style = all[i].Name
	}
	return all
}

// FindPreset returns the preset of that name, in either case.
func FindPreset(name string) (Preset, error) {
	var names []string
	for _, p := range Presets() {
		if strings.EqualFold(name, p.Name) {
			return p, nil
		}
		names = append(names, p.Name)
	}
	return Preset{}, fmt.Errorf("use the preset %s", words.List(names, "or"))
}

func (s style) voices(instruments [Drums + 1]Instrument) ([]Voice, error) {
	voices := []Voice{
		{"Melody", Melody, s.programs[Melody], 64, 88, ""},
		{"Chords", Chords, s.programs[Chords], 53, 64, ""},
		{"Bass", Bass, s.programs[Bass], 36, 52, ""},
		{"Drums", Drums, 0, Kick, Crash, ""},
	}
	for role, i := range instruments {
		if err := voices[role].take(i); err != nil {
			return nil, fmt.Errorf("%s: %w", voices[role].Name, err)
		}
	}
	if !slices.ContainsFunc(voices, func(v Voice) bool { return v.Instrument != Silence }) {
		return nil, errors.New("every voice is silent: give one an instrument")
	}
	return voices, nil
}
