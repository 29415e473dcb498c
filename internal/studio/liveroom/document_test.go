package liveroom

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/formic-lab/formic/internal/studio/roomtest"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/live"
)

// feedMedia does as the script does for a new room.
func feedMedia(v *roomtest.Visit) {
	size := v.Room.(*room).options.Size
	v.Do(first(size.X, size.Y), samples(beats(soundRate, soundChannels, 300*time.Millisecond)))
}

// scripted is a room that is fed its media as soon as it needs them.
type scripted struct{ *room }

func (s scripted) Advance(ctx context.Context, elapsed time.Duration) (stage.Pace, error) {
	var clipErr, soundErr error
	if size := s.options.Size; s.clip != nil && (!s.clip.ready || s.clip.frame.Rect.Size() != size) {
		clipErr = s.Act(first(size.X, size.Y))
	}
	if s.sound != nil && !s.sound.ready {
		soundErr = s.Act(samples(beats(soundRate, soundChannels, 300*time.Millisecond)))
	}
	pace, err := s.room.Advance(ctx, elapsed)
	return pace, errors.Join(clipErr, soundErr, err)
}

func roomOf(v *roomtest.Visit) *room {
	if s, ok := v.Room.(scripted); ok {
		return s.room
	}
	return v.Room.(*room)
}

func sameField(a, b *roomtest.Visit) bool {
	x, y := a.Room.(*room).show, b.Room.(*room).show
	return x.Now() == y.Now() && x.Settings == y.Settings && reflect.DeepEqual(x.Field().Cells, y.Field().Cells)
}

func TestUndoing(t *testing.T) {
	play := roomtest.Play{
		Open:     func(host stage.Host) stage.Room { return scripted{bare(host).(*room)} },
		Settings: []string{"size", "160x90", "preset", plain}, Moves: 25,
		Values: map[string][]string{
			"size": {"160x90", "90x90", "320x180"}, "typed-rule": {"LLRR", "", "{{{1, 2, 0}, {0, 8, 0}}}"},
			"seed": {"3", "8"}, "speed-slider": {"0", "60", "120"}, "ants-slider": {"0", "60"},
			"cell-size-slider": {"40", "90"}, "preset": {plain, "highway-on-cue", "flick-on-the-beat"},
			"clip": {"picture id a.png"}, "sound": {"id a b.wav"},
		},
		Files: []stage.Action{
			{Kind: stage.Open, Name: "cues-file", Value: "a.cues", Data: []byte("0 speed 900\n0.02 reseed\n2 reverse\n3 end")},
			{Kind: stage.Open, Name: "preset-file", Value: "a.toml", Data: []byte("speed = 50\nmix = 0.5")},
		},
		Agrees: func(v *roomtest.Visit) {
			r := roomOf(v)
			if !r.hasMedia() {
				v.Check()
			}
			if r.cued() && r.show.Field().Population() > 0 {
				render(t, v)
			}
		},
	}
	for seed := range needs.Cases[uint64](1, 30) {
		roomtest.Undoing(t, seed, play)
	}
}

func TestATakeAndItsMediaOutlastASizeAndAReload(t *testing.T) {
	v, r := open(t, "preset", "flick-on-the-beat", "midi", "cc21.1:gap")
	v.Change("clip", "picture id x.png", "sound", "id x.wav")
	feedMedia(v)
	v.Press("play")
	must(t, v.Frames(10))
	v.Do(feed("midi", "", 0xB0, 21, 127))
	must(t, v.Frames(10))
	v.Press("play")
	lines, now := r.whole.Lines(), r.moment()

	v.Change("size", "90x90")
	feedMedia(v)
	if render(t, v); r.whole.Lines() != lines || r.show.Now() != now || len(v.Notices) > 0 {
		t.Errorf("a new size left %q at %v, and said %q", r.whole.Lines(), r.show.Now(), v.Notices)
	}
	again := v.Reload()
	if _, err := again.Command("live.png"); err == nil {
		t.Error("there is a command before the media have come")
	}
	if feedMedia(again); !sameField(v, again) || again.Control("forget-cc21-1").Name == "" {
		t.Errorf("after a reload there is %v", again.Settings())
	}

	again.Press("no-clip")
	must(t, again.Undo())
	if !roomOf(again).sound.ready {
		t.Error("the sound must be fed again")
	}
	feedMedia(again)
	if !sameField(v, again) || !slices.Equal(again.Notices, []string{"That removed the clip and the take."}) {
		t.Errorf("undoing gave %v, after %q", again.Settings(), again.Notices)
	}
}

func TestATakeGoesOnWhenItsCameraComesBack(t *testing.T) {
	v, r := open(t)
	v.Change("clip", "camera id The camera")
	feedMedia(v)
	v.Press("step")
	again := v.Reload()
	if again.Control(camera).Disabled {
		t.Error("the camera cannot be started")
	}
	again.Change("clip", "camera id The camera")
	if feedMedia(again); !r.cued() || !sameField(v, again) {
		t.Errorf("it came back to %v", again.Settings())
	}
}

func TestTimeIsNoStepButATurnIs(t *testing.T) {
	v, r := open(t, "cues", "0 speed 10/0.1 palette heat/0.2 end", "midi", "cc21.1:gap")
	v.Press("replay")
	must(t, v.Frames(30))
	v.Press("play")
	must(t, v.Frames(5))
	if v.Settle(); v.Steps() != 0 {
		t.Errorf("playing made %d steps", v.Steps())
	}
	var moment time.Duration
	for _, level := range []byte{40, 100} {
		moment = r.moment()
		v.Press("turn")
		for i := range byte(5) {
			v.Do(feed("midi", "", 0xB0, 21, level+i))
			v.Settle()
		}
	}
	must(t, v.Undo())
	if r = v.Room.(*room); v.Steps() != 1 || r.moment() != moment || !r.playing {
		t.Errorf("%d steps are left, at %v and not %v", v.Steps(), r.moment(), moment)
	}
}

func TestTheMicrophoneDoesNotBuryTheSteps(t *testing.T) {
	v, r := open(t, "preset", "flick-on-the-beat")
	v.Press("play")
	v.Change("gap", "0.25")
	for part := range slices.Chunk(beats(22050, 1, 800*time.Millisecond), 4000) {
		v.Do(feed("microphone", "22050", part...))
	}
	v.Press("play")
	if v.Steps() != 1 || strings.Count(r.whole.Lines(), "onset") != 3 || !sameField(v, v.Reload()) {
		t.Errorf("%d steps, and %v", v.Steps(), v.Settings())
	}

	v.Press("play")
	v.Press("restart")
	onsets := feed("microphone", "22050", beats(22050, 1, 800*time.Millisecond)...)
	v.Do(onsets)
	must(t, v.Undo())
	v.Rest()
	v.Do(onsets)
	if v.Settle(); !v.CanRedo() {
		t.Error("the first onset of a take cannot be got past")
	}
}

func TestAChangeWhileCatchingUpLandsAtTheMoment(t *testing.T) {
	v, _ := open(t)
	must(t, v.Start(nil, stage.List{{Name: "cues", Value: "0 speed 10/20 palette heat/30 end"}}))
	v.Change("gap", "0.25")
	if got := v.Link()[0].Value; got != "0 speed 10/20 palette heat/30.000001 gap 0.25/30.000001 end" {
		t.Errorf("the take is %s", got)
	}
}

func TestTheLinkHoldsThePictureWhileItPlays(t *testing.T) {
	v, _ := open(t)
	v.Press("play")
	for range 2 {
		must(t, v.Frames(5))
		v.Check()
		v.Press("reseed")
	}
}

func TestALongTakeIsSavedByItsTail(t *testing.T) {
	v, r := open(t, "speed", "10")
	for i := range 4000 {
		r.turn(live.Gap.Control(live.Source), float64(i%2)/4)
	}
	v.Settle()
	_, before := v.Save()
	v.Press("step")
	_, after := v.Save()
	sent := 0
	for _, file := range after {
		if !slices.Contains(before, file) {
			sent += len(file.Data)
		}
	}
	if r.whole.Len() < 2*partSize || sent > partSize || v.Reload().Room.(*room).whole.Lines() != r.whole.Lines() {
		t.Errorf("a step saved %d bytes of %d, or the take was not kept", sent, r.whole.Len())
	}
}

func TestALinkOwnsUpToATakeThatItCannotHold(t *testing.T) {
	v := roomtest.Open(t, New, "size", "64x36")
	for _, c := range []struct {
		cues int
		want []string
	}{{3, nil}, {400, []string{"the take"}}} {
		var sheet strings.Builder
		for i := range c.cues {
			fmt.Fprintf(&sheet, "%.3f speed %d\n", float64(i+1)/1000, 100+i)
		}
		v.Do(stage.Action{Kind: stage.Open, Name: "cues-file", Value: "take.cues", Data: []byte(sheet.String())})
		if got := stage.List(v.Settings()).Unlinked(); !slices.Equal(got, c.want) {
			t.Errorf("with %d cues the link lacks %q", c.cues, got)
		}
	}
}
