// Package licences gathers the licences of the code that a build links in.
package licences

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/lazy"
)

// Format is the template with which go list -deps -f describes packages to [Gather].
const Format = "{{with .Module}}{{.Path}}\t{{.Dir}}\t{{$.Dir}}{{end}}"

var licenceName = lazy.Compile(`(?i)^((un)?licen[cs]e|copying|notice)([-_][a-z0-9]+)?(\.txt|\.md)?$`)

// Gather returns the licences of Go and of the listed packages, each under a heading.
// It fails if a module has none.
func Gather(goRoot, listed string) ([]byte, error) {
	paths := map[string]string{} // by heading
	// Some packagers move Go's own licence. That of golang.org/x is the same.
	for _, name := range within(goRoot) {
		paths["Go: "+name] = filepath.Join(goRoot, name)
	}
	for line := range strings.Lines(listed) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		if len(fields) != 3 {
			continue // the standard library
		}
		module, top := fields[0], fields[1]
		found := false
		// A folder of borrowed code may have a licence of its own.
		for folder := fields[2]; len(folder) >= len(top); folder = filepath.Dir(folder) {
			for _, name := range within(folder) {
				paths[module+filepath.ToSlash(folder[len(top):])+": "+name] = filepath.Join(folder, name)
				found = true
			}
			if folder == top {
				break
			}
		}
		if !found {
			return nil, fmt.Errorf("%s has no licence in %s, so it cannot be passed on", module, top)
		}
	}
	var all []byte
	for _, heading := range slices.Sorted(maps.Keys(paths)) {
		text, err := os.ReadFile(paths[heading])
		if err != nil {
			return nil, err
		}
		all = fmt.Appendf(all, "\n==== %s ====\n\n%s", heading, text)
	}
	return all, nil
}

func within(folder string) (names []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if !entry.IsDir() && licenceName().MatchString(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names
}
