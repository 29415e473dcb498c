// Package tournament plays brains against each other, and ranks them as the contest did.
//
// A match is known by a [Key], which is made from the brains and the board
// themselves, and not from names. So a result from any earlier tournament can stand
// for the same match in this one, and never for one with an edited brain.
package tournament

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/internal/words"
)

// The largest tournament. The contest's own had 361 entries and 13 million matches.
const (
	MaxEntries = 2000
	MaxMatches = 20_000_000
	MaxRounds  = 1_000_000_000 // of a match
)

// A Plan says which matches are played: each pair of brains meets on each board, in
// both colours, for each seed.
type Plan struct {
	Brains   []colony.Brain
	Boards   []*colony.Board
	Seeds    []uint32
	Rounds   int
	Gauntlet bool // only the pairs that include the first brain meet
}

// Seeds returns n seeds that count up from the organisers' own.
func Seeds(n int) []uint32 {
	seeds := make([]uint32, n)
	for i := range seeds {
		seeds[i] = colony.Seed + uint32(i)
	}
	return seeds
}

// A Match is one of a plan's, by its places in the plan's lists.
type Match struct{ Red, Black, Board, Seed int }

// A Result is how a match ended.
type Result struct {
	Key
	Score colony.Score `json:"score"`
}

// A Tournament is a plan, and the results so far. It is not safe for concurrent use.
type Tournament struct {
	plan           Plan
	brains, boards []Packed
	pairings       []pairing
	schedule
	outcomes []outcome // by slot
	left     int
}

// A pairing is two entries, as red and black, and which of the schedule's pairs they are.
type pairing struct{ red, black, pair int }

// An outcome is a score in less memory, since there may be millions.
type outcome struct {
	tallies [2][4]int32
	played  bool
}

// New returns a tournament in which nothing has been played. The plan's lists must
// not change afterwards.
func New(plan Plan) (*Tournament, error) {
	if err := plan.check(); err != nil {
		return nil, err
	}
	t := &Tournament{plan: plan, schedule: newSchedule()}
	for _, brain := range plan.Brains {
		t.brains = append(t.brains, PackBrain(brain))
	}
	for i, board := range plan.Boards {
		if t.boards = append(t.boards, PackBoard(board)); t.boardPlaces.add(t.boards[i].Fingerprint) != i {
			return nil, fmt.Errorf("board %d repeats an earlier one, and would count twice", i)
		}
	}
	for i, seed := range plan.Seeds {
		if t.seedPlaces.add(seed) != i {
			return nil, fmt.Errorf("seed %d is repeated, and would count twice", seed)
		}
	}
	for a := range plan.Brains {
		for b := a + 1; b < len(plan.Brains) && (a == 0 || !plan.Gauntlet); b++ {
			t.pair(a, b)
			t.pair(b, a)
		}
	}
	t.outcomes, t.left = make([]outcome, t.slots()), t.slots()
	return t, nil
}

func (p Plan) check() error {
	pairings := len(p.Brains) * (len(p.Brains) - 1)
	if p.Gauntlet {
		pairings = 2 * (len(p.Brains) - 1)
	}
	switch {
	case len(p.Brains) < 2 || len(p.Brains) > MaxEntries:
		return fmt.Errorf("a tournament has 2 to %s entries, not %d", words.Number(MaxEntries), len(p.Brains))
	case len(p.Boards) == 0 || len(p.Seeds) == 0 || p.Rounds < 0 || p.Rounds > MaxRounds:
		return errors.New("a tournament needs a board, a seed, and 0 to 1e9 rounds")
	case float64(pairings)*float64(len(p.Boards))*float64(len(p.Seeds)) > MaxMatches:
		return fmt.Errorf("a tournament has at most %s matches: use fewer entries, worlds or seeds", words.Number(MaxMatches))
	}
	for i, brain := range p.Brains {
		if err := brain.Check(); err != nil {
			return fmt.Errorf("brain %d: %w", i, err)
		}
	}
	for i, board := range p.Boards {
		if err := board.Check(); err != nil {
			return fmt.Errorf("board %d: %w", i, err)
		}
	}
	return nil
}

func (t *Tournament) pair(red, black int) {
	pair := t.pairPlaces.add([2]Fingerprint{t.brains[red].Fingerprint, t.brains[black].Fingerprint})
	t.pairings = append(t.pairings, pairing{red, black, pair})
}

// Plan returns what the tournament was made from.
func (t *Tournament) Plan() Plan { return t.plan }

// Size returns the number of matches in the plan.
func (t *Tournament) Size() int { return len(t.pairings) * len(t.boards) * len(t.plan.Seeds) }

// Played returns the number of them that have a result.
func (t *Tournament) Played() (n int) {
	for range t.Scores() {
		n++
	}
	return n
}

// Slots returns the number of different matches. It is less than [Tournament.Size]
// if two entries are the same brain.
func (t *Tournament) Slots() int { return t.slots() }

// Left returns the number of slots that have no result.
func (t *Tournament) Left() int { return t.left }

// Add takes a result, and returns its slot. It returns false for a match that is not
// in the plan.
func (t *Tournament) Add(r Result) (slot int, planned bool) {
	if slot, planned = t.find(r.Key); !planned || r.Rounds != t.plan.Rounds {
		return 0, false
	}
	o := &t.outcomes[slot]
	if !o.played {
		o.played, t.left = true, t.left-1
	}
	for colour, s := range r.Score {
		o.tallies[colour] = [4]int32{int32(s.Food), int32(s.Alive), int32(s.Kills), int32(s.Carrying)}
	}
	return slot, true
}

// Play plays what is left, board by board, and shows each result to done, unless it
// is nil. If ctx ends, the results so far are kept.
func (t *Tournament) Play(ctx context.Context, runner batch.Runner, done func(slot int, r Result) error) error {
	fixtures := func(yield func(Fixture) bool) {
		asked := make([]bool, t.slots())
		for m, slot := range t.matches() {
			if t.outcomes[slot].played || asked[slot] {
				continue
			}
			asked[slot] = true
			f := Fixture{t.brains[m.Red], t.brains[m.Black], t.boards[m.Board], t.plan.Seeds[m.Seed], t.plan.Rounds}
			if !yield(f) {
				return
			}
		}
	}
	return Run(ctx, runner, t.left, fixtures, func(r Result) error {
		if slot, _ := t.Add(r); done != nil {
			return done(slot, r)
		}
		return nil
	})
}

func (t *Tournament) matches() iter.Seq2[Match, int] {
	return func(yield func(Match, int) bool) {
		for board := range t.boards {
			for seed := range t.plan.Seeds {
				for _, p := range t.pairings {
					if !yield(Match{p.red, p.black, board, seed}, t.slot(board, seed, p.pair)) {
						return
					}
				}
			}
		}
	}
}

// Scores returns the matches that have been played: by board, then seed, then pair.
func (t *Tournament) Scores() iter.Seq2[Match, colony.Score] {
	return func(yield func(Match, colony.Score) bool) {
		for m, slot := range t.matches() {
			var score colony.Score
			for colour, n := range t.outcomes[slot].tallies {
				score[colour] = colony.Tally{Food: int(n[0]), Alive: int(n[1]), Kills: int(n[2]), Carrying: int(n[3])}
			}
			if t.outcomes[slot].played && !yield(m, score) {
				return
			}
		}
	}
}
