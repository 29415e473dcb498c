package life

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// An arrangement is 3×3 cells that are alive or not, in reading order from bit 0.
type arrangement uint16

const (
	middle   arrangement = 1 << 4
	allAlive arrangement = 1<<9 - 1
)

// An arranged is a [Definition] by where the live neighbours are.
type arranged struct {
	lives    [(allAlive + 1) / 64]uint64 // a bit for each arrangement whose middle is alive next
	states   int
	spelling string
}

// arrangedRule returns the rule under which a cell is born, or survives, in those arrangements.
func arrangedRule(spelling string, states int, n Neighbourhood, lives func(arrangement) bool) Rule {
	a := arranged{states: states, spelling: spelling}
	for b := range allAlive + 1 {
		if lives(b) {
			a.lives[b/64] |= 1 << (b % 64)
		}
	}
	return Rule{Birth: a.next(0), Survival: a.next(allAlive) << n.Size(), States: states, Neighbourhood: n, Definition: a}
}

func (a *arranged) next(b arrangement) uint64 { return a.lives[b/64] >> (b % 64) & 1 }

func (a arranged) String() string { return a.spelling }

func (a arranged) Range() int { return 1 }

func (a arranged) Next(at func(dx, dy int) uint8) uint8 {
	var b arrangement
	for i := range 9 {
		if at(i%3-1, i/3-1) == 1 {
			b |= 1 << i
		}
	}
	return follows(at(0, 0), a.next(b) == 1, a.states)
}

// onBlankGround is as the function of that name.
func (a arranged) onBlankGround() [2]Rule {
	// Each says whether the ground is alive, before the step and after it.
	between := func(before, after uint64) Rule {
		return arrangedRule(a.spelling, a.states, Moore, func(b arrangement) bool {
			return a.next(b^allAlive*arrangement(before)) != after
		})
	}
	even := a.next(0) & a.next(allAlive)
	odd := a.next(0)
	return [2]Rule{between(even, odd), between(odd, even)}
}

// parseMap reads what follows MAP: a bit for every arrangement of a neighbourhood and its
// middle, in base 64, and for Generations a slash and the states.
func parseMap(text string) (Rule, error) {
	// The places in an arrangement, from the highest bit of an arrangement's number.
	places := [][]int{Moore: {0, 1, 2, 3, 4, 5, 6, 7, 8}, Hexagonal: {0, 1, 3, 4, 5, 7, 8}, VonNeumann: {1, 3, 4, 5, 7}}
	for n, places := range places {
		length := (1<<len(places) + 5) / 6
		if len(text) < length {
			continue
		}
		table, err := base64.RawStdEncoding.DecodeString(text[:length])
		rest := strings.TrimPrefix(text[length:], "==")
		states, ok := statesAfterSlash(rest)
		if err != nil || !ok {
			continue
		}
		spelling := "MAP" + base64.RawStdEncoding.EncodeToString(table)
		if states > 2 {
			spelling += "/" + strconv.Itoa(states)
		}
		return arrangedRule(spelling, states, Neighbourhood(n), func(b arrangement) bool {
			i := 0
			for _, place := range places {
				i = i<<1 | int(b>>place&1)
			}
			return table[i/8]<<(i%8) >= 0x80
		}), nil
	}
	return Rule{}, errors.New("after MAP write 86, 22 or 6 characters of base 64")
}

func statesAfterSlash(text string) (states int, ok bool) {
	if text == "" {
		return 2, true
	}
	digits, ok := strings.CutPrefix(text, "/")
	states, err := strconv.Atoi(digits)
	return states, ok && err == nil
}

// parseWolfram reads the number of a rule for one row. As in Golly, each row is born from
// the one above, and nothing dies.
func parseWolfram(digits string) (Rule, error) {
	n, err := strconv.ParseUint(digits, 10, 8)
	if err != nil || n%2 == 1 {
		return Rule{}, errors.New("after W write an even number from 0 to 254")
	}
	return arrangedRule(fmt.Sprint("W", n), 2, Moore, func(b arrangement) bool {
		above := b&1<<2 | b&2 | b>>2&1
		return b&middle != 0 || n>>above&1 == 1
	}), nil
}
