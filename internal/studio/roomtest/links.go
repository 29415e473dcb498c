package roomtest

import (
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/studio/stage"
)

// A Pin is a link that people may have kept, as name=value&name=value without escapes.
type Pin struct {
	Link    string
	Back    string // the link that the room gives back
	Command string // the one that it shows, with the flags in any order
}

// CheckPins opens each link, and does none of the room's work. The commands are those that export a file.
func CheckPins(t *testing.T, open func(stage.Host) stage.Room, file string, pins []Pin) {
	t.Helper()
	for _, pin := range pins {
		v, link := newVisit(t, open), stage.List{}
		v.Looks = stage.View{}
		for pair := range strings.FieldsFuncSeq(pin.Link, func(r rune) bool { return r == '&' }) {
			name, value, _ := strings.Cut(pair, "=")
			link.Add(name, value)
		}
		v.check(v.Start(nil, link))
		var pairs []string
		for _, s := range v.Link() {
			pairs = append(pairs, s.Name+"="+s.Value)
		}
		command, err := v.Command(file)
		v.check(err)
		back := strings.Join(pairs, "&")
		sameFlags := slices.Equal(flagsOf(command.String()), flagsOf(pin.Command))
		if unpacked(back) != unpacked(pin.Back) || !sameFlags {
			t.Errorf("the link has become\n{%q, %q, %q},", pin.Link, back, command)
		}
	}
}

func flagsOf(command string) []string { return slices.Sorted(strings.SplitSeq(command, " -")) }

// unpacked opens a link's packed values, since releases of Go may compress them differently.
func unpacked(link string) string {
	return regexp.MustCompile(`[\w-]{24,}`).ReplaceAllStringFunc(link, func(value string) string {
		data, err := io.ReadAll(stage.Unpack(value))
		if err != nil {
			return value
		}
		return string(data)
	})
}
