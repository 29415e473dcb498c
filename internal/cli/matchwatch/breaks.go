package matchwatch

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/internal/tool/colonytool"
	"github.com/formic-lab/formic/internal/words"
)

// A breakpoint stops play after a round in which a turn meets it.
type breakpoint struct {
	name string
	// meets returns the ant that is concerned and what it did, or "" if the turn is not one.
	meets func(e colony.Event) (ant int, did string)
}

// A hit is a breakpoint that has been met.
type hit struct {
	round, ant int
	note       string
}

// toggleBreak sets a breakpoint, or clears the one of that name.
func (w *Watch) toggleBreak(spec string) error {
	name := strings.Join(strings.Fields(spec), " ")
	if i := slices.IndexFunc(w.breaks, func(b breakpoint) bool { return b.name == name }); i >= 0 {
		w.breaks = slices.Delete(w.breaks, i, i+1)
		return nil
	}
	return w.Break(name)
}

// Break sets a breakpoint on one of [colonytool.BreakForms]. A colour before it leaves out the other's ants.
func (w *Watch) Break(spec string) error {
	fields := strings.Fields(spec)
	name := strings.Join(fields, " ")
	colours := []colony.Colour{colony.Red, colony.Black}
	for _, c := range colours {
		if len(fields) > 1 && fields[0] == c.String() {
			fields, colours = fields[1:], []colony.Colour{c}
		}
	}
	meets, err := w.condition(fields, colours)
	if err != nil {
		return err
	}
	w.breaks = append(w.breaks, breakpoint{name, func(e colony.Event) (int, string) {
		if ant, did := meets(e); did != "" && slices.Contains(colours, w.game.Ants[ant].Colour) {
			return ant, did
		}
		return 0, ""
	}})
	return nil
}

func (w *Watch) condition(fields []string, colours []colony.Colour) (func(colony.Event) (int, string), error) {
	g := w.game
	when := func(did string, met func(colony.Event, *colony.Ant) bool) (func(colony.Event) (int, string), error) {
		return func(e colony.Event) (int, string) {
			if met(e, &g.Ants[e.Ant]) {
				return e.Ant, did
			}
			return 0, ""
		}, nil
	}
	switch strings.Join(fields, " ") {
	case "kill":
		return func(e colony.Event) (int, string) {
			for _, victim := range e.Killed {
				if slices.Contains(colours, g.Ants[victim].Colour) {
					return victim, "was killed"
				}
			}
			return 0, ""
		}, nil
	case "delivery":
		return when("delivered food", func(e colony.Event, a *colony.Ant) bool {
			return g.Brains[a.Colour][e.State].Op == colony.Drop && e.Succeeded && g.Board.At(a.At) == a.Colour.Hill()
		})
	case "turn":
		return when("had a turn", func(e colony.Event, _ *colony.Ant) bool { return e.Ant == w.selected })
	}
	var marked [2][]bool
	var labels []string
	found := false
	for _, c := range colours {
		states, err := statesAt(w.programs[c], fields)
		if err != nil {
			return nil, err
		}
		marked[c] = make([]bool, len(g.Brains[c]))
		labels = append(labels, w.programs[c].Labels()...)
		for _, state := range states {
			marked[c][state], found = true, true
		}
	}
	if !found {
		return nil, nowhere(fields, labels)
	}
	return when("reached "+strings.Join(fields, " "), func(_ colony.Event, a *colony.Ant) bool {
		return !a.Dead && marked[a.Colour] != nil && marked[a.Colour][a.State]
	})
}

// statesAt returns the states of a label, "label NAME", "line N", "line FILE:N" or "state N".
func statesAt(p *lang.Program, fields []string) (states []int, err error) {
	if len(fields) == 1 || len(fields) == 2 && fields[0] == "label" {
		return p.States(fields[len(fields)-1]), nil
	}
	if len(fields) != 2 || fields[0] != "line" && fields[0] != "state" {
		return nil, errors.New("break on " + colonytool.BreakForms)
	}
	file, number, named := strings.Cut(fields[1], ":")
	if !named {
		number = file
	}
	n, err := strconv.Atoi(number)
	if err != nil {
		return nil, fmt.Errorf("write a number after %s", fields[0])
	}
	onLine := func(o lang.Origin) bool { return o.Line == n && (!named || filepath.Base(o.File) == file) }
	for state := range p.Brain {
		if fields[0] == "state" && state == n || fields[0] == "line" && slices.ContainsFunc(p.Origins(state), onLine) {
			states = append(states, state)
		}
	}
	return states, nil
}

func nowhere(fields, labels []string) error {
	if len(fields) == 2 && fields[0] != "label" {
		return fmt.Errorf("there is no instruction at %s %s", fields[0], fields[1])
	}
	slices.Sort(labels)
	if len(labels) == 0 {
		return errors.New("these brains have no labels: use kill, delivery, turn, line N or state N")
	}
	return fmt.Errorf("no state has that label; there are %s", words.Clip(strings.Join(slices.Compact(labels), ", "), 300))
}

// nextBreak plays on to a round, or to the first before it that has a break.
func (w *Watch) nextBreak(ctx context.Context, round int) (first *hit, err error) {
	for first == nil && w.game.Round < round {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		w.timeline.Step(func(e colony.Event) {
			for _, b := range w.breaks {
				// Of several in a round, the selected ant's is the one being followed.
				if ant, did := b.meets(e); did != "" && (first == nil || ant == w.selected) {
					first = &hit{w.game.Round, ant, fmt.Sprintf("%s ant %d %s", w.game.Ants[ant].Colour, ant, did)}
				}
			}
		})
	}
	return first, nil
}

// lastBreak goes back to a round, or to the latest after it that has a break. It finds
// that by playing the rounds between. If ctx ends, it stays where it was.
func (w *Watch) lastBreak(ctx context.Context, round int) (last *hit, err error) {
	now := w.game.Round
	for err = w.timeline.Seek(ctx, max(round-1, 0)); err == nil && w.game.Round < now-1; {
		var next *hit
		next, err = w.nextBreak(ctx, now-1)
		if next != nil {
			last, round = next, next.round
		}
	}
	if err != nil {
		last, round = nil, now
	}
	return last, errors.Join(err, w.timeline.Seek(context.WithoutCancel(ctx), round))
}
