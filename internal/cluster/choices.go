package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
)

// choices are what shaped a run's jobs. A run that goes on from it must
// choose alike, or its jobs would not be those whose results are stored.
type choices struct {
	Seed   *uint64 `json:"seed,omitzero"`
	Widths []width `json:"widths"`
}

// A width is what Slots returned once so many jobs had been drawn.
type width struct {
	From  int `json:"from"`
	Slots int `json:"slots"`
}

// unknownSlots stands for workers that are yet to come.
const unknownSlots = 16

// loadChoices reads an earlier run's choices. Without them, the worst is that work is done again.
func (r *Runner) loadChoices(ctx context.Context) {
	var earlier choices
	m, err := r.kept.GetLastMsgForSubject(ctx, r.id.subject(kindChoices, "last"))
	if err == nil && json.Unmarshal(m.Data, &earlier) == nil {
		r.choices = earlier
	}
}

func (r *Runner) storeChoices() { r.tell(r.id.subject(kindChoices, "last"), "", r.choices) }

// Seed returns the seed that was picked for the earlier run, if this one goes on
// from it, or else the one given.
func (r *Runner) Seed(picked uint64) uint64 {
	if r.choices.Seed == nil {
		r.choices.Seed = &picked
		r.storeChoices()
	}
	return *r.choices.Seed
}

// Slots implements batch.Runner.
func (r *Runner) Slots() int {
	past := r.choices.Widths
	// A journalled run skips what it has saved, so it goes on at the last width.
	if i := slices.IndexFunc(past, func(w width) bool { return w.From > r.drawn }); i >= 0 && !r.journalled {
		past = past[:i]
	}
	var before int
	if len(past) > 0 {
		before = past[len(past)-1].Slots
	}
	// More misses than a window holds mean that the jobs have changed after all.
	if before > 0 && len(r.stored)+len(r.queued) > 0 && r.missed <= window(before) {
		return before
	}
	slots := cmp.Or(r.poll.count(), unknownSlots)
	if slots != before {
		r.choices.Widths = slices.Concat(past, []width{{r.drawn, slots}})
		r.storeChoices()
	}
	return slots
}
