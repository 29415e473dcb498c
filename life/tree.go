package life

import (
	"fmt"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/life/memo"
)

// treeLeaves holds any cells, and cannot step them.
var treeLeaves = memo.Rule{Level: 3}

// SetTree replaces all the cells by those of a flat tree, which may lie anywhere. On the plane, under a rule
// that looks one cell away, it costs the tree's nodes and not its cells. After an error the cells are undefined.
func (w *World) SetTree(t *grid.Tree) error {
	leaps := w.setup.Topology == Plane && w.needMemo() == nil
	m := w.memo
	if !leaps {
		m = memo.New(treeLeaves, w.setup.Memory)
	}
	if err := m.SetTree(t, w.setup.Rule.States); err != nil {
		return err
	}
	if box := m.Bounds(); !box.Empty() && !box.Within(w.extent) {
		return fmt.Errorf("some cells are outside the %v", w.setup.Topology)
	}
	if leaps {
		w.useMemo()
		w.lendToMemo(m.Squares())
		return nil
	}
	if m.Squares()*float64(tileBytes(w.setup.Rule)) > 4*float64(w.setup.Memory) && w.setup.Endless() {
		return grid.ErrTooLarge
	}
	w.cells, w.opened = w.blankTiles(), word{}
	return w.copyFrom(m)
}

// Tree returns the cells in a forest of their own. While they are in the memo it costs their nodes. On the plane
// the root's middle is the origin, or that of the tree last set.
func (w *World) Tree() *grid.Tree {
	if w.on {
		return w.memo.Tree()
	}
	leaves := treeLeaves
	if r, ok := leavesOf(w.setup.Rule); ok {
		leaves = r
	}
	m := memo.New(leaves, 1<<62)
	_ = w.load(m, 1<<62) // only a limit can stop it
	t := m.Tree()
	for word := range w.cells.words(everywhere) {
		t.Min.X += word.at.X & 63 // by which every word was moved
		break
	}
	return t
}
