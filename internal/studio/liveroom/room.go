// Package liveroom is the live instrument in the studio.
//
// What is played is a take: a [livetool.Performance] from time 0, as formic live has it,
// with every change noted as a cue. So the command replays it exactly, and a new clip,
// sound or shape begins a new one.
package liveroom

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/livetool"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
)

// maxTake bounds a take's cues, in bytes: about an hour of a knob that never rests.
const maxTake = 4 << 20

var usualOptions = livetool.Settings{Size: livetool.UsualSize}

type room struct {
	host    stage.Host
	ffmpeg  bool
	card    card // the last preset chosen
	options livetool.Settings

	start   live.Settings
	sheet   cue.Sheet // from a file or a link
	show    *livetool.Performance
	take    *cue.Take
	takes   int
	noted   int  // how much of the take flags can say
	tooLong bool // the take grew too long, and is no longer kept

	playing, seeking bool
	goal             time.Duration // where the clock is, which the show follows
	linkedTime       bool          // the link has said where to stop
	soughtCues       string        // the link's, which it keeps until they have all been played

	clip       *clip
	nextClip   *clip      // until its first frame
	overOnly   stage.List // kept for the next clip
	sound      *recording
	nextSound  *recording // until its last part
	mic        *microphone
	meter      meter
	midi       mappings
	taps       []time.Time
	places     map[live.ID]int // where each curved slider was left
	presetName string          // the names of the files in use
	cuesName   string
	screen     screen
}

// New opens the room.
func New(host stage.Host) stage.Room {
	r := &room{host: host, ffmpeg: host.HasFFmpeg(), options: usualOptions, places: map[live.ID]int{}}
	r.card, _ = findCard(opening) // it is built in
	r.start = r.card.forms[live.Source]
	host.Go("thumbnails", r.drawCards)
	return r
}

// open begins the first take, once the link has been read.
func (r *room) open() {
	if r.show != nil {
		return
	}
	goal := r.goal
	if !r.linkedTime {
		goal = goodMoment(r.start)
	}
	r.playing = !r.linkedTime && !r.host.View().Calm
	r.begin(r.start, r.sheet)
	r.seek(goal)
}

// begin starts a take.
func (r *room) begin(start live.Settings, sheet cue.Sheet) {
	score := livetool.Score{Settings: start, Size: r.options.Size, Cues: sheet.Cues}
	if r.clip != nil {
		copy(r.clip.frame.Pix, r.clip.first)
		score.Clip = r.clip
	}
	if r.sound != nil {
		r.sound.at = 0
		r.meter = meter{}
		score.Sound = r.sound
	}
	r.take = cue.NewTake(start.Variant())
	r.show, _ = livetool.Begin(score, r.take) // only a clip can fail, and ours is in memory
	r.start, r.sheet = start, sheet
	r.noted, r.tooLong = 0, false
	r.goal, r.seeking = 0, false
	r.takes++
	if len(sheet.Cues) == 0 {
		r.cuesName = ""
		r.noted = r.take.Len()
	}
}

// restart begins a take from the controls as they are.
func (r *room) restart() { r.begin(r.settings(), cue.Sheet{}) }

func (r *room) seek(to time.Duration) { r.goal, r.seeking = to, true }

// settings returns the controls as they are.
func (r *room) settings() live.Settings {
	if r.show == nil {
		return r.start
	}
	return r.show.Settings
}

// cued reports whether anything has been done since the take began.
func (r *room) cued() bool { return r.tooLong || r.take.Len() > r.noted }

// play changes the controls, and presses buttons.
func (r *room) play(next live.Settings, actions ...cue.Action) {
	switch {
	case r.show == nil:
		r.start = next
	case len(actions) == 0 && next == r.show.Settings:
	case len(actions) == 0 && r.show.Now() == 0 && !r.seeking:
		r.begin(next, cue.Sheet{})
	default:
		if r.seeking {
			r.goal, r.seeking = r.show.Now(), false
		}
		r.show.Do(func(s *live.Settings) { *s = next }, actions...)
		if r.take.Len() > maxTake {
			*r.take = *cue.NewTake(next.Variant())
			r.tooLong = true
		}
	}
}

func (r *room) setPlaying(playing bool) {
	r.playing = playing
	if !playing || !r.seeking {
		r.goal, r.seeking = r.show.Now(), false
	}
}

func (r *room) Advance(ctx context.Context, elapsed time.Duration) (stage.Pace, error) {
	r.open()
	if r.playing && !r.seeking {
		r.goal = min(r.goal+elapsed, cue.MaxTime)
	}
	to := r.goal
	if !r.seeking {
		to = to.Truncate(time.Millisecond) // for cues that people can read
	}
	ends := r.sheet.Ends && r.show.Now() < r.sheet.End
	if ends {
		to = min(to, r.sheet.End)
	}
	err := r.show.PlayTo(ctx, to)
	for range r.show.Onsets {
		r.meter.noteOnset()
	}
	r.show.Onsets = r.show.Onsets[:0]
	switch behind := r.show.Now() < to; {
	case behind && r.seeking:
		return stage.FlatOut, err
	case behind && r.sound == nil:
		r.goal = r.show.Now() // the clock slows if the machine cannot keep up
	case ends && r.show.Now() == r.sheet.End:
		r.setPlaying(false)
	}
	r.seeking = false
	if r.playing {
		return stage.EachFrame, err
	}
	return stage.Idle, err
}

func (r *room) Act(a stage.Action) error {
	r.open()
	switch a.Kind {
	case stage.Press:
		return r.press(a.Name)
	case stage.Open:
		return r.openFile(a)
	case stage.Feed:
		return r.feed(a)
	}
	return nil
}

func (r *room) press(name string) error {
	s := r.settings()
	switch name {
	case "play":
		r.setPlaying(!r.playing)
	case "step", "reseed":
		id, _ := live.Find(name)
		r.play(s, cue.Press(id))
	case "back":
		turned := s
		turned.Set(live.Reverse, 1-s.Get(live.Reverse))
		r.play(turned, cue.Press(live.Step))
		r.play(s)
	case "onset":
		r.play(s, cue.Onset())
		r.meter.noteOnset()
	case "tap":
		r.tap(time.Now())
	case "restart":
		r.restart()
	case "replay":
		return r.replay()
	case "save-preset", "save-cues":
		return r.save(name)
	case "no-clip":
		r.useClip(nil)
	case "no-sound":
		r.useSound(nil)
	default:
		if !r.midi.forget(name) && !r.pressKey(name) {
			return fmt.Errorf("there is no button called %.30q", name)
		}
	}
	return nil
}

// feed takes what the room's script has from the browser.
func (r *room) feed(a stage.Action) error {
	switch a.Name {
	case "clip":
		return r.expectClip(a.Value, a.Data)
	case "frame":
		return r.takeFrame(a.Value, a.Data)
	case "sound":
		return r.takeSound(a.Value, a.Data)
	case "clock":
		r.followSound(a.Value)
	case "microphone":
		return r.listen(a.Value, a.Data)
	case "devices":
		r.midi.connect(a.Value)
	case "midi":
		return r.hearMIDI(a.Data)
	default:
		return errors.New("the room has no use for that")
	}
	return nil
}

func (r *room) Order() []string { return nil }
