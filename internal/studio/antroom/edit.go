package antroom

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/words"
)

const (
	// maxEdited is the most cells and ants in all edits together, and maxEdits the most edits.
	maxEdited = 100_000
	maxEdits  = 2000
	// A cell far from all others costs as much time and memory as a whole patch of them,
	// so the edits may touch only maxPatches of those, which are 2^patchBits cells a side.
	maxPatches = 4096
	patchBits  = 5

	editsVersion = "1"
)

// An edit is one thing that a person has done to the world.
type edit struct {
	step  int64
	kind  editKind
	value uint8 // a colour or a heading
	cells []grid.Point
}

type editKind uint8

const (
	paintCells editKind = iota
	// toggleAnt takes away the ant on its one cell, or else puts one there.
	toggleAnt
)

// apply makes the edit. Cells beyond the world's edge are left out, and colours that
// it lacks are wrapped round, so that a drawing outlasts a change of rule or size.
func (e edit) apply(w *ant.World) error {
	if e.kind == toggleAnt {
		return e.toggleAnt(w)
	}
	colour := e.value
	if painted := w.Colours() - 1; painted == 0 {
		colour = 0
	} else if colour > 0 {
		colour = uint8(1 + int(colour-1)%painted)
	}
	for _, p := range e.cells {
		if !p.In(w.Cells().Shape().Extent()) {
			continue
		}
		if err := w.Paint(p, colour); err != nil {
			return err
		}
	}
	return nil
}

func (e edit) toggleAnt(w *ant.World) error {
	ants := w.Ants()
	i := slices.IndexFunc(ants, func(a ant.Ant) bool { return a.At == e.cells[0] && a.Away == ant.Present })
	switch {
	case i >= 0 && len(ants) == 1:
		return errors.New("that is the only ant: drop another before you take it away")
	case i >= 0:
		return w.SetAnts(slices.Delete(ants, i, i+1))
	case len(ants) >= maxAnts:
		return errTooManyAnts
	}
	heading := ant.Heading(int(e.value) % ant.Headings(w.Lattice()))
	return w.SetAnts(append(ants, ant.Ant{Rule: ants[0].Rule, At: e.cells[0], Heading: heading}))
}

func countEdited(edits []edit) (cells int) {
	for _, e := range edits {
		cells += len(e.cells)
	}
	return cells
}

// withinLimits reports whether edits have few enough cells and patches.
func withinLimits(edits []edit) bool {
	patches := map[grid.Point]bool{}
	for _, e := range edits {
		for _, p := range e.cells {
			patches[grid.Point{X: p.X >> patchBits, Y: p.Y >> patchBits, Z: p.Z >> patchBits}] = true
		}
	}
	return len(patches) <= maxPatches && countEdited(edits) <= maxEdited
}

// encodeEdits returns the version and then, deflated and in base 64, varints: for each
// edit its step, kind, value and number of cells, and each cell less the one before.
func encodeEdits(edits []edit) string {
	var plain []byte
	put := func(numbers ...int64) {
		for _, n := range numbers {
			plain = binary.AppendVarint(plain, n)
		}
	}
	var last grid.Point
	for _, e := range edits {
		put(e.step, int64(e.kind), int64(e.value), int64(len(e.cells)))
		for _, p := range e.cells {
			put(p.X-last.X, p.Y-last.Y, p.Z-last.Z)
			last = p
		}
	}
	return editsVersion + stage.Pack(plain, math.MaxInt)
}

var errDamagedEdits = errors.New("the drawing is damaged, or from a newer formic: copy the whole link again")

func decodeEdits(text string) (edits []edit, err error) {
	text, known := strings.CutPrefix(text, editsVersion)
	if !known {
		return nil, errDamagedEdits
	}
	in := bufio.NewReader(stage.Unpack(text))
	next := func(least, most int64) int64 {
		n, failed := binary.ReadVarint(in)
		if failed != nil || n < least || n > most {
			err = errDamagedEdits
			return least
		}
		return n
	}
	along := func(from int64) int64 { return from + next(-grid.MaxCoordinate-from, grid.MaxCoordinate-from) }
	var last grid.Point
	for room := int64(maxEdited); err == nil && len(edits) <= maxEdits; {
		if _, end := in.Peek(1); errors.Is(end, io.EOF) {
			if !withinLimits(edits) {
				return nil, fmt.Errorf("the drawing is scattered over more than %s places: start from a file instead",
					words.Number(maxPatches))
			}
			return edits, nil
		}
		e := edit{step: next(-ant.MaxSteps, ant.MaxSteps)}
		e.kind = editKind(next(0, int64(toggleAnt)))
		e.value = uint8(next(0, math.MaxUint8))
		cells := next(1, room)
		room -= cells
		for ; cells > 0 && err == nil; cells-- {
			last = grid.Point{X: along(last.X), Y: along(last.Y), Z: along(last.Z)}
			e.cells = append(e.cells, last)
		}
		edits = append(edits, e)
	}
	return nil, errDamagedEdits
}
