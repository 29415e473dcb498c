// Package kit holds what the Levels and Life rooms share: cells on a grid or a graph, their size,
// a lens on them, and a result that is made beside the room.
package kit

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/seed"
)

// Field is a setting that only the room has.
func Field[T any](v *T, name string, t setting.Type[T]) setting.Setting {
	return setting.Of(v, name, t, "")
}

// Unlinked is a setting that changes others, which a link holds instead.
func Unlinked(name string, set func(string) error) setting.Setting {
	return setting.Custom(name, nil, set)
}

// PlaySetting says whether a room plays. No link holds it: one with a moment opens at rest there.
func PlaySetting(playing bool, play func(bool)) setting.Setting {
	return stage.Linked("playing", true, stage.OnOff(playing), parse.Using(setting.OnOff().Parse, play))
}

// Assign returns what reads text into v.
func Assign[T any](v *T, read func(string) (T, error)) func(string) error {
	return func(text string) error { return parse.Into(v, read, text) }
}

// Clamp keeps v between two limits.
func Clamp[T cmp.Ordered](v, low, high T) T { return min(max(v, low), high) }

// Set changes one of a table's settings. It picks a seed for an empty one, so that the link and the command have it.
func Set(t setting.Table, name, value string) error {
	value = strings.TrimSpace(value)
	switch {
	case name != "seed":
	case !setting.IsOneLine(value, 200):
		return errors.New("write a number, or a few words on one line")
	case value == "":
		value = fmt.Sprint(seed.Pick())
	}
	return t.Set(name, value)
}

// Order returns the names of some tables' settings, between those that must come first and last.
func Order(first, last string, tables ...setting.Table) []string {
	names := strings.Fields(first)
	for _, t := range tables {
		for _, s := range t.Without(names...).Without(strings.Fields(last)...) {
			names = append(names, s.Name)
		}
	}
	return append(names, strings.Fields(last)...)
}

// DocumentOf returns the settings that differ from a new room's, with those of this package marked.
func DocumentOf(now, usual setting.Table) stage.List {
	list := stage.LinkOf(now, usual).Private("graph-file", "other-size", "playing").Passing("view", "playing")
	for i, s := range list {
		if s.Value == FromFile && (s.Name == "graph" || s.Name == "mask") {
			list[i].Private = true
		}
	}
	return list
}
