package stage

import (
	"bytes"
	"encoding/json"
	"time"

	"github.com/formic-lab/formic/internal/words"
)

const (
	// stateTime is how often a room that runs by itself sends its panel.
	stateTime = 100 * time.Millisecond
	// workPerDraw is how much longer a room that is flat out works than it draws.
	workPerDraw = 9
)

// A screen is what the page has been sent.
type screen struct {
	mirror
	last      update
	state     []byte
	stateSent time.Time
	sent      time.Time
	drawn     time.Time
	drawCost  time.Duration
	stale     bool // the room has advanced since it was drawn
	asked     bool // the person has done something since then
	waiting   bool // the last update has not been shown
}

// A state is the part of an update that is not the picture.
type state struct {
	Panel
	Settings  []Setting `json:"settings"`
	Unlinked  string    `json:"unlinked"` // the work that they lack
	CanUndo   bool      `json:"canUndo"`
	CanRedo   bool      `json:"canRedo"`
	Export    string    `json:"export"`
	Exporting bool      `json:"exporting"`
	Command   string    `json:"command"`
	Inputs    []string  `json:"inputs"`
	Obstacle  string    `json:"obstacle"` // why there is no command
}

// show sends an update, if there is news and the page is ready for it.
func (s *session) show() {
	c := &s.screen
	u := update{Serial: s.serial, Busy: s.pace != Idle || len(s.jobs) > 0}
	urgent := c.asked || u.Busy != c.last.Busy || s.pace == Idle
	tooSoon := s.pace == FlatOut && time.Since(c.drawn) < min(workPerDraw*c.drawCost, longestGap)
	if !c.stale || c.waiting || tooSoon && !urgent {
		return
	}
	began := time.Now()
	if img := s.history.Draw(s.view); img != nil {
		u.Blocks = c.changes(img)
	}
	u.Width, u.Height = c.Rect.Dx(), c.Rect.Dy()
	if urgent || time.Since(c.stateSent) >= stateTime {
		c.stateSent = began
		text, err := json.Marshal(s.state())
		if err != nil {
			s.stop(err)
		} else if !bytes.Equal(text, c.state) {
			u.State, c.state = text, text
		}
	}
	if u.Blocks != nil || u.State != nil || c.asked || u.Busy != c.last.Busy {
		message, err := appendHeader(s.buffer[:0], reply{Kind: "update", Value: u})
		s.buffer = c.appendPixels(message, u.Blocks)
		s.write(s.buffer, err)
		c.last = u
		c.sent = time.Now()
		c.waiting = true
	}
	c.stale, c.asked = false, false
	c.drawn = time.Now()
	c.drawCost = c.drawn.Sub(began)
}

func (s *session) state() state {
	st := state{Panel: s.history.Panel(), Exporting: s.jobs[exportJob] != nil}
	document := List(s.history.Settings())
	st.Settings = document.Link()
	st.Unlinked = words.List(document.Unlinked(), "and")
	st.CanUndo, st.CanRedo = s.history.Steps() > 0, s.history.CanRedo()
	st.Exports = s.offered(st.Exports)
	file, command, err := s.command(st.Exports)
	st.Export = file
	if err != nil {
		st.Obstacle = err.Error()
		return st
	}
	st.Command = command.String()
	for _, input := range command.Inputs {
		st.Inputs = append(st.Inputs, input.Name)
	}
	return st
}
