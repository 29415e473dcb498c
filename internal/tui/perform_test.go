package tui

import (
	"image"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
)

// A mime notes what it is told, and shows a red square with a mark in its corner.
type mime struct {
	fake
	told []string
}

func (m *mime) Enter(line string) { m.told = append(m.told, line) }

func (m *mime) Keys() []Key { return []Key{{Keys: []string{"r", "x"}, Act: m.Enter}} }

func (m *mime) Picture(room image.Point) (*image.RGBA, []image.Point) {
	side := min(room.X, room.Y)
	return &image.RGBA{Pix: slices.Repeat([]byte{255, 0, 0, 255}, side*side), Stride: 4 * side, Rect: image.Rect(0, 0, side, side)}, []image.Point{{}}
}

func TestAPerformerGetsEveryKeyBeforeAQuit(t *testing.T) {
	m := new(mime)
	err := Perform(t.Context(), m, Options{In: strings.NewReader("rz\rq rx\x7f\rxq"), Out: io.Discard})
	if want := []string{"r", "q r", "x"}; err != nil || !slices.Equal(m.told, want) {
		t.Errorf("got %q, %v; want %q", m.told, err, want)
	}
}

func TestAPerformersPictureIsCentred(t *testing.T) {
	if got := (surface{6, 1, colorprofile.ASCII}).drawPerformer(new(mime)); !slices.Equal(got, []string{"  @⣿  "}) {
		t.Errorf("got %q", got)
	}
}
