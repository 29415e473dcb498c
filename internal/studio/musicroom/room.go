// Package musicroom is the studio's room for music: an automaton that is edited while it plays.
//
// The piece is always the one that formic music composes from the room's options and
// edits. An edit falls on the first step that has not been sent to the page as sound,
// so what is heard is what is exported.
package musicroom

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/musictool"
	"github.com/formic-lab/formic/music"
	"github.com/formic-lab/formic/seed"
)

// Limits that keep composing afresh quick, and a link and a command short enough to use.
const (
	maxBars     = 128
	maxEditText = 16_000
	maxRuleText = 2000
)

const usualVolume = 80

// A score is all that decides the piece. Its settings are filled.
type score struct {
	musictool.Settings
	allEdits []music.Edit // any past the last bar return if bars are added
}

// edits returns those that fall within the piece.
func (s score) edits() []music.Edit {
	steps := s.steps()
	if i := slices.IndexFunc(s.allEdits, func(e music.Edit) bool { return e.Step >= steps }); i >= 0 {
		return s.allEdits[:i]
	}
	return s.allEdits
}

func (s score) steps() int { return s.Options(nil).Steps() }

func (s *score) table() setting.Table {
	return renamed(s.Table().Labelled().Within("bars", 1, maxBars).Clearable("duration", "form"))
}

// renamed calls --loop "seamless", since a link's "loop" is the button that plays any piece again.
func renamed(t setting.Table) setting.Table {
	if loop := t.Find("loop"); loop != nil {
		loop.Name = "seamless"
	}
	return t
}

// check says whether the settings suit each other, and the room. Its rule may be another source's still.
func (s score) check() error {
	s.Rule = ""
	s.Settings = s.Filled()
	if s.steps() > maxBars*s.Metre.BarSteps() {
		return fmt.Errorf("the studio plays up to %d bars: shorten the piece, or use the command line", maxBars)
	}
	return s.Options(nil).Check()
}

type room struct {
	host stage.Host
	score

	piece *music.Piece    // nil until it is composed, and after any change
	shown *music.Composer // of the same piece, just past the playhead
	place float64         // of the playhead, in steps

	take   *take // nil in a pause
	takes  int
	loop   bool
	volume int

	tool     music.EditKind
	stroke   stroke
	screen   screen
	pictured bool // the page has the presets' pictures
}

// New opens the room.
func New(host stage.Host) stage.Room {
	r := &room{host: host, volume: usualVolume, tool: music.Flip}
	r.change(score{Settings: musictool.Settings{Seed: "1"}.Filled()})
	return r
}

// Inherit keeps the sound going through Undo and Redo, which are then heard as any other change is.
// At rest, the room returns to the moment of the step, and stays silent.
func (r *room) Inherit(earlier stage.Room) {
	e := earlier.(*room)
	r.take, r.takes = e.take, e.takes
	r.loop, r.volume, r.tool = e.loop, e.volume, e.tool
	r.screen, r.pictured = e.screen, e.pictured
	if r.take != nil {
		r.place = e.place
	}
}

func (r *room) change(s score) {
	r.score = s
	r.piece = nil
}

func (r *room) step() int { return int(r.place) }

// compose brings the piece, and the automaton on show, up to date.
func (r *room) compose() error {
	o := r.Options(r.edits())
	if r.piece == nil {
		piece, err := music.Compose(context.Background(), o)
		if err != nil {
			return err
		}
		r.piece, r.shown = piece, nil
		if r.step() >= piece.Steps {
			r.seek(0)
		} else if r.take != nil && r.take.player != nil {
			r.take.player.Swap(piece)
		}
	}
	var err error
	if r.shown == nil || r.shown.Steps() > r.step()+1 {
		o.Frames = o.Form != "" // so that a repeat shows its cells again
		r.shown, err = music.NewComposer(o)
	}
	for err == nil && r.shown.Steps() <= r.step() && !r.shown.Done() {
		_, err = r.shown.Step()
	}
	return err
}

// Advance leaves the time to the page, whose loudspeaker is the clock.
func (r *room) Advance(context.Context, time.Duration) (stage.Pace, error) {
	if !r.pictured {
		for _, preset := range music.Presets() {
			r.host.Picture(preset.Name, thumbnail(preset))
		}
		r.pictured = true
	}
	if err := r.compose(); err != nil || r.take == nil {
		return stage.Idle, err
	}
	return stage.EachFrame, nil
}

func (r *room) Act(a stage.Action) error {
	// Drags come thick and fast, so the piece is not composed between them.
	if a.Kind != stage.Drag {
		if err := r.compose(); err != nil {
			return err
		}
	}
	switch a.Kind {
	case stage.Press:
		return r.press(a.Name)
	case stage.Feed:
		return r.pull(a.Value)
	case stage.Down, stage.Drag, stage.Up:
		return r.point(a)
	}
	return nil
}

func (r *room) press(name string) error {
	bar := r.Metre.BarSteps()
	switch name {
	case "play":
		r.play(r.take == nil)
	case "restart":
		r.seek(0)
	case "back":
		// A beat's grace, or a piece that plays could never get past the start of its bar.
		grace := 1
		if r.take != nil {
			grace = music.StepsPerBeat
		}
		r.seek(max(r.step()-grace, 0) / bar * bar)
	case "forward":
		r.seek(min(r.step()/bar+1, r.piece.Bars()-1) * bar)
	case "sow", "clear":
		return r.edit(music.Edit{Kind: music.EditKind(name)})
	case "forget":
		r.change(score{Settings: r.score.Settings})
	case "shuffle":
		return r.Set("seed", fmt.Sprint(seed.Pick()))
	}
	return nil
}

func (r *room) Command(file string) (stage.Command, error) {
	return stage.Command{Args: append(r.Args(r.edits()), "-o", file)}, nil
}
