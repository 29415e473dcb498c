package liferoom

import (
	"encoding/base64"
	"encoding/binary"
	"errors"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/kit"
)

const (
	mostEdits       = 1 << 20
	mostLinkedEdits = 4000
	mostSteps       = 1_000_000_000_000_000
)

// An edit gives a cell a state, once so many steps have been taken. On a graph, X is the node.
// A small start file is edits too, so that a link can hold it.
type edit struct {
	step  int64
	at    grid.Point
	state uint8
}

// spellEdits writes each as its difference from the last, in about four bytes.
func spellEdits(edits []edit) string {
	var data []byte
	var last edit
	for _, e := range edits {
		for _, n := range [...]int64{(e.step-last.step)<<8 | int64(e.state), e.at.X - last.at.X, e.at.Y - last.at.Y} {
			data = binary.AppendVarint(data, n)
		}
		last = e
	}
	return base64.RawURLEncoding.EncodeToString(data)
}

var errEdits = errors.New("the cells are damaged: copy the whole link again")

func readEdits(text string) (edits []edit, err error) {
	data, err := base64.RawURLEncoding.DecodeString(text)
	if err != nil {
		return nil, errEdits
	}
	for last := (edit{}); len(data) > 0; edits = append(edits, last) {
		var fields [3]int64
		for i := range fields {
			var used int
			fields[i], used = binary.Varint(data)
			if used <= 0 || fields[i] != kit.Clamp(fields[i], -1<<60, 1<<60) {
				return nil, errEdits
			}
			data = data[used:]
		}
		last = edit{last.step + fields[0]>>8, last.at.Add(grid.Point{X: fields[1], Y: fields[2]}), uint8(fields[0])}
		if fields[0] < 0 || last.step > mostSteps || !withinReach(last.at) || len(edits) == mostEdits {
			return nil, errEdits
		}
	}
	return edits, nil
}

func withinReach(p grid.Point) bool { return max(p.X, -p.X, p.Y, -p.Y) <= 1<<50 }
