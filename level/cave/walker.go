package cave

import (
	"image"
	"math/rand/v2"

	"github.com/formic-lab/formic/level"
)

// Compass holds the four moves, clockwise from north.
var Compass = [4]image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}

// A Walker is someone in an endless cave. Its methods count tiles from the top left
// of the chunk that it is in.
type Walker struct {
	Chunk [2]int64
	At    image.Point
	Route []image.Point // moves still to make, the next one last

	size    image.Point
	chunks  func(chunk [2]int64) *level.Map
	heading int
	random  *rand.Rand
}

// NewWalker returns a walker in the cave of the options. It keeps no chunks, but asks
// for one whenever it looks at a tile; a nil one is all rock.
func NewWalker(o Options, chunks func(chunk [2]int64) *level.Map) *Walker {
	return &Walker{size: image.Pt(o.Width, o.Height), chunks: chunks, heading: 1, random: rand.New(rand.NewPCG(o.Seed, 0))}
}

// Land goes to the floor of a chunk that is nearest to one of its tiles.
func (w *Walker) Land(chunk [2]int64, near image.Point) {
	w.Chunk, w.At, w.Route = chunk, near, nil
	least := -1
	for i := range w.size.X * w.size.Y {
		p := image.Pt(i%w.size.X, i/w.size.X)
		if d := p.Sub(near); (least < 0 || d.X*d.X+d.Y*d.Y < least) && !w.Wall(p) {
			w.At, least = p, d.X*d.X+d.Y*d.Y
		}
	}
}

// Locate returns the chunk that holds a tile, and its place in that.
func (w *Walker) Locate(p image.Point) (chunk [2]int64, within image.Point) {
	within = p.Mod(image.Rectangle{Max: w.size})
	return [2]int64{w.Chunk[0] + int64((p.X-within.X)/w.size.X), w.Chunk[1] + int64((p.Y-within.Y)/w.size.Y)}, within
}

// Wall reports whether a tile is rock.
func (w *Walker) Wall(p image.Point) bool {
	chunk, p := w.Locate(p)
	m := w.chunks(chunk)
	return m == nil || m.Wall(p.X, p.Y)
}

// Move takes a step, and reports whether there was floor to take it to.
func (w *Walker) Move(step image.Point) bool {
	if w.Wall(w.At.Add(step)) {
		return false
	}
	w.Chunk, w.At = w.Locate(w.At.Add(step))
	return true
}

// Follow makes the next move of the route, if there is one, and returns it.
func (w *Walker) Follow() (step image.Point) {
	if last := len(w.Route) - 1; last >= 0 {
		step, w.Route = w.Route[last], w.Route[:last]
		w.Move(step)
	}
	return step
}

// Plan makes the route a shortest way, within some tiles, to another tile that is a
// goal. It reports whether there is one.
func (w *Walker) Plan(within image.Rectangle, goal func(image.Point) bool) bool {
	w.Route = nil
	came := map[image.Point]image.Point{w.At: {}}
	for queue := []image.Point{w.At}; len(queue) > 0; queue = queue[1:] {
		for _, step := range Compass {
			p := queue[0].Add(step)
			if _, seen := came[p]; seen || !p.In(within) || w.Wall(p) {
				continue
			}
			if came[p], queue = step, append(queue, p); goal(p) {
				for ; p != w.At; p = p.Sub(came[p]) {
					w.Route = append(w.Route, came[p])
				}
				return true
			}
		}
	}
	return false
}

// Around returns the tiles of the walker's chunk and of the eight around it.
func (w *Walker) Around() image.Rectangle {
	return image.Rectangle{Min: w.size.Mul(-1), Max: w.size.Mul(2)}
}

// Roam plans a way into a neighbouring chunk, most often the one ahead, and reports whether there is one.
func (w *Walker) Roam() bool {
	w.heading = (w.heading + [...]int{0, 0, 1, 3}[w.random.IntN(4)]) % 4
	ahead := image.Rectangle{Max: w.size}.Add(image.Pt(Compass[w.heading].X*w.size.X, Compass[w.heading].Y*w.size.Y))
	return w.Plan(w.Around(), func(p image.Point) bool { return p.In(ahead) })
}
