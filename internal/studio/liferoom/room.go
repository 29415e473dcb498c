// Package liferoom is the studio's room for Life and its kin, on the grid and on graphs.
package liferoom

import (
	"context"
	"time"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/stage"
)

const (
	// stillStep is shown in place of the noise to those who want nothing to move.
	stillStep   = 40
	pagePalette = "page"
)

var (
	usualSize = kit.Size{Width: 120, Height: 76}
	tools     = []string{"move", "paint", "erase"}
)

type room struct {
	host stage.Host
	plan
	drawing
	palette, tool string
	speed         int64
	following     bool // the lens keeps the pattern in sight
	question      question
	lens          kit.Lens

	made    kit.Maker[plan, firstCells]
	history *history // nil until the first cells are made
	step    int64    // the one to show
	playing bool
	seeking bool // it is to play on from this step, once that is reached
	owed    stage.Owed
	stride  int64  // what is left of the one in hand
	stopped string // why the run can go no farther
	pen     pen

	usual   setting.Table // a new room's settings
	stilled bool          // the document says that it plays, which reduced motion overrules but for Undo
	surface kit.Surface
	gallery stage.Gallery
}

// New opens the room.
func New(host stage.Host) stage.Room {
	r := &room{host: host, plan: scenes[0].plan(), palette: pagePalette, tool: tools[0], speed: usualSpeed}
	r.playing = !host.View().Calm
	r.begin()
	r.usual = r.settings().Without("steps").Frozen() // a link that has no step plays
	return r
}

// begin goes to the start of a new run, or when paused, to an early step.
func (r *room) begin() {
	r.step = stillStep
	if r.playing {
		r.step = 0
	}
}

// restart begins a changed run. It keeps every edit, and goes back no farther than the last, so that it is seen.
func (r *room) restart() {
	r.carry()
	var latest int64
	if past := editsUpTo(r.edits, r.step); len(past) > 0 {
		latest = past[len(past)-1].step
	}
	if !r.playing {
		latest = max(latest, 5*stillStep)
	}
	r.step = min(r.step, latest)
	r.seeking = r.playing
	r.rewind()
}

// rewind is for when edits that have been applied have changed.
func (r *room) rewind() {
	r.forgetAnswer()
	r.stride = 0
	r.stopped = ""
	if r.history != nil {
		*r.history = *newHistory(r.history.first)
	}
}

func (r *room) moved() {
	// Sizes that suit the grid would make a graph's cells too many to see.
	if r.Name != kit.OnGrid && r.Flat.Width*r.Flat.Height > kit.MostNodes {
		r.Flat = usualSize
	}
	r.setEdits(nil)
	r.lens = kit.Lens{}
	r.odd, r.kept = false, nil
	r.restart()
}

func (r *room) hold(step int64) {
	r.step = kit.Clamp(step, 0, mostSteps)
	r.playing, r.seeking = false, false
	r.stopped = ""
}

// ready reports whether the cells are those of the present plan.
func (r *room) ready() bool {
	return r.history != nil && !r.made.Working && r.made.Problem == nil && r.made.Plan == r.plan
}

// catchingUp reports whether the step that was asked for is still some way off.
func (r *room) catchingUp() bool {
	return (r.seeking || !r.playing) && r.ready() && r.history.now.Steps() != r.step
}

func (r *room) Act(a stage.Action) error {
	a = kit.Near(a)
	switch {
	case a.Kind == stage.Press && a.Name == kit.DiceButton.Name:
		return r.Set("seed", "")
	case a.Kind == stage.Open && a.Name == "graph-file":
		return r.Open(a.File, r.moved)
	case a.Kind == stage.Open && a.Name == "start":
		return r.openStart(a.File)
	case a.Kind == stage.Open && a.Name == "rule-file":
		return r.openRuleFile(a.File)
	case a.Kind == stage.Press:
		r.press(a.Name)
	}
	if !r.ready() {
		r.pen.down = false
		return nil
	}
	if r.look(a) {
		return nil
	}
	return r.point(a)
}

func (r *room) press(name string) {
	switch name {
	case "play":
		switch {
		case r.catchingUp():
			r.hold(r.history.now.Steps())
		case r.playing:
			r.hold(r.step)
		default:
			r.playing = true
			r.stopped = ""
			r.owed = 0
		}
	case "forward":
		r.hold(r.step + 1)
	case "back":
		r.hold(r.step - 1)
	case identifyJob:
		r.identify()
	case "restart":
		r.step, r.stride = 0, 0
		if !r.playing {
			r.hold(0)
		}
	case "clear":
		r.setEdits(nil)
		r.Soup.Value = 0
		if r.kept != nil {
			r.dropStartFile()
		}
		r.odd = false
		r.tool = "paint"
		r.hold(0)
	}
}

func (r *room) Advance(ctx context.Context, elapsed time.Duration) (stage.Pace, error) {
	r.gallery.Keep(r.host, "cards", cards(r.host.View().Dark))
	r.made.Keep(r.host, "life", r.plan, plan.start, func() { r.history = newHistory(r.made.Result.cells) })
	if !r.ready() {
		return stage.Idle, nil
	}
	pace := r.run(ctx, elapsed)
	r.keepInSight()
	return pace, nil
}
