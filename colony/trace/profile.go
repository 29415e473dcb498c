package trace

import (
	"cmp"
	"slices"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/lang"
)

// A Profile is where one colony spent its turns. Rests are not turns.
type Profile struct {
	Turns     int64  `json:"turns"`
	Moves     int64  `json:"moves"` // that were not blocked
	States    int    `json:"states"`
	Reached   int    `json:"states_reached"`
	Lines     []Line `json:"lines"`     // the busiest first
	Unreached []Line `json:"unreached"` // in the order of the source
}

// A Line is a line of source, and its share of a profile.
type Line struct {
	File  string `json:"file"`
	Line  int    `json:"line"`
	Text  string `json:"text"`
	Turns int64  `json:"turns"`
	Moves int64  `json:"moves"`
	// Merged says that some of its states are also those of other lines. The turns
	// of such a state go to the first of them, and all count as reached.
	Merged bool `json:"merged,omitzero"`
	// Impossible says that no match could reach it, so that it has no state.
	Impossible bool `json:"impossible,omitzero"`
}

// NewProfile sums one colony's part of a [colony.Census] by the lines of the program that it ran.
func NewProfile(states []colony.Usage, program *lang.Program) Profile {
	type place struct {
		file string
		line int
	}
	profile := Profile{States: len(program.Brain), Lines: []Line{}, Unreached: []Line{}}
	lines := map[place]*Line{}
	for state, c := range states {
		var first *Line
		for _, o := range program.Origins(state) {
			line := lines[place{o.File, o.Line}]
			if line == nil {
				line = &Line{File: o.File, Line: o.Line, Text: o.Text}
				lines[place{o.File, o.Line}] = line
			}
			if first = cmp.Or(first, line); line != first && c.Turns > 0 {
				first.Merged, line.Merged = true, true
			}
		}
		if c.Turns == 0 {
			continue
		}
		first.Turns, first.Moves = first.Turns+c.Turns, first.Moves+c.Moves
		profile.Turns, profile.Moves, profile.Reached = profile.Turns+c.Turns, profile.Moves+c.Moves, profile.Reached+1
	}
	for _, line := range lines {
		if line.Turns > 0 || line.Merged {
			profile.Lines = append(profile.Lines, *line)
		} else {
			profile.Unreached = append(profile.Unreached, *line)
		}
	}
	for _, l := range program.Stateless() {
		profile.Unreached = append(profile.Unreached, Line{File: l.File, Line: l.Line, Text: l.Text, Impossible: true})
	}
	busiest := func(a, b Line) int {
		return cmp.Or(cmp.Compare(b.Turns, a.Turns), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	}
	slices.SortFunc(profile.Lines, busiest)
	slices.SortFunc(profile.Unreached, busiest)
	return profile
}
