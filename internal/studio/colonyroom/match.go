package colonyroom

import (
	"context"
	"slices"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/trace"
	"github.com/formic-lab/formic/colony/worldgen"
	"github.com/formic-lab/formic/internal/studio/stage"
)

// chartSteps is the number of gaps between the chart's points.
const chartSteps = 200

// A match is a game that can be taken to any round.
type match struct {
	*trace.Timeline
	brains [2]*brain
	seed   uint32
	rounds int
	result *colony.Score // nil until it is worked out
}

// A chart is the food on each hill through a whole match.
type chart struct {
	Rounds []int    `json:"rounds"`
	Food   [2][]int `json:"food"` // by colour
}

func (r *room) ground() *colony.Board {
	if r.board == nil {
		r.board = worldgen.Generate(r.settings.Board.Number)
	}
	return r.board
}

// setUp replaces the match if it is no longer the one that is wanted. The round stays,
// so that the effect of an edit is seen at once.
func (r *room) setUp() error {
	sides := r.sides()
	red, black := sides[colony.Red].brain, sides[colony.Black].brain
	if red == nil || black == nil {
		return nil
	}
	seed, rounds := r.settings.GameSeed(), r.settings.Rounds
	m := r.match
	if m != nil && m.Game.Board == r.board && m.seed == seed && m.rounds == rounds && m.plays(red, black) {
		m.brains = [2]*brain{red, black}
		return nil
	}
	game, err := colony.NewGame(r.ground(), red.Brain, black.Brain, seed)
	if err != nil {
		return err
	}
	ahead := trace.NewTimeline(game.Clone())
	m = &match{Timeline: trace.NewTimeline(game), brains: [2]*brain{red, black}, seed: seed, rounds: rounds}
	r.match = m
	r.watch.traced = false
	if r.watch.ant >= len(game.Ants) {
		r.pick(colony.NoAnt)
	}
	r.host.Go(nextMove, nil)
	r.host.Go("result", func(ctx context.Context) func() error {
		var c chart
		steps := min(chartSteps, m.rounds)
		for step := range steps + 1 {
			if err := ahead.Seek(ctx, step*m.rounds/steps); err != nil {
				return func() error { return err }
			}
			c.Rounds = append(c.Rounds, ahead.Game.Round)
			for colour, tally := range ahead.Game.Score() {
				c.Food[colour] = append(c.Food[colour], tally.Food)
			}
		}
		return func() error {
			// Its checkpoints reach to the end, so that any round is now near one.
			m.Timeline, m.result = ahead, new(ahead.Game.Score())
			r.watch.traced = false
			r.host.Emit("chart", c, nil)
			return nil
		}
	})
	return nil
}

// Inherit implements [stage.Heir]. A match that the step has not changed need not be played again.
func (r *room) Inherit(earlier stage.Room) {
	e := earlier.(*room)
	sameWorld := r.settings.Board == e.settings.Board && (r.world == nil || r.world.text == e.world.text)
	if m := e.match; sameWorld && m != nil && m.result != nil && m.Game.Board == e.board {
		r.board, r.match = e.board, m
	}
}

// plays reports whether the brains have the match's states, as after an edit to a comment.
func (m *match) plays(red, black *brain) bool {
	return m.brains == [2]*brain{red, black} ||
		slices.Equal(m.Game.Brains[colony.Red], red.Brain) && slices.Equal(m.Game.Brains[colony.Black], black.Brain)
}

// arrived reports whether the match is at the round that is wanted.
func (r *room) arrived() bool {
	return r.match.Game.Round == r.round && (r.watch.ant == colony.NoAnt || r.watch.traced)
}

// travel takes the match towards its round. The last rounds are stepped, so that the
// followed ant's last turn is seen: it has one in any that are more than a rest.
func (r *room) travel(ctx context.Context) {
	m, w := r.match, &r.watch
	if w.ant == colony.NoAnt {
		_ = m.Seek(ctx, r.round) // if the slice ends, the next one goes on from there
		return
	}
	if from := max(r.round-colony.Rest-1, 0); !w.traced || m.Game.Round < from || m.Game.Round > r.round {
		w.traced, w.last = false, nil
		if m.Seek(ctx, from) != nil {
			return
		}
	}
	w.traced = true
	for m.Game.Round < r.round {
		m.Step(func(e colony.Event) {
			if e.Ant == w.ant {
				w.last = &colony.Event{Ant: e.Ant, State: e.State, Succeeded: e.Succeeded}
			}
		})
	}
}
