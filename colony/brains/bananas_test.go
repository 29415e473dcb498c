package brains_test

import (
	"path/filepath"
	"testing"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/internal/testkit/colonytest"
)

const (
	meadowFood   = 21
	meadowRounds = 20_000
)

// against returns a game of a built-in brain, as red, against one that does nothing.
func against(t *testing.T, name, world string) *colony.Game {
	t.Helper()
	board := colonytest.Board(t, filepath.Join(colonytest.Root(), "examples", world))
	game, err := colony.NewGame(board, compiled(t, name), compiled(t, "idle"), colony.Seed)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// eachRound plays on, and shows see the position before each round.
func eachRound(t *testing.T, game *colony.Game, rounds int, see func(before *colony.Game)) {
	t.Helper()
	for range rounds {
		before := game.Clone()
		if err := game.Play(t.Context(), 1); err != nil {
			t.Fatal(err)
		}
		see(before)
	}
}

// eachStep is eachRound for the ants that moved in a round.
func eachStep(t *testing.T, game *colony.Game, see func(id int, from colony.Point, ant colony.Ant)) {
	t.Helper()
	eachRound(t, game, meadowRounds, func(before *colony.Game) {
		for id, ant := range game.Ants {
			if from := before.Ants[id].At; from != ant.At {
				see(id, from, ant)
			}
		}
	})
}

func toHome(c *colony.Cell) uint8 { return c.Marks[colony.Red] & 7 }
func toFood(c *colony.Cell) uint8 { return c.Marks[colony.Red] >> 3 }

// along returns the cell to which an arrow on p points.
func along(p colony.Point, arrow uint8) colony.Point {
	if arrow < 1 || arrow > 6 {
		return p
	}
	return p.Next(colony.Direction(arrow - 1))
}

func adjacent(p, q colony.Point) bool {
	for d := range colony.Direction(6) {
		if p.Next(d) == q {
			return true
		}
	}
	return false
}

func trailCells(game *colony.Game) (n int) {
	for i := range game.Cells {
		if toFood(&game.Cells[i]) != 0 {
			n++
		}
	}
	return n
}

func friendBeside(game *colony.Game, p colony.Point, laden bool) bool {
	for d := range colony.Direction(6) {
		if a := game.AntAt(p.Next(d)); a != nil && a.Colour == colony.Red && a.HasFood == laden {
			return true
		}
	}
	return false
}

func TestBananasRecordTheWayHome(t *testing.T) {
	for _, name := range []string{"bananas1", "bananas2", "bananas3", "bananas4", "bananas5"} {
		game := against(t, name, "meadow.world")
		eachRound(t, game, meadowRounds, func(*colony.Game) {
			for i := range game.Cells {
				if c := &game.Cells[i]; toHome(c) == 7 || toFood(c) == 7 {
					t.Fatalf("%s writes 7 on %v in round %d", name, game.Board.Point(i), game.Round)
				}
			}
		})
		visited := 0
		for i := range game.Cells {
			if c := &game.Cells[i]; toHome(c) == 0 || c.Ant != colony.NoAnt { // an ant may be half way through writing
				continue
			}
			visited++
			for p, steps := game.Board.Point(i), 0; game.Board.At(p) != colony.RedHill; steps++ {
				if p = along(p, toHome(game.Cell(p))); steps > len(game.Cells) {
					t.Fatalf("%s: the arrows from %v do not lead home", name, game.Board.Point(i))
				}
			}
		}
		if food := game.Score()[colony.Red].Food; visited < 100 || food != meadowFood {
			t.Errorf("%s marks %d cells and brings home %d of %d", name, visited, food, meadowFood)
		}
	}
}

func TestBananas1CarriesAlongTheArrows(t *testing.T) {
	game, steps, followed := against(t, "bananas1", "meadow.world"), 0, 0
	eachStep(t, game, func(id int, from colony.Point, ant colony.Ant) {
		if game.Board.At(from) != colony.RedHill && toHome(game.Cell(from)) == 0 {
			t.Fatalf("ant %d leaves %v unmarked", id, from)
		}
		if ant.HasFood {
			if steps++; along(from, toHome(game.Cell(from))) == ant.At {
				followed++
			}
		}
	})
	if steps < 200 || followed < steps*9/10 { // the rest go round other ants
		t.Errorf("carriers follow the arrow in %d of %d steps", followed, steps)
	}
	if n := trailCells(game); n != 0 {
		t.Errorf("%d cells have a trail to food", n)
	}
}

func TestBananas2LaysAndFollowsATrail(t *testing.T) {
	game, laid, chances, followed := against(t, "bananas2", "meadow.world"), 0, 0, 0
	carriedFrom := map[int]colony.Point{}
	eachStep(t, game, func(id int, from colony.Point, ant colony.Ant) {
		points := along(from, toFood(game.Cell(from)))
		if back, carried := carriedFrom[id]; carried {
			if laid++; points != back {
				t.Fatalf("ant %d brought food from %v to %v, and left an arrow to %v", id, back, from, points)
			}
		}
		if delete(carriedFrom, id); ant.HasFood {
			carriedFrom[id] = from
		} else if points != from {
			if chances++; points == ant.At {
				followed++
			}
		}
	})
	if laid < 200 || chances < 200 || followed < chances*3/4 {
		t.Errorf("%d arrows laid; searchers follow %d of the %d that they stand on", laid, followed, chances)
	}
	if n := trailCells(game); n < 12 {
		t.Errorf("only %d cells of trail outlast the food", n)
	}
}

func TestBananas3ErasesADeadTrail(t *testing.T) {
	game, longest := against(t, "bananas3", "meadow.world"), 0
	type walk struct {
		from   colony.Point
		arrow  uint8 // on the cell, as the ant came
		erased int   // cells in a row
	}
	walks := map[int]walk{}
	eachStep(t, game, func(id int, from colony.Point, ant colony.Ant) {
		last, erased := walks[id], 0
		if last.arrow != 0 && toFood(game.Cell(from)) == 0 {
			switch to := along(from, last.arrow); {
			case to == last.from:
				erased = last.erased + 1
			case !adjacent(to, last.from):
				t.Fatalf("ant %d erases %v, neither walking back along a trail nor at a hairpin bend", id, from)
			}
		}
		longest, walks[id] = max(longest, erased), walk{from, toFood(game.Cell(ant.At)), erased}
	})
	if left := trailCells(game); longest < 5 || left != 0 { // erasers relieve each other
		t.Errorf("the longest stretch erased is %d cells, and %d are left", longest, left)
	}
}

// handOvers counts the times that an ant which stood on food, on the hill or off it, made
// way for a friend beside it, who then took its place.
func handOvers(t *testing.T, game *colony.Game, hill, laden bool) (n int) {
	t.Helper()
	const stood, soon = 40, 20 // rounds; a passer-by stays for about 25
	type exit struct{ id, round int }
	since, left := map[int]int{}, map[colony.Point]exit{}
	eachStep(t, game, func(id int, from colony.Point, ant colony.Ant) {
		if e, ok := left[ant.At]; ok && e.id != id && game.Round-e.round < soon && ant.HasFood == laden {
			n++
		}
		delete(left, ant.At)
		if (game.Board.At(from) == colony.RedHill) == hill && game.Cell(from).Food > 0 && game.Round-since[id] > stood {
			left[from] = exit{id, game.Round}
		}
		since[id] = game.Round
	})
	return n
}

func TestBananas4GuardYields(t *testing.T) {
	game := against(t, "bananas4", "meadow.world")
	if n := handOvers(t, game, true, true); n < meadowFood/3 {
		t.Errorf("a guard makes way for only %d of %d loads", n, meadowFood)
	}
	// With nothing left to deliver, no pile is ever left alone.
	eachRound(t, game, 1000, func(*colony.Game) {
		for i, c := range game.Cells {
			if c.Food > 0 && c.Ant == colony.NoAnt {
				t.Fatalf("nobody guards %v in round %d", game.Board.Point(i), game.Round)
			}
		}
	})
}

func TestBananas4GuardStaysForOthers(t *testing.T) {
	game := against(t, "bananas4", "meadow.world")
	if err := game.Play(t.Context(), meadowRounds); err != nil {
		t.Fatal(err)
	}
	visits := 0
	eachRound(t, game, 5000, func(before *colony.Game) {
		for id, ant := range before.Ants {
			if before.Cell(ant.At).Food == 0 {
				continue
			} else if game.Ants[id].At != ant.At {
				t.Fatalf("guard %d leaves in round %d, though nobody has food", id, game.Round)
			}
			for d := range colony.Direction(6) {
				if p := ant.At.Next(d); before.AntAt(p) == nil && game.AntAt(p) != nil {
					visits++
				}
			}
		}
	})
	if visits == 0 {
		t.Error("no searcher came by")
	}
}

func TestBananas5Hoards(t *testing.T) {
	// The biggest pile off the hill that an ant stands on with no friend beside it.
	biggest := func(name string) (most int32) {
		game := against(t, name, "meadow.world")
		eachRound(t, game, meadowRounds, func(*colony.Game) {
			for _, ant := range game.Ants {
				if game.Board.At(ant.At) != colony.RedHill && !friendBeside(game, ant.At, false) {
					most = max(most, game.Cell(ant.At).Food)
				}
			}
		})
		return most
	}
	if before, hoard := biggest("bananas4"), biggest("bananas5"); before != 3 || hoard <= 2*before {
		t.Errorf("the biggest pile is %d for bananas4 and %d for bananas5; each cell starts with 3", before, hoard)
	}
	if n := handOvers(t, against(t, "bananas5", "meadow.world"), false, false); n < 3 {
		t.Errorf("a keeper makes way for a friend without food %d times", n)
	}
}
