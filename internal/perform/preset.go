package perform

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
)

// PresetsIn finds the presets that are built in, and files by their path from a folder.
func PresetsIn(folder string) func(name string) (live.Preset, error) {
	return func(name string) (live.Preset, error) {
		p, unknown := cue.BuiltInPreset(name)
		if unknown == nil {
			return p, nil
		}
		path := name
		if !filepath.IsAbs(name) {
			path = filepath.Join(folder, name)
		}
		if _, err := os.Stat(path); name == "" || err != nil && !strings.ContainsAny(name, `./\`) {
			return p, fmt.Errorf("%w, or name a TOML file", unknown)
		}
		file, err := safefile.Open(path)
		if err != nil {
			return p, err
		}
		defer file.Close()
		return live.ReadPreset(file)
	}
}
