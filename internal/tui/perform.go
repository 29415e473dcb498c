package tui

import (
	"context"
	"image"
	"image/draw"
	"slices"
)

// A Performer is shown as a [Subject] is, but draws its own pictures, has its own keys,
// and only goes forwards. Its methods and its keys' acts are never called at once.
type Performer interface {
	mover
	// Picture returns an opaque picture from (0, 0) that fits the room, and places in
	// it to mark where there is no colour. It is valid until the next call.
	Picture(room image.Point) (img *image.RGBA, marks []image.Point)
	// Keys is called once. The viewer keeps space, enter, ?, q and esc for itself.
	Keys() []Key
	// Enter takes a line that was typed.
	Enter(line string)
}

// A Key is one line of a performer's help, and what its keys do.
type Key struct {
	Label, Help string
	Hint        string // for the bottom line; may be empty
	Keys        []string
	Act         func(key string)
}

// Perform is [Watch] for a performer.
func Perform(ctx context.Context, p Performer, opts Options) error { return show(ctx, p, opts) }

// bindPerformer swaps the keys for the speed and the camera for the performer's own.
func (m *model) bindPerformer(p Performer) {
	m.performer = p
	m.enter = p.Enter
	m.bindings = nil
	m.hints = slices.Clone(hints[:2])
	m.addOwnKeys(p.Keys())
	prompt := func(m *model) { m.typing = true }
	m.bindings = append(m.bindings, binding{"enter", "type a control and its value", []string{"enter", ":"}, prompt})
	m.bindings = append(m.bindings, usualBindings("space", "?", "q")...)
}

// drawPerformer draws a performer's picture in the middle of the surface.
func (f surface) drawPerformer(performer Performer) []string {
	if f.rows == 0 {
		return nil
	}
	img, marks := performer.Picture(f.pixels())
	p := bitmap{RGBA: image.NewRGBA(image.Rectangle{Max: f.pixels()}), shaded: true}
	corner := f.pixels().Sub(img.Rect.Size()).Div(2)
	draw.Draw(p.RGBA, p.Rect, image.Black, image.Point{}, draw.Src)
	draw.Draw(p.RGBA, img.Rect.Add(corner), img, image.Point{}, draw.Src)
	for _, at := range marks {
		p.signs = append(p.signs, sign{at.Add(corner), '@'})
	}
	for i := 0; !f.coloured() && i < len(p.Pix); i += 4 {
		p.Pix[i+1] = max(p.Pix[i], p.Pix[i+1], p.Pix[i+2]) // braille reads only the green
	}
	return f.write(p)
}
