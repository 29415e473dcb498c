package cave

import (
	"context"
	"errors"
	"fmt"
	"image"

	"github.com/formic-lab/formic/level"
)

// The limits of an endless cave.
const (
	MaxChunkSide = 4096
	MaxChunk     = 1e15 // chunks from the origin, along either axis
)

// CheckChunk says why [Chunk] would refuse its arguments.
func (o Options) CheckChunk(x, y int64) error {
	o = o.withDefaults()
	if err := o.checkShared(); err != nil {
		return err
	}
	switch least := o.Corridor + 2; {
	case min(o.Width, o.Height) < least || max(o.Width, o.Height) > MaxChunkSide:
		return fmt.Errorf("a chunk has from %d to %d tiles a side", least, MaxChunkSide)
	case min(x, y) < -MaxChunk || max(x, y) > MaxChunk:
		return errors.New("chunks are numbered from -1e15 to 1e15")
	case o.Connect == Keep:
		return errors.New("an endless cave has no largest region to keep: connect it by tunnels, or not at all")
	case o.Mask != nil:
		return errors.New("an endless cave has no outline: leave out the mask")
	}
	for _, p := range o.Prefabs {
		if p.At == nil {
			continue
		}
		inner := image.Rect(o.Corridor, o.Corridor, o.Width-1, o.Height-1)
		if _, corner := o.locate(*p.At); !p.tiles.Bounds().Add(corner).In(inner) {
			return fmt.Errorf("%s, of %dx%d tiles, must lie within one chunk, clear of its edges: move it",
				p.Name, p.tiles.Width, p.tiles.Height)
		}
	}
	return nil
}

// locate returns the chunk that holds a tile of the endless cave, and its place in that.
func (o Options) locate(p image.Point) (chunk [2]int64, within image.Point) {
	return (&Walker{size: image.Pt(o.Width, o.Height)}).Locate(p)
}

// chunkSite returns the site of a chunk's standing room, inside a ring of one tile.
func (o Options) chunkSite(ctx context.Context, x, y int64) (*site, error) {
	all := o.Prefabs
	o.Prefabs = nil
	for _, p := range all {
		if p.At != nil {
			chunk, corner := o.locate(*p.At)
			if chunk != [2]int64{x, y} {
				continue
			}
			p.At = &image.Point{X: corner.X + 1, Y: corner.Y + 1}
		}
		o.Prefabs = append(o.Prefabs, p)
	}
	return o.newSite(ctx, image.Pt(o.Width+o.Corridor+1, o.Height+o.Corridor+1), hash(o.Seed, x, y))
}

// Chunk returns one piece of an endless cave, of the size in the options, with no start
// or exit. Its time and memory do not depend on x and y, nor its tiles on other calls.
//
// The noise is hashed from each tile's place, and is smoothed with a margin as wide as
// the passes reach, so chunks agree with one map of any size. Then each is joined up
// within itself, and to a door on each side that its neighbour works out alike. So the
// whole cave is one region, and with corridors one tile wide so is every chunk.
// A strip runs through the middle of each row of chunks. Rooms keep clear of the edges, so they move no door.
func Chunk(ctx context.Context, o Options, x, y int64) (Cave, error) {
	if err := o.CheckChunk(x, y); err != nil {
		return Cave{}, err
	}
	o = o.withDefaults()
	c, s, err := o.chunkRoom(ctx, x, y)
	if err != nil {
		return Cave{}, err
	}
	rooms := c.Rooms
	things, err := o.scatter(ctx, c.Map, hash(o.Seed, x, y))
	if err == nil && o.Corridor > 1 {
		c.Map, err = o.amongNeighbours(ctx, c.Map, x, y, 0)
	}
	if err != nil {
		return Cave{}, err
	}
	s.addNooks(c.Map, image.Pt(-1, -1))
	c.Rooms, c.Things = rooms, things
	return c, nil
}

// Surround returns a [Chunk] inside a ring, one tile wide, of the eight chunks around it.
// A wall's picture depends on its neighbours, and so on those. It makes all nine chunks.
func Surround(ctx context.Context, o Options, x, y int64) (*level.Map, error) {
	if err := o.CheckChunk(x, y); err != nil {
		return nil, err
	}
	o = o.withDefaults()
	o.Frame = nil
	c, s, err := o.chunkRoom(ctx, x, y)
	if err != nil {
		return nil, err
	}
	m, err := o.amongNeighbours(ctx, c.Map, x, y, 1)
	if err == nil {
		s.addNooks(m, image.Point{})
	}
	return m, err
}

// amongNeighbours turns a chunk's standing room into its tiles, with a ring of 0 or 1
// tiles more. A wide player who stands in the chunks above and to the left overlaps it.
func (o Options) amongNeighbours(ctx context.Context, own *level.Map, x, y int64, ring int) (*level.Map, error) {
	o.Frame = nil
	before := o.Corridor - 1 + ring
	room := level.New(before+o.Width+ring, before+o.Height+ring)
	for dy := -1; dy <= ring; dy++ {
		for dx := -1; dx <= ring; dx++ {
			c := Cave{Map: own}
			if dx != 0 || dy != 0 {
				var err error
				if c, _, err = o.chunkRoom(ctx, x+int64(dx), y+int64(dy)); err != nil {
					return nil, err
				}
			}
			room.Carve(c.Map, image.Pt(before+dx*o.Width, before+dy*o.Height))
		}
	}
	return widen(room, o.Corridor).Crop(own.Bounds().Add(image.Pt(before, before)).Inset(-ring)), nil
}

// chunkRoom returns the places in a chunk where the player can stand, and its site.
func (o Options) chunkRoom(ctx context.Context, x, y int64) (Cave, *site, error) {
	s, err := o.chunkSite(ctx, x, y)
	if err != nil {
		return Cave{}, nil, err
	}
	margin := o.Recipe.reach() + o.Corridor + 2
	left, upper := x*int64(o.Width)-int64(margin), y*int64(o.Height)-int64(margin)
	// The noise begins at even coordinates, for rules that tell odd tiles from even.
	own := image.Rect(0, 0, o.Width, o.Height).Add(image.Pt(margin+int(left&1), margin+int(upper&1)))
	m := noise(own.Max.X+margin, own.Max.Y+margin, left&^1, upper&^1, o.Seed, o.Recipe.Fill)
	for top := own.Min.Y%o.Height - o.Height + (o.Height-min(o.Strip, o.Height))/2; top < m.Height; top += o.Height {
		m.Fill(image.Rect(0, top, m.Width, top+min(o.Strip, o.Height)), false)
	}
	var frame func(*level.Map) error
	if o.Frame != nil {
		frame = func(m *level.Map) error { return o.Frame(m.Crop(own)) }
	}
	if err := o.Recipe.run(ctx, m, frame); err != nil {
		return Cave{}, nil, err
	}
	if o.Connect == None {
		return Cave{Map: m.Crop(own)}, s, nil
	}
	// A ring of the neighbours' tiles shows where the floor already crosses.
	m = standingRoom(m, o.Corridor).Crop(own.Inset(-1))
	right, down := image.Pt(1, 0), image.Pt(0, 1)
	for _, p := range [...]image.Point{
		door(m, image.Pt(0, 1), down, o.Height, hash(o.Seed+1, x, y)).Add(right),
		door(m, image.Pt(o.Width, 1), down, o.Height, hash(o.Seed+1, x+1, y)),
		door(m, image.Pt(1, 0), right, o.Width, hash(o.Seed+2, x, y)).Add(down),
		door(m, image.Pt(1, o.Height), right, o.Width, hash(o.Seed+2, x, y+1)),
	} {
		m.Set(p.X, p.Y, false)
	}
	s.keepOut(m)
	c := Cave{Map: m}
	if err := s.join(ctx, &c); err != nil {
		return Cave{}, nil, err
	}
	c.Map = m.Crop(m.Bounds().Inset(1))
	c.Rooms = s.list(image.Pt(-1, -1))
	return c, s, nil
}

// door picks a place along a border, and returns the left or upper of its two tiles.
// It prefers a place where both are floor already.
func door(m *level.Map, first, along image.Point, length int, random uint64) image.Point {
	at := func(i int) image.Point { return first.Add(along.Mul((int(random%uint64(length)) + i) % length)) }
	for i := range length {
		if p := at(i); !m.Wall(p.X, p.Y) && !m.Wall(p.X+along.Y, p.Y+along.X) {
			return p
		}
	}
	return at(0)
}
