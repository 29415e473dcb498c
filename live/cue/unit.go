package cue

import (
	"fmt"
	"strings"
	"time"

	"github.com/formic-lab/formic/internal/lazy"
)

func anyWord(words string) lazy.Regexp { return lazy.Compile(`(^|\PL)(` + words + `)($|\PL)`) }

var (
	// units are tried in order, since "milli-seconds" holds the word "seconds".
	units = []struct {
		name lazy.Regexp
		size time.Duration
	}{
		{anyWord(`ms|(m|milli[- ]?)sec(ond)?s?|millis`), time.Millisecond},
		{anyWord(`[uµμ]s|([uµμ]|micro[- ]?)sec(ond)?s?`), time.Microsecond},
		{anyWord(`s|sec(ond)?s?`), time.Second},
		{anyWord(`m|min(ute)?s?`), time.Minute},
		{anyWord(`h|hrs?|hours?`), time.Hour},
	}
	// clockTitle is a form that ends in seconds, such as mm:ss or h:mm:ss.ms.
	clockTitle = anyWord(`m+(in(ute)?s?)?:s+(ec(ond)?s?)?([.,]\pL+)?`)
	// otherUnit has no fixed length, or is a form that would be misread, such as hh:mm or mm:ss:ff.
	otherUnit = anyWord(`(frame|beat|bar|measure|tick|sample|step|round|day|tenth|hundredth)s?|` +
		`ns|cs|(nano|centi)sec(ond)?s?|f|fps|h+(ours?)?:m+(in(ute)?s?)?[^:\pL]*$|s+(ec(ond)?s?)?:\pL+|m+\.s+`)
	// oneInBrackets is likely to be a unit, in some language.
	oneInBrackets = lazy.Compile(`[(\[]\s*[^\s()\[\]]+\s*[)\]]`)
	remark        = anyWord(`abs|absolute|approx|elapsed|start|clock`)
)

// unitOf returns the unit that the title of the column of times gives to a bare number.
func unitOf(title string) (time.Duration, error) {
	refusal := fmt.Errorf("times under %.40q cannot be read: give and title them in seconds, ms or minutes", title)
	title = strings.ToLower(title)
	if otherUnit().MatchString(title) {
		return 0, refusal
	}
	if clockTitle().MatchString(title) {
		return time.Second, nil
	}
	for _, unit := range units {
		if unit.name().MatchString(title) {
			return unit.size, nil
		}
	}
	if oneInBrackets().MatchString(title) && !remark().MatchString(title) {
		return 0, refusal
	}
	return time.Second, nil
}
