package antroom

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/words"
)

const (
	// flatOut is the last place on the speed slider. The others go 1, 2, 5, 10 and so on, to 1e8.
	flatOut = 25
	// flatOutRounds is few enough to take at a time that no frame is late.
	flatOutRounds = 1 << 18
	// meterTime is how long the rate is measured for.
	meterTime = 500 * time.Millisecond
)

// stepsASecond returns the speed of a place on the slider.
func stepsASecond(speed int64) float64 {
	return []float64{1, 2, 5}[speed%3] * math.Pow10(int(speed/3))
}

// A meter measures steps a second.
type meter struct {
	since time.Time // zero at rest
	steps int64
	rate  float64
}

func (m *meter) count(began time.Time, steps int64) {
	if m.since.IsZero() {
		m.since = began
	}
	m.steps += steps
	if taken := time.Since(m.since); taken >= meterTime && m.steps > 0 {
		*m = meter{since: time.Now(), rate: float64(m.steps) / taken.Seconds()}
	}
}

// Advance implements [stage.Room].
func (r *room) Advance(ctx context.Context, elapsed time.Duration) (pace stage.Pace, err error) {
	if r.run.strayed && !r.playing {
		r.run.rewind()
	}
	var stop ant.Stop
	began, before := time.Now(), r.run.world.Steps()
	switch {
	case !r.run.arrived():
		if r.sought.IsZero() {
			r.sought = began
		}
		stop, err = r.run.seek(ctx)
		if !r.run.arrived() {
			pace = stage.FlatOut
		} else if r.playing {
			pace = stage.EachFrame
		}
	case r.playing && r.stroke == nil:
		pace, stop, err = r.play(ctx, elapsed)
	}
	if err == nil {
		err = r.run.keepAges()
	}
	if err != nil || stop == ant.AllLeft || stop == ant.OutOfMemory {
		r.playing, r.stop = false, stop
		pace = stage.Idle
	}
	r.meter.count(began, abs(r.run.world.Steps()-before))
	if pace == stage.Idle || r.run.arrived() && !r.sought.IsZero() {
		r.meter, r.sought = meter{}, time.Time{}
	}
	r.hurried = pace == stage.FlatOut
	palette, found := pagePalette(r.host.View()), &r.searcher.results
	r.pictures.Keep(r.host, "gallery", galleryCards(palette))
	found.pictures.Keep(r.host, "cards", found.cards(palette))
	r.prove()
	return pace, err
}

// play takes the steps that are due. It never leaps, so its rate is that of real steps.
func (r *room) play(ctx context.Context, elapsed time.Duration) (stage.Pace, ant.Stop, error) {
	w := r.run.world
	n := int64(flatOutRounds)
	if r.speed < flatOut {
		n = r.owed.Due(elapsed, stepsASecond(r.speed))
	}
	// Going backwards, it rests at step 0 before it goes beyond.
	resting := r.reverse && w.Steps() > 0 && n >= w.Steps()
	if resting {
		n = w.Steps()
	}
	if r.reverse {
		n = -n
	}
	stop, err := r.run.step(ctx, n)
	r.run.goal = w.Steps()
	switch {
	case resting && stop == ant.Done:
		r.playing, r.reverse = false, false
		if r.run.strayed {
			return stage.FlatOut, stop, err
		}
		return stage.Idle, stop, err
	case stop == ant.Interrupted || r.speed == flatOut:
		return stage.FlatOut, stop, err
	}
	return stage.EachFrame, stop, err
}

// progress describes the way to a step that is not reached at once.
func (r *room) progress() string {
	from, now, to := r.run.start().Steps(), r.run.world.Steps(), r.run.target()
	text := "Going to step " + words.Number(to)
	if done := float64(now-from) / float64(to-from); done >= 0 && done <= 1 {
		text += fmt.Sprintf(": %.1f%%", 100*done)
	}
	if r.meter.rate > 0 {
		text += ", " + duration(float64(abs(to-now))/r.meter.rate) + " at this rate"
	}
	return text
}

func duration(seconds float64) string {
	unit := "second"
	for _, larger := range []struct {
		name string
		of   float64
	}{{"minute", 60}, {"hour", 60}, {"day", 24}, {"year", 365.25}} {
		if seconds < 2*larger.of {
			break
		}
		seconds, unit = seconds/larger.of, larger.name
	}
	return words.Count(int64(math.Ceil(seconds)), unit)
}
