package stage

import (
	"bytes"
	"encoding/json"
	"slices"
	"time"

	"github.com/formic-lab/formic/internal/words"
)

const (
	// stateTime is how often a room that runs by itself sends its panel.
	stateTime = 100 * time.Millisecond
	// smoothWork is how long a room that is flat out works between pictures that move smoothly.
	smoothWork = 21 * time.Millisecond
	// For each cheapDraw that a picture costs, it works once more as long as it draws, up to workPerDraw times.
	cheapDraw   = 7 * time.Millisecond
	workPerDraw = 9
	longestWork = 5 * time.Second
)

// workBetween returns how long a room that is flat out works between pictures of some cost. It gives up to
// about a third of its time for 30 frames a second, and less and less of it as those go out of reach.
func workBetween(cost time.Duration) time.Duration {
	cost = min(cost, time.Second) // so that its square fits
	return min(max(smoothWork, cost*cost/cheapDraw), workPerDraw*cost, longestWork)
}

// A screen is what the page has been sent.
type screen struct {
	mirror
	last      update
	state     []byte
	stateSent time.Time
	sent      time.Time
	drawn     time.Time
	drawCosts [4]time.Duration // the last few, since a slow picture, as when a camera moves, is no reason to wait
	stale     bool             // the room has advanced since it was drawn
	asked     bool             // the person has done something since then
	waiting   bool             // the last update has not been shown
}

// untilDue returns the time that a room which is flat out has left before its next picture.
func (c *screen) untilDue() time.Duration {
	return workBetween(slices.Min(c.drawCosts[:])) - time.Since(c.drawn)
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
	drawing := urgent || s.pace != FlatOut || c.untilDue() <= 0
	if !c.stale || c.waiting || !drawing && time.Since(c.stateSent) < longestGap {
		return
	}
	began := time.Now()
	if drawing {
		if img := s.history.Draw(s.view); img != nil {
			u.Blocks = c.changes(img)
		}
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
	if drawing {
		c.stale, c.asked = false, false
		c.drawn = time.Now()
		copy(c.drawCosts[1:], c.drawCosts[:])
		c.drawCosts[0] = c.drawn.Sub(began)
	}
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
