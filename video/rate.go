package video

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"time"
)

// A Rate is so many frames in so many seconds, such as 30000 in 1001.
type Rate struct{ Frames, Seconds int }

// ParseRate reads 60, 12.5 or 30000/1001. It takes 23.976, 29.97, 59.94 and the like
// for the television rates that they stand for.
func ParseRate(text string) (Rate, error) {
	r, ok := new(big.Rat).SetString(text)
	if ok {
		fps, _ := r.Float64()
		if ok = fps >= 1 && fps <= MaxFPS; ok {
			if whole := math.Round(fps); whole >= 24 && math.Abs(fps-whole/1.001) < 0.005 {
				return Rate{int(whole) * 1000, 1001}, nil
			}
			if !r.Denom().IsInt64() || r.Denom().Int64() > 1001 {
				r.SetFrac64(int64(math.Round(fps*1000)), 1000)
			}
			return Rate{int(r.Num().Int64()), int(r.Denom().Int64())}, nil
		}
	}
	return Rate{}, errors.New("write a rate from 1 to " + strconv.Itoa(MaxFPS) + ", such as 60 or 29.97")
}

// FPS returns the frames a second.
func (r Rate) FPS() float64 { return float64(r.Frames) / float64(r.Seconds) }

var usualRates = []Rate{
	{1, 1}, {2, 1}, {3, 1}, {4, 1}, {5, 1}, {6, 1}, {8, 1}, {10, 1}, {12, 1}, {15, 1}, {20, 1},
	{24000, 1001}, {24, 1}, {25, 1}, {30000, 1001}, {30, 1}, {48, 1}, {50, 1}, {60000, 1001}, {60, 1},
	{72, 1}, {90, 1}, {100, 1}, {120, 1}, {144, 1}, {240, 1}, {480, 1}, {960, 1},
}

func (r Rate) nearestUsual() Rate {
	return slices.MinFunc(usualRates, func(a, b Rate) int {
		return cmp.Compare(math.Abs(a.FPS()-r.FPS()), math.Abs(b.FPS()-r.FPS()))
	})
}

// tidied takes a rate that was measured, such as 30.036, for the usual one close by. One that
// was chosen stays: a simple fraction, a television rate, or a GIF's hundredths of a second.
func (r Rate) tidied() Rate {
	chosen := r.Seconds <= 4 || r.Seconds == 1001 || 100%r.Frames == 0
	usual := r.nearestUsual()
	if chosen || math.Abs(r.FPS()/usual.FPS()-1) > 0.05 {
		return r
	}
	return usual
}

func (r Rate) fraction() string { return fmt.Sprintf("%d/%d", r.Frames, r.Seconds) }

// FramesIn returns the nearest number of frames to a length.
func (r Rate) FramesIn(length time.Duration) int64 {
	return int64(math.Round(length.Seconds() * r.FPS()))
}

// Time returns when a frame begins, counting from 0, to the nearest nanosecond.
func (r Rate) Time(frame int64) time.Duration {
	return time.Duration(math.Round(float64(frame) * float64(r.Seconds) / float64(r.Frames) * 1e9))
}

// Frame returns the frame that is showing at a time. It undoes [Rate.Time].
func (r Rate) Frame(at time.Duration) int64 { return int64((at + 1).Seconds() * r.FPS()) }
