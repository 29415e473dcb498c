package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/formic-lab/formic/internal/tool/steer"
	"github.com/formic-lab/formic/internal/words"
)

const (
	// leastRowsForKeys is the height under which the key line gives way to the picture.
	leastRowsForKeys = 6
	gap              = "  "
)

// hints are in the order in which a narrow terminal keeps them.
var hints = []string{
	"? help", "q quit", "space pause", "+- speed", ",. step", "r reverse",
	"io zoom", "f fit", "arrows pan", "a ant", "m max",
}

var aimWords = map[steer.Aim][]string{steer.AtPattern: {"fit"}, steer.AtMarker: {"ant"}}

// surface returns the part of the screen above the status line.
func (m *model) surface() surface {
	if m.rows >= leastRowsForKeys {
		return surface{m.columns, m.rows - 2, m.profile}
	}
	return surface{m.columns, max(m.rows-1, 0), m.profile}
}

// View implements [tea.Model].
func (m *model) View() tea.View {
	f := m.surface()
	lines := make([]string, f.rows, f.rows+2)
	if m.helpPage > 0 {
		copy(lines, m.help())
	} else if m.shown.surface == f {
		copy(lines, m.shown.lines)
	}
	switch {
	case m.rows >= leastRowsForKeys:
		lines = append(lines, m.statusLine(m.shown.status), m.keyLine())
	case m.typing || m.refusal != nil:
		lines = append(lines, m.keyLine())
	default:
		lines = append(lines, m.statusLine(cmp.Or(m.note, m.shown.status)))
	}
	v := tea.NewView(strings.Join(lines, "\n"))
	v.AltScreen = true
	v.MouseMode = tea.MouseModeCellMotion
	return v
}

// statusLine has text on the left and the viewer's state on the right.
func (m *model) statusLine(text string) string {
	var state []string
	if m.paused {
		state = append(state, "paused")
	}
	if m.backwards {
		state = append(state, "backwards")
	}
	if m.paced {
		state = append(state, m.pace.String())
	}
	if m.player == nil {
		state = append(state, m.shown.lens.Camera.String())
		state = append(state, aimWords[m.lens.Aim]...)
	}
	text = words.OneLine(text) // it may quote a file
	right := joinWithin(state, m.columns-ansi.StringWidth(text)-len(gap))
	if right == "" && m.paused && m.note == "" && m.columns >= 20 {
		right = state[0] // a still picture needs explaining
	}
	room := m.columns - ansi.StringWidth(right)
	if right != "" {
		text = ansi.Truncate(text, room-len(gap), "…")
	}
	text = ansi.Truncate(text, room, "…")
	return ansi.Style{}.Reverse(true).Styled(text + strings.Repeat(" ", room-ansi.StringWidth(text)) + right)
}

func (m *model) keyLine() string {
	switch {
	case m.typing:
		line := ": " + m.typed + "█"
		return ansi.TruncateLeft(line, max(ansi.StringWidth(line)-m.columns, 0), "")
	case m.helpPage > 0 && m.helpPage < m.helpPages():
		return joinWithin([]string{"any key: more", "esc close"}, m.columns)
	case m.helpPage > 0:
		return joinWithin([]string{"any key: close"}, m.columns)
	case m.refusal != nil:
		return m.notice(m.refusal.Error())
	case m.note != "":
		return joinWithin(append([]string{m.notice(m.note), "r reverse"}, hints[:2]...), m.columns)
	}
	return joinWithin(m.hints, m.columns)
}

func (m *model) notice(text string) string {
	return ansi.Style{}.Bold().Styled(ansi.Truncate(words.OneLine(text), m.columns, "…"))
}

func (m *model) helpPages() int {
	rows := max(m.surface().rows, 1)
	return (len(m.bindings) + rows - 1) / rows
}

// help returns the lines from the top of the open page.
func (m *model) help() (lines []string) {
	page := min(m.helpPage, m.helpPages())
	for _, b := range m.bindings[(page-1)*m.surface().rows:] {
		lines = append(lines, ansi.Truncate(fmt.Sprintf(" %-6s %s", b.label, b.help), m.columns, "…"))
	}
	return lines
}

// joinWithin joins as many of the first parts as fit.
func joinWithin(parts []string, columns int) string {
	for last := range slices.Backward(parts) {
		if line := strings.Join(parts[:last+1], gap); ansi.StringWidth(line) <= columns {
			return line
		}
	}
	return ""
}
