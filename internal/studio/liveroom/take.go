package liveroom

import (
	"cmp"
	"context"
	"errors"
	"sort"
	"strings"
	"time"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/livetool"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
)

const (
	// maxTake bounds a take's cues, in bytes: about an hour of a knob that never rests.
	maxTake = 4 << 20
	// partSize is how much of a long take goes in each of the document's files, so that saving sends only its tail.
	partSize = 32 << 10
	// maxRampSteps keeps ramps within maxTake, where each step is a cue.
	maxRampSteps = 100_000
)

var errTooLong = errors.New("this take has too many changes to keep: begin a new take to export it")

// A take is a performance, and its cues.
type take struct {
	sheet  cue.Sheet // those that it began with
	show   *livetool.Performance
	played *cue.Take
	ahead  *cue.Take // as played will be at the goal, while that is sought
	whole  *cue.Take // with those still to come, so that time does not change it

	opening int // how much of whole flags can say
	lasting int // how much of whole is a step; the rest is what the microphone has heard since
	parts   []*stage.Handed
	tooLong bool // it is no longer kept

	goal time.Duration // where the clock is, which the show follows
}

// begin starts a take, and heads for a moment of it.
func (r *room) begin(start live.Settings, sheet cue.Sheet, goal time.Duration) {
	sheet.Cues = cue.Unroll(start, sheet.Cues) // a take holds what became of the controls
	score := livetool.Score{Settings: start, Size: r.options.Size, Cues: sheet.Cues}
	if r.clip != nil {
		copy(r.clip.frame.Pix, r.clip.first)
		score.Clip = r.clip
	}
	if r.sound != nil && r.sound.ready {
		r.sound.at = 0
		r.meter = meter{}
		score.Sound = r.sound
	}
	r.take = take{sheet: sheet, played: cue.NewTake(start.Variant()), goal: goal}
	r.show, _ = livetool.Begin(score, r.played) // only a clip can fail, and ours is in memory
	r.start = r.show.Settings
	r.takes++

	opening := cue.NewTake(start.Variant())
	opening.Note(0, r.start, nil)
	r.opening = opening.Len()
	later := r.after(0)
	if goal > 0 {
		r.ahead = r.played.Followed(later[:len(later)-len(r.after(goal))])
	}
	r.whole = r.played.Followed(later)
	r.lasting = r.whole.Len()
}

// restart begins a take with no cues.
func (r *room) restart(s live.Settings, goal time.Duration) {
	r.cuesName = ""
	r.begin(s, cue.Sheet{}, goal)
}

// perform begins the take that some cues give, with the end that it has now.
func (r *room) perform(lines string, goal time.Duration) error {
	sheet, err := r.readCues(lines + "\n0 end") // a file must have a line
	if err == nil {
		sheet.End, sheet.Ends = r.sheet.End, r.sheet.Ends
		r.begin(live.Defaults(r.start.Variant()), sheet, goal)
	}
	return err
}

func (r *room) readCues(text string) (cue.Sheet, error) {
	sheet, err := cue.Parser{Variant: r.start.Variant()}.Read(strings.NewReader(text))
	steps := 0
	for _, c := range sheet.Cues {
		steps += c.Steps() - 1
	}
	if steps > maxRampSteps {
		return cue.Sheet{}, errors.New("its ramps have over 100,000 steps: use the command line for it")
	}
	return sheet, err
}

// retake plays the same take up to a moment, with the size and the media as they are now.
func (r *room) retake(goal time.Duration) error {
	if r.tooLong {
		r.restart(r.settings(), 0)
		return nil
	}
	lasting := r.lasting
	err := r.perform(r.whole.Lines(), goal)
	r.lasting = min(lasting, r.whole.Len())
	return err
}

// replay performs the whole take again.
func (r *room) replay() error {
	if r.tooLong {
		return errTooLong
	}
	end := r.end()
	r.sheet.End, r.sheet.Ends = end, end != cue.NoEnd
	r.playing = true
	return r.retake(0)
}

// after returns the sheet's cues that are later than a time.
func (t *take) after(at time.Duration) []cue.Cue {
	cues := t.sheet.Cues
	return cues[sort.Search(len(cues), func(i int) bool { return cues[i].At > at }):]
}

func (t *take) seeking() bool { return t.ahead != nil }

// moment returns where the person is in the take, though the picture may still be on its way there.
func (t *take) moment() time.Duration {
	if t.seeking() {
		return t.goal
	}
	return t.show.Now()
}

// end returns where the whole take stops, or [cue.NoEnd].
func (t *take) end() time.Duration {
	switch {
	case t.sheet.Ends && t.sheet.End > t.moment():
		return t.sheet.End
	case t.whole.Len() > cmp.Or(t.ahead, t.played).Len():
		return cue.NoEnd
	}
	return t.moment()
}

// cued reports whether the take has more than the settings that it began with.
func (t *take) cued() bool { return t.tooLong || t.whole.Len() > t.opening }

// settings returns the controls at the moment.
func (r *room) settings() live.Settings {
	switch {
	case r.draft != nil:
		return r.start
	case r.seeking():
		return r.ahead.Settings()
	}
	return r.show.Settings
}

// play changes the controls, and presses buttons.
func (r *room) play(next live.Settings, actions ...cue.Action) {
	switch {
	case r.draft != nil:
		r.start = next
	case len(actions) == 0 && next == r.settings():
	case len(actions) == 0 && r.moment() == 0 && !r.cued():
		r.restart(next, 0)
	case r.seeking():
		at := r.goal + time.Microsecond // as by hand
		r.ahead.Note(at, next, actions)
		_ = r.perform(r.ahead.Followed(r.after(at)).Lines(), at) // a take's own lines can be read
	default:
		r.show.Do(func(s *live.Settings) { *s = next }, actions...)
		if r.played.Len() > maxTake {
			*r.played = *cue.NewTake(next.Variant())
			r.tooLong = true
		}
		r.whole = r.played
		if later := r.after(r.show.Now()); len(later) > 0 {
			r.whole, r.parts = r.played.Followed(later), nil
		}
		r.lasting = r.whole.Len()
	}
}

// playHeard plays an onset from the microphone. Only a take's first is a step, or Undo would never get past them.
func (r *room) playHeard() {
	lasting, cued := r.lasting, r.cued()
	r.play(r.settings(), cue.Onset())
	if cued && r.whole == r.played {
		r.lasting = lasting
	}
}

func (r *room) Advance(ctx context.Context, elapsed time.Duration) (stage.Pace, error) {
	if r.awaited() != "" {
		return stage.Idle, nil
	}
	to := r.goal
	if !r.seeking() && r.playing {
		r.goal = min(r.goal+elapsed, cue.MaxTime)
		to = r.goal.Truncate(time.Millisecond) // for cues that people can read
	}
	ends := r.sheet.Ends && r.moment() < r.sheet.End
	if ends {
		to = min(to, r.sheet.End)
	}
	err := r.show.PlayTo(ctx, to)
	for range r.show.Onsets {
		r.meter.noteOnset()
	}
	r.show.Onsets = r.show.Onsets[:0]
	switch behind := r.show.Now() < to; {
	case behind && r.seeking():
		return stage.FlatOut, err
	case behind && r.sound == nil:
		r.goal = r.show.Now() // the clock slows if the machine cannot keep up
	case ends && r.show.Now() == r.sheet.End:
		r.setPlaying(false)
	}
	r.ahead = nil
	if r.playing {
		return stage.EachFrame, err
	}
	return stage.Idle, err
}

func (r *room) setPlaying(playing bool) { r.playing, r.goal = playing, r.moment() }
