package cluster

import (
	"context"
	"encoding/json"
	"slices"
)

// A memo holds the choices that shaped a run's jobs. A run that goes on from it must
// choose alike, or its jobs would not be those whose results are stored.
type memo struct {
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

// recall reads the memo. Without one, the worst is that work is done again.
func (r *Runner) recall(ctx context.Context) {
	var earlier memo
	if m, err := r.kept.GetLastMsgForSubject(ctx, r.id.subject(kindMemo, "last")); err == nil && json.Unmarshal(m.Data, &earlier) == nil {
		r.memo = earlier
	}
}

func (r *Runner) note() { r.tell(r.id.subject(kindMemo, "last"), "", r.memo) }

// Seed returns the seed that was picked for the earlier run, if this one goes on
// from it, or else the one given.
func (r *Runner) Seed(picked uint64) uint64 {
	if r.memo.Seed == nil {
		r.memo.Seed = &picked
		r.note()
	}
	return *r.memo.Seed
}

// Slots implements batch.Runner.
func (r *Runner) Slots() int {
	past := r.memo.Widths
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
	slots := r.roll.count()
	if slots == 0 {
		slots = unknownSlots
	}
	if slots != before {
		r.memo.Widths = slices.Concat(past, []width{{r.drawn, slots}})
		r.note()
	}
	return slots
}
