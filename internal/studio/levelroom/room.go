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
	stilled map[mode]bool            // their document says that they play, which reduced motion overrules but for Undo
	canvas  canvas
	gallery stage.Gallery
}

// New opens the room.
func New(host stage.Host) stage.Room {
	r := &room{host: host, name: modeNames[0], usual: map[string]setting.Table{}, stilled: map[mode]bool{}}
	r.modes = map[string]mode{
		"cave": newCaveMode(host), "maze": newMazeMode(host), "walk": newWalkMode(host), "life": newLifeMode(host),
	}
	for name, m := range r.modes {
		r.usual[name] = m.settings().Without("steps").Frozen() // a link that has no step plays
	}
	return r
}

func (r *room) mode() mode { return r.modes[r.name] }

// Set takes a setting of the mode on show, or of any mode after its name and a dot.
func (r *room) Set(name, value string) error {
	value = strings.TrimSpace(value)
	m := r.mode()
	if prefix, rest, found := strings.Cut(name, "."); found && r.modes[prefix] != nil {
		m, name = r.modes[prefix], rest
	}
	switch {
	case name == "mode":
		return parse.Into(&r.name, parse.OneOf(modeNames...), value)
	case name == "playing" && value == "on" && r.host.View().Calm:
		r.stilled[m] = true
		return nil
	case name == "seed" && !setting.IsOneLine(value, 200):
		return errors.New("write a number, or a few words on one line")
	case name == "seed" && value == "":
		value = fmt.Sprint(seed.Pick()) // here, so that the link and the command have it
	}
	return m.settings().Set(name, value)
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
	list := stage.LinkOf(r.modes[name].settings(), r.usual[name]).
		Private("graph-file", "mask-file", "other-size", "start-title", "tool", "playing").
		Passing("view", "zoom", "tool", "chunk", "tile", "frame", "steps", "playing").
		Work("the "+name+"'s evolved rule", "evolved").
		Work(placedCells, "cells").
		Work("the "+name+"'s graph", "graph-file").
		Work("the maze's shape", "mask-file")
	for i, s := range list {
		if s.Value == fromFile && (s.Name == "graph" || s.Name == "mask") {
			list[i].Private = true
		}
	}
	if m, isLife := r.modes[name].(*lifeMode); isLife && !m.cellsFitLink() {
		list.Private("cells")
	}
	return list
}

// The settings that others depend on come first, and the moment and the view last.
// A scene brings its own soup, as it has in released links.
var (
	firstSettings = strings.Fields("mode soup scene graph-file mask-file graph size width height depth")
	lastSettings  = strings.Fields("cells start-title chunk tile view frame steps playing")
)

func (r *room) Order() []string {
	names := slices.Clone(firstSettings)
	for _, name := range modeNames {
		for _, s := range r.modes[name].settings().Without(names...).Without(lastSettings...) {
			names = append(names, s.Name)
		}
	}
	names = append(names, lastSettings...)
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
	old := from.(*room).graphFiles()
	for i, file := range r.graphFiles() {
		if file != nil && old[i] != nil && file.id == old[i].id {
			file.graph.Store(old[i].graph.Load())
		}
	}
}

func (r *room) graphFiles() [2]*graphFile {
	return [2]*graphFile{r.modes["maze"].(*mazeMode).file, r.modes["life"].(*lifeMode).file}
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
