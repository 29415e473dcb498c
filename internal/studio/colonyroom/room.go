// Package colonyroom is the studio's room for the ant game: a brain is edited, played
// against another, and followed through its source.
//
// Set and Act only say what is wanted. Advance then brings the rest into line, in this
// order: the brains are compiled, the match is set up, and it is taken to its round.
package colonyroom

import (
	"context"
	"fmt"
	"image"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/view"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/colonytool"
)

// What the room opens on: a close match, by the time that it has trails.
const (
	usualBrain   = "forager"
	usualRival   = "bananas2"
	usualMarkers = "red:345"
	usualSpeed   = 240 // rounds a second
	openingRound = 3000
)

type room struct {
	host     stage.Host
	settings colonytool.Settings
	usual    setting.Table // of a new room

	mine, rival side
	libraries   map[string]*packed // by file name
	announce    *news              // what the editor has yet to be given
	shared      bool               // the editor has been given the libraries
	draft       string             // the page's name for the draft that mine is, or ""
	version     string             // of the editor's text; "" until it feeds one
	colour      colony.Colour      // of mine

	world *packed       // a handed one, or nil
	board *colony.Board // nil until it is generated

	match    *match
	round    int // that is wanted
	playing  bool
	speed    int
	unslowed int // the speed before an ant was picked, or 0
	owed     stage.Owed

	watch  watch
	camera camera
	lens   view.Lens
}

// New opens the room.
func New(host stage.Host) stage.Room {
	r := &room{
		host: host, settings: colonytool.Defaults(),
		mine: newSide("mine", usualBrain), rival: newSide("rival", usualRival), libraries: map[string]*packed{},
		round: openingRound, playing: !host.View().Calm, speed: usualSpeed,
		watch: watch{ant: colony.NoAnt}, announce: &news{Title: usualBrain},
	}
	r.settings.Markers, _ = view.ParseLayer(usualMarkers) // it is valid
	r.usual = r.table().Frozen()
	host.Emit("vocabulary", newVocabulary(), nil)
	return r
}

// sides returns the sides by colour.
func (r *room) sides() [2]*side {
	if r.colour == colony.Red {
		return [2]*side{&r.mine, &r.rival}
	}
	return [2]*side{&r.rival, &r.mine}
}

// Act implements [stage.Room].
func (r *room) Act(a stage.Action) error {
	switch a.Kind {
	case stage.Press:
		return r.press(a.Name)
	case stage.Open:
		return r.open(a.Name, a.Value, a.Data)
	case stage.Feed:
		return r.feed(a.Name, a.Value, a.Data)
	case stage.Tap:
		r.pickAt(image.Pt(a.X, a.Y))
	case stage.Pan:
		r.pan(image.Pt(a.X, a.Y))
	case stage.Zoom:
		r.zoom(a.Steps, image.Pt(a.X, a.Y))
	}
	return nil
}

func (r *room) press(name string) error {
	switch name {
	case "play":
		playing := !r.playing
		r.stopAt(r.round)
		if playing && r.round == r.settings.Rounds {
			r.round = 0
		}
		r.playing = playing
	case "back":
		r.stopAt(r.round - 1)
	case "forward":
		r.stopAt(r.round + 1)
	case "restart":
		playing := r.playing
		r.stopAt(0)
		r.playing = playing
	case "end":
		r.stopAt(r.settings.Rounds)
	case "fit":
		r.camera = camera{}
	case "another":
		return r.Set("board", strconv.Itoa(2+rand.IntN(9998)))
	case "pick":
		r.pickNext()
	case "release":
		r.pickSlowly(colony.NoAnt)
	case nextTurn, nextMove:
		r.stopAt(r.round)
		r.watch.skip = name
	case "forget":
		clear(r.libraries)
		r.librariesChanged()
	case "new-step":
		// The history joins all that is fed between two presses, so the editor parts its typing with this one.
	default:
		return fmt.Errorf("there is no button called %.30q", name)
	}
	return nil
}

// stopAt pauses at the nearest round that the match has.
func (r *room) stopAt(round int) {
	r.round = min(max(round, 0), r.settings.Rounds)
	r.playing, r.owed = false, 0
	r.watch.skip = ""
	r.host.Go(nextMove, nil)
}

// Advance implements [stage.Room].
func (r *room) Advance(ctx context.Context, elapsed time.Duration) (stage.Pace, error) {
	r.tellEditor()
	r.compile(&r.mine)
	r.compile(&r.rival)
	if err := r.setUp(); err != nil || r.match == nil {
		return stage.Idle, err
	}
	// A match that cannot keep up slows down, and never falls further behind.
	if r.playing && r.arrived() {
		r.round += int(r.owed.Due(elapsed, float64(r.speed)))
	}
	if r.round >= r.settings.Rounds {
		r.round, r.playing = r.settings.Rounds, false
	}
	r.travel(ctx)
	if r.arrived() && r.watch.skip != "" {
		r.skip()
	}
	switch {
	case !r.arrived():
		return stage.FlatOut, nil
	case r.playing:
		return stage.EachFrame, nil
	}
	return stage.Idle, nil
}

// Draw implements [stage.Room].
func (r *room) Draw(v stage.View) *image.RGBA {
	// The rounds on the way to another would only flicker.
	if r.match == nil || !r.arrived() {
		return nil
	}
	scene := view.Scene{Markers: r.settings.Markers, Ringed: r.watch.ant, Glide: r.playing}
	return r.lens.Draw(r.match.Game, r.shot(v), scene)
}
