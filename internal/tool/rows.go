package tool

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/live/cue"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/picture"
	"github.com/formic-lab/formic/seed"
	"github.com/formic-lab/formic/video"
)

// These are the settings that mean the same in every tool.

// Output is -o.
func Output[T any](paths *[]string, formats output.Formats[T]) setting.Setting {
	return OtherOutput(paths, "output", "write a", formats)
}

// OtherOutput is a flag that names files by their formats, as -o does. Its help is the lead, and then "FILE".
func OtherOutput[T any](paths *[]string, name, lead string, formats output.Formats[T]) setting.Setting {
	file := setting.Path()
	file.Extensions = formats.Extensions()
	return setting.List(paths, name, file, fmt.Sprintf("%s FILE (repeatable): %v", lead, formats))
}

// Seed is --seed, kept as it was typed. [SeedOf] gives its number.
func Seed(text *string) setting.Setting {
	return setting.Of(text, "seed", setting.Seed(), "a number or any text (default: picked and printed)").Labelled("Seed")
}

// SeedOf returns the number of a typed seed, or picks one if none was.
func SeedOf(text string) uint64 {
	if text == "" {
		return seed.Pick()
	}
	return seed.Of(text)
}

// SeedOn is [SeedOf] for work on a runner. A cluster that goes on from an earlier run keeps that one's seed.
func SeedOn(runner batch.Runner, text string) uint64 {
	if cluster, remembers := runner.(interface{ Seed(picked uint64) uint64 }); remembers && text == "" {
		return cluster.Seed(seed.Pick())
	}
	return SeedOf(text)
}

// DescribeSeed is the line that gives a picked seed.
func DescribeSeed(picked uint64) string {
	return fmt.Sprintf("The seed was %d; --seed %[1]d repeats this run.\n", picked)
}

// Scale is --scale.
func Scale(scale *int, help string) setting.Setting {
	return setting.Of(scale, "scale", setting.Whole(1, picture.MaxScale), help)
}

// FPS is --fps. The field holds the default.
func FPS(rate *video.Rate, help string) setting.Setting {
	show := func(r video.Rate) string {
		if r.Seconds == 0 {
			return ""
		}
		return strconv.FormatFloat(math.Round(r.FPS()*1000)/1000, 'f', -1, 64)
	}
	s := setting.Of(rate, "fps", setting.New("N", video.ParseRate).Shown(show), help)
	s.FilmOnly = true
	return s
}

// A Pace spreads a run over a film: by its length, or by taking every so many steps.
type Pace struct {
	Rate   video.Rate
	Length time.Duration
	Every  int64 // 0 fills the length
}

// UsualPace returns 25 frames a second for so many seconds.
func UsualPace(seconds time.Duration) Pace {
	return Pace{Rate: video.Rate{Frames: video.DefaultFPS, Seconds: 1}, Length: seconds * time.Second}
}

// Length is the value of --duration.
func Length() setting.Type[time.Duration] {
	return setting.New("TIME", func(text string) (time.Duration, error) {
		length, err := cue.ParseTime(text)
		if err != nil || length < time.Second || length > time.Hour {
			return 0, errors.New("write seconds, such as 30 or 1:30, from 1 second to 1 hour")
		}
		return length, nil
	}).Shown(func(length time.Duration) string { return fmt.Sprint(length.Seconds()) })
}

// Table is --duration, --every and --fps. Step is what the run counts, of which there are at most so many.
func (p *Pace) Table(step string, most int64) setting.Table {
	return setting.Table{
		setting.Of(&p.Length, "duration", Length(), "spread the run over a film of so many seconds"),
		setting.Of(&p.Every, "every", setting.Whole(1, most), "film each Nth "+step+" (default: what fills --duration)"),
		FPS(&p.Rate, "frames a second"),
	}
}

// Check refuses a length that cannot apply. Call it once the outputs are prepared, with the flag that sets
// the length of the run.
func (p Pace) Check(env *Env, runLength string) error {
	switch {
	case env.Given("duration") && !env.Files.Filming():
		return errors.New("--duration is the length of a film: add -o x.gif, or set that of the run with " + runLength)
	case env.Given("duration") && p.Every > 0:
		return errors.New("--duration and --every both set a film's pace: leave out one")
	case p.Every == 0 && p.Frames() > output.MaxFrames:
		return errors.New("a film has at most 1,000,000 frames: lower --duration or --fps")
	}
	return nil
}

// Frames returns the nearest number to the length.
func (p Pace) Frames() int64 { return cmp.Or(p.Rate.FramesIn(p.Length), 1) }
