package colonyroom

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/view"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/tool/colonytool"
)

// The buttons that skip ahead with the followed ant.
const (
	nextTurn = "next-turn"
	nextMove = "next-move"
)

// reach is how near to an ant a tap must be, in pixels of the page.
const reach = 22

// readingSpeed is about a move a second.
const readingSpeed = colony.Rest + 1

// A watch is the following of one ant.
type watch struct {
	ant    int           // or colony.NoAnt
	last   *colony.Event // its last turn, if it has had one
	traced bool          // last is true of the match's position
	skip   string        // a button that waits for the match to arrive
}

// followed returns the ant that is followed, or nil.
func (r *room) followed() *colony.Ant {
	if r.match == nil || r.watch.ant == colony.NoAnt || r.watch.ant >= len(r.match.Game.Ants) {
		return nil
	}
	return &r.match.Game.Ants[r.watch.ant]
}

func (r *room) pick(ant int) {
	r.host.Go(nextMove, nil)
	r.follow(false)
	r.watch = watch{ant: ant}
	r.follow(true)
	if ant != colony.NoAnt {
		r.camera.zoom = max(r.camera.zoom, zoomFor(r.ground(), closeCells))
	}
}

// pickSlowly picks an ant, and slows the match so that it can be read until the ant is let go.
func (r *room) pickSlowly(ant int) {
	switch {
	case ant != colony.NoAnt && r.watch.ant == colony.NoAnt && r.speed > readingSpeed:
		r.speed, r.unslowed = readingSpeed, r.speed
	case ant == colony.NoAnt && r.unslowed > 0:
		r.speed, r.unslowed = r.unslowed, 0
	}
	r.pick(ant)
}

func (r *room) setAnt(text string) error {
	if strings.TrimSpace(text) == "" {
		r.pickSlowly(colony.NoAnt)
		return nil
	}
	ants := antsOn(r.ground())
	if ants == 0 {
		return errors.New("this world has no ants")
	}
	return parse.Using(parse.Int(0, ants-1), r.pick)(text)
}

func antsOn(b *colony.Board) (ants int) {
	for _, t := range b.Terrain {
		if t == colony.RedHill || t == colony.BlackHill {
			ants++
		}
	}
	return ants
}

// pickAt follows the living ant that is nearest to a pixel, or none if all are far from it.
func (r *room) pickAt(pixel image.Point) {
	if r.match == nil {
		return
	}
	shot := r.shot(r.host.View())
	at := shot.Spot(pixel)
	nearest, least := colony.NoAnt, max(0.7, reach*r.host.View().Ratio/shot.Width)
	for id, a := range r.match.Game.Ants {
		spot := r.spotOf(a)
		if apart := math.Hypot(spot.X-at.X, spot.Y-at.Y); !a.Dead && apart < least {
			nearest, least = id, apart
		}
	}
	r.pickSlowly(nearest)
}

// spotOf returns where an ant is drawn.
func (r *room) spotOf(a colony.Ant) view.Spot {
	if r.playing && !a.Dead {
		return view.Gliding(a)
	}
	return view.SpotOf(a.At)
}

// pickNext follows the next living ant that has the editor's brain.
func (r *room) pickNext() {
	if r.match == nil {
		return
	}
	isMine := func(a colony.Ant) bool { return a.Colour == r.colour }
	if id := colonytool.NextAnt(r.match.Game, r.watch.ant, 1, isMine); id != colony.NoAnt {
		r.pickSlowly(id)
	}
}

// skip goes on until the followed ant has had a turn, or has moved or died.
func (r *room) skip() {
	a, button := r.followed(), r.watch.skip
	r.watch.skip = ""
	if a == nil || a.Dead {
		return
	}
	if button == nextTurn {
		r.stopAt(r.round + int(a.Resting) + 1)
		return
	}
	game, end := r.match.Game.Clone(), r.settings.Rounds
	id, from := r.watch.ant, a.At
	r.host.Go(nextMove, func(ctx context.Context) func() error {
		for game.Round < end && ctx.Err() == nil {
			game.Step(nil)
			if game.Ants[id].At != from || game.Ants[id].Dead {
				return func() error {
					r.round = game.Round
					return nil
				}
			}
		}
		return func() error { return fmt.Errorf("ant %d does not move again in this match", id) }
	})
}
