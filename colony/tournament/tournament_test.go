package tournament

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/worldgen"
	"github.com/formic-lab/formic/internal/testkit/colonytest"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func randomPlan(brains, boards int) Plan {
	r, plan := rand.New(rand.NewPCG(1, 2)), Plan{Seeds: Seeds(2), Rounds: 300}
	for range brains {
		plan.Brains = append(plan.Brains, colonytest.RandomBrain(r))
	}
	for range boards {
		plan.Boards = append(plan.Boards, colonytest.CrowdedBoard(r))
	}
	return plan
}

func start(t testing.TB, plan Plan, known ...Result) *Tournament {
	t.Helper()
	cup, err := New(plan)
	must(t, err)
	for _, r := range known {
		cup.Add(r)
	}
	return cup
}

func play(t testing.TB, cup *Tournament, workers int) (results []Result) {
	t.Helper()
	must(t, cup.Play(t.Context(), batch.Pool{Workers: workers}, func(_ int, r Result) error {
		results = append(results, r)
		return nil
	}))
	return results
}

func TestEveryMatchIsPlayedAndScoredAsInTheContest(t *testing.T) {
	plan := randomPlan(4, 3)
	plan.Brains = append(plan.Brains, plan.Brains[1])
	for _, workers := range []int{1, 5} {
		cup := start(t, plan)
		// The copy adds only its meeting with the original, which is the same in both colours.
		if played := len(play(t, cup, workers)); played != (4*3+1)*3*2 || cup.Left() != 0 {
			t.Errorf("%d matches were played, and %d left", played, cup.Left())
		}
		scores, points := maps.Collect(cup.Scores()), make([]int, 5)
		for m, score := range scores {
			g, err := colony.NewGame(plan.Boards[m.Board], plan.Brains[m.Red], plan.Brains[m.Black], 12345+uint32(m.Seed))
			must(t, err)
			for range plan.Rounds {
				g.Step(nil)
			}
			if g.Score() != score || m.Red == m.Black {
				t.Fatalf("%+v ended %v, not %v", m, score, g.Score())
			}
			points[m.Red] += score.Points(colony.Red)
			points[m.Black] += score.Points(colony.Black)
		}
		if len(scores) != 5*4*3*2 || cup.Size() != len(scores) || cup.Played() != len(scores) || slices.Min(points) == slices.Max(points) {
			t.Fatalf("%d matches gave %v", len(scores), points)
		}
		table := cup.Standings()
		for i, s := range table {
			better := len(slices.DeleteFunc(slices.Clone(points), func(p int) bool { return p <= s.Points }))
			if s.Points != points[s.Entry] || s.Points != 2*s.Won+s.Drawn || s.Matches() != 48 || s.Rank != better+1 || s.Rank > i+1 {
				t.Errorf("row %d is %+v, with points of %v", i, s, points)
			}
			for _, foe := range table {
				if a, b := s.Against[foe.Entry], foe.Against[s.Entry]; a.Won != b.Lost || a.Drawn != b.Drawn || a.Food != b.FoodAgainst {
					t.Errorf("%+v does not mirror %+v", a, b)
				}
			}
		}
	}
}

func TestAGauntletPlaysOnlyTheFirstBrain(t *testing.T) {
	plan := randomPlan(4, 2)
	plan.Gauntlet = true
	cup := start(t, plan)
	if played := len(play(t, cup, 2)); played != 3*2*2*2 {
		t.Errorf("%d matches", played)
	}
	for m := range cup.Scores() {
		if (m.Red == 0) == (m.Black == 0) {
			t.Errorf("%+v was played", m)
		}
	}
}

func TestOnlyNewMatchesArePlayed(t *testing.T) {
	known := play(t, start(t, randomPlan(4, 2)), 2)
	other := randomPlan(5, 3)
	for name, c := range map[string]struct {
		change func(*Plan)
		want   int
	}{
		"another order":   {func(p *Plan) { slices.Reverse(p.Brains); slices.Reverse(p.Boards) }, 0},
		"an edited entry": {func(p *Plan) { p.Brains[2] = other.Brains[4] }, 3 * 2 * 2 * 2},
		"a new entry":     {func(p *Plan) { p.Brains = other.Brains }, 4 * 2 * 2 * 2},
		"a new world":     {func(p *Plan) { p.Boards = append(p.Boards, other.Boards[2]) }, 12 * 2},
		"a new seed":      {func(p *Plan) { p.Seeds = Seeds(3) }, 12 * 2},
		"1e9 rounds":      {func(p *Plan) { p.Rounds++ }, 48},
	} {
		plan := randomPlan(4, 2)
		c.change(&plan)
		resumed, fresh := start(t, plan, slices.Concat(known, known)...), start(t, plan)
		if left, played := resumed.Left(), len(play(t, resumed, 2)); played != c.want || left != c.want {
			t.Errorf("%s: %d were left and %d played, want %d", name, left, played, c.want)
		}
		if play(t, fresh, 1); !reflect.DeepEqual(resumed.Standings(), fresh.Standings()) {
			t.Errorf("%s: the standings are not those of a fresh start", name)
		}
	}
}

func TestInterruptionKeepsOnlyWholeMatches(t *testing.T) {
	plan := randomPlan(4, 2)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	cup, whole := start(t, plan), start(t, plan)
	err := cup.Play(ctx, batch.Pool{Workers: 3}, func(int, Result) error {
		cancel()
		return nil
	})
	if !errors.Is(err, context.Canceled) || cup.Left() == 0 || cup.Played() == 0 {
		t.Fatalf("%v, with %d left", err, cup.Left())
	}
	play(t, cup, 2)
	if play(t, whole, 2); !maps.Equal(maps.Collect(cup.Scores()), maps.Collect(whole.Scores())) {
		t.Error("the scores are not those of an unbroken run")
	}
}

func TestBadPlansAreRefused(t *testing.T) {
	for want, change := range map[string]func(*Plan){
		"entries, not 1":  func(p *Plan) { p.Brains = p.Brains[:1] },
		"needs a board":   func(p *Plan) { p.Boards = nil },
		"1e9 rounds":      func(p *Plan) { p.Rounds = -1 },
		"brain 1":         func(p *Plan) { p.Brains[1] = nil },
		"board 0":         func(p *Plan) { p.Boards[0].Width++ },
		"board 1 repeats": func(p *Plan) { p.Boards[1] = p.Boards[0] },
		"seed 7":          func(p *Plan) { p.Seeds = []uint32{7, 7} },
		"at most":         func(p *Plan) { p.Brains, p.Seeds = slices.Repeat(p.Brains, 500), Seeds(100) },
	} {
		plan := randomPlan(2, 2)
		change(&plan)
		if _, err := New(plan); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

// Results files hold fingerprints, so these must not change.
func TestFingerprintsAreStable(t *testing.T) {
	brain, _, err := colony.ReadBrain(strings.NewReader("Sense RightAhead 1 0 Marker 4\nFlip 70000 0 2\nTurn Left 3\nMove 4 0\nMark 1 5\nUnmark 2 6\nPickUp 7 0\nDrop 0"), "")
	must(t, err)
	if got := fmt.Sprintf("%x %x", OfBrain(brain), OfBoard(worldgen.Generate(1))); got != "502f73719b36a28c 6e5294cead44c6cb" {
		t.Error(got)
	}
}

const resultLine = `{"red":"0123456789abcdef","black":"1123456789abcdef","board":"2123456789abcdef","seed":0,"rounds":9,` +
	`"score":[{"food":1,"alive":2,"kills":3,"carrying":4},{"food":5,"alive":6,"kills":7,"carrying":8}]}`

func TestAResultNeedsEveryPart(t *testing.T) {
	_, err := ParseResult([]byte(resultLine))
	must(t, err)
	for old, now := range map[string]string{
		`"red"`: `"x"`, `"black"`: `"x"`, `"board"`: `"x"`, `"seed"`: `"x"`, `"rounds"`: `"x"`, `"score"`: `"x"`, `"kills"`: `"x"`,
		`"0123`: `"012`, `"1123`: `"x123`, `:5`: `:-5`, `:6`: `:3000000000`, `}]`: `},{}]`, `},{`: `,`,
	} {
		if r, err := ParseResult([]byte(strings.Replace(resultLine, old, now, 1))); err == nil {
			t.Errorf("with %s for %s: %+v", now, old, r)
		}
	}
}

func FuzzParseResult(f *testing.F) {
	f.Add([]byte(resultLine))
	f.Fuzz(func(t *testing.T, data []byte) {
		if r, err := ParseResult(data); err == nil {
			line, _ := json.Marshal(r)
			if again, err := ParseResult(line); err != nil || again != r {
				t.Errorf("%+v became %+v: %v", r, again, err)
			}
		}
	})
}

// A wide runner is a pool that claims many slots, and counts its jobs.
type wide struct{ jobs *int }

func (wide) Slots() int { return 100 }

func (w wide) Run(ctx context.Context, task batch.Task, jobs iter.Seq[[]byte], done func(int, []byte) error) error {
	return batch.Pool{}.Run(ctx, task, jobs, func(i int, result []byte) error {
		*w.jobs++
		return done(i, result)
	})
}

func TestManySlotsGetSeveralMatchesAJob(t *testing.T) {
	plan := randomPlan(3, 1)
	plan.Seeds, plan.Rounds = Seeds(200), 2
	one, several, jobs := start(t, plan), start(t, plan), 0
	must(t, one.Play(t.Context(), batch.Pool{Workers: 2}, nil))
	must(t, several.Play(t.Context(), wide{&jobs}, nil))
	// Of 1,200 matches, 603 go in threes, 198 in twos, and the rest alone, so that no slot is left idle.
	if jobs != 201+99+399 || !maps.Equal(maps.Collect(one.Scores()), maps.Collect(several.Scores())) {
		t.Errorf("%d jobs left %d matches, or gave other scores", jobs, several.Left())
	}
}

func TestInterruptedJobKeepsItsFinishedMatches(t *testing.T) {
	plan := randomPlan(2, 1)
	short := Fixture{PackBrain(plan.Brains[0]), PackBrain(plan.Brains[1]), PackBoard(plan.Boards[0]), 1, 1}
	long := short
	long.Rounds = MaxRounds
	ctx, cancel := context.WithCancel(t.Context())
	cancel() // which a single round does not notice
	lines, err := Task.Work(ctx, packJob([]Fixture{short, long}).Bytes())
	must(t, err)
	if r, err := ParseResult(lines); err != nil || r.Key != short.Key() {
		t.Errorf("it kept %s: %v", lines, err)
	}
}

func FuzzJob(f *testing.F) {
	plan := randomPlan(2, 1)
	job := packJob([]Fixture{{PackBrain(plan.Brains[0]), PackBrain(plan.Brains[1]), PackBoard(plan.Boards[0]), 1, 20}}).Bytes()
	f.Add(job)
	f.Add(job[:20])
	f.Fuzz(func(t *testing.T, job []byte) {
		keys, pieces, err := unpackJob(job)
		if err != nil {
			return
		}
		key := keys[0]
		key.Rounds = min(key.Rounds, 200)
		if line, err := playMatch(t.Context(), key, pieces); err == nil {
			if r, err := ParseResult(line); err != nil || r.Key != key {
				t.Errorf("%+v gave %s: %v", key, line, err)
			}
		}
	})
}
