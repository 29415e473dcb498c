package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

// checkStretch shows that the steps between two worlds repeat for ever, with the drift that is claimed.
func (c *Certificate) checkStretch(before, after walker) error {
	shift, err := commonShift(before.ants(), after.ants())
	if err != nil {
		return err
	}
	lattice := before.ants()[0].Rule.Lattice()
	if c.Version == 1 && !c.listsReads(before, after) {
		return errors.New("the cells that the ant reads are not those in the proof")
	}
	drift, verdict := coordinates(lattice, shift), Highway
	for i := range drift {
		drift[i] /= c.Proof.Steps / c.Period
	}
	if shift == (grid.Point{}) {
		verdict = Cycle
	}
	if !slices.Equal(drift, c.Drift) || verdict != c.Verdict {
		return fmt.Errorf("a period moves the ant by %v, which does not fit a %s with drift %v", drift, c.Verdict, c.Drift)
	}
	return recurs(before, after, shift)
}

// commonShift returns how far the living ants have moved, if nothing else about them has changed.
func commonShift(before, after []ant.Ant) (shift grid.Point, err error) {
	first := slices.IndexFunc(before, func(a ant.Ant) bool { return a.Away == ant.Present })
	shift = after[first].At.Sub(before[first].At)
	for i, a := range before {
		switch b := after[i]; {
		case a.Heading != b.Heading || a.State != b.State || a.Away != b.Away:
			return shift, errors.New("the ant's heading and state do not come round again")
		case a.Away == ant.Present && b.At != a.At.Add(shift):
			return shift, errors.New("the ants do not keep together")
		}
	}
	return shift, nil
}

// listsReads checks the list that version 1 has.
func (c *Certificate) listsReads(before, after walker) bool {
	from := before.ants()[0]
	return slices.EqualFunc(slices.Collect(after.reads()), c.Proof.Reads, func(p grid.Point, listed []int64) bool {
		place := coordinates(from.Rule.Lattice(), p.Sub(from.At))
		return slices.Equal(listed, append(place, int64(before.colour(p)), int64(after.colour(p))))
	})
}

// recurs shows that a stretch repeats for ever. Its path is the cells that it read, and all that lie a
// multiple of the shift ahead of those. Suppose that each cell p of the path had the colour that p+shift
// has now. Then the next stretch reads and paints the same, one shift on, and leaves that true in its turn.
func recurs(before, after walker, shift grid.Point) error {
	lattice, ahead := before.ants()[0].Rule.Lattice(), along(shift)
	var rear grid.Point
	least := int64(math.MaxInt64)
	for p := range after.reads() {
		if ahead(p) < least {
			rear, least = p, ahead(p)
		}
	}
	// On each line of cells a shift apart, this finds the foremost that fails. Those behind rear are off the path.
	failing, foremost := map[grid.Point]grid.Point{}, rear
	test := func(p grid.Point) {
		if ahead(p) < least || before.colour(p) == after.colour(p.Add(shift)) {
			return
		}
		line := lineOf(p, shift)
		if other, ok := failing[line]; !ok || ahead(p) > ahead(other) {
			failing[line] = p
		}
		if ahead(p) > ahead(foremost) {
			foremost = p
		}
	}
	for p := range before.painted() {
		test(p)
	}
	for p := range after.painted() {
		test(p.Sub(shift))
	}
	if !after.recalls(rear.Add(shift), foremost) {
		return ErrTooLarge
	}
	var onPath []grid.Point
	for read := range after.reads() {
		if ahead(read) > ahead(foremost) {
			continue
		}
		if p, ok := failing[lineOf(read, shift)]; ok && ahead(p) >= ahead(read) {
			onPath = append(onPath, p)
		}
	}
	if onPath == nil {
		return nil
	}
	p := slices.MinFunc(onPath, func(a, b grid.Point) int {
		return cmp.Or(cmp.Compare(ahead(a), ahead(b)), cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y), cmp.Compare(a.Z, b.Z))
	})
	if before.colour(p) != 0 && before.colour(p) == after.colour(p) {
		return fmt.Errorf("the ant will run into the cell at %s", ant.Place(lattice, p))
	}
	return fmt.Errorf("the ant will find another colour at %s", ant.Place(lattice, p.Add(shift)))
}

// along returns a measure of how far ahead a cell is: its coordinate on the shift's longest axis.
// With no shift, all cells are abreast.
func along(shift grid.Point) func(grid.Point) int64 {
	var axis grid.Point
	measure := func(p grid.Point) int64 { return p.X*axis.X + p.Y*axis.Y + p.Z*axis.Z }
	for _, a := range []grid.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
		if shift.X*a.X+shift.Y*a.Y+shift.Z*a.Z > measure(shift) {
			axis = a
		}
	}
	return measure
}

// lineOf returns one and the same cell for all that are a multiple of the shift apart.
func lineOf(p, shift grid.Point) grid.Point {
	if shift != (grid.Point{}) {
		p, _ = grid.Line{Step: shift}.Locate(p)
	}
	return p
}
