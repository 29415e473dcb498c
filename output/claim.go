package output

import (
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/formic-lab/formic/internal/safefile"
)

// mainFlag is what messages call the outputs of a [Request] that names no flag.
const mainFlag = "-o"

// A claim is a name, or a numbered set of names, that a run will write.
type claim struct {
	flag, path string
	names      safefile.Numbering
	first      int
	last       int    // 0 for a single name
	place      string // the first name, past any links
	existing   []existingFile
}

type existingFile struct {
	path string
	info fs.FileInfo
}

func newClaim(flag, path string) claim {
	c := claim{flag: flag, path: path, place: safefile.Place(path)}
	c.noteExisting(path)
	return c
}

func newNumberedClaim(flag, path string, names safefile.Numbering, first, last int) claim {
	c := claim{flag: flag, path: path, names: names, first: first, last: last, place: safefile.Place(names.Name(first))}
	folder, _ := filepath.Split(names.Before)
	entries, _ := os.ReadDir(folder + ".")
	for _, entry := range entries {
		if number, ok := c.numberOf(entry.Name()); ok {
			c.noteExisting(names.Name(number))
		}
	}
	return c
}

// newFilmClaim takes in every frame that a film may come to have.
func newFilmClaim(flag, path string) claim {
	if names, ok := safefile.ParseNumbering(path); ok && isStill(path) {
		return newNumberedClaim(flag, path, names, 0, math.MaxInt)
	}
	return newClaim(flag, path)
}

func (c *claim) noteExisting(path string) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		c.existing = append(c.existing, existingFile{path, info})
	}
}

// numberOf returns the number of a file in the claim's folder, if it is one of the set.
func (c claim) numberOf(name string) (int, bool) {
	folder, _ := filepath.Split(c.names.Before)
	number, ok := c.names.Number(folder + name)
	return number, ok && c.last > 0 && number >= c.first && number <= c.last
}

func (c claim) covers(other claim) bool {
	_, hasFirst := c.numberOf(filepath.Base(other.place))
	_, hasLast := c.numberOf(filepath.Base(other.names.Name(other.last))) // where padding no longer tells two sets apart
	if (hasFirst || hasLast && other.last > 0) && filepath.Dir(c.place) == filepath.Dir(other.place) {
		return true
	}
	isOthersFirst := func(file existingFile) bool { return os.SameFile(file.info, other.existing[0].info) }
	return c.place == other.place || len(other.existing) > 0 && slices.ContainsFunc(c.existing, isOthersFirst)
}

// repeats reports whether two claims are one request, spelt twice.
func (c claim) repeats(other claim) bool {
	sameFormat := safefile.Extension(c.path) == safefile.Extension(other.path)
	return c.flag == other.flag && c.place == other.place && c.last == other.last && sameFormat
}

// add takes a claim, unless it has been made already.
func (p *Plan) add(c claim) (added bool, err error) {
	for _, other := range p.claims {
		if c.repeats(other) {
			return false, nil
		}
		if (c.covers(other) || other.covers(c)) && !safefile.IsStream(c.path) {
			return false, refuse("%s %s and %s %s name the same file: give each its own",
				other.flag, other.path, c.flag, c.path)
		}
	}
	p.claims = append(p.claims, c)
	p.printing = p.printing || safefile.StandardStream(c.path) == os.Stdout
	return true, p.recheck()
}

// Reserve refuses, before any work, an output of a flag that could not be written. It is for files of any
// name, such as a certificate; [Prepare] does it for those whose extension picks a format.
func (p *Plan) Reserve(flag, path string) error {
	if path == Standard {
		p.piping = true
		return nil
	}
	if _, err := p.add(newClaim(flag, path)); err != nil {
		return err
	}
	return safefile.Check(path)
}
