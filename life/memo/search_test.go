package memo

import (
	"math/rand/v2"
	"testing"
)

func TestJoiningManyEqualsJoiningEach(t *testing.T) {
	for _, joinAll := range []func(*forest, []node, []search){(*forest).joinAll, (*forest).joinAllPortable} {
		random := rand.New(rand.NewPCG(2, 8))
		var many, each forest
		many.init(Rule{Level: 2})
		each.init(Rule{Level: 2})
		for range 500 {
			wanted := make([]search, 1+random.IntN(40))
			for i := range wanted {
				for k := range wanted[i].parts {
					wanted[i].parts[k] = node(random.IntN(7))
				}
			}
			nodes := make([]node, len(wanted))
			joinAll(&many, nodes, wanted)
			for i, s := range wanted {
				if want := each.join(s.parts[0], s.parts[1], s.parts[2], s.parts[3]); nodes[i] != want {
					t.Fatalf("%v is node %d, want %d", s.parts, nodes[i], want)
				}
			}
		}
	}
}
