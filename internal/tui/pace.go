package tui

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/formic-lab/formic/internal/words"
)

const (
	defaultSpeed = 500 // shows the classic ant's highway after 20 seconds
	frameTime    = time.Second / 30
	// longestBatch bounds the time given to steps between two slow pictures.
	longestBatch = 200 * time.Millisecond
	// longestGap keeps a suspended program from racing to catch up.
	longestGap = 500 * time.Millisecond
	// largestBatch leaves a subject's counters room to add.
	largestBatch = 1 << 50
)

var fullSpeed = math.Inf(1)

// speeds are the stops of the speed keys: 1, 2, 5, 10 and so on.
var speeds = func() (stops []float64) {
	for power := 1.0; power <= 1e9; power *= 10 {
		stops = append(stops, power, 2*power, 5*power)
	}
	return append(stops, fullSpeed)
}()

// A pace turns a speed into batches of steps that each fit in a frame.
type pace struct {
	speed float64   // steps a second
	limit int64     // the most steps that are thought to fit in a frame
	owed  float64   // the part of a step left over from the last batch
	last  time.Time // when that batch was taken
	// reached is the speed that the machine keeps up, or 0 if it keeps up with
	// the one asked for.
	reached float64
	leaps   bool
	taken   int64 // steps at full speed, of which it may leap a quarter; halved when that is too many
}

func newPace(speed float64, leaps bool, now time.Time) pace {
	return pace{speed: cmp.Or(speed, defaultSpeed), limit: 1, last: now, leaps: leaps}
}

// restart forgets the time spent paused, and the cost of a step, which may
// differ in the other direction.
func (p *pace) restart(now time.Time) { *p = newPace(p.speed, p.leaps, now) }

func (p *pace) set(speed float64) { p.speed, p.reached = speed, 0 }

// faster and slower pass over the stops that the machine cannot tell apart.
func (p *pace) faster() {
	if p.reached > 0 {
		p.speed = fullSpeed
		return
	}
	p.set(speeds[slices.IndexFunc(speeds, func(s float64) bool { return s > p.speed || s == fullSpeed })])
}

func (p *pace) slower() {
	above, _ := slices.BinarySearch(speeds, min(p.speed, cmp.Or(p.reached, p.speed)))
	p.set(min(p.speed, speeds[max(above-1, 0)]))
}

// wait returns the time until the next batch is due.
func (p *pace) wait(now time.Time) time.Duration {
	if p.speed == fullSpeed || p.reached > 0 {
		return 0
	}
	return max(frameTime-now.Sub(p.last), 0)
}

// take returns the steps that are due. Those that do not fit are forgiven.
func (p *pace) take(now time.Time) int64 {
	if p.wait(now) > 0 {
		return 0
	}
	due := fullSpeed
	if p.speed != fullSpeed {
		due = p.owed + p.speed*min(now.Sub(p.last), longestGap).Seconds()
	}
	p.last = now
	if due >= float64(p.limit)+1 {
		p.owed = 0
		return p.limit
	}
	whole := math.Floor(due)
	p.owed = due - whole
	p.reached = 0
	return int64(whole)
}

// learn sizes the next batch from the time that the last one took.
func (p *pace) learn(r result) {
	if r.cutShort {
		p.limit, p.taken = 1, p.taken/2
		return
	}
	// Where pictures are dear, steps still get most of the time.
	budget := min(max(frameTime, 2*r.drawing), longestBatch)
	steps := float64(abs(r.steps))
	fits := steps * budget.Seconds() / max(r.advancing, time.Nanosecond).Seconds()
	// A short batch says little about a long one, so the limit grows by stages.
	trusted := min(max(float64(p.limit), 8*steps), largestBatch)
	if abs(r.steps) >= p.limit && fits < trusted {
		if rate := steps / (r.advancing + r.drawing).Seconds(); rate < p.speed {
			p.reached = (3*cmp.Or(p.reached, rate) + rate) / 4
		}
	}
	p.limit = int64(max(min(fits, trusted), 1))
	if p.leaps && p.speed == fullSpeed {
		p.taken = min(p.taken+abs(r.steps), largestBatch)
		p.limit = max(p.limit, p.taken/4)
	}
}

func (p *pace) String() string {
	asked := "max"
	if p.speed != fullSpeed {
		asked = words.Roughly(p.speed) + "/s"
	}
	if p.reached > 0 {
		return fmt.Sprintf("%s (%s/s)", asked, words.Roughly(p.reached))
	}
	return asked
}
