package view

import (
	"math"
	"math/bits"
)

// A schedule gives the rounds from the run's start at which each frame is taken.
// It may go on past the run's end.
type schedule func(frame int64) int64

func everyNth(n int64) schedule {
	return func(frame int64) int64 { return min(frame, math.MaxInt64/n) * n }
}

// evenly spreads the frames over a run of known length. Where the steps are too
// few, frames repeat, but no step has more than hold.
func evenly(rounds, frames, hold int64) schedule {
	gaps := uint64(max(1, min(frames-1, min(rounds, frames)*hold)))
	return func(frame int64) int64 {
		if uint64(frame) > gaps {
			return math.MaxInt64
		}
		hi, lo := bits.Mul64(uint64(frame), uint64(rounds))
		at, _ := bits.Div64(hi, lo, gaps)
		return int64(at)
	}
}

// quickening suits a run known only to last between least and most rounds. Half
// the frames are spread over the least, and then the pace grows steadily, so the
// film has between half and one and a quarter times the frames asked for.
func quickening(least, most, frames int64) schedule {
	half := frames / 2
	opening := evenly(least, half+1, 1)
	return func(frame int64) int64 {
		if frame <= half {
			return opening(frame)
		}
		share := float64(frame-half) / (0.75 * float64(frames))
		return int64(min(float64(least)*math.Pow(float64(most)/float64(least), share), 1<<62))
	}
}
