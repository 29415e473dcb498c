package evolve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/formic-lab/formic/batch"
)

// The limits of a search.
const (
	MinSide  = 16
	MaxSide  = 512
	MaxRules = 12
)

// Check says what is wrong with the targets, if anything.
func (t Targets) Check() error {
	if min(t.Width, t.Height) < MinSide || max(t.Width, t.Height) > MaxSide {
		return fmt.Errorf("use a size with sides from %d to %d", MinSide, MaxSide)
	}
	tiles := t.Width * t.Height
	for _, r := range []Range{t.Floor, t.Path, t.DeadEnds} {
		if r[0] < 0 || r[0] > r[1] || r[1] > max(tiles, whole) {
			return errors.New("a target goes from less to more, and no further than the map has tiles")
		}
	}
	floor := min((t.Width-2)*(t.Height-2), t.Floor[1]*tiles/whole)
	if t.Floor[0]*tiles > whole*(t.Width-2)*(t.Height-2) || floor < 2 {
		return errors.New("no sealed map of this size has that much floor: ask for something nearer a half")
	} else if max(t.Path[0], t.DeadEnds[0]) >= floor {
		return fmt.Errorf("such a map has at most %d tiles of floor: ask for a shorter path or fewer dead ends", floor)
	}
	return nil
}

// A Search breeds rules by MAP-Elites (Mouret and Clune). Rules are sorted into niches by
// how roomy their floor is and how solid their rock, and compete only within one. So
// several looks improve side by side, and each lends stages to the others.
type Search struct {
	Targets Targets
	Seed    uint64
	Budget  int // maps to grow in breeding
	Rules   int // the most to return
	Unseen  int // the rules that are returned are measured on the seeds from 1 to this
}

// A Found is a rule, and its survey on seeds that took no part in breeding or choosing it.
type Found struct {
	Rule   Rule
	Survey Survey
}

const (
	niches      = 7 // along each measure
	brood       = 48
	trialMaps   = 6
	seasoned    = 96      // maps after which a rule's score is trusted
	breedingLow = 1 << 62 // breeding takes its seeds from here up
)

func (s Survey) look() [2]int { return [2]int{s.mean(s.Roomy), s.mean(s.Solid)} }

func (s Survey) niche() int {
	at := s.look()
	return min(at[0]*niches/8000, niches-1)*niches + min(at[1]*niches/8000, niches-1)
}

// worth is the mean score, less a doubt that fades as more maps are seen. A rule that
// seldom fails is worth much less than one that never does.
func (s Survey) worth() int {
	worth := s.Score / (s.Maps + 1)
	for range 3 {
		worth = worth * (s.Maps + s.Connected) / (2 * s.Maps)
	}
	return worth
}

func (s Survey) plus(o Survey) Survey {
	return Survey{
		s.Maps + o.Maps, s.Connected + o.Connected, s.Playable + o.Playable, s.OnTarget + o.OnTarget,
		s.Floor + o.Floor, s.Path + o.Path, s.DeadEnds + o.DeadEnds, s.Roomy + o.Roomy, s.Solid + o.Solid, s.Score + o.Score,
	}
}

// An archive has the two best rules of each niche: one that was lucky then has an heir.
type archive []Found

func (a archive) culled() (kept archive) {
	slices.SortStableFunc(a, func(x, y Found) int { return cmp.Compare(y.Survey.worth(), x.Survey.worth()) })
	var held [niches * niches]int
	for _, f := range a {
		if held[f.Survey.niche()]++; held[f.Survey.niche()] <= 2 {
			kept = append(kept, f)
		}
	}
	return kept
}

// varied returns up to n good rules that look unlike each other. Each is the best once
// its worth is cut for its likeness to those before, and for failing one map in twenty.
func (a archive) varied(n int) (chosen archive) {
	const alike, unlike = 700, 2200
	for len(chosen) < n {
		best, most := -1, -1
		for i, f := range a {
			apart := unlike
			for _, c := range chosen {
				p, q := f.Survey.look(), c.Survey.look()
				apart = min(apart, max(p[0]-q[0], q[0]-p[0])+max(p[1]-q[1], q[1]-p[1]))
			}
			worth := f.Survey.worth()
			if 20*f.Survey.Playable < 19*f.Survey.Maps {
				worth /= 2
			}
			if merit := worth * apart; apart >= alike && merit > most {
				best, most = i, merit
			}
		}
		if best < 0 {
			break
		}
		chosen = append(chosen, a[best])
	}
	return chosen
}

// Check says what is wrong with a search, if anything.
func (s Search) Check() error {
	if s.Budget < 1 || s.Unseen < 1 || s.Rules < 1 || s.Rules > MaxRules {
		return fmt.Errorf("a search needs a budget, unseen seeds, and from 1 to %d rules", MaxRules)
	}
	return s.Targets.Check()
}

// Breed spends the budget, to the end of a generation, and returns the chosen rules for
// [Search.Test]. If ctx ends it returns the best so far, with the context's error.
func (s Search) Breed(ctx context.Context, runner batch.Runner, progress func(maps int)) (rules []Rule, spent int, err error) {
	if err := s.Check(); err != nil {
		return nil, 0, err
	}
	b := breeder{rand.NewPCG(s.Seed, 0x6272656564)}
	var elite archive
	for spent < s.Budget {
		var jobs []trial
		var again []int // the rules that the first jobs try on more seeds
		try := func(r Rule, bar int) {
			jobs = append(jobs, trial{r, s.Targets, breedingLow | b.random.Uint64()>>2, trialMaps, bar})
		}
		// The last tenth of the budget only makes sure of the leaders.
		leaders, closing := elite.varied(s.Rules+2), spent > s.Budget-s.Budget/10
		for i, f := range elite {
			leads := slices.ContainsFunc(leaders, func(l Found) bool { return l.Survey == f.Survey })
			if leads && (closing || f.Survey.Maps < seasoned) {
				again = append(again, i)
				try(f.Rule, 0)
			}
		}
		for !closing && len(jobs) < brood {
			if len(elite) == 0 || spent < s.Budget/12 {
				try(b.fresh(), 5*whole)
				continue
			}
			parent := elite[min(b.below(len(elite)), b.below(len(elite)))]
			if b.below(2) == 0 {
				parent = leaders[b.below(len(leaders))]
			}
			try(b.child(parent.Rule, elite[b.below(len(elite))].Rule), parent.Survey.worth())
		}
		var surveys []Survey
		if surveys, err = runTrials(ctx, runner, jobs); err != nil {
			break
		}
		for i, survey := range surveys {
			if spent += survey.Maps; i < len(again) {
				elite[again[i]].Survey = elite[again[i]].Survey.plus(survey)
			} else {
				elite = append(elite, Found{jobs[i].Rule, survey})
			}
		}
		elite = elite.culled()
		progress(spent)
	}
	for _, f := range elite.varied(s.Rules) {
		rules = append(rules, f.Rule)
	}
	return rules, spent, err
}

// Test measures rules, and the 4-5 rule, on the unseen seeds. The rules keep their order.
func (s Search) Test(ctx context.Context, runner batch.Runner, rules []Rule) (found []Found, fourFive Survey, err error) {
	if err := s.Check(); err != nil {
		return nil, Survey{}, err
	}
	var jobs []trial
	for _, r := range append(slices.Clone(rules), FourFive()) {
		found = append(found, Found{Rule: r})
		for first := 0; first < s.Unseen; first += mostMaps {
			jobs = append(jobs, trial{r, s.Targets, uint64(first + 1), min(mostMaps, s.Unseen-first), 0})
		}
	}
	surveys, err := runTrials(ctx, runner, jobs)
	if err != nil {
		return nil, Survey{}, err
	}
	for i, survey := range surveys {
		f := &found[i/(len(jobs)/len(found))]
		f.Survey = f.Survey.plus(survey)
	}
	return found[:len(rules)], found[len(rules)].Survey, nil
}
