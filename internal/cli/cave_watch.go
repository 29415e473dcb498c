//go:build !js

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"

	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tui"
	"github.com/formic-lab/formic/level"
	"github.com/formic-lab/formic/level/cave"
	"github.com/formic-lab/formic/level/export"
)

// maxWalkedChunk keeps the search for a way across nine chunks quick.
const maxWalkedChunk = 256

// A caveWalk is someone in an endless cave, who roams until a key takes over.
type caveWalk struct {
	*cave.Walker
	ctx     context.Context
	options cave.Options
	near    map[[2]int64]*level.Map // the chunks in sight
	centre  [2]int64                // of those
	steered bool
	err     error
}

func newCaveWalk(ctx context.Context, options cave.Options, chunk [2]int64) *caveWalk {
	w := &caveWalk{ctx: ctx, options: options, near: map[[2]int64]*level.Map{}}
	w.Walker = cave.NewWalker(options, w.grow)
	w.jump(chunk)
	return w
}

func (w *caveWalk) jump(chunk [2]int64) {
	w.Land(chunk, image.Pt(w.options.Width/2, w.options.Height/2))
}

func (w *caveWalk) grow(chunk [2]int64) *level.Map {
	if w.centre != w.Chunk {
		// Forgetting them all keeps memory constant, and chunks are quick to make again.
		w.centre = w.Chunk
		clear(w.near)
	}
	if w.near[chunk] == nil && w.err == nil && w.options.CheckChunk(chunk[0], chunk[1]) == nil {
		var c cave.Cave
		if c, w.err = cave.Chunk(w.ctx, w.options, chunk[0], chunk[1]); w.err == nil {
			w.near[chunk] = c.Map
		}
	}
	return w.near[chunk]
}

func (w *caveWalk) Advance(ctx context.Context, n int64) (note string, err error) {
	for ; n > 0 && !w.steered && ctx.Err() == nil; n-- {
		if len(w.Route) == 0 {
			w.Roam()
		}
		w.Follow()
	}
	if w.ctx.Err() != nil {
		return "", nil //nolint:nilerr // the viewer reports the interruption
	}
	return "", w.err
}

func (w *caveWalk) Status() string {
	return fmt.Sprintf("seed %d  chunk %d,%d  tile %d,%d", w.options.Seed, w.Chunk[0], w.Chunk[1], w.At.X, w.At.Y)
}

func (w *caveWalk) Picture(room image.Point) (*image.RGBA, []image.Point) {
	img, middle := image.NewRGBA(image.Rectangle{Max: room}), room.Div(2)
	for y := range room.Y {
		for x := range room.X {
			shade := color.RGBA{0xff, 0xfa, 0xe8, 0xff} // braille would speckle a middling tone
			if w.Wall(image.Pt(x, y).Sub(middle).Add(w.At)) {
				shade = color.RGBA{A: 0xff}
			}
			img.SetRGBA(x, y, shade)
		}
	}
	for chunk, m := range w.near {
		corner := image.Pt(int(chunk[0]-w.Chunk[0])*m.Width, int(chunk[1]-w.Chunk[1])*m.Height).Sub(w.At).Add(middle)
		for i, things := range m.Things {
			for _, p := range things.Places {
				img.SetRGBA(corner.X+p[0], corner.Y+p[1], export.ThingColour(i))
			}
		}
	}
	img.SetRGBA(middle.X, middle.Y, color.RGBA{0xe0, 0x20, 0x20, 0xff})
	return img, []image.Point{middle}
}

func (w *caveWalk) Keys() []tui.Key {
	wasd := map[string]string{"w": "up", "a": "left", "s": "down", "d": "right"}
	return []tui.Key{
		tui.NewKey("arrows", "walk (also wasd or hjkl)", "arrows walk", func(key string) {
			w.steered, w.Route = true, nil
			w.Move(tui.Ways[cmp.Or(wasd[key], key)])
		}, tui.Arrows("w", "a", "s", "d")...),
		tui.NewKey("r", "roam unguided, or stop", "r roam", func(string) { w.steered = !w.steered }),
	}
}

// Enter goes to the chunk that was typed.
func (w *caveWalk) Enter(_ context.Context, line string) error {
	chunk, err := parse.Chunk(line)
	if err == nil {
		w.jump(chunk)
	}
	return err
}

func walkCave(env *tool.Env, o cave.Options, chunk [2]int64) (tool.Job, error) {
	if max(o.Width, o.Height) > maxWalkedChunk {
		return nil, fmt.Errorf("--watch takes chunks of up to %d tiles a side: use a smaller --size", maxWalkedChunk)
	}
	return func(ctx context.Context) (tool.Report, error) {
		w := newCaveWalk(ctx, o, chunk)
		err := tui.Perform(ctx, w, tui.Options{Speed: 12})
		if errors.Is(err, tui.ErrInterrupted) {
			env.Interrupt()
			err = nil
		}
		return tool.Text(fmt.Sprintf("Seed %d: left off in chunk %d,%d.\n", o.Seed, w.Chunk[0], w.Chunk[1])), err
	}, nil
}
