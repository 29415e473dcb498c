package stage

import (
	"math"
	"time"
)

// Owed is the part of a step that a playing room has yet to take.
type Owed float64

// Due returns the whole steps that some time brings, at so many a second, and keeps the rest.
func (o *Owed) Due(elapsed time.Duration, rate float64) int64 {
	due, rest := math.Modf(float64(*o) + elapsed.Seconds()*rate)
	*o = Owed(rest)
	return int64(due)
}
