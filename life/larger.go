package life

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/formic-lab/formic/internal/lazy"
)

// MaxRange is the farthest that a rule of Larger than Life may look.
const MaxRange = 500

// A larger is a [Definition] of Larger than Life, which counts the live cells within a range.
type larger struct {
	reach, states   int
	middle          int  // 1 if a cell counts itself
	shape           byte // M for a square, N for a diamond, C for a disc
	survival, birth limits
}

// limits are counts from least to most, both included.
type limits struct{ least, most int }

func (l limits) hold(count int) bool { return l.least <= count && count <= l.most }

func (l limits) String() string { return fmt.Sprintf("%d..%d", l.least, l.most) }

func (l larger) String() string {
	states := l.states
	if states == 2 {
		states = 0
	}
	return fmt.Sprintf("R%d,C%d,M%d,S%v,B%v,N%c", l.reach, states, l.middle, l.survival, l.birth, l.shape)
}

func (l larger) Range() int { return l.reach }

// across returns how far the neighbourhood reaches to each side, in the row dy below its middle.
func (l larger) across(dy int) int {
	dx := l.reach
	for l.shape == 'C' && dx*dx+dy*dy > l.reach*(l.reach+1) {
		dx--
	}
	if l.shape == 'N' {
		dx -= max(dy, -dy)
	}
	return dx
}

// count returns the live cells of the neighbourhood, with its middle.
func (l larger) count(at func(dx, dy int) uint8) (live int) {
	for dy := -l.reach; dy <= l.reach; dy++ {
		for dx, last := -l.across(dy), l.across(dy); dx <= last; dx++ {
			if at(dx, dy) == 1 {
				live++
			}
		}
	}
	return live
}

func (l larger) Next(at func(dx, dy int) uint8) uint8 {
	state, live := at(0, 0), l.count(at)
	if state == 0 {
		return follows(state, l.birth.hold(live), l.states)
	}
	return follows(state, l.survival.hold(live-1+l.middle), l.states)
}

var (
	largerStart = lazy.Compile(`^R?\d+,`)
	largerRule  = lazy.Compile(`^R(\d+),C(\d+),M([01]),S(\d+)\.\.(\d+),B(\d+)\.\.(\d+),N([MNC])$`)
	evansRule   = lazy.Compile(`^(\d+),(\d+),(\d+),(\d+),(\d+)$`)
)

// parseLarger reads R5,C0,M1,S34..58,B34..45,NM, or Evans's 5,34,45,34,58.
func parseLarger(text string) (Rule, error) {
	m := largerRule().FindStringSubmatch(evansRule().ReplaceAllString(text, "R$1,C0,M1,S$4..$5,B$2..$3,NM"))
	if m == nil {
		return Rule{}, errors.New("write Larger than Life as in R5,C0,M1,S34..58,B34..45,NM, ending in NM, NN or NC")
	}
	number := func(i int) int {
		n, _ := strconv.Atoi(m[i]) // one that is too long comes out too large
		return n
	}
	l := larger{
		reach: number(1), states: max(2, number(2)), middle: number(3), shape: m[8][0],
		survival: limits{number(4), number(5)}, birth: limits{number(6), number(7)},
	}
	if l.reach < 1 || l.reach > MaxRange {
		return Rule{}, fmt.Errorf("use a range from 1 to %d", MaxRange)
	}
	size := l.count(func(int, int) uint8 { return 1 })
	for _, counts := range []limits{l.survival, l.birth} {
		if counts.least > counts.most || counts.most > size {
			return Rule{}, fmt.Errorf("%v: use counts from 0 to %d, the lesser first", counts, size)
		}
	}
	if l.reach == 1 && l.birth.least > 0 && l.states <= MaxStates {
		// On bits it is quicker, and leaps.
		return arrangedRule(l.String(), l.states, Moore, func(a arrangement) bool {
			return l.Next(func(dx, dy int) uint8 { return uint8(a >> (4 + dx + 3*dy) & 1) }) == 1
		}), nil
	}
	return Rule{States: l.states, Definition: l}, nil
}
