package levelroom

import (
	"time"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/stage"
)

// finished is the frame of a replay that shows the result itself.
const finished = 1 << 30

// A replay shows how a result came about, a frame at a time, and then rests on it.
type replay struct {
	frame, frames int
	rate          float64 // frames a second
	playing       bool
	owed          stage.Owed
}

func newReplay(v stage.View) replay {
	if v.Calm {
		return replay{frame: finished}
	}
	return replay{playing: true}
}

func (r *replay) over() bool { return r.frame >= r.frames }

func (r *replay) goTo(frame int) {
	r.frame, r.playing = max(frame, 0), false
	if r.over() && r.frames > 0 { // a link comes before the result
		r.frame = finished
	}
}

func (r *replay) skip() { r.goTo(finished) }

// load begins on a new result.
func (r *replay) load(frames int, rate float64) {
	r.frames, r.rate = frames, rate
	if r.over() {
		r.skip()
	}
}

func (r *replay) settings() setting.Table {
	underWay := r.frame != finished && (r.frame > 0 || !r.playing)
	return setting.Table{
		stage.Linked("frame", underWay, r.frame, parse.Using(parse.Int(0, finished), r.goTo)),
		kit.PlaySetting(r.playing, r.resume),
	}
}

// resume follows any frame of a document. With none, a replay is about to begin, or is over.
func (r *replay) resume(playing bool) {
	switch {
	case r.playing && !playing:
		r.skip()
	case playing && r.frame == finished:
		r.frame = 0
	}
	r.playing = playing
}

func (r *replay) act(a stage.Action) {
	if a.Kind != stage.Press {
		return
	}
	switch a.Name {
	case "play":
		r.playing, r.owed = !r.playing, 0
		if r.over() {
			r.frame = 0
		}
	case "back":
		r.goTo(min(r.frame, r.frames) - 1)
	case "forward":
		r.goTo(min(r.frame+1, finished))
	}
}

func (r *replay) advance(elapsed time.Duration) stage.Pace {
	if !r.playing || r.frames == 0 {
		return stage.Idle
	}
	r.frame += int(r.owed.Due(elapsed, r.rate))
	if r.over() {
		r.skip()
		return stage.Idle
	}
	return stage.EachFrame
}

func (r *replay) bar(label string) []stage.Control {
	slider := stage.Whole("frame", label, min(r.frame, r.frames), 0, max(r.frames, 1))
	if r.over() {
		slider.Shown = "Done"
	}
	return []stage.Control{
		stage.PlayButton(r.playing), stage.NewButton("back", "Step back", "back", ","),
		stage.NewButton("forward", "Step", "forward", "."), kit.DiceButton, kit.FitButton, slider,
	}
}
