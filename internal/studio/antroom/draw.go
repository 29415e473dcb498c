package antroom

import (
	"cmp"
	"image"
	"strings"
	"time"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/picture"
)

const (
	// darkPalette stands in for the command's default on a dark page.
	darkPalette = "dusk"
	// workPerDraw is how much longer a room in a hurry steps than it draws and counts.
	// A large pattern takes too long to draw for the stage's own limit to hold.
	workPerDraw = 12
	longestWait = 5 * time.Second
	// quietTime is how long the last picture stays up while a step is sought.
	quietTime = 250 * time.Millisecond
)

// A screen is the last picture, and what was counted with it.
type screen struct {
	image      *image.RGBA
	population int64
	due        time.Time // in a hurry, nothing is drawn before this unless it is asked for
}

func pagePalette(v stage.View) string {
	if v.Dark {
		return darkPalette
	}
	return ""
}

// paletteInUse returns the command's --palette, or "" for its default.
func (r *room) paletteInUse() string {
	if strings.EqualFold(r.palette, picture.PaletteNames()[0]) {
		return ""
	}
	return cmp.Or(r.palette, pagePalette(r.host.View()))
}

// Draw implements [stage.Room].
func (r *room) Draw(v stage.View) *image.RGBA {
	s := &r.screen
	began := time.Now()
	seeking := !r.run.arrived()
	if bounds := image.Rect(0, 0, v.Width, v.Height); s.image == nil || s.image.Rect != bounds {
		s.image = image.NewRGBA(bounds)
	} else if r.hurried && began.Before(s.due) || seeking && began.Sub(r.sought) < quietTime {
		return nil
	}
	scene, _ := r.guides.Scene(r.run.world, r.run.ages, r.paletteInUse()) // the palette has been checked
	switch {
	case seeking: // the way there must not decide the view on arrival
		passing := r.lens
		passing.look(scene, v, true)
		r.lens.Camera = passing.Camera
	case r.stroke == nil:
		r.lens.look(scene, v, r.playing)
	}
	picture.Draw(s.image, scene, r.lens.Camera)
	s.population = r.run.world.Cells().Population()
	s.due = time.Now().Add(min(workPerDraw*time.Since(began), longestWait))
	return s.image
}
