package safefile

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/internal/lazy"
)

// Extension returns a name's extension in lower case, with its dot.
func Extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// numberPlace matches %04d, %4d and %d, but not the % of 50%done or my%20dog.
var numberPlace = lazy.Compile(`%(0\d{1,2})d|%([1-9]?)d\PL`)

// A Numbering names a set of files that differ by a number.
type Numbering struct {
	Before, After string
	Digits        int
}

// ParseNumbering reports whether the last element of a path holds one place for a number.
func ParseNumbering(path string) (Numbering, bool) {
	folder, name := filepath.Split(path)
	places := numberPlace().FindAllStringSubmatchIndex(name, -1)
	if len(places) != 1 {
		return Numbering{}, false
	}
	start := places[0][0]
	digits, after, _ := strings.Cut(name[start+1:], "d")
	n := Numbering{Before: folder + name[:start], After: after}
	n.Digits, _ = strconv.Atoi(digits) // no digits means no padding
	return n, true
}

// Name returns the path of one file.
func (n Numbering) Name(number int) string {
	return fmt.Sprintf("%s%0*d%s", n.Before, n.Digits, number, n.After)
}

// Number undoes Name. It passes over letter case, as some disks do.
func (n Numbering) Number(path string) (number int, ok bool) {
	if len(path) <= len(n.Before)+len(n.After) {
		return 0, false
	}
	number, err := strconv.Atoi(path[len(n.Before) : len(path)-len(n.After)])
	return number, err == nil && number >= 0 && strings.EqualFold(path, n.Name(number))
}
