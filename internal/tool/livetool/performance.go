package livetool

import (
	"context"
	"image"
	"time"

	"github.com/formic-lab/formic/audio/spectra"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
)

// tick is the longest that the instrument is left alone. It is so short that the top
// speed and the largest burst together stay within [live.MaxRounds].
const tick = spectra.Hop

// A Clip gives the frame that shows at a time, which is valid until the next call.
type Clip interface {
	At(at time.Duration, size image.Point) (*image.NRGBA, error)
}

// A Score is all that decides a performance.
type Score struct {
	Settings live.Settings
	Size     image.Point
	Cues     []cue.Cue      // in order
	Clip     Clip           // for Over
	Sound    spectra.Source // may be nil
}

// A Performance is the instrument on a clock of its own. It stops at the exact time
// of each cue and onset, so its field does not depend on when it is looked at.
type Performance struct {
	*live.Instrument
	Onsets []time.Duration // so far

	score    Score
	now      time.Duration
	ramps    cue.Ramps
	listener *Listener
	take     *cue.Take
	err      error // from the clip, which the instrument reads when it likes
}

// Begin lays the ground, after the cues at time 0. If take is not nil, it records.
func Begin(score Score, take *cue.Take) (*Performance, error) {
	p := &Performance{Instrument: live.New(score.Settings.Variant()), score: score, take: take}
	p.Settings = score.Settings
	if score.Sound != nil {
		p.listener = listenFromStart(score.Sound)
	}
	p.Backdrop(0) // a clip that cannot be read is met now, even if it is not the ground
	p.act(p.due())
	return p, p.err
}

// Now returns the time that has been played.
func (p *Performance) Now() time.Duration { return p.now }

// Size returns the score's size.
func (p *Performance) Size() image.Point { return p.score.Size }

// Recording reports whether there is a take.
func (p *Performance) Recording() bool { return p.take != nil }

// PlayTo goes on to a time, or stops short if ctx ends.
func (p *Performance) PlayTo(ctx context.Context, to time.Duration) error {
	for p.now < to && p.err == nil && ctx.Err() == nil {
		p.step(to, nil)
	}
	return p.err
}

// Do changes the instrument by hand. A microsecond passes first, so that a take puts
// the change after all that has happened, and not together with it.
func (p *Performance) Do(change func(*live.Settings), actions ...cue.Action) {
	for to := p.now + time.Microsecond; p.now < to; {
		p.step(to, func(due []cue.Action) []cue.Action {
			if change != nil {
				change(&p.Settings)
			}
			return append(due, actions...)
		})
	}
}

// step goes to the next tick or cue, but not past a time. At that time, byHand has
// its turn.
func (p *Performance) step(limit time.Duration, byHand func([]cue.Action) []cue.Action) {
	next := p.ramps.Next(p.score.Cues)
	p.now = min(limit, p.now.Truncate(tick)+tick, next)
	p.advance(false)
	if byHand != nil && p.now == limit {
		p.act(byHand(p.due()))
	} else if p.now == next {
		p.act(p.due())
	}
	if p.listener != nil && p.now%tick == 0 && p.now >= lead && p.err == nil {
		var onset bool
		onset, p.err = p.listener.Hear(&p.Settings)
		if onset {
			p.Onsets = append(p.Onsets, p.now)
			p.advance(true)
		}
	}
}

func (p *Performance) due() (actions []cue.Action) {
	actions, p.score.Cues = cue.Due(p.score.Cues, p.now)
	return actions
}

func (p *Performance) act(actions []cue.Action) {
	p.ramps.Do(p.Instrument, p.now, actions)
	if p.take != nil {
		p.take.Note(p.now, p.Settings, actions)
	}
	p.advance(false)
}

func (p *Performance) advance(onset bool) {
	size := p.score.Size
	p.Advance(live.Frame{Seconds: p.now.Seconds(), Width: size.X, Height: size.Y, Clip: p.ground, Onset: onset})
}

// ground returns the clip at the end of this tick. A reseed on the bar is noticed
// sooner at some frame rates than at others, but always within the same tick.
func (p *Performance) ground() image.Image {
	if frame := p.Backdrop((p.now + tick - 1).Truncate(tick)); frame != nil {
		return frame
	}
	return nil
}

// Backdrop returns the clip's frame, or nil.
func (p *Performance) Backdrop(at time.Duration) (frame *image.NRGBA) {
	if p.score.Clip != nil && p.err == nil {
		frame, p.err = p.score.Clip.At(at, p.score.Size)
	}
	return frame
}
