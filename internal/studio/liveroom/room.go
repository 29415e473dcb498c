// Package liveroom is the live instrument in the studio.
//
// What is played is a take: a [livetool.Performance] from time 0, as formic live has it,
// with every change noted as a cue. So the command replays it exactly, and so do Undo and
// a new size. A new clip or sound begins a new one.
//
// The page's script has the media. The document only names them, and the take waits until they are fed.
package liveroom

import (
	"errors"
	"fmt"
	"time"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/livetool"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
)

var usualOptions = livetool.Settings{Size: livetool.UsualSize}

type room struct {
	host    stage.Host
	ffmpeg  bool
	card    card // the last preset chosen
	options livetool.Settings

	draft *draft // until the document has been set
	take
	start   live.Settings
	takes   int
	playing bool
	overlay bool // the page shows the picture alone, on a clear ground

	clip       *clip
	overOnly   stage.List // kept for the next clip
	sound      *recording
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
	r.draft = &draft{moment: unsaid}
	host.Go("thumbnails", r.drawCards)
	return r
}

const theCamera = "the camera"

// awaited returns the name of any clip or sound that the script has still to feed.
func (r *room) awaited() string {
	switch {
	case r.clip != nil && !r.clip.ready && r.clip.kind == camera:
		return theCamera
	case r.clip != nil && !r.clip.ready:
		return r.clip.name
	case r.sound != nil && !r.sound.ready:
		return r.sound.name
	}
	return ""
}

func (r *room) Act(a stage.Action) error {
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
		r.restart(s, 0)
	case "turn": // of a MIDI knob: a press ends the last step
	case "replay":
		return r.replay()
	case "save-preset", "save-cues":
		return r.save(name)
	case "no-clip":
		return r.useClip(nil)
	case "no-camera": // it has stopped by itself, and the take waits for it
		if r.clip != nil && r.clip.kind == camera {
			r.clip.ready = false
		}
	case "no-sound":
		return r.useSound(nil)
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
	case "film":
		r.takeFilm(a.Value, a.Data)
	case "first", "frame":
		return r.takeFrame(a.Value, a.Data, a.Name == "first")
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
