package antroom

import (
	"cmp"
	"image"
	"strings"
	"time"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/picture"
)

const (
	// darkPalette stands in for the command's default on a dark page.
	darkPalette = "dusk"
	// workPerChore is how much longer a room in a hurry steps than it spends on a chore.
	workPerChore = 40
	longestWait  = 2 * time.Second
	// quietTime is how long the last picture stays up while a step is sought.
	quietTime = 250 * time.Millisecond
)

// A screen is the last picture, and what was counted with it.
type screen struct {
	image      *image.RGBA
	population int64
	glimpse    grid.Glimpse

	aiming, counting chore
}

// A chore is done for every picture, but in a hurry only so often as to take little of the time.
type chore struct{ due time.Time }

func (c *chore) do(hurried bool, work func()) {
	if began := time.Now(); !hurried || began.After(c.due) {
		work()
		c.due = time.Now().Add(min(workPerChore*time.Since(began), longestWait))
	}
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
	if bounds := image.Rect(0, 0, v.Width, v.Height); s.image == nil || s.image.Rect != bounds {
		s.image, s.aiming = image.NewRGBA(bounds), chore{}
	} else if !r.run.arrived() && time.Since(r.sought) < quietTime {
		return nil
	}
	scene, _ := r.guides.Scene(r.run.world, r.run.ages, r.paletteInUse()) // the palette has been checked
	// Measuring and counting the cells take longer as they grow.
	s.aiming.do(r.hurried, func() { r.aim(scene, v) })
	s.counting.do(r.hurried, func() { s.population = r.run.world.Cells().Population() })
	if cells, ok := scene.Cells.(*grid.Grid); ok && r.hurried {
		s.glimpse.Grid = cells
		scene.Cells = &s.glimpse
	} else {
		s.glimpse = grid.Glimpse{}
	}
	picture.Draw(s.image, scene, r.lens.Camera)
	return s.image
}

func (r *room) aim(scene picture.Scene, v stage.View) {
	switch {
	case !r.run.arrived(): // the way there must not decide the view on arrival
		passing := r.lens
		passing.look(scene, v, true)
		r.lens.Camera = passing.Camera
	case r.stroke == nil:
		r.lens.look(scene, v, r.playing)
	}
}
