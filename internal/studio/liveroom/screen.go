package liveroom

import (
	"encoding/binary"
	"image"
	"time"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/livetool"
	"github.com/formic-lab/formic/live"
)

// A screen is the picture on the page.
type screen struct {
	painter live.Painter
	picture *image.RGBA
	drawn   drawing
}

// A drawing is what the picture depends on.
type drawing struct {
	take  int
	time  time.Duration
	under *image.RGBA
	frame int
	size  image.Point
}

// fit returns the largest size of a shape, and no larger than it, within some space.
func fit(shape, space image.Point) image.Point {
	return livetool.Fit(shape, image.Pt(min(space.X, shape.X), min(space.Y, shape.Y)))
}

func (r *room) Draw(view stage.View) *image.RGBA {
	if r.awaited() != "" {
		return nil // or each Undo would flash
	}
	s := &r.screen
	now := drawing{take: r.takes, time: r.show.Now(), size: fit(r.options.Size, image.Pt(view.Width, view.Height))}
	if r.overlay {
		now.size = livetool.Fit(r.options.Size, image.Pt(view.Width, view.Height))
	}
	if r.clip != nil {
		now.under, now.frame = r.clip.shown(now.size), r.clip.frames
		now.size = now.under.Rect.Size()
	}
	if now == s.drawn {
		return s.picture
	}
	if now.size != s.drawn.size {
		s.picture = image.NewRGBA(image.Rectangle{Max: now.size})
	}
	s.painter.Straight = r.overlay // as a canvas takes it
	s.painter.Draw(s.picture, &r.show.Settings, r.show.Field(), now.under)
	if !r.overlay {
		onBlack(s.picture.Pix)
	}
	s.drawn = now
	return s.picture
}

// onBlack makes premultiplied pixels opaque.
func onBlack(pix []byte) {
	const alphas = 0xFF000000_FF000000
	for ; len(pix) >= 32; pix = pix[32:] {
		eight := (*[32]byte)(pix)
		binary.LittleEndian.PutUint64(eight[:], binary.LittleEndian.Uint64(eight[:])|alphas)
		binary.LittleEndian.PutUint64(eight[8:], binary.LittleEndian.Uint64(eight[8:])|alphas)
		binary.LittleEndian.PutUint64(eight[16:], binary.LittleEndian.Uint64(eight[16:])|alphas)
		binary.LittleEndian.PutUint64(eight[24:], binary.LittleEndian.Uint64(eight[24:])|alphas)
	}
	for i := 3; i < len(pix); i += 4 {
		pix[i] = 255
	}
}
