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
			width, lines[d.Source], describeDeed(d, c.Game.Brains[colour][d.State]))
	}
	if d := s.Death; d != nil {
		fmt.Fprintf(w, "It died in round %d, surrounded at (%d, %d) after a step of ant %d.\n", d.Round, d.X, d.Y, d.Mover)
	}
	if merged {
		fmt.Fprintln(w, "* shares its state with other lines, so the ant may be at any of them.")
	}
	fmt.Fprintln(w)
}

func describeDeed(d trace.Deed, in colony.Instruction) (text string) {
	either := func(yes, no string) string {
		if d.Succeeded {
			return yes
		}
		return no
	}
	switch in.Op {
	case colony.Sense:
		condition := in.Condition.String()
		if in.Condition == colony.Marker {
			condition += fmt.Sprint(" ", in.Marker)
		}
		return fmt.Sprintf("%s %s? %s. %s", condition, in.Place, either("Yes", "No"), d.Sensed)
	case colony.Mark:
		return fmt.Sprint("set marker ", in.Marker)
	case colony.Unmark:
		return fmt.Sprint("cleared marker ", in.Marker)
	case colony.PickUp:
		return either("picked up food", "picked up nothing")
	case colony.Drop:
		return either("dropped food", "had nothing to drop")
	case colony.Turn:
		return [...]string{colony.LeftAhead: "turned left", colony.RightAhead: "turned right"}[in.Place]
	case colony.Flip:
		return fmt.Sprintf("1 in %d? %s", in.Odds, either("Yes", "No"))
	}
	text = either("moved", "blocked by "+d.Sensed)
	for _, victim := range d.Killed {
		text += fmt.Sprintf(", and ant %d died", victim)
	}
	return text
}
