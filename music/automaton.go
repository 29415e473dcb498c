package music

import (
	"context"
	"strings"

	"github.com/formic-lab/formic/internal/splitmix"
)

// A signal is what one voice hears of the automaton in one step.
type signal struct {
	level   int    // from 0 to topLevel: how high to play
	pattern uint64 // a hash of the cells heard, or 0 if all are blank
}

const topLevel = 100

// signals has one for each role.
type signals [Drums + 1]signal

// An automaton is a source at work. Its places are those of a [Frame].
type automaton interface {
	// advance moves on to a step of the piece. The digest differs between states
	// that would sound different.
	advance(step int) (heard signals, digest uint64, err error)
	frame() Frame
	toggle(x, y int) error
	set(x, y int, colour uint8) error
	// sow replaces the cells with random ones.
	sow(seed uint64) error
	// setRule keeps the cells, and returns the rule's usual spelling.
	setRule(text string) (string, error)
}

// instant is the context of work too short to be worth stopping.
var instant = context.Background()

// blankAutomaton returns one that needs a rule.
func blankAutomaton(o Options) automaton {
	switch o.Source {
	case Life:
		return &sweep{bar: o.Metre.BarSteps()}
	case Elementary:
		return &ring{}
	}
	return &walk{several: o.Source == Ants, bar: o.Metre.BarSteps()}
}

func newAutomaton(o Options) (a automaton, rule string, err error) {
	a = blankAutomaton(o)
	if rule = strings.TrimSpace(o.Rule); rule == "" {
		rule = o.Source.Rules()[0]
	}
	if rule, err = a.setRule(rule); err != nil {
		return nil, "", err
	} else if o.Source == Ant {
		// Blank ground, so that the highway comes when it is known to.
		_, err = a.(*walk).world.Step(instant, int64(100+mix(o.Seed, 0)%1000))
		return a, rule, err
	}
	return a, rule, a.sow(o.Seed)
}

// mix hashes two numbers.
func mix(a, b uint64) uint64 { return splitmix.Scramble(a*0xd1342543de82ef95 + (b+1)*splitmix.Gamma) }

// listen turns a line of cells into a signal, whose level is the mean place of
// the painted ones. Means crowd the middle, so its middle half spans all levels.
func listen(cells []uint8) (s signal) {
	var sum, count int
	for i, colour := range cells {
		if colour != 0 {
			sum, count = sum+i, count+1
			s.pattern = mix(s.pattern, uint64(i)<<8|uint64(colour))
		}
	}
	if count > 0 {
		s.level = min(max(2*topLevel*sum/(count*(len(cells)-1))-topLevel/2, 0), topLevel)
	}
	return s
}

// listenInBands gives the melody a whole line, and each other voice half of it.
func listenInBands(cells []uint8) signals {
	n := len(cells)
	return signals{Melody: listen(cells), Chords: listen(cells[:n/2]), Bass: listen(cells[n/2:]), Drums: listen(cells[n/4 : n-n/4])}
}
