// Package tune searches the parameters of a brain for values that play better.
//
// Each generation varies the best candidates so far, and races them on the same new
// worlds, dropping the worse half at each stage. The last winners then race the
// original. Since whoever wins a noisy race was partly lucky, the gain is measured
// afresh, on worlds and seeds that had no part in the choice.
//
// Every choice is made in whole numbers, from the seed and the scores alone. So a run
// is the same on any machine, and one that is given an earlier run's results retraces
// it without playing them.
package tune

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/colony/tournament"
)

// A Plan says what is tuned, and how hard.
type Plan struct {
	Source    *lang.Source
	Params    []string       // those to search; none means all
	Opponents []colony.Brain // none means the original
	Budget    int            // the most matches, with those that measure the gain
	Rounds    int
}

// A Tuner is a checked plan, and the results of matches so far. It is not safe for
// concurrent use.
type Tuner struct {
	plan      Plan
	params    []lang.Param
	ladders   []ladder // by parameter
	original  *candidate
	opponents []*candidate
	schedule  schedule
	known     map[tournament.Key]colony.Score
}

// A Change is a parameter that was searched.
type Change struct {
	Name     string `json:"name"`
	Original int    `json:"original"`
	Tuned    int    `json:"tuned"`
	Min      int    `json:"min"`
	Max      int    `json:"max"`
}

// A Result is what a run found.
type Result struct {
	Params     []Change     `json:"params"`
	Brain      colony.Brain `json:"-"`
	Candidates int          `json:"candidates"` // different brains that entered a race
	Dropped    int          `json:"dropped"`    // sets of values that did not compile
	Played     int          `json:"played"`     // different matches, known ones included
	Resumed    int          `json:"resumed"`    // those of them that were known
	Verdict    Verdict      `json:"verdict"`
	Gain       *Gain        `json:"gain"` // nil if the verdict is Unchanged or Unfinished
}

// Values returns the tuned values, as [lang.Source.Compile] takes them.
func (r Result) Values() map[string]int {
	values := map[string]int{}
	for _, p := range r.Params {
		values[p.Name] = p.Tuned
	}
	return values
}

// New checks a plan. If the source does not compile as it is, the error is a [*lang.Error].
func New(plan Plan) (t *Tuner, err error) {
	if plan.Source == nil || plan.Rounds < 0 || plan.Rounds > tournament.MaxRounds {
		return nil, errors.New("tuning needs a source, and 0 to 1e9 rounds")
	}
	t = &Tuner{plan: plan, known: map[tournament.Key]colony.Score{}}
	if t.params, err = chooseParams(plan.Source, plan.Params); err != nil {
		return nil, err
	} else if t.schedule, err = newSchedule(plan.Budget, len(t.params), max(1, len(plan.Opponents))); err != nil {
		return nil, err
	}
	var values []int
	for _, p := range t.params {
		values, t.ladders = append(values, p.Value), append(t.ladders, newLadder(p.Min, p.Max))
	}
	if t.original, err = t.compile(values); err != nil {
		return nil, err
	}
	for i, brain := range plan.Opponents {
		if err := brain.Check(); err != nil {
			return nil, fmt.Errorf("opponent %d: %w", i, err)
		}
		t.opponents = append(t.opponents, &candidate{brain: brain, id: tournament.OfBrain(brain)})
	}
	if t.opponents == nil {
		t.opponents = []*candidate{t.original}
	}
	return t, nil
}

func chooseParams(source *lang.Source, names []string) ([]lang.Param, error) {
	params := source.Params()
	for _, name := range names {
		if !slices.ContainsFunc(params, func(p lang.Param) bool { return p.Name == name }) {
			return nil, source.CheckValues(map[string]int{name: 0})
		}
	}
	params = slices.DeleteFunc(params, func(p lang.Param) bool {
		return p.Min == p.Max || len(names) > 0 && !slices.Contains(names, p.Name)
	})
	if len(params) == 0 {
		return nil, errors.New("there is no parameter to search: declare one with a range, as in param stride = 12 in 2..200")
	}
	return params, nil
}

// Identity is the same for two tuners of the same brain, ranges, opponents and effort.
func (t *Tuner) Identity() string {
	text := fmt.Sprint(t.original.id, t.plan.Budget, t.plan.Rounds)
	for _, p := range t.params {
		text += fmt.Sprintln(p.Name, p.Value, p.Min, p.Max)
	}
	for _, opponent := range t.opponents {
		text += fmt.Sprint(opponent.id)
	}
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text)))
}

// Size returns the most matches that a run plays. It is within the budget.
func (t *Tuner) Size() int { return t.schedule.matches() }

// Add takes the result of any earlier match, so that it need not be played.
func (t *Tuner) Add(r tournament.Result) { t.known[r.Key] = r.Score }

// A run is one search.
type run struct {
	*Tuner
	runner   batch.Runner
	done     func(progress int, r tournament.Result) error
	random   *rand.Rand
	world    uint64 // the next that nobody has played on
	progress int
	tried    map[string]*candidate // by values; nil if they do not compile
	raced    map[tournament.Fingerprint]bool
	used     map[tournament.Key]bool
	result   Result
}

// Run searches, and measures the gain. Unless done is nil it is shown each new result,
// with how many of [Tuner.Size] are behind. With an error, such as that of ctx, the
// result is [Unfinished] and holds the leader so far.
func (t *Tuner) Run(ctx context.Context, runner batch.Runner, seed uint64, done func(progress int, r tournament.Result) error) (Result, error) {
	r := &run{
		Tuner: t, runner: runner, done: done, random: rand.New(rand.NewPCG(seed, 0x74756e65)),
		tried: map[string]*candidate{}, raced: map[tournament.Fingerprint]bool{}, used: map[tournament.Key]bool{},
	}
	// Worlds with small numbers are left for people to test on.
	unseen := 1<<32 + r.random.Uint64N(1<<40)
	r.world = unseen + uint64(t.schedule.unseen)

	best, err := r.search(ctx)
	if r.result.Verdict = Unchanged; err == nil && best.id != t.original.id {
		var outcomes [][]outcome
		if outcomes, err = r.play(ctx, []*candidate{t.original, best}, unseen, t.schedule.unseen); err == nil {
			r.result.Gain = measure(outcomes[0], outcomes[1], unseen)
			r.result.Verdict = r.result.Gain.verdict()
		}
	}
	if err != nil {
		r.result.Verdict = Unfinished
	}
	if r.result.Verdict == Worse {
		best = t.original
	}
	for i, p := range t.params {
		r.result.Params = append(r.result.Params, Change{p.Name, p.Value, best.values[i], p.Min, p.Max})
	}
	r.result.Brain, r.result.Candidates, r.result.Played = best.brain, len(r.raced), len(r.used)
	return r.result, err
}

// search returns the best candidate, or with an error the leader so far.
func (r *run) search(ctx context.Context) (*candidate, error) {
	s, parents := r.schedule, []*candidate{r.original}
	var winners []*candidate // the latest first
	for generation := range s.generations {
		field, err := r.breed(ctx, parents, generation)
		if err == nil {
			field, err = r.race(ctx, field, s.heat)
		}
		if err != nil {
			return parents[0], err
		}
		parents = field[:min(len(field), max(2, s.heat.field/4))]
		winners = slices.Insert(winners, 0, field[0])
	}
	// The original goes first, so that it takes a tie.
	var finalists []*candidate
	for _, c := range slices.Concat([]*candidate{r.original}, winners, parents) {
		finalists = enter(finalists, c)
	}
	finalists, err := r.race(ctx, finalists[:min(len(finalists), s.final.field)], s.final)
	if err != nil {
		return parents[0], err
	}
	return finalists[0], nil
}
