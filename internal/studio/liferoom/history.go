package liferoom

import (
	"context"
	"slices"
	"sort"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/tool/lifetool"
	"github.com/formic-lab/formic/life"
)

// A history takes first cells through some edits to any step. A step cannot be undone,
// so it goes back by starting again.
type history struct {
	first, now lifetool.World
	edited     lifetool.World // just after the last edit that has been applied, or the first
	applied    int
}

func newHistory(first lifetool.World) *history {
	return &history{first: first, now: first.Copy(), edited: first}
}

// reach goes towards a step until ctx ends.
func (h *history) reach(ctx context.Context, step int64, edits []edit) error {
	if step < h.edited.Steps() {
		*h = *newHistory(h.first)
	} else if step < h.now.Steps() {
		h.now = h.edited.Copy()
	}
	for {
		if due := editsUpTo(edits[min(h.applied, len(edits)):], h.now.Steps()); len(due) > 0 {
			err := h.apply(due)
			h.applied += len(due)
			h.edited = h.now.Copy()
			if err != nil {
				return err
			}
		}
		if h.now.Steps() == step {
			return nil
		}
		next := step
		if h.applied < len(edits) {
			next = min(step, edits[h.applied].step)
		}
		if err := h.now.Step(ctx, next-h.now.Steps()); err != nil {
			return err
		}
	}
}

// editsUpTo leaves out those that come after a step.
func editsUpTo(edits []edit, step int64) []edit {
	return edits[:sort.Search(len(edits), func(i int) bool { return edits[i].step > step })]
}

// has reports whether the world has a cell.
func (h *history) has(at grid.Point) bool {
	if g, onGrid := h.now.(lifetool.Grid); onGrid {
		s := g.Setup()
		box := grid.Centred(s.Size)
		along := func(side, v, least int64) bool { return side == 0 || v >= least && v < least+side }
		return s.Topology == life.Plane || along(s.Size.X, at.X, box.Min.X) && along(s.Size.Y, at.Y, box.Min.Y)
	}
	return at.X >= 0 && at.X < int64(h.now.(*lifetool.Graph).Graph.Len())
}

func (h *history) state(at grid.Point) uint8 {
	if g, onGrid := h.now.(lifetool.Grid); onGrid {
		return g.Sample(grid.BoxAt(at), 1).Colour[0]
	}
	return h.now.(*lifetool.Graph).States()[at.X]
}

// apply passes over the cells that the world lacks.
func (h *history) apply(edits []edit) error {
	edits = slices.DeleteFunc(slices.Clone(edits), func(e edit) bool { return !h.has(e.at) })
	if g, onGraph := h.now.(*lifetool.Graph); onGraph {
		states := slices.Clone(g.States())
		for _, e := range edits {
			states[e.at.X] = uint8(min(int(e.state), g.Rule.States-1))
		}
		return g.SetStates(states)
	}
	g := h.now.(lifetool.Grid)
	for _, e := range edits {
		if err := g.Set(e.at, uint8(min(int(e.state), g.Setup().Rule.States-1))); err != nil {
			return err
		}
	}
	return nil
}
