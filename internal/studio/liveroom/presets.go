package liveroom

import (
	"context"
	"errors"
	"image"
	"image/color"
	"math"
	"slices"
	"sync"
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
	return card{}, errors.New("use " + words.List(append(cue.PresetKeys(), plain), "or"))
}

func openingCard() card {
	c, _ := findCard(opening) // it is built in
	return c
}

func (c card) settings(v live.Variant) live.Settings { return c.forms[v] }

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
	now := r.settings()
	r.card, r.presetDoc, r.overOnly = c, "", nil
	r.adopt(c.settings(now.Variant()))
	return nil
}

// adopt starts afresh on new settings. That is a cue like any other, unless there is
// no performance to spoil; then it shows what the settings lead to.
func (r *room) adopt(s live.Settings) {
	if r.show == nil || r.playing || r.cued() || r.sound != nil || r.clip != nil {
		r.play(s, cue.Press(live.Reseed))
		return
	}
	r.begin(s, cue.Sheet{})
	r.seek(goodMoment(s))
}

func (r *room) cardsControl() stage.Control {
	control := stage.Control{Kind: stage.Cards, Name: "preset", Label: "Start from", Value: r.card.key}
	for _, c := range cards() {
		control.Choices = append(control.Choices, stage.Choice{Value: c.key, Label: c.name, Picture: c.key})
	}
	return control
}

func (r *room) drawCards(ctx context.Context) func() error {
	var pictures []image.Image
	for _, c := range cards() {
		pictures = append(pictures, c.thumbnail(ctx))
	}
	return func() error {
		for i, c := range cards() {
			r.host.Picture(c.key, pictures[i])
		}
		return nil
	}
}

// thumbnail plays a preset, with a beat, and with a clip if it takes its colours from one.
func (c card) thumbnail(ctx context.Context) image.Image {
	score := livetool.Score{Settings: c.settings(live.Source), Size: usualSize, Cues: []cue.Cue{{At: time.Second, Action: cue.Onset()}}}
	length, frame := goodMoment(score.Settings), (*image.RGBA)(nil)
	if over := c.settings(live.Over); over.Get(live.ClipColour) > 0 {
		logo := &clip{frame: ring(thumbnailSize)}
		over.Set(live.CellSize, 44)
		score.Settings, score.Size, score.Clip, length, frame = over, thumbnailSize, logo, time.Second/2, logo.frame
	}
	show, _ := livetool.Begin(score, nil) // nothing here can fail
	_ = show.PlayTo(ctx, length)
	size, part := thumbnailSize, image.Rectangle{Max: thumbnailSize}
	if field := show.Field(); frame == nil {
		cells := painted(field).Inset(-4)
		zoom := min(float64(size.X)/float64(cells.Dx()), float64(size.Y)/float64(cells.Dy()), 4)
		scaled := func(x, y int) image.Point { return image.Pt(int(zoom*float64(x)), int(zoom*float64(y))) }
		size = scaled(field.Columns, field.Rows)
		part = part.Add(scaled(cells.Min.X+cells.Max.X, cells.Min.Y+cells.Max.Y).Sub(thumbnailSize).Div(2))
	}
	whole, thumbnail := image.NewRGBA(image.Rectangle{Max: size}), image.NewRGBA(image.Rectangle{Max: thumbnailSize})
	new(live.Painter).Draw(whole, &show.Settings, show.Field(), frame)
	for y := range thumbnailSize.Y {
		for x := range thumbnailSize.X {
			thumbnail.SetRGBA(x, y, whole.RGBAAt(part.Min.X+x, part.Min.Y+y))
		}
	}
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
			if radius := math.Hypot(float64(x-size.X/2), float64(y-size.Y/2)) / float64(size.Y); radius > 0.2 && radius < 0.42 {
				img.SetRGBA(x, y, color.RGBA{255, uint8(200 * y / size.Y), uint8(255 - 255*x/size.X), 255})
			}
		}
	}
	return img
}
