package sequencer

import (
	"errors"
	"image"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/music"
	"github.com/formic-lab/formic/music/synth"
)

func start(t *testing.T) *Sequencer {
	t.Helper()
	o := music.Presets()[0].Options
	o.Tempo, o.Bars = 120, 4
	c, err := music.NewComposer(o)
	if err != nil {
		t.Fatal(err)
	}
	return &Sequencer{Composer: c}
}

func press(s *Sequencer, key string) {
	for _, k := range s.Keys() {
		if slices.Contains(k.Keys, key) {
			k.Act(key)
		}
	}
}

func enter(t *testing.T, s *Sequencer, line string) {
	t.Helper()
	if err := s.Enter(t.Context(), line); err != nil {
		t.Fatal(err)
	}
}

func TestPlaysTheComposedPieceAtItsTempo(t *testing.T) {
	s := start(t)
	want, err := music.Compose(t.Context(), s.Composer.Options())
	if err != nil {
		t.Fatal(err)
	}
	var notes, frames int
	s.Sound = func(tones []synth.Tone, n int) error {
		notes, frames = notes+len(tones), frames+n
		return nil
	}
	if note, err := s.Advance(t.Context(), 2*Speed); note != "" || err != nil || s.Composer.Steps() != music.StepsPerBar {
		t.Fatalf("two seconds took %d steps: %q, %v", s.Composer.Steps(), note, err)
	}
	if note, err := s.Advance(t.Context(), 60*Speed); note == "" || err != nil {
		t.Fatalf("at the end: %q, %v", note, err)
	}
	if notes != len(want.Notes) || frames != 8*synth.Rate || !reflect.DeepEqual(s.Composer.Piece().Notes, want.Notes) {
		t.Errorf("played %d notes of %d in %d frames", notes, len(want.Notes), frames)
	}
}

func TestEditsAndSaves(t *testing.T) {
	t.Chdir(t.TempDir())
	s := start(t)
	var saved []string
	s.Save = func(path string, _ *music.Piece) error {
		saved = append(saved, path)
		return nil
	}
	before := s.Composer.Frame()
	press(s, "left")
	press(s, "x")
	if s.Composer.Frame().Cells[16][15] == before.Cells[16][15] {
		t.Error("the cell under the cursor did not change")
	}
	enter(t, s, " Rule  LLRR")
	enter(t, s, "rule ???")
	if s.Composer.Options().Rule != "LLRR" || s.note == "" {
		t.Errorf("after a good rule and a bad one: %s", s.Status())
	}
	press(s, "w")
	enter(t, s, "save my tune.wav")
	if !slices.Equal(saved, []string{"take-1.mid", "my tune.wav"}) {
		t.Errorf("saved %q", saved)
	}
}

func TestGoesOnWithoutSoundInAnyRoom(t *testing.T) {
	s := start(t)
	s.Sound = func([]synth.Tone, int) error { return errors.New("unplugged") }
	if _, err := s.Advance(t.Context(), 2*Speed); err != nil || !strings.Contains(s.Status(), "no sound: unplugged") {
		t.Errorf("%s: %v", s.Status(), err)
	}
	for _, room := range []image.Point{{1, 2}, {20, 10}, {80, 44}, {400, 200}} {
		for range music.Width {
			press(s, "left")
			press(s, "down")
			if img, marks := s.Picture(room); img.Rect.Max != room || !marks[0].In(img.Rect) {
				t.Fatalf("in %v the cursor is at %v", room, marks)
			}
		}
	}
}
