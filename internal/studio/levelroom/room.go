// Package levelroom is the studio's room for caves, mazes and walks through an endless
// cave. Each is a mode that keeps its own settings.
package levelroom

import (
	"context"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/stage"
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

var modeNames = []string{"cave", "maze", "walk"}

type room struct {
	host    stage.Host
	name    string
	modes   map[string]mode
	usual   map[string]setting.Table // each mode's settings in a new room
	stilled map[mode]bool            // their document says that they play, which reduced motion overrules but for Undo
	canvas  canvas
	gallery stage.Gallery
}

// New opens the room.
func New(host stage.Host) stage.Room {
	r := &room{host: host, name: modeNames[0], usual: map[string]setting.Table{}, stilled: map[mode]bool{}}
	r.modes = map[string]mode{
		"cave": newCaveMode(host), "maze": newMazeMode(host), "walk": newWalkMode(host),
	}
	for name, m := range r.modes {
		r.usual[name] = m.settings().Frozen()
	}
	return r
}

func (r *room) mode() mode { return r.modes[r.name] }

// Set takes a setting of the mode on show, or of any mode after its name and a dot.
func (r *room) Set(name, value string) error {
	m := r.mode()
	if prefix, rest, found := strings.Cut(name, "."); found && r.modes[prefix] != nil {
		m, name = r.modes[prefix], rest
	}
	switch {
	case name == "mode":
		return parse.Into(&r.name, parse.OneOf(modeNames...), strings.TrimSpace(value))
	case name == "playing" && value == "on" && r.host.View().Calm:
		r.stilled[m] = true
		return nil
	}
	return kit.Set(m.settings(), name, value)
}

func (r *room) Settings() []stage.Setting {
	var document stage.List
	document.AddIf(r.name != modeNames[0], "mode", r.name)
	for _, name := range modeNames {
		for _, s := range r.documentOf(name) {
			if name != r.name {
				s.Name = name + "." + s.Name
				s.Private, s.Spare = true, true
			}
			document = append(document, s)
		}
	}
	return document
}

// ReadLink implements [stage.LinkReader]. A link tells of one mode, so the others keep their work.
func (r *room) ReadLink(link, from stage.List) stage.List {
	linked, shown := modeOf(link), modeOf(from)
	var kept stage.List
	for _, s := range from {
		if !strings.Contains(s.Name, ".") {
			s.Name = shown + "." + s.Name
		}
		if owner, name, _ := strings.Cut(s.Name, "."); owner != linked && name != "mode" {
			kept = append(kept, s)
		}
	}
	return append(kept, link...)
}

// modeOf returns the mode that a document has on show.
func modeOf(document stage.List) string {
	name := modeNames[0]
	for _, s := range document {
		if s.Name == "mode" {
			_ = parse.Into(&name, parse.OneOf(modeNames...), s.Value) // Set names a bad one
		}
	}
	return name
}

// documentOf returns one mode's part.
func (r *room) documentOf(name string) stage.List {
	return kit.DocumentOf(r.modes[name].settings(), r.usual[name]).
		Private("mask-file", "prefabs").
		Passing("zoom", "chunk", "tile", "frame").
		Work("the "+name+"'s evolved rule", "evolved").
		Work("the maze's graph", "graph-file").
		Work("the "+name+"'s rooms", "prefabs").
		Work("the "+name+"'s shape", "mask-file")
}

// Order has first the settings that others depend on, and last the moment and the view.
func (r *room) Order() []string {
	var tables []setting.Table
	for _, name := range modeNames {
		tables = append(tables, r.modes[name].settings())
	}
	names := kit.Order("mode graph-file mask-file graph size width height depth", "chunk tile view frame playing",
		tables...)
	order := slices.Clone(names)
	for _, prefix := range modeNames {
		for _, name := range names {
			order = append(order, prefix+"."+name)
		}
	}
	return order
}

// Inherit implements [stage.Heir]. It plays on, and saves laying out the same graph again.
func (r *room) Inherit(from stage.Room) {
	for m := range r.stilled {
		_ = m.settings().Set("playing", "on") // every mode takes it
	}
	r.network().Inherit(from.(*room).network())
}

func (r *room) network() *kit.Network { return &r.modes["maze"].(*mazeMode).Network }

func (r *room) Act(a stage.Action) error {
	if a.Kind == stage.Press && a.Name == kit.DiceButton.Name {
		return r.Set("seed", "")
	}
	return r.mode().act(kit.Near(a))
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
