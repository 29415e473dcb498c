package cue

import (
	"errors"
	"fmt"
	"math/big"
	"strings"
	"time"

	"github.com/formic-lab/formic/internal/lazy"
	"github.com/formic-lab/formic/internal/words"
)

// MaxTime is the latest time in a performance.
const MaxTime = 100 * time.Hour

var (
	clockTime  = lazy.Compile(`^(?:(\d+):(?:([0-5]?\d):)|(\d+):)([0-5]\d(?:\.\d*)?)$`)
	unitSpelt  = lazy.Compile(`^([\d.]+) ?(?:(ms)|(s)(?:ecs?|econds?)?|(m)(?:ins?|inutes?)?)$`)
	bareNumber = lazy.Compile(`^[\d.]+(e[-+]?\d{1,2})?$`)
)

// ParseTime reads seconds such as 2.5, a clock's 1:02.5 or 0:01:02.5, or a time with
// units such as 500ms or 1m30s. A comma may be the decimal mark.
func ParseTime(text string) (time.Duration, error) { return parseTimeIn(text, time.Second, false) }

// parseTimeIn takes the unit of a bare number, and whether a comma is known to be the decimal mark.
func parseTimeIn(text string, unit time.Duration, decimalCommas bool) (time.Duration, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	// Where the comma is the decimal mark, a point may group thousands of a small unit.
	doubtful := strings.Contains(text, ",") && !decimalCommas || decimalCommas && unit < time.Second
	if doubtful && inThousands().MatchString(text) {
		return 0, errors.New("it may be thousands or a fraction: use a point for a fraction, and no mark for thousands")
	}
	if unit == time.Hour && strings.Count(text, ":") == 1 {
		return 0, errors.New("it may be hours or minutes: write all three parts, as in 1:30:00")
	}
	text = unitSpelt().ReplaceAllString(strings.Replace(text, ",", ".", 1), "$1$2$3$4")
	if count, ok := words.ParseCount(text); ok && bareNumber().MatchString(text) {
		text = count.Mul(count, big.NewRat(int64(unit), int64(time.Second))).FloatString(9) + "s"
	}
	d, err := time.ParseDuration(clockTime().ReplaceAllString(text, "0${1}h0${2}${3}m${4}s"))
	if err != nil || d < 0 || d > MaxTime {
		return 0, errors.New("write seconds, such as 2.5 or 1:02.5, from 0 to 100 hours")
	}
	return d, nil
}

// FormatTime writes seconds that [ParseTime] reads back exactly.
func FormatTime(d time.Duration) string {
	return strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%d.%09d", d/time.Second, d%time.Second), "0"), ".")
}
