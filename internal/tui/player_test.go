package tui

import (
	"context"
	"errors"
	"image"
	"io"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
)

// A mime notes what it is told, and shows a red square with a mark in its corner.
type mime struct {
	fake
	told []string
}

func (m *mime) tell(line string) { m.told = append(m.told, line) }

func (m *mime) Enter(_ context.Context, line string) error {
	m.tell(line)
	return m.err
}

func (m *mime) Keys() []Key { return []Key{{Keys: []string{"r", "x"}, Act: m.tell}} }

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

func TestARefusalShowsUntilTheNextKey(t *testing.T) {
	m := &mime{fake: fake{err: errors.New("no such thing")}}
	for _, rows := range []int{3, 24} {
		r := newRig(t, &m.fake, Options{Paused: true})
		r.bind(m, "")
		r.send(tea.WindowSizeMsg{Width: 80, Height: rows})
		r.keys(":", "z")
		r.send(tea.KeyPressMsg{Code: tea.KeyEnter})
		r.play(0)
		r.wantShown("no such thing")
		r.keys("x")
		if strings.Contains(r.screen(), "no such thing") {
			t.Errorf("it outlived a key in %d rows", rows)
		}
	}
}

func TestAPerformersPictureIsCentred(t *testing.T) {
	if got := (surface{6, 1, colorprofile.ASCII}).drawPerformer(new(mime)); !slices.Equal(got, []string{"  @⣿  "}) {
		t.Errorf("got %q", got)
	}
}
