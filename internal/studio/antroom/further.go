package antroom

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/words"
)

// progressTime is how often the page hears how far a look has got.
const progressTime = time.Second

// A longHighway is a rule that is known for its period, and four times that and its onset, rounded up.
type longHighway struct {
	rule           string
	period, budget int64
}

var longHighways = []longHighway{
	{"RRLRLLRLLLRRRRR", 34_911_892, 5e8},
	{"RRLRLLRLLLRRRRRRR", 320_374_420, 2e9},
	{"RRLRLLRRLRRRRRRLLLLRR", 1_078_710_528, 5e9},
	{"RRLRLLRRLRRRRRRRRRLR", 5_307_264_488, 3e10},
	{"LLRLRRLLRLLLLLLLLRRLRR", 6_740_764_524, 3e10},
	{"LLRLRRLLRLLLLLLRRLLLRLRR", 13_498_292_016, 6e10},
	{"RRRLRRLLRLRRRRLLRRLRLRRR", 117_440_512_200, 5e11},
	{"LLRLRRLLRLLLLLLLLLLLRRLRLR", 200_631_077_404, 1e12},
	{"RRLRLLRRLRRRRRRRRRLLLLRLRR", 6_518_789_812_888, 3e13},
}

// longHighwayOf returns the row of a rule, or the zero one.
func longHighwayOf(rule *ant.Rule) longHighway {
	i := slices.IndexFunc(longHighways, func(h longHighway) bool { return h.rule == rule.String() })
	if i < 0 || rule.Lattice() != grid.Square {
		return longHighway{}
	}
	return longHighways[i]
}

func (r *room) openLongHighway(text string) error {
	if text == "" { // the list's heading
		return nil
	}
	rule, err := ant.ParseRule(grid.Square, text)
	if err != nil || longHighwayOf(rule).rule == "" {
		return errors.New("the list has no such rule")
	}
	r.lookSteps, r.speed = 0, flatOut
	return r.open(plainRecipe(rule), quickSteps)
}

func (r *room) longHighwayControl() stage.Control {
	choices := []stage.Choice{{Label: "Pick a rule…"}}
	for _, h := range longHighways {
		choices = append(choices, stage.Choice{Value: h.rule, Label: "Period " + words.Number(h.period)})
	}
	return stage.Select.Of("long-highway", "Long highways", longHighwayOf(r.run.recipe.rule).rule, choices...)
}

// A look is an analysis past the first, which is under way or was stopped.
type look struct {
	budget  int64
	began   time.Time
	steps   atomic.Int64 // that its work has taken
	seen    int64        // those steps, when the room last woke
	stalled bool         // they had not grown, as while an onset is traced
	stopped bool
}

func (l *look) going() bool { return l != nil && !l.stopped }

func (l *look) progress() string {
	steps := l.steps.Load()
	if l.stalled {
		return "Looking closely at the first " + words.Count(steps, "step") + "…"
	}
	text := fmt.Sprintf("Looking: %s of %s", words.Number(steps), words.Count(l.budget, "step"))
	if taken := time.Since(l.began); steps > 0 && taken >= progressTime {
		text += ", up to " + duration(taken.Seconds()*float64(l.budget-steps)/float64(steps)) + " more at this rate"
	}
	return text
}

// lookTable has the steps that the person has asked for, or 0.
func (r *room) lookTable() setting.Table {
	steps := setting.New("N", parse.Count(1, lastBudget)).Shown(count)
	return setting.Table{setting.Of(&r.lookSteps, "look-steps", steps, "")}.Clearable("look-steps")
}

// nextBudget returns the steps of the next look: as typed, or else enough for a known rule, or ten times the last.
func (r *room) nextBudget() int64 {
	if r.lookSteps > 0 {
		return r.lookSteps
	}
	return min(max(10*r.proof.budget, longHighwayOf(r.run.recipe.rule).budget), lastBudget)
}

// lookFurther starts a look, or stops the one that is under way.
func (r *room) lookFurther() error {
	p, budget := &r.proof, r.nextBudget()
	switch {
	case p.version != r.run.version || p.budget == 0 || p.proved():
	case p.look.going():
		p.look.stopped = true
		r.host.Go("proof", nil)
		if p.working() { // the look took the first one's place
			r.stopLooking()
		}
	case budget <= p.budget:
		return fmt.Errorf("%s have been looked through: ask for more", words.Count(p.budget, "step"))
	default:
		p.look = &look{budget: budget, began: time.Now()}
		r.analyse(budget, p.look)
		r.watchLook(p.look)
	}
	return nil
}

// watchLook wakes the room now and then, for as long as there is progress to show.
func (r *room) watchLook(l *look) {
	if l != r.proof.look || !l.going() {
		return
	}
	r.host.Go("watch", func(ctx context.Context) func() error {
		select {
		case <-ctx.Done():
		case <-time.After(progressTime):
		}
		return func() error {
			steps := l.steps.Load()
			l.seen, l.stalled = steps, steps > 0 && steps == l.seen
			r.watchLook(l)
			return nil
		}
	})
}

// lookControls are for a proof that has been tried, and has failed so far.
func (r *room) lookControls() []stage.Control {
	steps := stage.NewText("look-steps", "Steps to look through", "", count(r.nextBudget()))
	if r.lookSteps > 0 {
		steps.Value = count(r.lookSteps)
	}
	button := stage.NewButton("further", "Look further", "play", "")
	if l := r.proof.look; l.going() {
		button.Label, button.Icon = "Stop looking", "stop"
		steps.Disabled = true
	}
	return []stage.Control{steps.Halved(), button.Halved()}
}
