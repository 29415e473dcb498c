package levelroom

import (
	"cmp"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
)

// field is a setting that only the room has.
func field[T any](v *T, name string, t setting.Type[T]) setting.Setting {
	return setting.Of(v, name, t, "")
}

// unlinked is a setting that changes others, which a link holds instead.
func unlinked(name string, set func(string) error) setting.Setting {
	return setting.Custom(name, nil, set)
}

// playSetting says whether a mode plays. No link holds it: one with a moment opens at rest there.
func playSetting(playing bool, play func(bool)) setting.Setting {
	return stage.Linked("playing", true, stage.OnOff(playing), parse.Using(setting.OnOff().Parse, play))
}

func assign[T any](v *T, read func(string) (T, error)) func(string) error {
	return func(text string) error { return parse.Into(v, read, text) }
}

func clamp[T cmp.Ordered](v, low, high T) T { return min(max(v, low), high) }
