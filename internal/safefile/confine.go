package safefile

import (
	"errors"
	"os"
	"path/filepath"
)

// Confinement names the environment variable that keeps a run's files inside one
// folder. The studio sets it for exports, in case a page's text is taken for a path.
const Confinement = "FORMIC_CONFINED_TO"

// Reach says whether a run may use path. It goes by the name alone.
func Reach(path string) error {
	root := os.Getenv(Confinement)
	if root == "" {
		return nil
	}
	path, err := filepath.Abs(path)
	if err == nil {
		path, err = filepath.Rel(root, path)
	}
	if err != nil || !filepath.IsLocal(path) {
		return errors.New("it is outside the export's folder: hand the file to the studio")
	}
	return nil
}
