// Package antroom is the studio's room for ants.
package antroom

import (
	"context"
	"errors"
	"image"
	"strconv"
	"time"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/leap"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/picture"
)

const (
	firstSteps = 11000
	flatOut    = 25
)

type room struct {
	world   *ant.World
	engine  *leap.Engine
	goal    int64
	speed   int64
	playing bool
}

// New opens the room.
func New(host stage.Host) stage.Room {
	r := &room{goal: firstSteps, speed: 6, playing: !host.View().Calm}
	_ = r.Set("rule", "RL")
	return r
}

func (r *room) Set(name, value string) error {
	switch name {
	case "rule":
		rule, err := ant.ParseRule(grid.Square, value)
		if err != nil {
			return err
		}
		setup := ant.Lone(rule)
		setup.Memory = stage.MaxMemory
		w, err := ant.New(setup)
		if err == nil {
			r.world, r.engine = w, leap.New(w)
		}
		return err
	case "steps":
		n, err := parse.Count(0, 1e18)(value)
		if err == nil {
			r.goal, r.playing = n, false
		}
		return err
	case "speed":
		n, err := parse.Count(0, flatOut)(value)
		if err == nil {
			r.speed = n
		}
		return err
	}
	return errors.New("there is no such setting")
}

func (r *room) Settings() (link []stage.Setting) {
	if rule := r.world.Ant(0).Rule.String(); rule != "RL" {
		link = append(link, stage.Setting{Name: "rule", Value: rule})
	}
	if r.goal != firstSteps && !r.playing {
		link = append(link, stage.Setting{Name: "steps", Value: strconv.FormatInt(r.goal, 10)})
	}
	return link
}

func (r *room) Act(a stage.Action) error {
	if a.Kind == stage.Press && a.Name == "play" {
		r.playing, r.goal = !r.playing, r.world.Steps()
	}
	return nil
}

func (r *room) Advance(ctx context.Context, _ time.Duration) (stage.Pace, error) {
	if r.playing && r.goal == r.world.Steps() {
		r.goal += int64(1) << r.speed
	}
	stop, err := r.engine.Step(ctx, r.goal-r.world.Steps())
	switch {
	case stop == ant.Interrupted, r.playing && r.speed == flatOut:
		return stage.FlatOut, err
	case r.playing:
		return stage.EachFrame, err
	}
	return stage.Idle, err
}

func (r *room) Draw(v stage.View) *image.RGBA {
	a := r.world.Ant(0)
	palette, _ := picture.NewPalette("", r.world.Colours())
	s := picture.Scene{Cells: r.world.Cells(), Palette: palette, Markers: []picture.Marker{{At: a.At, Facing: a.Heading.Ahead(grid.Square)}}}
	return picture.Render(s, picture.FitScene(s, v.Width, v.Height))
}

func (r *room) Panel() stage.Panel {
	return stage.Panel{
		Alt:   "An ant on the plane",
		Bar:   []stage.Control{stage.PlayButton(r.playing), stage.Whole("speed", "Speed", r.speed, 0, flatOut)},
		Facts: []stage.Fact{{Label: "Step", Value: words.Number(r.world.Steps())}},
		Sections: []stage.Section{{Title: "Rule", Controls: []stage.Control{
			{Kind: stage.Text, Name: "rule", Label: "Rule", Value: r.world.Ant(0).Rule.String()},
			{Kind: stage.Text, Name: "steps", Label: "Go to step", Value: strconv.FormatInt(r.goal, 10)},
		}}},
		Exports: []stage.Export{{File: "ants.png", Label: "Picture (PNG)"}, {File: "ants.gif", Label: "Film (GIF)"}, {File: "ants.mp4", Label: "Film (MP4)", FFmpeg: true}},
	}
}

func (r *room) Command(file string) (stage.Command, error) {
	return stage.Command{Args: []string{"ant", "run", r.world.Ant(0).Rule.String(), "--steps", strconv.FormatInt(r.world.Steps(), 10), "-o", file}}, nil
}
