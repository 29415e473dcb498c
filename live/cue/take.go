package cue

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/formic-lab/formic/live"
)

// A Take records a performance as a cue file. It notes what became of the controls,
// not how, so the file needs no preset and none of the flags that set them.
type Take struct {
	controls []live.Control
	noted    live.Settings
	lines    strings.Builder
}

// NewTake begins a take from a variant's defaults.
func NewTake(v live.Variant) *Take { return &Take{controls: live.Controls(v), noted: live.Defaults(v)} }

// Note records the settings at a time, and the buttons and onsets among the actions that led to
// them. Each call must be later than the last, since cues of one time act together.
func (t *Take) Note(at time.Duration, s live.Settings, actions []Action) {
	add := func(words ...string) { fmt.Fprintln(&t.lines, FormatTime(at), strings.Join(words, " ")) }
	for _, c := range t.controls {
		changed := s.Get(c.ID) != t.noted.Get(c.ID)
		switch {
		case c.ID == live.Rule && (changed || s.TypedRule != t.noted.TypedRule):
			add(c.Key, c.Format(s.Get(c.ID))) // which also clears the typed rule
			if s.TypedRule != "" {
				add(append([]string{live.TypedRule.Control(s.Variant()).Key}, strings.Fields(s.TypedRule)...)...)
			}
		case c.Kind == live.Text && c.ID != live.TypedRule && s.Text(c.ID) != t.noted.Text(c.ID):
			add(append([]string{c.Key}, strings.Fields(s.Text(c.ID))...)...)
		case changed:
			add(c.Key, strings.ToLower(c.Format(s.Get(c.ID))))
		}
	}
	for _, a := range actions {
		switch a.kind {
		case press:
			add(a.id.Control(s.Variant()).Key)
		case onset:
			add("onset")
		}
	}
	t.noted = s
}

// Followed returns a copy of the take as it will be after some later cues, which are in order
// and have no ramps: see [Unroll].
func (t *Take) Followed(cues []Cue) *Take {
	whole, in := &Take{controls: t.controls, noted: t.noted}, live.New(t.noted.Variant())
	whole.lines.WriteString(t.lines.String())
	in.Settings = t.noted
	var together []Action
	for i, c := range cues {
		c.Do(in)
		if together = append(together, c.Action); i == len(cues)-1 || cues[i+1].At != c.At {
			whole.Note(c.At, in.Settings, together)
			together = together[:0]
		}
	}
	return whole
}

// Settings returns the controls as they were last noted.
func (t *Take) Settings() live.Settings { return t.noted }

// Lines returns the cues so far, without a head or an end.
func (t *Take) Lines() string { return t.lines.String() }

// Len returns the bytes of the cues so far.
func (t *Take) Len() int { return t.lines.Len() }

// NoEnd stands for the end of a take that does not say how long it is.
const NoEnd time.Duration = -1

// Write writes the file, with a remark at its head.
func (t *Take) Write(w io.Writer, remark string, end time.Duration) error {
	remark = strings.ReplaceAll(plainText.Replace(remark), "\n", "\n# ")
	last := ""
	if end != NoEnd {
		last = FormatTime(end) + " end\n"
	}
	_, err := fmt.Fprintf(w, "version %s\n# %s\n%s%s", version, remark, t.lines.String(), last)
	return err
}
