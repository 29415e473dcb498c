// Package lazy puts off work that every command would otherwise do as it starts.
package lazy

import (
	"regexp"
	"sync"
)

// A Regexp returns a regular expression, which it compiles at the first call.
type Regexp func() *regexp.Regexp

// Compile is [regexp.MustCompile], put off.
func Compile(expression string) Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
