package cli

import (
	"errors"
	"time"

	"github.com/spf13/pflag"

	"github.com/formic-lab/formic/live/cue"
)

// A filmLength is --duration, for the commands that spread a whole run over a film.
type filmLength struct{ value[time.Duration] }

func (f *filmLength) register(flags *pflag.FlagSet) {
	flags.Var(f.as("TIME", func(text string) (time.Duration, error) {
		length, err := cue.ParseTime(text)
		if err != nil || length < time.Second || length > time.Hour {
			return 0, errors.New("write seconds, such as 30 or 1:30, from 1 second to 1 hour")
		}
		return length, nil
	}), "duration", "spread the run over a film of so many seconds (default 20)")
}

// check takes the number of films, whether --every was given, and the flag that sets the run's length.
func (f *filmLength) check(films int, every bool, runLength string) error {
	switch {
	case f.given && films == 0:
		return errors.New("--duration is the length of a film: add -o x.gif, or set that of the run with " + runLength)
	case f.given && every:
		return errors.New("--duration and --every both set a film's pace: leave out one")
	}
	return nil
}
