// Package levelroom is the studio's room for caves, mazes, walks through an endless
// cave, and Life. Each is a mode that keeps its own settings.
package levelroom

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/seed"
)

// A mode is one of the things that the room makes.
type mode interface {
	// settings lists what can be set, in the order of a link.
	settings() setting.Table
	act(stage.Action) error
	advance(ctx context.Context, elapsed time.Duration) stage.Pace
	draw(*canvas) *image.RGBA
	panel() stage.Panel
	cards(dark bool) []stage.Card
	// command leaves out the output.
	command(file string) (stage.Command, error)
}

var modeNames = []string{"cave", "maze", "walk", "life"}

type room struct {
	host    stage.Host
	name    string
	modes   map[string]mode
	usual   map[string]setting.Table // each mode's settings in a new room
	canvas  canvas
	gallery stage.Gallery
}

// New opens the room.
func New(host stage.Host) stage.Room {
	r := &room{host: host, name: modeNames[0], usual: map[string]setting.Table{}}
	r.modes = map[string]mode{
		"cave": newCaveMode(host), "maze": newMazeMode(host), "walk": newWalkMode(host), "life": newLifeMode(host),
	}
	for name, m := range r.modes {
		r.usual[name] = m.settings().Frozen()
	}
	return r
}

func (r *room) mode() mode { return r.modes[r.name] }

func (r *room) Set(name, value string) error {
	value = strings.TrimSpace(value)
	switch {
	case name == "mode":
		return parse.Into(&r.name, parse.OneOf(modeNames...), value)
	case name == "seed" && !setting.IsOneLine(value, 200):
		return errors.New("write a number, or a few words on one line")
	}
	return r.mode().settings().Set(name, value)
}

func (r *room) Settings() (link []stage.Setting) {
	if r.name != modeNames[0] {
		link = append(link, stage.Setting{Name: "mode", Value: r.name})
	}
	return append(link, stage.LinkOf(r.mode().settings(), r.usual[r.name])...)
}

func (r *room) Act(a stage.Action) error {
	if a.Kind == stage.Press && a.Name == "dice" {
		return r.Set("seed", fmt.Sprint(seed.Pick()))
	}
	// A pointer may be anywhere, but work must not follow it far.
	const far = 1 << 13
	a.X, a.Y, a.Steps = clamp(a.X, -far, far), clamp(a.Y, -far, far), clamp(a.Steps, -64, 64)
	return r.mode().act(a)
}

func (r *room) Advance(ctx context.Context, elapsed time.Duration) (stage.Pace, error) {
	r.gallery.Keep(r.host, "cards", r.mode().cards(r.host.View().Dark))
	return r.mode().advance(ctx, elapsed), nil
}

func (r *room) Draw(v stage.View) *image.RGBA { return r.mode().draw(r.canvas.suit(v)) }

func (r *room) Panel() stage.Panel {
	p := r.mode().panel()
	p.Sections = slices.Insert(p.Sections, 0, stage.Section{Title: "Levels", Controls: []stage.Control{
		{Kind: stage.Segments, Name: "mode", Label: "Mode", Value: r.name, Choices: stage.Titled(modeNames...)},
	}})
	return p
}

func (r *room) Command(file string) (stage.Command, error) {
	c, err := r.mode().command(file)
	c.Add("-o", file)
	return c, err
}

func (r *room) Order() []string { return nil }
