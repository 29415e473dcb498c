// Package cave grows caves: random rock, smoothed by an automaton, and then joined up.
//
// [Generate] makes a sealed cave, and [Chunk] any piece of an endless one. The same
// options give the same tiles on every machine and in every version.
package cave

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"

	"github.com/formic-lab/formic/level"
)

// The limits of a cave.
const (
	MaxSide     = 1 << 14
	MaxCorridor = 16
)

// Connection says what becomes of floor that is cut off from the rest.
type Connection uint8

// The ways to connect.
const (
	Tunnel Connection = iota // dig to it
	Keep                     // fill all but the largest region
	None                     // leave it, and place no start or exit
)

// Options describe a cave.
type Options struct {
	Width, Height int // if both are 0, 80 by 40
	Seed          uint64
	Recipe        Recipe // with no stages and no fill, the first of [Presets]
	Strip         int    // rows across the middle that are cleared before the first pass
	Connect       Connection
	// Corridor is the side of a square player that can reach all the floor: tunnels are
	// that wide, and nooks that are narrower are filled. 0 means 1. The start and the
	// exit are then that player's top left tile.
	Corridor int
	// Mask, if set, says which tiles may be floor. Only bridges between its pieces leave it.
	Mask func(x, y int) bool
	// Prefabs are set in unchanged, and joined by every door. Their nooks stay, whatever the Corridor.
	Prefabs []Prefab
	// Spawns are scattered where the player can stand, apart, outside rooms and clear of the start.
	// They change no tile. Each chunk gets them all.
	Spawns []Spawn
	// Frame, if set, is shown the noise and then each pass. It must not keep the map.
	Frame func(*level.Map) error
}

// A Cave is a map, and what it took to make it playable.
type Cave struct {
	*level.Map
	Tunnels int
	Bridges int  // tunnels between the pieces of a mask
	Filled  int  // regions, by Keep or because rooms cut them off
	Chamber bool // too little floor survived, so a chamber was carved

	moves int // from the start to the exit, if placing those has told it
}

// Measure is [level.Measure], but quicker, for a cave that has not been changed.
func (c Cave) Measure() level.Measures { return level.MeasureKnowing(c.Map, c.moves) }

func (o Options) withDefaults() Options {
	if o.Width == 0 && o.Height == 0 {
		o.Width, o.Height = 80, 40
	}
	if o.Recipe.Fill == 0 && o.Recipe.Stages == nil {
		o.Recipe = Presets()[0].Recipe
	}
	if o.Corridor == 0 {
		o.Corridor = 1
	}
	return o
}

func (o Options) checkShared() error {
	switch {
	case o.Corridor < 1 || o.Corridor > MaxCorridor:
		return fmt.Errorf("a corridor is from 1 to %d tiles wide", MaxCorridor)
	case o.Connect > None:
		return errors.New("there is no such way to connect")
	case o.Connect == None && o.Corridor > 1:
		return errors.New("an unconnected cave has no corridors: connect it, or leave out their width")
	case o.Strip < 0:
		return errors.New("a strip cannot have fewer than 0 rows")
	case len(o.Spawns) > 0 && o.Connect == None:
		return errors.New("an unconnected cave has no start to reach things from: connect it, or spawn nothing")
	}
	return cmp.Or(o.Recipe.Check(), o.checkPrefabs(), CheckSpawns(o.Spawns))
}

// Check says why [Generate] would refuse the options.
func (o Options) Check() error {
	o = o.withDefaults()
	if err := o.checkShared(); err != nil {
		return err
	}
	if max(o.Width, o.Height) > MaxSide {
		return fmt.Errorf("a cave has at most %d tiles a side: take a larger one in chunks", MaxSide)
	} else if least := o.Corridor + 2; min(o.Width, o.Height) < least || max(o.Width, o.Height) == least {
		return fmt.Errorf("%dx%d has no room for a wall round a start and an exit: use %dx%d or more", o.Width, o.Height, least+1, least)
	}
	return nil
}

// Generate makes a cave whose outermost tiles are wall. Unless it is left unconnected
// it is one region, with a start and an exit that differ. It never tries twice,
// and refuses rooms and things that do not fit.
func Generate(ctx context.Context, o Options) (Cave, error) {
	if err := o.Check(); err != nil {
		return Cave{}, err
	}
	o = o.withDefaults()
	s, err := o.newSite(ctx, image.Pt(o.Width, o.Height), o.Seed)
	if err != nil {
		return Cave{}, err
	}
	m := noise(o.Width, o.Height, 0, 0, o.Seed, o.Recipe.Fill)
	top := (o.Height - o.Strip) / 2
	m.Fill(image.Rect(0, top, o.Width, top+o.Strip), false)
	if s.masked {
		addWalls(m, s.ground)
	}
	if err := o.Recipe.run(ctx, m, o.Frame); err != nil {
		return Cave{}, err
	}
	c := Cave{Map: standingRoom(m, o.Corridor)}
	if err := o.makePlayable(ctx, &c, s); err != nil {
		return Cave{}, err
	}
	c.Map = widen(c.Map, o.Corridor)
	s.addNooks(c.Map, image.Point{})
	return c, nil
}

// makePlayable joins up some standing room, and gives it ends and things.
func (o Options) makePlayable(ctx context.Context, c *Cave, s *site) (err error) {
	s.keepOut(c.Map)
	if o.Connect == Keep {
		if c.Filled, err = c.KeepLargestContext(ctx); err != nil {
			return err
		}
	}
	if c.Chamber = c.Floor() < 2; c.Chamber {
		carveChamber(c.Map)
		s.keepOut(c.Map)
		if c.Floor() < 2 && s.diggable != nil {
			c.Map = s.diggable.Clone()
		}
		if c.Floor() < 2 && len(s.rooms) == 0 {
			return errors.New("the mask leaves no room for a start and an exit: use a larger size, or a bolder shape")
		}
	}
	if o.Connect == None {
		return nil
	}
	if o.Connect == Tunnel || s.diggable != nil {
		if err := s.join(ctx, c); err != nil {
			return err
		}
	}
	c.moves, err = s.placeEnds(c.Map)
	if err != nil {
		return err
	}
	if o.Corridor > 1 {
		c.moves = 0 // a single tile may have a shorter way
	}
	c.Rooms = s.list(image.Point{})
	c.Things, err = o.scatter(ctx, c.Map, o.Seed)
	return err
}

// carveChamber leaves only an ellipse in the middle, of two tiles or more.
func carveChamber(m *level.Map) {
	m.Fill(m.Bounds(), true)
	span := func(side int) int64 { return int64(min(side-2, max(side/2, 5))) }
	w, h := span(m.Width), span(m.Height)
	left, top := (m.Width-int(w))/2, (m.Height-int(h))/2
	for y := range h {
		for x := range w {
			if dx, dy := (2*x+1-w)*h, (2*y+1-h)*w; dx*dx+dy*dy <= w*w*h*h {
				m.Set(left+int(x), top+int(y), false)
			}
		}
	}
}
