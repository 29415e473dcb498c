package tui

import (
	"cmp"
	"image"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/formic-lab/formic/internal/words"
)

// A model is the viewer's state. Only the event loop touches it.
type model struct {
	worker   *worker
	noColour bool
	after    func(time.Duration, func(time.Time) tea.Msg) tea.Cmd // tea.Tick, but for tests

	columns, rows int
	profile       colorprofile.Profile
	lens          lens
	dragFrom      image.Point // the pointer's last place in a drag
	helpPage      int         // from 1; 0 while the help is closed

	bindings []binding
	hints    []string

	player  player // nil for a Subject; only jobs call it
	ownKeys []Key
	acts    []func(*result) // that are yet to be done
	typing  bool
	typed   string
	refusal error // of the last line typed

	paced     bool // the user has the keys for speed and steps
	pace      pace
	paused    bool
	backwards bool
	queued    int64 // single steps that are yet to be made
	note      string

	shown   result
	busy    *job // the job in hand
	ticking bool
	ended   bool
	err     error
}

// A tick says that a batch may be due.
type tick struct{}

func newModel(w *worker, opts Options) *model {
	m := &model{
		worker: w, noColour: opts.NoColour, after: tea.Tick, bindings: bindings, hints: hints,
		pace: newPace(opts.Speed, opts.Leaps, w.now()), paused: opts.Paused, paced: true,
	}
	if p, ok := w.subject.(player); ok {
		m.bind(p, opts.StepName)
	}
	return m
}

// Init implements [tea.Model]. Nothing can be done until the size is known.
func (m *model) Init() tea.Cmd { return nil }

// Update implements [tea.Model].
func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.columns, m.rows = max(msg.Width, 1), max(msg.Height, 1)
	case tea.ColorProfileMsg:
		m.profile = msg.Profile
		if m.noColour {
			m.profile = colorprofile.ASCII
		}
	case tea.KeyPressMsg:
		if msg.String() == "ctrl+z" {
			return m, tea.Suspend
		}
		if m.typing && msg.String() != "ctrl+c" {
			m.edit(msg)
		} else {
			m.press(msg.String())
		}
	case tea.PasteMsg:
		if m.typing {
			m.typed += words.OneLine(msg.Content)
		}
	case tea.MouseMsg:
		m.point(msg)
	case tick:
		m.ticking = false
	case result:
		m.accept(msg)
	}
	// Keys that came before a quit are still played.
	if m.ended && (m.err != nil || m.paced || len(m.acts) == 0 && m.busy == nil) {
		return m, tea.Quit
	}
	return m, m.next()
}

// started reports whether the subject has been shown as it began.
func (m *model) started() bool { return m.shown.surface != surface{} }

func (m *model) end(err error) {
	m.ended = true
	m.err = cmp.Or(m.err, err)
}

func (m *model) accept(r result) {
	if r.err != nil {
		m.end(r.err)
		return
	}
	// The user's moves since the job began are kept, but only the first picture
	// tells the camera which lattice it moves over.
	if m.lens == m.busy.lens || !m.started() {
		m.lens = r.lens
	}
	m.busy = nil
	m.shown = r
	m.refusal = cmp.Or(r.refusal, m.refusal)
	switch {
	case r.note != "":
		m.note = r.note
		m.paused = true
		m.queued = 0
	case r.steps != 0 && !m.paused && (r.steps < 0) == m.backwards:
		m.pace.learn(r)
	}
}

// next starts a job if there is one to do, or else waits for the next batch.
func (m *model) next() tea.Cmd {
	if m.busy != nil || m.rows == 0 || m.profile == colorprofile.Unknown {
		return nil
	}
	now := m.worker.now()
	j := job{acts: m.acts, steps: m.stepsDue(now), surface: m.surface(), lens: m.lens}
	if len(j.acts) > 0 || j.steps != 0 || j.surface != m.shown.surface || j.lens != m.shown.lens {
		m.busy = &j
		m.acts = nil
		return func() tea.Msg { return m.worker.do(j) }
	}
	if m.paused || m.ticking {
		return nil
	}
	m.ticking = true
	return m.after(m.pace.wait(now), func(time.Time) tea.Msg { return tick{} })
}

func (m *model) stepsDue(now time.Time) int64 {
	switch {
	case !m.started():
		return 0
	case m.queued != 0:
		steps := m.queued
		m.queued = 0
		return steps
	case m.paused:
		return 0
	case m.backwards:
		return -m.pace.take(now)
	}
	return m.pace.take(now)
}
