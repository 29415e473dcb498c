package tui

import (
	"context"
	"image"
	"slices"

	tea "charm.land/bubbletea/v2"
)

// An Inspector is played as a [Subject] is, at any speed and both ways, but draws itself
// in characters and has keys of its own. Its methods and its keys' acts are never called at once.
type Inspector interface {
	mover
	// Screen returns at most so many lines that fit the columns.
	Screen(columns, rows int, colour bool) []string
	// Keys is called once. The viewer keeps those for playing, and g, enter, ?, q and esc.
	Keys() []Key
	// Enter takes a line that was typed, while the viewer is paused. The key g begins one with "go ".
	Enter(ctx context.Context, line string)
	// Click takes a character of the last screen.
	Click(at image.Point)
}

// Inspect is [Watch] for an inspector.
func Inspect(ctx context.Context, i Inspector, opts Options) error { return show(ctx, i, opts) }

// bindInspector swaps the keys for the camera for the inspector's own.
func (m *model) bindInspector(i Inspector) {
	m.inspector = i
	m.enter = func(line string) { i.Enter(m.worker.ctx, line) }
	prompt := func(opening string) func(*model) {
		return func(m *model) {
			m.pause()
			m.typing, m.typed = true, opening
		}
	}
	m.bindings = append(usualBindings("space", ".", ",", "+", "-", "m", "r"),
		binding{"g", "go to a round", []string{"g"}, prompt("go ")},
		binding{"enter", "type a command", []string{"enter", ":"}, prompt("")})
	m.hints = append(slices.Clone(hints[:5]), "g go")
	m.addOwnKeys(i.Keys())
	m.bindings = append(m.bindings, usualBindings("?", "q")...)
}

func (m *model) click(msg tea.MouseMsg) {
	if click, ok := msg.(tea.MouseClickMsg); ok && click.Button == tea.MouseLeft && m.helpPage == 0 {
		m.acts = append(m.acts, func() { m.inspector.Click(image.Pt(click.X, click.Y)) })
	}
}
