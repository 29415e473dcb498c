package analysis

import (
	"bufio"
	"errors"
	"io"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/highway"
)

// A State is an analysis of one ant that is under way. It leaves out the start and the budget.
type State struct{ chase *chase }

type storedChase struct {
	chaseState
	Forgets, Watches bool
}

// State returns where the analysis of one ant stopped.
func (r Report) State() State { return State{r.chase} }

// Steps returns the clock reading that the analysis has reached.
func (s State) Steps() int64 { return s.chase.world.Steps() }

// Encode writes the state.
func (s State) Encode(out io.Writer) error {
	c := s.chase
	stored := storedChase{c.chaseState, c.world != c.whole, c.watch != nil}
	err := ant.EncodeFields(out, stored)
	if err == nil {
		err = c.whole.Encode(out)
	}
	if err == nil && stored.Forgets {
		err = c.world.Encode(out)
	}
	if err == nil && stored.Watches {
		err = c.watch.Encode(out)
	}
	return err
}

// DecodeState reads what [State.Encode] wrote. Each of its worlds may take that much memory.
func DecodeState(in *bufio.Reader, memory int64) (State, error) {
	var stored storedChase
	c := &chase{}
	err := ant.DecodeFields(in, &stored)
	if err == nil {
		c.whole, err = ant.DecodeWorld(in, memory)
	}
	c.chaseState, c.world = stored.chaseState, c.whole
	if err == nil && stored.Forgets {
		c.world, err = ant.DecodeWorld(in, memory)
	}
	if err == nil && stored.Watches {
		c.watch, err = highway.DecodeWatch(in, memory)
	}
	if err == nil && (!c.world.Alone() || c.watch != nil && c.watch.Clock != c.world.Steps()) {
		err = errors.New("the analysis makes no sense")
	}
	return State{c}, err
}

// resume takes a new chase to where a stored one was.
func (c *chase) resume(from *chase) {
	c.chaseState, c.watch, *c.whole = from.chaseState, from.watch, *from.whole
	if from.world != from.whole {
		c.world = from.world
	}
}
