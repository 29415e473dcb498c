//go:build !js

package cli

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/formic-lab/formic/internal/tui"
	"github.com/formic-lab/formic/level"
	"github.com/formic-lab/formic/level/cave"
)

// maxWalkedChunk keeps the search for a way across nine chunks quick.
const maxWalkedChunk = 256

// The compass is in the order of the keys.
var caveCompass = []image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}

// A caveWalk is someone in an endless cave, who roams until a key takes over.
type caveWalk struct {
	ctx     context.Context
	options cave.Options
	chunk   [2]int64
	at      image.Point                // within the chunk
	near    map[image.Point]*level.Map // the chunks in sight, counted from that one
	route   []image.Point              // moves still to make, the next one last
	heading int
	random  *rand.Rand
	steered bool
	note    string
	err     error
}

func newCaveWalk(ctx context.Context, options cave.Options, chunk [2]int64) *caveWalk {
	w := &caveWalk{ctx: ctx, options: options, heading: 1, random: rand.New(rand.NewPCG(options.Seed, 0))}
	w.jump(chunk)
	return w
}

// jump lands on the floor that is nearest to the middle of a chunk.
func (w *caveWalk) jump(chunk [2]int64) {
	w.chunk, w.near, w.route = chunk, map[image.Point]*level.Map{}, nil
	middle, least := image.Pt(w.options.Width/2, w.options.Height/2), -1
	w.at = middle
	for y := range w.options.Height {
		for x := range w.options.Width {
			p := image.Pt(x, y)
			if d := p.Sub(middle); (least < 0 || d.X*d.X+d.Y*d.Y < least) && !w.wall(p) {
				w.at, least = p, d.X*d.X+d.Y*d.Y
			}
		}
	}
}

// split turns a tile, counted from the walker's chunk, into a chunk and a tile of that.
func (w *caveWalk) split(p image.Point) (chunk, within image.Point) {
	within = p.Mod(image.Rect(0, 0, w.options.Width, w.options.Height))
	return image.Pt((p.X-within.X)/w.options.Width, (p.Y-within.Y)/w.options.Height), within
}

func (w *caveWalk) wall(p image.Point) bool {
	offset, p := w.split(p)
	m := w.near[offset]
	if m == nil {
		x, y := w.chunk[0]+int64(offset.X), w.chunk[1]+int64(offset.Y)
		if w.err != nil || w.options.CheckChunk(x, y) != nil {
			return true
		}
		var c cave.Cave
		if c, w.err = cave.Chunk(w.ctx, w.options, x, y); w.err != nil {
			return true
		}
		m, w.near[offset] = c.Map, c.Map
	}
	return m.Wall(p.X, p.Y)
}

func (w *caveWalk) move(step image.Point) {
	if w.wall(w.at.Add(step)) {
		return
	}
	var offset image.Point
	if offset, w.at = w.split(w.at.Add(step)); offset != (image.Point{}) {
		// Forgetting them all keeps memory constant, and chunks are quick to make again.
		w.chunk, w.near = [2]int64{w.chunk[0] + int64(offset.X), w.chunk[1] + int64(offset.Y)}, map[image.Point]*level.Map{}
	}
}

// plan finds a shortest way into the chunk ahead, within the eight around this one.
func (w *caveWalk) plan() {
	w.heading = (w.heading + [...]int{0, 0, 1, 3}[w.random.IntN(4)]) % 4
	came := map[image.Point]image.Point{w.at: {}}
	for queue := []image.Point{w.at}; len(queue) > 0; queue = queue[1:] {
		for _, step := range caveCompass {
			p := queue[0].Add(step)
			offset, _ := w.split(p)
			if _, seen := came[p]; seen || !offset.In(image.Rect(-1, -1, 2, 2)) || w.wall(p) {
				continue
			}
			if came[p], queue = step, append(queue, p); offset == caveCompass[w.heading] {
				for ; p != w.at; p = p.Sub(came[p]) {
					w.route = append(w.route, came[p])
				}
				return
			}
		}
	}
}

func (w *caveWalk) Advance(ctx context.Context, n int64) (note string, err error) {
	for ; n > 0 && !w.steered && ctx.Err() == nil; n-- {
		if len(w.route) == 0 {
			w.plan()
		}
		if last := len(w.route) - 1; last >= 0 {
			w.move(w.route[last])
			w.route = w.route[:last]
		}
	}
	if w.ctx.Err() != nil {
		return "", nil //nolint:nilerr // the viewer reports the interruption
	}
	return "", w.err
}

func (w *caveWalk) Status() string {
	return fmt.Sprintf("seed %d  chunk %d,%d  tile %d,%d  %s", w.options.Seed, w.chunk[0], w.chunk[1], w.at.X, w.at.Y, w.note)
}

func (w *caveWalk) Picture(room image.Point) (*image.RGBA, []image.Point) {
	img, middle := image.NewRGBA(image.Rectangle{Max: room}), room.Div(2)
	for y := range room.Y {
		for x := range room.X {
			shade := color.RGBA{0xff, 0xfa, 0xe8, 0xff} // braille would speckle a middling tone
			if w.wall(image.Pt(x, y).Sub(middle).Add(w.at)) {
				shade = color.RGBA{A: 0xff}
			}
			img.SetRGBA(x, y, shade)
		}
	}
	img.SetRGBA(middle.X, middle.Y, color.RGBA{0xe0, 0x20, 0x20, 0xff})
	return img, []image.Point{middle}
}

func (w *caveWalk) Keys() []tui.Key {
	arrows := []string{"up", "right", "down", "left", "w", "d", "s", "a", "k", "l", "j", "h"}
	return []tui.Key{
		{Label: "arrows", Help: "walk (also wasd or hjkl)", Hint: "arrows walk", Keys: arrows, Act: func(key string) {
			w.steered, w.route, w.note = true, nil, ""
			w.move(caveCompass[slices.Index(arrows, key)%4])
		}},
		{Label: "r", Help: "roam unguided, or stop", Hint: "r roam", Keys: []string{"r"}, Act: func(string) { w.steered = !w.steered }},
	}
}

// Enter goes to the chunk that was typed.
func (w *caveWalk) Enter(line string) {
	chunk, err := parseChunk(line)
	if w.note = ""; err != nil {
		w.note = err.Error()
		return
	}
	w.jump(chunk)
}

func (f *caveFlags) walk(o cave.Options) error {
	switch {
	case len(f.output.paths) > 0 || f.output.count.given:
		return errors.New("--watch makes no files: write a chunk in a run of its own, with --chunk X,Y")
	case max(o.Width, o.Height) > maxWalkedChunk:
		return fmt.Errorf("--watch takes chunks of up to %d tiles a side: use a smaller --size", maxWalkedChunk)
	case f.json || !isTerminal(os.Stdout):
		return errors.New("--watch needs a terminal to itself: leave out --json and any redirection")
	}
	ctx, release := interruptible()
	defer release()
	w := newCaveWalk(ctx, o, f.chunk.v)
	err := tui.Perform(ctx, w, tui.Options{Speed: 12})
	fmt.Printf("Seed %d: left off in chunk %d,%d.\n", o.Seed, w.chunk[0], w.chunk[1])
	if errors.Is(err, tui.ErrInterrupted) {
		return errInterrupted
	}
	return failed(err)
}
