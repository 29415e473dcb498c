package stage

import (
	"bytes"
	"time"
)

// saveTime is how often a room that runs by itself, or is being dragged, is saved.
const saveTime = 500 * time.Millisecond

// A store is what the page has been given to keep.
type store struct {
	text  []byte
	files map[string]bool
	saved time.Time
	due   bool // a step has just been taken
	later *time.Timer
}

// A saveNote is the value of the reply whose data is a saved history.
type saveNote struct {
	Files []string `json:"files"`
}

// save gives the page the history at once after a step, and otherwise now and then.
func (s *session) save() {
	c := &s.store
	if wait := saveTime - time.Since(c.saved); wait > 0 && !c.due {
		if c.later == nil {
			c.later = time.AfterFunc(wait, func() { s.post(s.ctx, s.saveNow) })
		}
		return
	}
	s.saveNow()
}

func (s *session) saveNow() {
	c := &s.store
	if c.later != nil {
		c.later.Stop()
	}
	c.saved, c.due, c.later = time.Now(), false, nil
	steps := s.history.Steps()
	s.history.Settle()
	s.screen.stale = s.screen.stale || steps != s.history.Steps()
	text, files := s.history.Save()
	if bytes.Equal(text, c.text) {
		return
	}
	note, has := saveNote{Files: []string{}}, map[string]bool{}
	for _, file := range files {
		if !c.files[file.ID] {
			s.send(reply{"file", file.ID, file.Title}, file.Data)
		}
		note.Files, has[file.ID] = append(note.Files, file.ID), true
	}
	s.send(reply{Kind: "save", Value: note}, text)
	c.text, c.files = text, has
}
