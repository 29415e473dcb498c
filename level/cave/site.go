package cave

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"

	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/level"
)

// A site is what a cave must grow round: its mask and its hand-made rooms.
//
// The rooms are solid while the cave is joined up, and the step before each door is floor. So every door
// gets a way to the cave, and no tunnel breaks a wall. Only then are the rooms opened, and checked: the player
// must reach every door, and every place in them that is large enough. Nooks are put back last of all.
type site struct {
	corridor int
	seed     uint64
	masked   bool
	ground   *level.Map // wall at the border and outside the mask
	unbuilt  *level.Map // wall for the tiles of rooms
	diggable *level.Map // where the player may stand outside those; all three are nil in a plain cave
	rooms    []room
}

// A room is a prefab in its place.
type room struct {
	Prefab
	box   image.Rectangle
	steps *level.Map // its doorsteps, with a margin as wide as the corridor
}

// newSite returns one of so many tiles, with the rooms in their places.
func (o Options) newSite(ctx context.Context, size image.Point, seed uint64) (*site, error) {
	s := &site{corridor: o.Corridor, seed: seed, masked: o.Mask != nil}
	if !s.masked && len(o.Prefabs) == 0 {
		return s, nil
	}
	s.unbuilt = invert(level.New(size.X, size.Y))
	s.ground = s.unbuilt.Clone()
	for y := 0; s.masked && y < size.Y; y++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for x := range size.X {
			s.ground.Set(x, y, !o.Mask(x, y))
		}
	}
	s.ground.Seal()
	if err := s.place(ctx, o.Prefabs); err != nil {
		return nil, err
	}
	s.diggable = standingRoom(addWalls(s.ground.Clone(), s.unbuilt), s.corridor)
	return s, nil
}

// place finds where each prefab goes. If scattered rooms leave no space for another, it packs them in rows.
func (s *site) place(ctx context.Context, prefabs []Prefab) error {
	free := s.ground.Clone()
	var loose []Prefab
	for _, p := range prefabs {
		if p.At == nil {
			loose = append(loose, p)
			continue
		}
		r := s.roomAt(p, *p.At)
		if err := s.checkPlace(r); err != nil {
			return err
		}
		s.build(r)
		free.Fill(r.box, true)
	}
	corners, err := s.findSpace(ctx, free.Clone(), loose, 1000)
	if err != nil {
		corners, err = s.findSpace(ctx, free, loose, 0)
	}
	for i, corner := range corners {
		s.build(s.roomAt(loose[i], corner))
	}
	return err
}

func (s *site) roomAt(p Prefab, corner image.Point) room {
	return room{p, p.tiles.Bounds().Add(corner), p.doorsteps(s.corridor)}
}

func (s *site) build(r room) {
	for p := range floorOf(r.shape) {
		s.unbuilt.Set(r.box.Min.X+p.X, r.box.Min.Y+p.Y, true)
	}
	s.rooms = append(s.rooms, r)
}

// checkPlace says why a room cannot go where it was put.
func (s *site) checkPlace(r room) error {
	if !r.box.In(s.ground.Bounds()) {
		return fmt.Errorf("%s, of %dx%d tiles, reaches out of the cave: move it, or use a larger size",
			r.Name, r.box.Dx(), r.box.Dy())
	}
	for _, other := range s.rooms {
		if r.box.Inset(-s.corridor).Overlaps(other.box) {
			return fmt.Errorf("%s and %s leave no corridor between them: move one", other.Name, r.Name)
		}
	}
	for p := range floorOf(s.opened(r)) {
		if p = p.Add(r.box.Inset(-s.corridor).Min); s.ground.Wall(p.X, p.Y) {
			return fmt.Errorf("%s needs floor at %d,%d, which is on the border or outside the cave's shape: move it",
				r.Name, p.X, p.Y)
		}
	}
	return nil
}

// opened returns a room's doorsteps with its floor.
func (s *site) opened(r room) *level.Map {
	m := r.steps.Clone()
	m.Carve(r.tiles, image.Pt(s.corridor, s.corridor))
	return m
}

// findSpace takes from free a place for each prefab, with a corridor all round it: the first that
// fits of so many guesses, or else in reading order. A room with one end of the cave takes
// the guess that is farthest from any room with the other.
func (s *site) findSpace(ctx context.Context, free *level.Map, prefabs []Prefab, guesses int) ([]image.Point, error) {
	random := rand.NewPCG(s.seed, 1)
	var corners []image.Point
	other := level.Nowhere
	for _, r := range s.rooms {
		if r.end() != level.Nowhere {
			other = r.box.Min.Add(r.end())
		}
	}
	for _, p := range prefabs {
		need := p.tiles.Bounds().Inset(-s.corridor)
		fits := func(corner image.Point) bool { return free.IsFloor(need.Add(corner)) }
		corner, found := image.Point{}, false
		apart := p.end() != level.Nowhere && other != level.Nowhere
		far := func(corner image.Point) int {
			d := corner.Add(p.end()).Sub(other)
			return max(d.X, -d.X) + max(d.Y, -d.Y)
		}
		for i := 0; i < guesses && (apart || !found); i++ {
			if guess := randomTile(random, free); (!found || far(guess) > far(corner)) && fits(guess) {
				corner, found = guess, true
			}
		}
		for y := 0; y < free.Height && !found && ctx.Err() == nil; y++ {
			for x := 0; x < free.Width && !found; x++ {
				corner = image.Pt(x, y)
				found = fits(corner)
			}
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if !found {
			return nil, fmt.Errorf("there is no space for %s, which needs %dx%d tiles with a corridor round it: "+
				"use a larger size, or fewer rooms", p.Name, need.Dx(), need.Dy())
		}
		free.Fill(p.tiles.Bounds().Add(corner), true)
		corners = append(corners, corner)
		if p.end() != level.Nowhere {
			other = corner.Add(p.end())
		}
	}
	return corners, nil
}

func randomTile(random *rand.PCG, m *level.Map) image.Point {
	return image.Pt(int(random.Uint64()%uint64(m.Width)), int(random.Uint64()%uint64(m.Height)))
}

// keepOut fills the standing room that is in a room, or outside the mask.
func (s *site) keepOut(standing *level.Map) {
	if s.diggable != nil {
		addWalls(standing, s.diggable)
	}
}

// join makes one region of the rooms and some standing room that keeps out of them.
func (s *site) join(ctx context.Context, c *Cave) (err error) {
	carve := func(r room, m *level.Map) { c.Carve(standingRoom(m, s.corridor), r.box.Inset(-s.corridor).Min) }
	for _, r := range s.rooms {
		carve(r, r.steps)
	}
	if c.Tunnels, err = c.Connect(ctx, level.Digging{Winding: true, Seed: s.seed, Within: s.diggable}); err != nil {
		return err
	}
	for _, r := range s.rooms {
		carve(r, s.opened(r))
	}
	if s.masked {
		anywhere := level.Digging{Winding: true, Seed: s.seed, Within: standingRoom(s.unbuilt, s.corridor)}
		if c.Bridges, err = c.Connect(ctx, anywhere); err != nil {
			return err
		}
	}
	if len(s.rooms) == 0 {
		return nil
	}
	cutOff, err := c.KeepLargestContext(ctx)
	c.Filled += cutOff
	for i := 0; i < len(s.rooms) && err == nil; i++ {
		err = s.checkReached(c.Map, s.rooms[i])
	}
	return err
}

func (s *site) checkReached(standing *level.Map, r room) error {
	near := standing.Crop(r.box.Inset(-s.corridor))
	touched := widen(near, s.corridor)
	for p := range floorOf(r.tiles) {
		x, y := p.X+s.corridor, p.Y+s.corridor
		fits := r.tiles.IsFloor(image.Rect(p.X, p.Y, x, y))
		if fits && near.Wall(x, y) || r.isDoor(p) && touched.Wall(x, y) {
			return fmt.Errorf("%s: a player %s wide cannot reach %s: widen the way there, or move the room",
				r.Name, words.Count(s.corridor, "tile"), r.where(p.X, p.Y))
		}
	}
	return nil
}

// addNooks gives m the floor of the rooms, moved by an offset, even where the player is too wide for it.
func (s *site) addNooks(m *level.Map, offset image.Point) {
	for _, r := range s.rooms {
		m.Carve(r.tiles, r.box.Min.Add(offset))
	}
}

// placeEnds takes any start and exit that the rooms have, and puts the other farthest from it.
// It returns the moves between them, or 0 if the rooms have both.
func (s *site) placeEnds(m *level.Map) (moves int, _ error) {
	for _, r := range s.rooms {
		for i, end := range [...]*image.Point{&m.Start, &m.Exit} {
			drawn := [...]image.Point{r.tiles.Start, r.tiles.Exit}[i]
			switch at := drawn.Add(r.box.Min); {
			case drawn == level.Nowhere:
			case *end != level.Nowhere:
				return 0, fmt.Errorf("%s has a second %c for the cave: keep one", r.Name, "SE"[i])
			case m.Wall(at.X, at.Y):
				return 0, fmt.Errorf("%s: %s is the player's top left tile, so it needs %dx%[3]d tiles of floor",
					r.Name, r.where(drawn.X, drawn.Y), s.corridor)
			default:
				*end = at
			}
		}
	}
	switch {
	case m.HasEnds():
	case m.Start != level.Nowhere:
		m.Exit, moves = m.Farthest(m.Start)
	case m.Exit != level.Nowhere:
		m.Start, moves = m.Farthest(m.Exit)
	default:
		moves = m.PlaceEnds()
	}
	return moves, nil
}

// list returns where the rooms are, moved by an offset.
func (s *site) list(offset image.Point) (rooms []level.Room) {
	for _, r := range s.rooms {
		at := r.box.Min.Add(offset)
		rooms = append(rooms, level.Room{Name: r.Name, X: at.X, Y: at.Y, Width: r.box.Dx(), Height: r.box.Dy()})
	}
	return rooms
}

func (o Options) checkPrefabs() error {
	switch {
	case len(o.Prefabs) > MaxPrefabs:
		return fmt.Errorf("a cave takes up to %d rooms", MaxPrefabs)
	case slices.ContainsFunc(o.Prefabs, func(p Prefab) bool { return p.tiles == nil }):
		return errors.New("a prefab must come from ReadPrefab")
	case len(o.Prefabs) > 0 && o.Connect == None:
		return errors.New("an unconnected cave cannot join a room: connect it, or leave the room out")
	}
	return nil
}
