package tui

import (
	"image"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/formic-lab/formic/internal/tool/steer"
)

// A binding is one line of the help, and what its keys do.
type binding struct {
	label, help string
	keys        []string
	act         func(*model)
}

var pauseKey = binding{"space", "pause or play", []string{"space"}, (*model).togglePause}

var playKeys = []binding{
	pauseKey,
	{". n", "one step forwards", []string{".", "n"}, func(m *model) { m.step(1) }},
	{", b", "one step back", []string{",", "b"}, func(m *model) { m.step(-1) }},
	{"+", "faster", []string{"+", "="}, func(m *model) { m.pace.faster() }},
	{"-", "slower", []string{"-", "_"}, func(m *model) { m.pace.slower() }},
	{"m", "as fast as the machine goes", []string{"m"}, func(m *model) { m.pace.set(fullSpeed) }},
	{"r", "reverse", []string{"r"}, (*model).reverse},
}

var cameraKeys = []binding{
	{"i ]", "zoom in (or the wheel)", []string{"i", "]"}, func(m *model) { m.lens.zoom(1, m.lens.Size().Div(2)) }},
	{"o [", "zoom out", []string{"o", "["}, func(m *model) { m.lens.zoom(-1, m.lens.Size().Div(2)) }},
	{"← h", "pan left (or drag)", []string{"left", "h"}, func(m *model) { m.pan(-1, 0) }},
	{"↓ j", "pan down", []string{"down", "j"}, func(m *model) { m.pan(0, 1) }},
	{"↑ k", "pan up", []string{"up", "k"}, func(m *model) { m.pan(0, -1) }},
	{"→ l", "pan right", []string{"right", "l"}, func(m *model) { m.pan(1, 0) }},
	{"f", "fit the pattern and follow it", []string{"f"}, func(m *model) { m.lens.follow(steer.AtPattern) }},
	{"a", "follow the ant", []string{"a"}, func(m *model) { m.lens.follow(steer.AtMarker) }},
}

var lastKeys = []binding{
	{"?", "help", []string{"?"}, func(m *model) { m.helpPage = 1 }},
	{"q esc", "quit", []string{"q", "esc"}, func(m *model) { m.end(nil) }},
}

var bindings = slices.Concat(playKeys, cameraKeys, lastKeys)

func (m *model) press(key string) {
	m.refusal = nil
	switch {
	case key == "ctrl+c":
		m.end(ErrInterrupted)
	case m.helpPage > 0 && key != "q":
		m.helpPage++
		if key == "esc" || m.helpPage > m.helpPages() {
			m.helpPage = 0
		}
	default:
		for _, k := range m.ownKeys {
			if slices.Contains(k.Keys, key) {
				m.acts = append(m.acts, func(*result) { k.Act(key) })
			}
		}
		for _, b := range m.bindings {
			if slices.Contains(b.keys, key) {
				b.act(m)
			}
		}
	}
}

// edit takes a key while a line is being typed.
func (m *model) edit(key tea.KeyPressMsg) {
	line := m.typed
	switch key.String() {
	case "enter", "esc":
		if key.String() == "enter" && strings.TrimSpace(line) != "" {
			m.acts = append(m.acts, func(r *result) { r.refusal = m.player.Enter(m.worker.ctx, line) })
		}
		m.typing, m.typed = false, ""
	case "backspace":
		runes := []rune(line)
		m.typed = string(runes[:max(len(runes)-1, 0)])
	default:
		m.typed += key.Text
	}
}

func (m *model) pause() {
	m.paused = true
	m.note = ""
}

func (m *model) togglePause() {
	m.paused = !m.paused
	m.note = ""
	m.pace.restart(m.worker.now())
}

func (m *model) step(by int64) {
	m.pause()
	m.queued += by
}

// reverse also plays on if it was the subject that stopped, not the user.
func (m *model) reverse() {
	m.backwards = !m.backwards
	m.paused = m.paused && m.note == ""
	m.note = ""
	m.pace.restart(m.worker.now())
}

// pan moves by about an eighth of the shorter side.
func (m *model) pan(right, down int) {
	f := m.surface()
	rows := max(min(f.columns/2, f.rows)/8, 1)
	m.lens.Pan(f.pixelsIn(image.Pt(2*rows*right, rows*down)))
}

func (m *model) point(msg tea.MouseMsg) {
	mouse := msg.Mouse()
	at := m.surface().pixelsIn(image.Pt(mouse.X, mouse.Y))
	_, moved := msg.(tea.MouseMotionMsg)
	_, clicked := msg.(tea.MouseClickMsg)
	inspector, inspecting := m.player.(Inspector)
	switch {
	case inspecting && clicked && mouse.Button == tea.MouseLeft && m.helpPage == 0:
		m.acts = append(m.acts, func(*result) { inspector.Click(image.Pt(mouse.X, mouse.Y)) })
	case m.player != nil: // it has no use for the lens
	case mouse.Button == tea.MouseWheelUp:
		m.lens.zoom(1, at)
	case mouse.Button == tea.MouseWheelDown:
		m.lens.zoom(-1, at)
	case mouse.Button == tea.MouseLeft && moved:
		m.lens.Pan(m.dragFrom.Sub(at))
	}
	m.dragFrom = at
}
