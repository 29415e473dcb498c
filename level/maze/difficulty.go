package maze

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/formic-lab/formic/internal/splitmix"
)

// A Rating says how much there is to mislead whoever follows the way through a maze.
type Rating struct {
	Choices    int `json:"choices"`     // cells of the way that have a false turn
	FalseTurns int `json:"false_turns"` // passages that leave the way
	// Difficulty adds up the false turns. One with a single cell behind it counts 1, and
	// each doubling adds 1, up to 7 for 64 cells: the eye follows it no farther.
	Difficulty int `json:"difficulty"`
}

// Rate rates a finished maze by the way that [Maze.Solve] gives. Where there are loops,
// a cell counts for the first false turn that reaches it.
func (m *Maze) Rate(way []int) (r Rating) {
	const sight = 64
	seen := make([]uint64, len(m.inside)/64+1)
	see := func(v int) (isNew bool) {
		before := seen[v/64]
		seen[v/64] |= 1 << (v % 64)
		return seen[v/64] != before
	}
	// beyond appends the cells next to v that have not been seen.
	beyond := func(cells []int, v int) []int {
		for port := range m.ports(v) {
			if m.passes(v, port) && see(m.across(v, port)) {
				cells = append(cells, m.across(v, port))
			}
		}
		return cells
	}
	for _, v := range way {
		see(v)
	}
	var turns, behind []int
	for _, v := range way[:len(way)-1] {
		before := len(turns)
		turns = beyond(turns, v)
		if len(turns) > before {
			r.Choices++
		}
	}
	for _, turn := range turns {
		behind = append(behind[:0], turn)
		for i := 0; i < len(behind) && len(behind) < sight; i++ {
			behind = beyond(behind, behind[i])
		}
		r.Difficulty += bits.Len(uint(min(len(behind), sight)))
	}
	r.FalseTurns = len(turns)
	return r
}

// A Grade is a wish for the difficulty of mazes, among others of their kind.
type Grade string

// The grades.
const (
	Any    Grade = "any"
	Easy   Grade = "easy"
	Medium Grade = "medium"
	Hard   Grade = "hard"
	Rising Grade = "rising" // from easy to hard through a series
)

// Candidates is the number of seeds among which a grade chooses each maze.
const Candidates = 20

// Seeds returns the seeds of a series of mazes. For Any they count up from the first. For
// another grade each maze has its own candidates, which generate makes in turn.
func (g Grade) Seeds(first uint64, count int, generate func(seed uint64) (*Maze, error)) ([]uint64, error) {
	type rated struct {
		seed       uint64
		difficulty int
	}
	easier := func(a, b rated) int { return cmp.Compare(a.difficulty, b.difficulty) }
	chosen := make([]rated, count)
	for i := range chosen {
		chosen[i].seed = first + uint64(i)
		rank, wished := g.rank(i, count)
		if !wished {
			continue
		}
		candidates := make([]rated, Candidates)
		for k := range candidates {
			seed := OwnSeed(first, i*Candidates+k)
			m, err := generate(seed)
			if err != nil {
				return nil, err
			}
			candidates[k] = rated{seed, m.Rate(m.Solve()).Difficulty}
		}
		slices.SortStableFunc(candidates, easier)
		chosen[i] = candidates[rank]
	}
	if g == Rising {
		slices.SortStableFunc(chosen, easier)
	}
	seeds := make([]uint64, count)
	for i, c := range chosen {
		seeds[i] = c.seed
	}
	return seeds, nil
}

// OwnSeed returns seed i of a list that is short to type, and that nearby first seeds do not share.
func OwnSeed(first uint64, i int) uint64 { return splitmix.Next(first)%1e9 + uint64(i) }

// rank returns the place of maze i of a series among its candidates, from the easiest.
func (g Grade) rank(i, count int) (rank int, wished bool) {
	switch g {
	case Easy:
		return 0, true
	case Medium:
		return Candidates / 2, true
	case Hard:
		return Candidates - 1, true
	case Rising:
		return i * (Candidates - 1) / max(count-1, 1), true
	default:
		return 0, false
	}
}
