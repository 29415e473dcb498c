package safefile

import (
	"errors"
	"path/filepath"
)

// Confinement names the environment variable that keeps a command's files inside one
// folder. The studio sets it for exports, in case a page's text is taken for a path.
const Confinement = "FORMIC_CONFINED_TO"

// ConfinedTo is that folder. Only the command line sets it, before any work.
var ConfinedTo string

// Reach says whether a run may use path. It goes by the name alone.
func Reach(path string) error {
	if ConfinedTo == "" {
		return nil
	}
	path, err := filepath.Abs(path)
	if err == nil {
		path, err = filepath.Rel(ConfinedTo, path)
	}
	if err != nil || !filepath.IsLocal(path) {
		return errors.New("it is outside the export's folder: hand the file to the studio")
	}
	return nil
}
