// Package livewatch plays the live instrument in the terminal.
package livewatch

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"time"

	"golang.org/x/image/draw"

	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/livetool"
	"github.com/formic-lab/formic/internal/tui"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/live"
)

// beatShown is how long the status line marks an onset.
const beatShown = 120 * time.Millisecond

var errOver = errors.New("the performance is over")

// A view shows a performance in the terminal. A step of the viewer is a millisecond.
type view struct {
	*keyboard
	length time.Duration
	canvas *livetool.Canvas
	look   live.Look
}

// Watch plays in the terminal until the user quits, or the time reaches length.
func Watch(ctx context.Context, env *tool.Env, p *livetool.Performance, length time.Duration) error {
	v := &view{keyboard: newKeyboard(p, env.Files), length: length}
	err := tui.Perform(ctx, v, tui.Options{Speed: float64(time.Second / time.Millisecond)})
	switch {
	case errors.Is(err, tui.ErrInterrupted):
		env.Interrupt()
	case !errors.Is(err, errOver):
		return err
	}
	return nil
}

func (v *view) Advance(ctx context.Context, n int64) (note string, err error) {
	to := v.Now().Truncate(time.Millisecond) + time.Duration(n)*time.Millisecond
	err = v.PlayTo(ctx, min(to, v.length))
	if err == nil && v.Now() >= v.length {
		err = errOver
	}
	return "", err
}

func (v *view) Status() string {
	c := v.controls[v.chosen]
	text := fmt.Sprintf("< %s: %s >  %.1f s  round %s", c.Name, v.value(c), v.Now().Seconds(), words.Number(v.Round()))
	if v.Backwards() {
		text += ", backwards"
	}
	text += "  " + words.Clip(v.Field().Rule().String(), 16)
	if v.Recording() {
		text += "  recording"
	}
	if n := len(v.Onsets); n > 0 && v.Now()-v.Onsets[n-1] < beatShown {
		text += "  beat"
	}
	return text
}

// Picture keeps the film's shape, whatever the terminal's, since that decides the field.
func (v *view) Picture(room image.Point) (img *image.RGBA, marks []image.Point) {
	size, field := livetool.Fit(v.Size(), room), v.Field()
	if v.canvas == nil || v.canvas.Frame.Rect.Size() != size {
		v.canvas = livetool.NewCanvas(size)
	}
	if clip := v.Backdrop(v.Now()); clip != nil {
		draw.ApproxBiLinear.Scale(v.canvas.Frame, v.canvas.Frame.Rect, clip, clip.Rect, draw.Src, nil)
	}
	v.canvas.Paint(v.Instrument)
	img = v.canvas.OnBlack()
	v.look.Follow(&v.Settings, field)
	if !v.look.ShowAnts || v.look.Mix == 0 {
		return img, nil
	}
	// Averaged with the other cells under its pixel, an ant could not be found.
	ink := v.look.Ant
	vivid := size.Y < field.Rows && (v.look.Variant == live.Source || ink[3] == 0)
	for _, a := range field.Ants {
		at := image.Pt((2*int(a.X)+1)*size.X/(2*field.Columns), (2*int(a.Y)+1)*size.Y/(2*field.Rows))
		marks = append(marks, at)
		if vivid {
			img.SetRGBA(at.X, at.Y, color.RGBA{uint8(255 * ink[0]), uint8(255 * ink[1]), uint8(255 * ink[2]), 255})
		}
	}
	return img, marks
}
