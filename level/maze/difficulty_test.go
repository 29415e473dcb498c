package maze

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestRatingCountsWhatIsBehindEachFalseTurn(t *testing.T) {
	// The way is the top row. A corridor of each length hangs from it; the exit's misleads no one.
	lengths := []int{1, 0, 3, 0, 4, 0, 63, 0, 200, 0, 9}
	m := generate(must(Grid(len(lengths), 201, func(x, y int) bool { return y <= lengths[x] })), Options{})
	m.Exit = m.Cell(len(lengths)-1, 0)
	if got, want := m.Rate(m.Solve()), (Rating{5, 5, 1 + 2 + 3 + 6 + 7}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	m = generate(must(Grid(3, 3, func(x, y int) bool { return x == 1 || y == 1 })), Options{})
	if got, want := m.Rate(m.Solve()), (Rating{1, 2, 2}); got != want {
		t.Errorf("a cross got %+v, want %+v", got, want)
	}
}

func TestGradesChooseByDifficulty(t *testing.T) {
	b := must(Grid(9, 9, nil))
	mazeOf := func(seed uint64) (*Maze, error) { return Generate(t.Context(), b, Options{Seed: seed}) }
	rate := func(g Grade) (difficulties []int) {
		for _, seed := range must(g.Seeds(1, 6, mazeOf)) {
			m := must(mazeOf(seed))
			difficulties = append(difficulties, m.Rate(m.Solve()).Difficulty)
		}
		return difficulties
	}
	easy, medium, hard, rising := rate(Easy), rate(Medium), rate(Hard), rate(Rising)
	for i := range easy {
		if easy[i] >= medium[i] || medium[i] >= hard[i] {
			t.Errorf("easy %v, medium %v, hard %v", easy, medium, hard)
		}
	}
	if !slices.IsSorted(rising) || rising[0] > easy[0] || rising[5] < hard[5] {
		t.Errorf("rising is %v, from %v to %v", rising, easy, hard)
	}
	if got := must(Any.Seeds(7, 3, nil)); !slices.Equal(got, []uint64{7, 8, 9}) {
		t.Errorf("with no wish the seeds are %v", got)
	}
	_, err := Hard.Seeds(1, 1, func(uint64) (*Maze, error) { return nil, context.Canceled })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("a failure gave %v", err)
	}
}
