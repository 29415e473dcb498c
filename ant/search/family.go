// Package search analyses whole families of ants: every rule of some size, a
// list of rules, or one rule on many soups.
//
// Make a [Family] with [Letters], [Tables], [ReadList] or [Soups], and give it to
// a [Search]. A [Summary] counts the results, and a [Census] the distinct highways of soups.
package search

import (
	"context"
	"fmt"
	"strconv"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/words"
)

// A Family is a numbered series of cases.
type Family struct {
	Spec
	Lattice grid.Lattice
	at      func(i int) Case
}

// Case returns the case of that index, from 0 up to but not including Count.
func (f *Family) Case(i int) Case {
	c := f.at(i)
	c.N = i + 1
	return c
}

// A Spec identifies a family: equal specs mean the same cases in the same order.
type Spec struct {
	Kind    string `json:"family"` // "letters", "tables", "list" or "soups"
	Lattice string `json:"lattice"`
	Count   int    `json:"count"`

	States  Range  `json:"states,omitzero"`
	Colours Range  `json:"colours,omitzero"`
	Turns   string `json:"turns,omitzero"`
	Digest  string `json:"digest,omitzero"` // of a list's rules
	Rule    string `json:"rule,omitzero"`   // on the soups
	Soup           // the first
}

// Noun returns what the cases are called: "rule" or "soup".
func (s Spec) Noun() string {
	if s.Kind == "soups" {
		return "soup"
	}
	return "rule"
}

// String returns a phrase such as "25 rules of 2 to 5 colours with turns RL".
func (s Spec) String() string {
	var text string
	switch count := int64(s.Count); s.Kind {
	case "letters":
		text = fmt.Sprintf("%s of %s with turns %s", words.Count(count, "rule"), s.Colours.of("colour"), s.Turns)
	case "tables":
		text = fmt.Sprintf("%s of %s and %s with turns %s", words.Count(count, "table"), s.States.of("state"), s.Colours.of("colour"), s.Turns)
	case "soups":
		text = fmt.Sprintf("%s on %s of %s cells at density %g from seed %d", words.Clip(s.Rule, 60), words.Count(count, "soup"), s.Size, s.Density, s.Seed)
	default:
		text = words.Count(count, "listed rule")
	}
	if s.Lattice != grid.Square.String() {
		text += " on the " + s.Lattice + " lattice"
	}
	return text
}

// A Range is the least and the greatest of some numbers.
type Range [2]int

func (r Range) of(noun string) string {
	text := words.Count(int64(r[1]), noun)
	if r[0] != r[1] {
		text = strconv.Itoa(r[0]) + " to " + text
	}
	return text
}

// A Case is one ant on the plane.
type Case struct {
	N    int    `json:"n"` // its place in the family, from 1
	Rule string `json:"rule"`
	Soup        // zero for a blank start
}

// World returns the case at step 0, with that much memory for its cells.
func (c Case) World(ctx context.Context, l grid.Lattice, memory int64) (*ant.World, error) {
	rule, err := ant.ParseRule(l, c.Rule)
	if err != nil {
		return nil, err
	}
	setup := ant.Lone(rule)
	setup.Memory = memory
	w, err := ant.New(setup)
	if err != nil || c.Soup == (Soup{}) {
		return w, err
	}
	return w, c.paint(ctx, w)
}
