package trace

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/lang"
)

// A Story is all the turns of one ant.
type Story struct {
	Ant    int    `json:"ant"`
	Colour string `json:"colour"`
	Deeds  []Deed `json:"turns"`
	Death  *Death `json:"death"` // nil while it lives

	program *lang.Program
	sources []*Source // by state, once it has run
}

// A Deed is a turn, with how the ant stood before it and what came of it.
type Deed struct {
	Round     int              `json:"round"`
	X         int              `json:"x"`
	Y         int              `json:"y"`
	Direction colony.Direction `json:"direction"`
	HasFood   bool             `json:"has_food"`
	*Source
	Succeeded bool   `json:"succeeded"`
	Sensed    string `json:"sensed,omitzero"` // the cell that it tested, or that blocked it
	Killed    []int  `json:"killed,omitzero"`
}

// Describe says what came of the state's instruction.
func (d Deed) Describe(in colony.Instruction) (text string) {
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
		return strings.TrimSpace(fmt.Sprintf("%s %s? %s. %s", condition, in.Place, either("Yes", "No"), d.Sensed))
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
	text = either("moved", "blocked by "+cmp.Or(d.Sensed, "what was ahead"))
	for _, victim := range d.Killed {
		text += fmt.Sprintf(", and ant %d died", victim)
	}
	return text
}

// A Source is a state, and the first line that it was made from.
type Source struct {
	State       int    `json:"state"`
	Instruction string `json:"instruction"`
	lang.Line
	Merged bool `json:"merged,omitzero"` // other lines have the state too
}

// SourceOf returns the source of a state.
func SourceOf(program *lang.Program, state int) *Source {
	origins := program.Origins(state)
	first := origins[0]
	merged := slices.ContainsFunc(origins, func(o lang.Origin) bool {
		return o.File != first.File || o.Line != first.Line
	})
	line := lang.Line{File: first.File, Line: first.Line, Text: first.Text}
	return &Source{state, program.Brain[state].String(), line, merged}
}

// A Death is where an ant was surrounded.
type Death struct {
	Round int `json:"round"`
	X     int `json:"x"`
	Y     int `json:"y"`
	Mover int `json:"mover"` // the ant whose step did it, which may be itself
}

// NewStory returns an empty story of an ant of g, whose colonies run the programs.
func NewStory(g *colony.Game, programs [2]*lang.Program, ant int) (*Story, error) {
	if ant < 0 || ant >= len(g.Ants) {
		return nil, fmt.Errorf("there is no ant %d: this world has %d, numbered from 0", ant, len(g.Ants))
	}
	colour := g.Ants[ant].Colour
	sources := make([]*Source, len(g.Brains[colour]))
	return &Story{Ant: ant, Colour: colour.String(), Deeds: []Deed{}, program: programs[colour], sources: sources}, nil
}

// Play is [colony.Game.Count], and adds the ant's turns to the story.
func (s *Story) Play(ctx context.Context, g *colony.Game, rounds int, census *colony.Census) error {
	for ; rounds > 0 && s.Death == nil; rounds-- {
		if err := ctx.Err(); err != nil {
			return err
		}
		before := g.Ants[s.Ant]
		g.Step(func(e colony.Event) {
			census.See(g, e)
			if e.Ant == s.Ant {
				s.add(g, before, e)
			}
			if slices.Contains(e.Killed, s.Ant) {
				s.Death = &Death{g.Round, g.Ants[s.Ant].At.X, g.Ants[s.Ant].At.Y, e.Ant}
			}
		})
	}
	return g.Count(ctx, rounds, census)
}

func (s *Story) add(g *colony.Game, before colony.Ant, e colony.Event) {
	if s.sources[e.State] == nil {
		s.sources[e.State] = SourceOf(s.program, int(e.State))
	}
	deed := Deed{
		Round: g.Round, X: before.At.X, Y: before.At.Y, Direction: before.Direction, HasFood: before.HasFood,
		Source: s.sources[e.State], Succeeded: e.Succeeded, Killed: slices.Clone(e.Killed),
	}
	switch in := s.program.Brain[e.State]; {
	case in.Op == colony.Sense:
		deed.Sensed = describeCell(g, before.Sees(in.Place))
	case in.Op == colony.Move && !e.Succeeded:
		deed.Sensed = describeCell(g, before.Sees(colony.Ahead))
	}
	s.Deeds = append(s.Deeds, deed)
}

// describeCell is a cell's line of a dump, with no more of an ant than its colour, id and load.
func describeCell(g *colony.Game, p colony.Point) string {
	if !g.Board.Has(p) {
		return "off the board: rock"
	}
	text, _, _ := strings.Cut(strings.TrimPrefix(string(g.AppendCell(nil, p)), "cell "), ", dir ")
	if a := g.AntAt(p); a != nil && a.HasFood {
		text += " with food"
	}
	if strings.HasSuffix(text, ": ") {
		text += "empty"
	}
	return strings.TrimSuffix(text, "; ")
}
