package liveroom

import (
	"context"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/livetool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
)

const (
	opening = "ice-heart"
	plain   = "none" // the card of the defaults
)

var thumbnailSize = image.Pt(176, 132)

// A card is a preset that is built in, or the defaults.
type card struct {
	key, name string
	forms     [2]live.Settings // by variant
}

func newCard(key, name string, preset live.Preset) card {
	c := card{key: key, name: name}
	for v := range c.forms {
		c.forms[v] = live.Defaults(live.Variant(v))
		c.forms[v].Apply(preset)
	}
	return c
}

var cards = sync.OnceValue(func() []card {
	all := []card{newCard(plain, "Defaults", live.Preset{})}
	for _, p := range live.Presets() {
		all = append(all, newCard(p.Key, p.Name, p))
	}
	return all
})

func findCard(key string) (card, error) {
	if i := slices.IndexFunc(cards(), func(c card) bool { return c.key == key }); i >= 0 {
		return cards()[i], nil
	}
	return card{}, errors.New("use " + words.List(append(live.PresetKeys(), plain), "or"))
}

// goodMoment is when there is something to see, and is soon reached.
func goodMoment(s live.Settings) time.Duration {
	const seconds, mostSteps = 14, 2e6
	return time.Duration(min(seconds, math.Floor(mostSteps/(roundsASecond(s)*s.Get(live.Ants))))) * time.Second
}

func roundsASecond(s live.Settings) float64 {
	if perBeat := s.Get(live.RoundsPerBeat); perBeat > 0 {
		return perBeat * s.Get(live.Tempo) / 60
	}
	return s.Get(live.Speed)
}

func (r *room) choose(key string) error {
	c, err := findCard(key)
	if err != nil {
		return err
	}
	r.card, r.presetName = c, ""
	r.overOnly = nil
	r.adopt(c.forms[r.start.Variant()])
	return nil
}

// adopt starts afresh on new settings. That is a cue like any other, unless there is
// no performance to spoil; then it shows what the settings lead to.
func (r *room) adopt(s live.Settings) {
	if r.draft != nil || r.playing || r.cued() || r.hasMedia() {
		r.play(s, cue.Press(live.Reseed))
		return
	}
	r.restart(s, goodMoment(s))
}

func (r *room) cardsControl() stage.Control {
	control := stage.Cards.Of("preset", "Start from", r.card.key)
	if len(r.changes()) > 0 {
		control.Value = "" // so that it can be chosen again
	}
	for _, c := range cards() {
		control.Choices = append(control.Choices, stage.Choice{Value: c.key, Label: c.name, Picture: c.key})
	}
	return control
}

// thumbnails are drawn once, since every Undo opens a new room.
var thumbnails atomic.Pointer[[]image.Image]

func (r *room) drawCards(ctx context.Context) func() error {
	if thumbnails.Load() == nil {
		var pictures []image.Image
		for _, c := range cards() {
			pictures = append(pictures, c.thumbnail(ctx))
		}
		if ctx.Err() != nil {
			return nil
		}
		thumbnails.Store(&pictures)
	}
	return func() error {
		for i, c := range cards() {
			r.host.Picture(c.key, (*thumbnails.Load())[i])
		}
		return nil
	}
}

// thumbnail plays a preset, with a beat, and with a clip if it takes its colours from one.
func (c card) thumbnail(ctx context.Context) image.Image {
	beat := []cue.Cue{{At: time.Second, Action: cue.Onset()}}
	score := livetool.Score{Settings: c.forms[live.Source], Size: livetool.UsualSize, Cues: beat}
	length := goodMoment(score.Settings)
	var frame *image.RGBA
	if over := c.forms[live.Over]; over.Get(live.ClipColour) > 0 {
		frame = ring(thumbnailSize)
		length = time.Second / 2
		over.Set(live.CellSize, 44)
		score = livetool.Score{Settings: over, Size: thumbnailSize, Cues: beat, Clip: &clip{frame: frame}}
	}
	show, _ := livetool.Begin(score, nil) // nothing here can fail
	_ = show.PlayTo(ctx, length)
	size, corner := thumbnailSize, image.Point{}
	if field := show.Field(); frame == nil {
		cells := painted(field).Inset(-4)
		zoom := min(float64(size.X)/float64(cells.Dx()), float64(size.Y)/float64(cells.Dy()), 4)
		scaled := func(x, y int) image.Point { return image.Pt(int(zoom*float64(x)), int(zoom*float64(y))) }
		size = scaled(field.Columns, field.Rows)
		corner = scaled(cells.Min.X+cells.Max.X, cells.Min.Y+cells.Max.Y).Sub(thumbnailSize).Div(2)
	}
	whole := image.NewRGBA(image.Rectangle{Max: size})
	new(live.Painter).Draw(whole, &show.Settings, show.Field(), frame)
	thumbnail := image.NewRGBA(image.Rectangle{Max: thumbnailSize})
	draw.Draw(thumbnail, thumbnail.Rect, whole, corner, draw.Src)
	onBlack(thumbnail.Pix)
	return thumbnail
}

// painted returns the bounds of the painted cells.
func painted(f *live.Field) (bounds image.Rectangle) {
	for i, colour := range f.Cells {
		if x, y := i%f.Columns, i/f.Columns; colour != 0 {
			bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return bounds
}

// ring stands for a logo.
func ring(size image.Point) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			radius := math.Hypot(float64(x-size.X/2), float64(y-size.Y/2)) / float64(size.Y)
			if radius > 0.2 && radius < 0.42 {
				img.SetRGBA(x, y, color.RGBA{255, uint8(200 * y / size.Y), uint8(255 - 255*x/size.X), 255})
			}
		}
	}
	return img
}
