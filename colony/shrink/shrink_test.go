package shrink_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/shrink"
	"github.com/formic-lab/formic/internal/testkit/colonytest"
)

// redundant returns a brain that holds each state of another several times, with the copies leading to each other at random.
func redundant(r *rand.Rand, b colony.Brain) colony.Brain {
	copies := 1 + r.IntN(4)
	large := slices.Repeat(b, copies)
	for i := range large {
		in := &large[i]
		in.Yes += uint16(len(b) * r.IntN(copies))
		if in.No += uint16(len(b) * r.IntN(copies)); !in.Op.Branches() {
			in.No = in.Yes
		}
	}
	return large
}

func TestNoRoundChanges(t *testing.T) {
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		board, core, foe := colonytest.CrowdedBoard(r), colonytest.RandomBrain(r), colonytest.RandomBrain(r)
		large := redundant(r, core)
		small, renumbered := shrink.Brain(large)
		if least, _ := shrink.Brain(core); len(small) != len(least) {
			t.Fatalf("seed %d: copies shrink to %d states, and the original to %d", seed, len(small), len(least))
		} else if again, _ := shrink.Brain(small); !slices.Equal(again, small) {
			t.Fatalf("seed %d: it shrinks again", seed)
		}
		before, err := colony.NewGame(board, large, foe, uint32(seed))
		if err != nil {
			t.Fatal(err)
		}
		after, err := colony.NewGame(board, small, foe, uint32(seed))
		if err != nil {
			t.Fatal(err)
		}
		for range 300 {
			before.Step(nil)
			after.Step(nil)
			alike := func(a, b colony.Ant) bool {
				if a.Colour == colony.Red && !a.Dead {
					a.State = uint16(renumbered[a.State])
				} else if a.Dead {
					a.State = b.State
				}
				return a == b
			}
			if before.Random != after.Random || !slices.Equal(before.Cells, after.Cells) || !slices.EqualFunc(before.Ants, after.Ants, alike) {
				t.Fatalf("seed %d: round %d differs", seed, before.Round)
			}
		}
	}
}

// Moore's plain refinement must find nothing left to merge. Few kinds of instruction make the work hard.
func TestNothingIsLeftToMerge(t *testing.T) {
	for seed := range uint64(500) {
		r := rand.New(rand.NewPCG(seed, 1))
		b := make(colony.Brain, 1+r.IntN(40))
		for i := range b {
			b[i] = colony.Instruction{Op: colony.Move, Yes: uint16((i + 1) % len(b)), No: uint16(r.IntN(len(b)))}
			if r.IntN(8) == 0 {
				b[i].Op = colony.PickUp
			}
		}
		small, _ := shrink.Brain(redundant(r, b))
		class, classes := make([]int, len(small)), map[[3]int]int{}
		for range small {
			clear(classes)
			old := slices.Clone(class)
			for i, in := range small {
				key := [3]int{int(in.Op), old[in.Yes], old[in.No]}
				if _, seen := classes[key]; !seen {
					classes[key] = len(classes)
				}
				class[i] = classes[key]
			}
		}
		if len(classes) != len(small) {
			t.Fatalf("seed %d: %d states, of which %d differ", seed, len(small), len(classes))
		}
	}
}

func TestIdleTests(t *testing.T) {
	for text, want := range map[string]string{
		"Sense Ahead 1 2 Food|Drop 3|Drop 3|Sense Here 1 4 Friend|Move 4 4": "Sense Here 1 1 Friend|Drop 0|",
		"Flip 1 1 2|Flip 9 0 0|Move 2 2":                                    "Flip 1 0 0|",
		"Sense Here 1 0 Rock|Move 1 1":                                      "Sense Here 0 0 Friend|",
		"Sense Here 1 0 FriendWithFood|Move 1 1":                            "Sense Here 1 0 FriendWithFood|Move 1 1|",
	} {
		b, _, err := colony.ReadBrain(strings.NewReader(strings.ReplaceAll(text, "|", "\n")), "x")
		if err != nil {
			t.Fatal(err)
		}
		small, _ := shrink.Brain(b)
		got := ""
		for _, in := range small {
			got += in.String() + "|"
		}
		if got != want {
			t.Errorf("%s became %s", text, got)
		}
	}
}

// A ring with one odd state takes the plain method as many passes as it has states.
func TestLongRing(t *testing.T) {
	const size = 200_000
	ring := make([]shrink.State, size)
	for i := range ring {
		next := int32((i + 1) % size)
		ring[i] = shrink.State{Do: shrink.Wait, Yes: next, No: next}
	}
	ring[0].Do, ring[size/2].Do = colony.Instruction{Op: colony.Drop}, colony.Instruction{Op: colony.Drop}
	if small, _ := shrink.States(ring); len(small) != size/2 {
		t.Errorf("%d states are left", len(small))
	}
}
