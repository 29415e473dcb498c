// Package musicflags says which flags of formic music give a piece, so that what is
// played in the terminal or the studio can be made again.
package musicflags

import (
	"strconv"

	"github.com/formic-lab/formic/music"
)

// A Flag is a name, without its dashes, and a value.
type Flag struct{ Name, Value string }

// Flags returns the fewest that give o, apart from its edits. The rule of o is in its usual spelling.
func Flags(o music.Options) (flags []Flag) {
	add := func(needed bool, name, value string) {
		if needed {
			flags = append(flags, Flag{name, value})
		}
	}
	preset, _ := music.FindPreset(o.Style)
	usual := preset.Options
	// A source with no preset would pick its own.
	add(o.Style != music.Presets()[0].Name || o.Source != usual.Source, "preset", o.Style)
	add(o.Source != usual.Source, "source", string(o.Source))
	if o.Source != usual.Source || usual.Rule == "" {
		usual.Rule = o.Source.Rules()[0]
	}
	add(o.Rule != usual.Rule, "rule", o.Rule)
	add(true, "seed", strconv.FormatUint(o.Seed, 10))
	add(o.Scale.KeyName() != usual.Scale.KeyName(), "key", o.Scale.KeyName())
	add(o.Scale.Mode != usual.Scale.Mode, "mode", o.Scale.Mode)
	add(o.BPM() != usual.BPM(), "tempo", strconv.FormatFloat(o.BPM(), 'f', -1, 64))
	add(o.Bars != usual.Bars, "bars", strconv.Itoa(o.Bars))
	return flags
}

// Args returns the arguments that give o with these edits in place of its own.
func Args(o music.Options, edits []music.Edit) (args []string) {
	for _, f := range Flags(o) {
		args = append(args, "--"+f.Name, f.Value)
	}
	for _, e := range edits {
		args = append(args, "--edit", e.String())
	}
	return args
}
