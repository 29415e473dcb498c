// Package colonytest makes brains and boards for tests, and finds the organisers' files.
package colonytest

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

// Root returns the module's folder.
func Root() string { return root }

// root is found before any test can change folder. With -trimpath the sources' paths are no guide.
var root = func() string {
	folder, _ := os.Getwd()
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			break
		}
	}
	return folder
}()

// Official returns the path of one of the contest's own files, which are not ours to
// keep. They are looked for in ../shared/colony/official, beside the module.
func Official(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(), "..", "shared", "colony", "official", name)
	if _, err := os.Stat(path); err != nil {
		needs.Missing(t, "the contest's "+name+" is not in ../shared/colony/official")
	}
	return path
}

// Brain reads a brain file.
func Brain(t testing.TB, path string) colony.Brain {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close() //nolint:errcheck // it is only read
	b, _, err := colony.ReadBrain(file, path)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// Board reads a world file.
func Board(t testing.TB, path string) *colony.Board {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close() //nolint:errcheck // it is only read
	b, err := colony.ReadBoard(file, path)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// RandomBrain returns a brain of any instructions. Some move a lot, and some mostly wait.
func RandomBrain(r *rand.Rand) colony.Brain {
	b := make(colony.Brain, 1+r.IntN(1+r.IntN(600)))
	extra := []colony.Op{colony.Move, colony.Sense, colony.Turn}[r.IntN(3)]
	for i := range b {
		in := colony.Instruction{Op: extra, Yes: uint16(r.IntN(len(b)))}
		if r.IntN(3) > 0 {
			in.Op = colony.Op(r.IntN(8))
		}
		if in.Op == colony.Flip && len(b)%3 == 0 {
			in.Op = colony.Sense
		}
		in.No = in.Yes
		if in.Op.Branches() {
			in.No = uint16(r.IntN(len(b)))
		}
		switch in.Op {
		case colony.Sense:
			in.Place = colony.Place(r.IntN(4))
			in.Condition = colony.Condition(r.IntN(10))
			if in.Condition == colony.Marker {
				in.Marker = uint8(r.IntN(colony.Markers))
			}
		case colony.Mark, colony.Unmark:
			in.Marker = uint8(r.IntN(colony.Markers))
		case colony.Turn:
			in.Place = colony.LeftAhead + colony.Place(r.IntN(2))
		case colony.Flip:
			odds := []uint32{1, 2, 2, 3, 7, 64, 1000, 16383, 16384, 1_000_000}
			odds = append(odds, 2+r.Uint32N(60), 2+r.Uint32N(60), 2+r.Uint32N(60))
			in.Odds = odds[r.IntN(len(odds))]
		}
		b[i] = in
	}
	return b
}

// CrowdedBoard returns a small board with no wall, and many ants and much food.
func CrowdedBoard(r *rand.Rand) *colony.Board {
	b := &colony.Board{Width: 1 + r.IntN(20), Height: 1 + r.IntN(20)}
	mix := []string{"+++---..9#", "++++++-.5", "+------.3", "+-.....19#"}[r.IntN(4)]
	for range b.Width * b.Height {
		b.Terrain = append(b.Terrain, colony.Terrain(mix[r.IntN(len(mix))]))
	}
	return b
}
