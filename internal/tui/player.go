package tui

import (
	"context"
	"image"
	"maps"
	"slices"
)

// A player draws itself, and has keys of its own. Its methods and its keys' acts are never called at once.
type player interface {
	mover
	// Keys is called once. The viewer keeps space, enter, ?, q and esc for itself.
	Keys() []Key
	// Enter takes a line that was typed. Its error is shown until the next key.
	Enter(ctx context.Context, line string) error
}

// A Performer is shown as a [Subject] is, but makes its own pictures.
type Performer interface {
	player
	// Picture returns an opaque picture from (0, 0) that fits the room, and places in
	// it to mark where there is no colour. It is valid until the next call.
	Picture(room image.Point) (img *image.RGBA, marks []image.Point)
}

// An Inspector draws itself in characters.
type Inspector interface {
	player
	// Screen returns at most so many lines that fit the columns.
	Screen(columns, rows int, colour bool) []string
	// Click takes a character of the last screen.
	Click(at image.Point)
}

// Perform is [Watch] for a performer.
func Perform(ctx context.Context, p Performer, opts Options) error { return show(ctx, p, opts) }

// Inspect is [Watch] for an inspector.
func Inspect(ctx context.Context, i Inspector, opts Options) error { return show(ctx, i, opts) }

// A Key is one line of a player's help, and what its keys do.
type Key struct {
	Label, Help string
	Hint        string // for the bottom line; may be empty
	Keys        []string
	Act         func(key string)
}

// NewKey returns the [Key] for some keys, or for its label if none is given.
func NewKey(label, help, hint string, act func(key string), keys ...string) Key {
	if keys == nil {
		keys = []string{label}
	}
	return Key{label, help, hint, keys, act}
}

// Ways holds the keys that point, and a step in the direction of each.
var Ways = map[string]image.Point{
	"left": {-1, 0}, "h": {-1, 0}, "right": {1, 0}, "l": {1, 0}, "up": {0, -1}, "k": {0, -1}, "down": {0, 1}, "j": {0, 1},
}

// Arrows returns the keys of [Ways], and any others.
func Arrows(others ...string) []string { return slices.AppendSeq(others, maps.Keys(Ways)) }

// bind swaps the keys for the camera, and for the speed unless steps have a name, for a player's own.
func (m *model) bind(p player, stepName string) {
	m.player, m.ownKeys = p, p.Keys()
	m.paced = stepName != ""
	prompt := func(help, opening string, keys ...string) binding {
		return binding{keys[0], help, keys, func(m *model) {
			if m.paced {
				m.pause()
			}
			m.typing, m.typed = true, opening
		}}
	}
	var own []binding
	var ownHints []string
	for _, k := range m.ownKeys {
		own = append(own, binding{label: k.Label, help: k.Help})
		if k.Hint != "" {
			ownHints = append(ownHints, k.Hint)
		}
	}
	if m.paced {
		prompts := []binding{prompt("go to a "+stepName, "go ", "g"), prompt("type a command", "", "enter", ":")}
		m.bindings = slices.Concat(playKeys, prompts, own, lastKeys)
		m.hints = slices.Concat(hints[:5], []string{"g go"}, ownHints)
		return
	}
	m.bindings = slices.Concat(own, []binding{prompt("type a control and its value", "", "enter", ":"), pauseKey}, lastKeys)
	m.hints = slices.Concat(hints[:2], ownHints)
}
