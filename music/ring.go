package music

import (
	"fmt"
	"strconv"
	"strings"
)

// ringCells is odd because additive rules, such as 90, die on a power of two.
const ringCells = Width - 1

// A ring is an elementary automaton. Its picture is its past, with the row that
// is heard at the bottom.
type ring struct {
	rule uint8
	rows [Height][Width]uint8
}

func (r *ring) setRule(text string) (string, error) {
	n, err := strconv.ParseUint(strings.TrimLeft(strings.TrimPrefix(strings.ToLower(text), "rule"), "w -"), 10, 8)
	if err != nil {
		return "", fmt.Errorf("%.60q is not an elementary rule: write a number from 0 to 255, such as 110", text)
	}
	r.rule = uint8(n)
	return strconv.Itoa(int(n)), nil
}

func (r *ring) advance(int) (heard signals, digest uint64, err error) {
	copy(r.rows[:], r.rows[1:])
	old, now := &r.rows[Height-2], r.rows[Height-1][:ringCells]
	for x := range now {
		now[x] = r.rule >> (old[wrap(x-1, ringCells)]<<2 | old[x]<<1 | old[wrap(x+1, ringCells)]) & 1
	}
	heard = listenInBands(now)
	digest = heard[Melody].pattern
	// The mean of a long, dense row hardly moves.
	heard[Melody].level = listen(now[ringCells/2-3:][:7]).level
	return heard, digest, nil
}

func (r *ring) frame() Frame {
	f := Frame{Cells: r.rows}
	for x := range ringCells {
		f.Heard[Height-1][x] = true
	}
	return f
}

// toggle changes the present row wherever it is aimed, as the past is not heard.
func (r *ring) toggle(x, _ int) error {
	r.rows[Height-1][min(x, ringCells-1)] ^= 1
	return nil
}

func (r *ring) set(x, _ int, colour uint8) error {
	r.rows[Height-1][min(x, ringCells-1)] = colour
	return nil
}

func (r *ring) sow(seed uint64) error {
	for x := range ringCells {
		r.rows[Height-1][x] = uint8(mix(seed, uint64(x)) & 1)
	}
	return nil
}
