package tune

import (
	"context"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/colony/worldgen"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

func load(text string) (*lang.Source, error) {
	return lang.Load("x.brain", brains.Loader(func(name string) (io.ReadCloser, error) {
		if name != "x.brain" {
			return io.NopCloser(strings.NewReader("")), nil
		}
		return io.NopCloser(strings.NewReader(text)), nil
	}))
}

func newTuner(t *testing.T, text string, budget, rounds int, against ...string) *Tuner {
	t.Helper()
	source, err := load(text)
	if err != nil {
		t.Fatal(err)
	}
	plan := Plan{Source: source, Budget: budget, Rounds: rounds}
	for _, name := range against {
		program, err := brains.Compile(name)
		if err != nil {
			t.Fatal(err)
		}
		plan.Opponents = append(plan.Opponents, program.Brain)
	}
	tuner, err := New(plan)
	if err != nil {
		t.Fatal(err)
	}
	return tuner
}

func finish(t *testing.T, tuner *Tuner, workers int) (result Result, matches []tournament.Result) {
	t.Helper()
	result, err := tuner.Run(t.Context(), batch.Pool{Workers: workers}, 1, func(progress int, r tournament.Result) error {
		if matches = append(matches, r); progress < len(matches) || progress > tuner.Size() {
			t.Errorf("after %d matches the progress is %d of %d", len(matches), progress, tuner.Size())
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return result, matches
}

// This forager dawdles before it takes each piece of food home.
const mistuned = `import forager
override const stride = 30
param dawdle = 1500 in 2..2000
override proc carry() { while not flip(dawdle) {}; super() }`

func TestRecoversAMistunedParameter(t *testing.T) {
	needs.Slow(t)
	// Against idle nearly every match is won, so only the food can lead the way.
	for opponent, want := range map[string][]Verdict{"forager": {Better}, "idle": {MoreFood, Better}} {
		result, _ := finish(t, newTuner(t, mistuned, 320, 3000, opponent), 0)
		if result.Params[0].Tuned > 100 || !slices.Contains(want, result.Verdict) || result.Gain.Margin.Low <= 0 {
			t.Errorf("against %s: %+v, %s, %+v", opponent, result.Params, result.Verdict, result.Gain)
		}
	}
}

func TestTheGainIsPairedOnUnseenWorldsAndSeeds(t *testing.T) {
	tuner := newTuner(t, mistuned, 100, 1000, "wanderer", "idle")
	result, matches := finish(t, tuner, 1)
	if result.Gain == nil || len(matches) > 100 || len(matches) != result.Played {
		t.Fatalf("%d matches gave %+v", len(matches), result.Gain)
	}
	search := matches[:len(matches)-4*result.Gain.Worlds]
	tuned, food := tournament.OfBrain(result.Brain), 0
	for i := range uint64(result.Gain.Worlds) {
		world := result.Gain.FirstWorld + i
		board, opponent := tournament.OfBoard(worldgen.Generate(world)), tuner.opponents[world%2].id
		if slices.ContainsFunc(search, func(r tournament.Result) bool { return r.Board == board || r.Seed == uint32(world) }) {
			t.Errorf("the search saw world %d, or its seed", world)
		}
		for id, sign := range map[tournament.Fingerprint]int{tuned: 1, tuner.original.id: -1} {
			red, asRed := tuner.known[tournament.Key{Red: id, Black: opponent, Board: board, Seed: uint32(world), Rounds: 1000}]
			black, asBlack := tuner.known[tournament.Key{Red: opponent, Black: id, Board: board, Seed: uint32(world), Rounds: 1000}]
			if food += sign * (red[0].Food - red[1].Food + black[1].Food - black[0].Food); !asRed || !asBlack {
				t.Errorf("world %d was not played in both colours", world)
			}
		}
	}
	if want := float64(food) / float64(2*result.Gain.Worlds); result.Gain.Margin.Gain != want {
		t.Errorf("the margin gained %v, not %v", result.Gain.Margin.Gain, want)
	}
}

func TestAWorseBrainIsNotHandedOver(t *testing.T) {
	tuner := newTuner(t, mistuned, 100, 1000, "wanderer", "idle")
	first, matches := finish(t, tuner, 1)
	// On the unseen worlds the winner of the search now loses every match, and the original wins.
	winner := tournament.OfBrain(first.Brain)
	for _, r := range matches[len(matches)-4*first.Gain.Worlds:] {
		r.Score = colony.Score{{Food: 50}, {}}
		if r.Red == winner || r.Black == tuner.original.id {
			r.Score = colony.Score{{}, {Food: 50}}
		}
		tuner.Add(r)
	}
	result, _ := finish(t, tuner, 1)
	kept := result.Values()["dawdle"] == 1500 && slices.Equal(result.Brain, tuner.original.brain)
	if result.Verdict != Worse || !kept {
		t.Errorf("%s, with %v", result.Verdict, result.Values())
	}
}

func TestNeitherCoresNorABreakChangeTheResult(t *testing.T) {
	const text = "import forager\nparam n = 900 in 2..2000\noverride proc carry() { while not flip(n) {}; super() }"
	want, matches := finish(t, newTuner(t, text, 100, 500), 1)
	for _, stop := range []int{5, len(matches) - 10} {
		ctx, cancel := context.WithCancel(t.Context())
		second, kept := newTuner(t, text, 100, 500), 0
		part, err := newTuner(t, text, 100, 500).Run(ctx, batch.Pool{Workers: 3}, 1, func(_ int, r tournament.Result) error {
			second.Add(r)
			if kept++; kept == stop {
				cancel()
			}
			return nil
		})
		if cancel(); !errors.Is(err, context.Canceled) || part.Verdict != Unfinished || part.Gain != nil {
			t.Fatalf("a stopped run gave %s: %v", part.Verdict, err)
		}
		got, rest := finish(t, second, 4)
		if want.Resumed = kept; !reflect.DeepEqual(got, want) || kept+len(rest) != len(matches) {
			t.Errorf("after %d and %d of %d matches: %+v, not %+v", kept, len(rest), len(matches), got.Params, want.Params)
		}
	}
}

func TestDropsWhatDoesNotCompile(t *testing.T) {
	const text = "param n = 1 in 1..2\nproc main() { for _ in 1..(n - 1) * 10001 + 1 { turn left }; move }"
	result, _ := finish(t, newTuner(t, text, 60, 10), 0)
	if result.Dropped != 1 || result.Verdict != Unchanged || result.Params[0].Tuned != 1 {
		t.Errorf("dropped %d, %s, %+v", result.Dropped, result.Verdict, result.Params)
	}
}

func TestTheOriginalTakesATie(t *testing.T) {
	result, _ := finish(t, newTuner(t, "import wanderer", 100, 0), 0)
	if result.Verdict != Unchanged || result.Gain != nil || result.Candidates < 4 {
		t.Errorf("%d candidates gave %s, %+v", result.Candidates, result.Verdict, result.Params)
	}
}

func TestSchedulesSpendTheBudgetAndNoMore(t *testing.T) {
	for _, opponents := range []int{1, 3, 8, 50} {
		for _, params := range []int{1, 5, 100} {
			for budget := 224; budget <= MaxBudget; budget += 1 + budget/200 {
				s, err := newSchedule(budget, params, opponents)
				if spare := budget - s.matches(); err != nil || spare < 0 || spare >= 12 ||
					s.generations < 1 || s.final.worlds < 1 || s.unseen < fewestUnseen || s.unseen%opponents != 0 {
					t.Fatalf("%d matches, %d parameters, %d opponents: %+v, %v", budget, params, opponents, s, err)
				}
			}
		}
	}
}
