//go:build !js

package perform

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"time"

	"golang.org/x/image/draw"

	"github.com/formic-lab/formic/internal/player"
	"github.com/formic-lab/formic/internal/tui"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/live"
)

// beatShown is how long the status line marks an onset.
const beatShown = 120 * time.Millisecond

var errOver = errors.New("the performance is over")

// A stage shows a performance in the terminal. A step of the viewer is a millisecond.
type stage struct {
	desk
	length time.Duration
	canvas *canvas
	look   live.Look
}

// Watch plays in the terminal until the user quits, or the time reaches length.
func Watch(ctx context.Context, p *player.Performance, length time.Duration, opts tui.Options) error {
	opts.Speed = float64(time.Second / time.Millisecond)
	if err := tui.Perform(ctx, &stage{desk: newDesk(p), length: length}, opts); !errors.Is(err, errOver) {
		return err
	}
	return nil
}

func (s *stage) Advance(ctx context.Context, n int64) (note string, err error) {
	to := s.Now().Truncate(time.Millisecond) + time.Duration(n)*time.Millisecond
	if err = s.PlayTo(ctx, min(to, s.length)); err == nil && s.Now() >= s.length {
		err = errOver
	}
	return "", err
}

func (s *stage) Status() string {
	if s.complaint != "" {
		return s.complaint
	}
	c := s.controls[s.chosen]
	text := fmt.Sprintf("< %s: %s >  %.1f s  round %s", c.Name, s.value(c), s.Now().Seconds(), words.Number(s.Round()))
	if s.Backwards() {
		text += ", backwards"
	}
	text += "  " + words.Clip(s.Field().Rule().String(), 16)
	if s.Recording() {
		text += "  recording"
	}
	if n := len(s.Onsets); n > 0 && s.Now()-s.Onsets[n-1] < beatShown {
		text += "  beat"
	}
	return text
}

// Picture keeps the film's shape, whatever the terminal's, since that decides the field.
func (s *stage) Picture(room image.Point) (img *image.RGBA, marks []image.Point) {
	shape, field := s.Size(), s.Field()
	size := image.Pt(max(1, min(room.X, room.Y*shape.X/shape.Y)), max(1, min(room.Y, room.X*shape.Y/shape.X)))
	if s.canvas == nil || s.canvas.frame.Rect.Size() != size {
		s.canvas = newCanvas(size)
	}
	if clip := s.Backdrop(s.Now()); clip != nil {
		draw.ApproxBiLinear.Scale(s.canvas.frame, s.canvas.frame.Rect, clip, clip.Rect, draw.Src, nil)
	}
	s.canvas.paint(s.Instrument)
	img = s.canvas.onBlack()
	if s.look.Follow(&s.Settings, field); !s.look.ShowAnts || s.look.Mix == 0 {
		return img, nil
	}
	// Averaged with the other cells under its pixel, an ant could not be found.
	ink := s.look.Ant
	vivid := size.Y < field.Rows && (s.look.Variant == live.Source || ink[3] == 0)
	for _, a := range field.Ants {
		at := image.Pt((2*int(a.X)+1)*size.X/(2*field.Columns), (2*int(a.Y)+1)*size.Y/(2*field.Rows))
		if marks = append(marks, at); vivid {
			img.SetRGBA(at.X, at.Y, color.RGBA{uint8(255 * ink[0]), uint8(255 * ink[1]), uint8(255 * ink[2]), 255})
		}
	}
	return img, marks
}
