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
	return live.Preset{}, errors.New("use " + words.List(PresetKeys(), "or"))
}

// PresetKeys lists the presets that are built in.
func PresetKeys() (keys []string) {
	for _, p := range live.Presets() {
		keys = append(keys, p.Key)
	}
	return keys
}
