package cave

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/formic-lab/formic/internal/lazy"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/level"
)

// The limits of spawns.
const (
	MaxSpawns = 26      // names, each of which has a letter in text
	MaxThings = 100_000 // in all
)

// startClearance is the tiles on each side of the start that have no things.
const startClearance = 5

// A Spawn asks for so many things of one name.
type Spawn struct {
	Name  string
	Count int
}

var thingName = lazy.Compile(`^[A-Za-z][A-Za-z0-9_-]{0,39}$`)

// CheckSpawns says why no cave would take them. Names must suit the editors, and differ there.
func CheckSpawns(spawns []Spawn) error {
	if len(spawns) > MaxSpawns {
		return fmt.Errorf("use up to %d names", MaxSpawns)
	}
	taken := map[string]bool{"start": true, "exit": true, "room": true}
	left := MaxThings
	for _, s := range spawns {
		key := strings.ToLower(strings.ReplaceAll(s.Name, "-", "_"))
		switch {
		case !thingName().MatchString(s.Name):
			return errors.New("a name is a letter from a to z, and then up to 39 letters, digits, - or _")
		case taken[key]:
			return fmt.Errorf("the name %s is in use: pick another", s.Name)
		case s.Count < 1 || s.Count > left:
			return fmt.Errorf("spawn from 1 to %s things in all", words.Number(MaxThings))
		}
		taken[key] = true
		left -= s.Count
	}
	return nil
}

// scatter returns the places of things in some standing room: off its rim, outside its rooms, and clear of its ends.
//
// Each thing lands at random on free floor, and takes the square about it out of that. The squares are as
// large as they can be while all of them together are no more than the floor, so the last thing has a place.
func (o Options) scatter(ctx context.Context, standing *level.Map, seed uint64) ([]level.Things, error) {
	if len(o.Spawns) == 0 {
		return nil, nil
	}
	free := standing.Clone()
	free.Seal()
	take := func(p image.Point, reach int) { free.Fill(image.Rect(0, 0, 1, 1).Add(p).Inset(-reach), true) }
	if free.HasEnds() {
		take(free.Start, startClearance+o.Corridor-1)
		take(free.Exit, o.Corridor)
	}
	for _, r := range free.Rooms {
		free.Fill(r.Bounds().Inset(-1), true)
	}
	total, floor := 0, free.Floor()
	for _, s := range o.Spawns {
		total += s.Count
	}
	reach := (int(math.Sqrt(float64(floor/total))) - 1) / 2
	if reach < 1 {
		return nil, fmt.Errorf("there is floor to space out %s, not %s: spawn fewer, or use a larger size",
			words.Count(floor/9, "thing"), words.Number(total))
	}
	random := rand.NewPCG(seed, 2)
	var all []level.Things
	for _, s := range o.Spawns {
		things := level.Things{Name: s.Name}
		for tries := 0; len(things.Places) < s.Count; tries++ {
			if tries%(1<<16) == 0 && ctx.Err() != nil {
				return nil, ctx.Err()
			}
			if p := randomTile(random, free); !free.Wall(p.X, p.Y) {
				things.Places = append(things.Places, [2]int{p.X, p.Y})
				take(p, reach)
			}
		}
		all = append(all, things)
	}
	return all, nil
}
