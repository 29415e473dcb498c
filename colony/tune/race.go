package tune

import (
	"cmp"
	"context"
	"slices"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/colony/worldgen"
)

// foodPerPoint makes a win worth 200 food, of the 480 in a world. So food decides
// between candidates whose points are close, as when both win or lose every match.
const foodPerPoint = 100

// An outcome is how a candidate did on one world, in both colours together.
type outcome struct{ points, margin int }

// race returns the field in order, best first. A tie goes to the earlier.
func (r *run) race(ctx context.Context, field []*candidate, c course) ([]*candidate, error) {
	end, merit := r.progress+c.matches(), map[*candidate]int64{}
	for _, entrant := range field {
		r.raced[entrant.id] = true
	}
	for left, played := c.field, 0; left >= 2 && len(field) > 1; left /= 2 {
		running, worlds := field[:min(left, len(field))], max(played, c.worlds)
		outcomes, err := r.play(ctx, running, r.world, worlds)
		if err != nil {
			return nil, err
		}
		r.world, played = r.world+uint64(worlds), played+worlds
		for i, entrant := range running {
			for _, o := range outcomes[i] {
				merit[entrant] += int64(o.points*foodPerPoint + o.margin)
			}
		}
		slices.SortStableFunc(running, func(a, b *candidate) int { return cmp.Compare(merit[b], merit[a]) })
	}
	r.progress = end // a short field leaves some unplayed
	return field, nil
}

// play returns outcomes by candidate and world. Each world has its own seed and one
// opponent: for the same matches, more worlds tell more than more opponents on each.
func (r *run) play(ctx context.Context, field []*candidate, first uint64, worlds int) ([][]outcome, error) {
	var keys []tournament.Key // by world, candidate and colour
	asked := map[tournament.Key]bool{}
	packed := map[*candidate]tournament.Packed{}
	for _, c := range slices.Concat(field, r.opponents) {
		packed[c] = tournament.PackBrain(c.brain)
	}
	fixtures := func(yield func(tournament.Fixture) bool) {
		for world := first; world < first+uint64(worlds) && ctx.Err() == nil; world++ {
			board, opponent := tournament.PackBoard(worldgen.Generate(world)), r.opponents[world%uint64(len(r.opponents))]
			f := tournament.Fixture{Board: board, Seed: uint32(world), Rounds: r.plan.Rounds}
			for _, c := range field {
				for _, pair := range [][2]*candidate{{c, opponent}, {opponent, c}} {
					f.Red, f.Black = packed[pair[0]], packed[pair[1]]
					key := f.Key()
					if keys = append(keys, key); r.recall(key) || asked[key] {
						r.progress++
					} else if asked[key] = true; !yield(f) {
						return
					}
				}
			}
		}
	}
	err := tournament.Run(ctx, r.runner, 2*len(field)*worlds, fixtures, func(result tournament.Result) error {
		r.Add(result)
		if r.used[result.Key], r.progress = true, r.progress+1; r.done == nil {
			return nil
		}
		return r.done(r.progress, result)
	})
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	outcomes := make([][]outcome, len(field))
	for i := 0; i < len(keys); i += 2 {
		red, black, c := r.known[keys[i]], r.known[keys[i+1]], i/2%len(field)
		outcomes[c] = append(outcomes[c], outcome{
			points: red.Points(colony.Red) + black.Points(colony.Black),
			margin: red[colony.Red].Food - red[colony.Black].Food + black[colony.Black].Food - black[colony.Red].Food,
		})
	}
	return outcomes, nil
}

// recall reports whether a match has a result, and counts it the first time.
func (r *run) recall(key tournament.Key) bool {
	_, known := r.known[key]
	if known && !r.used[key] {
		r.used[key] = true
		r.result.Resumed++
	}
	return known
}
