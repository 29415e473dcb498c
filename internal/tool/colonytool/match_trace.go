package colonytool

import (
	"fmt"
	"io"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/trace"
	"github.com/formic-lab/formic/internal/words"
)

// mostTraced is the most rounds with --trace, whose turns are kept until the match ends.
const mostTraced = 1_000_000

func (c *matchCommand) startStory() (err error) {
	if !c.traced.Given {
		return nil
	}
	if c.Rounds > mostTraced {
		return fmt.Errorf("--trace lists at most %s rounds: give fewer --rounds", words.Number(mostTraced))
	}
	if c.story, err = trace.NewStory(c.Game, c.Programs, c.traced.Value); err != nil {
		return fmt.Errorf("--trace: %w", err)
	}
	return nil
}

func (c *matchCommand) describeStory(w io.Writer) {
	s, colour := c.story, c.Game.Ants[c.story.Ant].Colour
	fmt.Fprintf(w, "Ant %d of %s (%s) took %s. After a step it rests for %d rounds.\n",
		s.Ant, words.OneLine(c.names[colour]), colour, words.Count(len(s.Deeds), "turn"), colony.Rest)
	lines, width, merged := map[*trace.Source]string{}, 0, false
	for _, d := range s.Deeds {
		if lines[d.Source] == "" {
			place := placeOf(trace.Line{File: d.File, Line: d.Line.Line, Merged: d.Merged})
			lines[d.Source] = place + "  " + words.OneLine(words.Clip(d.Text, 40))
			width, merged = max(width, len([]rune(lines[d.Source]))), merged || d.Merged
		}
	}
	const row = "%7v  %-10s %-10s %-4s %5v  %-*s  %s\n"
	fmt.Fprintf(w, row, "round", "at", "facing", "load", "state", width, "line", "what happened")
	for _, d := range s.Deeds {
		load := "-"
		if d.HasFood {
			load = "food"
		}
		fmt.Fprintf(w, row, d.Round, fmt.Sprintf("(%d, %d)", d.X, d.Y), Compass[d.Direction], load, d.State,
			width, lines[d.Source], d.Describe(c.Game.Brains[colour][d.State]))
	}
	if d := s.Death; d != nil {
		fmt.Fprintf(w, "It died in round %d, surrounded at (%d, %d) after a step of ant %d.\n", d.Round, d.X, d.Y, d.Mover)
	}
	if merged {
		fmt.Fprintln(w, "* shares its state with other lines, so the ant may be at any of them.")
	}
	fmt.Fprintln(w)
}
