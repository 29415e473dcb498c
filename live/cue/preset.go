package cue

import (
	"errors"

	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/live"
)

// BuiltInPreset finds a preset by its key, or says which there are.
func BuiltInPreset(name string) (live.Preset, error) {
	if p, ok := live.FindPreset(name); ok {
		return p, nil
	}
	return live.Preset{}, errors.New("use " + words.List(live.PresetKeys(), "or"))
}
