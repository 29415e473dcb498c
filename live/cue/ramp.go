package cue

import (
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/formic-lab/formic/live"
)

// A ramp has a step for each rampStep of its length, but at most MaxRampSteps.
const (
	rampStep     = 10 * time.Millisecond
	MaxRampSteps = 1000
)

// Ramps are the controls that are on their way to a value. Each moves evenly, in steps at times of its own,
// so that a performance does not depend on when it is looked at. Any other change of the control ends its ramp.
type Ramps struct{ running []ramp }

type ramp struct {
	Cue
	from, last float64
	taken      int // steps
}

// Steps returns how many changes the action makes, at most.
func (a Action) Steps() int { return int(min(max(a.over/rampStep, 1), MaxRampSteps)) }

func (r *ramp) next() time.Duration {
	return r.At + r.over*time.Duration(r.taken+1)/time.Duration(r.Steps())
}

// step returns the next change.
func (r *ramp) step(c live.Control) Action {
	r.taken++
	r.last = r.to
	if r.taken < r.Steps() {
		exact := r.from + (r.to-r.from)*float64(r.taken)/float64(r.Steps())
		short, _ := strconv.ParseFloat(strconv.FormatFloat(exact, 'e', 5, 64), 64) // for takes that people can read
		r.last = c.Clamp(short)
	}
	return Action{kind: set, id: r.id, value: c.Format(r.last)}
}

// Next returns the time of the next step or of the first of some cues, whichever is sooner.
// With neither, that is later than any performance.
func (rs *Ramps) Next(cues []Cue) time.Duration {
	next := time.Duration(math.MaxInt64)
	if len(cues) > 0 {
		next = cues[0].At
	}
	for i := range rs.running {
		next = min(next, rs.running[i].next())
	}
	return next
}

// Do takes the steps that are due at a time, and then does the actions. It returns all that it did, without the
// starts of ramps. Call it at each time that [Ramps.Next] gives.
func (rs *Ramps) Do(in *live.Instrument, at time.Duration, actions []Action) (done []Action) {
	s := &in.Settings
	over := func(r ramp) bool { return r.taken == r.Steps() || s.Get(r.id) != r.last }
	for i := range rs.running {
		if r := &rs.running[i]; !over(*r) && r.next() <= at {
			step := r.step(r.id.Control(s.Variant()))
			step.Do(in)
			done = append(done, step)
		}
	}
	for _, a := range actions {
		rs.running = slices.DeleteFunc(rs.running, func(r ramp) bool { return a.sets(r.id) })
		if a.over > 0 {
			rs.running = append(rs.running, ramp{Cue: Cue{at, a}, from: s.Get(a.id), last: s.Get(a.id)})
			continue
		}
		a.Do(in)
		done = append(done, a)
	}
	rs.running = slices.DeleteFunc(rs.running, over)
	return done
}

func (a Action) sets(id live.ID) bool {
	return a.kind == reset || a.kind == set && a.id == id || a.kind == preset && a.preset.Sets(id)
}

// Unroll returns cues that give the same performance from those settings, with each ramp as its steps.
func Unroll(start live.Settings, cues []Cue) (plain []Cue) {
	if !slices.ContainsFunc(cues, func(c Cue) bool { return c.over > 0 }) {
		return cues
	}
	var ramps Ramps
	in := live.New(start.Variant())
	in.Settings = start
	for at := ramps.Next(cues); at <= MaxTime; at = ramps.Next(cues) {
		var due []Action
		due, cues = Due(cues, at)
		for _, a := range ramps.Do(in, at, due) {
			plain = append(plain, Cue{at, a})
		}
	}
	return plain
}

// Due parts cues into the actions of those that are no later than a time, and the rest.
func Due(cues []Cue, at time.Duration) (actions []Action, later []Cue) {
	for ; len(cues) > 0 && cues[0].At <= at; cues = cues[1:] {
		actions = append(actions, cues[0].Action)
	}
	return actions, cues
}
