package perform

import (
	"fmt"
	"image"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/formic-lab/formic/audio"
	"github.com/formic-lab/formic/internal/player"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
	"github.com/formic-lab/formic/video"
)

var wide = image.Pt(32, 18)

type reporter interface {
	Helper()
	Fatal(...any)
}

func must(t reporter, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// begin starts the source on cues, and on a sound unless its path is empty.
func begin(t reporter, cues, sound string, take *cue.Take) (p *player.Performance, end time.Duration, release func()) {
	sheet, err := cue.Parser{}.Read(strings.NewReader(cues))
	must(t, err)
	score, release := Score{Settings: live.Defaults(live.Source), Size: wide, Cues: sheet.Cues}, func() {}
	if sound != "" {
		score.Sound, err = audio.Open(sound)
		must(t, err)
		release = func() { score.Sound.Close() }
	}
	p, err = Begin(score, take)
	must(t, err)
	return p, sheet.End, release
}

func state(p *player.Performance) any {
	f := p.Field()
	return []any{p.Round(), p.Onsets, p.Backwards(), f.Cells, f.Visited, f.Ants, f.Rule().String()}
}

func TestATakeRendersAgainAtAnyRate(t *testing.T) {
	ctx, sound := t.Context(), wavOf(t, 4000, kick)
	lines := []string{
		"rule LRRL", "rule fibonacci", "speed 777.7", "audio-burst 123", "audio-reverse", "full-rewind", "stop-at-start",
		"rounds-per-beat 333", "reseed-bars 1", "seed 7", "preset highway-on-cue", "reset", "nonsense",
	}
	rapid.Check(t, func(t *rapid.T) {
		take := cue.NewTake(live.Source)
		played, _, release := begin(t, "0 tempo 293\n0 cell-size 30\n0.2 step\n0.41 ants 2", sound, take)
		defer release()
		d := newDesk(played)
		keys := d.Keys()
		keys = keys[:len(keys)-1] // some presets are slow
		for range rapid.IntRange(1, 30).Draw(t, "moves") {
			wait := time.Duration(rapid.IntRange(0, 200).Draw(t, "wait")) * time.Millisecond
			must(t, played.PlayTo(ctx, played.Now().Truncate(time.Millisecond)+wait))
			if i := rapid.IntRange(0, 2*len(keys)).Draw(t, "key"); i < len(keys) {
				keys[i].Act(rapid.SampledFrom(keys[i].Keys).Draw(t, "which"))
			} else {
				d.Enter(rapid.SampledFrom(lines).Draw(t, "line"))
			}
		}
		var file strings.Builder
		must(t, take.Write(&file, "", played.Now()))

		again, end, release := begin(t, file.String(), sound, nil)
		defer release()
		rate := rapid.SampledFrom([]video.Rate{{Frames: 1, Seconds: 1}, {Frames: 30000, Seconds: 1001}, {Frames: 144, Seconds: 1}}).Draw(t, "rate")
		must(t, (&Outputs{options: video.Options{Rate: rate}}).Render(ctx, again, end, func(int64) {}))
		if !reflect.DeepEqual(state(played), state(again)) || played.Settings != again.Settings {
			t.Fatalf("round %d became %d in\n%s", played.Round(), again.Round(), &file)
		}
	})
}

func TestAnOnsetCueIsABeat(t *testing.T) {
	const settings = "0 audio-burst 300\n0 audio-reverse on\n"
	heard, _, release := begin(t, settings, wavOf(t, 4000, kick), nil)
	defer release()
	must(t, heard.PlayTo(t.Context(), soundLength))
	cues := settings
	for _, at := range heard.Onsets {
		cues += cue.FormatTime(at) + " onset\n"
	}
	cued, _, _ := begin(t, cues, "", nil)
	must(t, cued.PlayTo(t.Context(), soundLength))
	if cued.Onsets = heard.Onsets; len(heard.Onsets) != beats || !reflect.DeepEqual(state(cued), state(heard)) {
		t.Errorf("round %d with the sound, and %d with %s", heard.Round(), cued.Round(), cues)
	}
}

func TestRoundsAreExact(t *testing.T) {
	sound := wavOf(t, 8000, kick)
	for cues, want := range map[string]int64{
		"20 end":                                      12000,
		"2.5 speed 1000\n4 end":                       3000,
		"1.0005 reseed\n0 speed 10k\n2 end":           9995,
		"0 speed 0\n1 step\n1 step\n1 end":            2,
		"0 speed 1M\n0 audio-burst 100k\n3 end":       3e6 + beats*1e5,
		"0 preset flick-on-the-beat\n3 end":           0,
		"0 preset flick-on-the-beat\n0.6 end":         -1000,
		"0 reseed-bars 1\n0 rounds-per-beat 9\n3 end": 18,
	} {
		p, end, release := begin(t, cues, sound, nil)
		if must(t, p.PlayTo(t.Context(), end)); p.Round() != want {
			t.Errorf("%q: round %d, want %d", cues, p.Round(), want)
		}
		release()
	}
}

func TestTheArrowsReachEveryValuesEnds(t *testing.T) {
	p, err := Begin(Score{Settings: live.Defaults(live.Over), Size: image.Pt(1, 9)}, nil)
	must(t, err)
	d := newDesk(p)
	keys := d.Keys()
	for range d.controls {
		keys[0].Act("down")
		c, before := d.controls[d.chosen], p.Settings
		if c.Kind == live.Button || c.Kind == live.Text || c.ID == live.Seed {
			continue
		}
		var seen []float64
		for _, key := range slices.Concat(slices.Repeat([]string{"right"}, 300), slices.Repeat([]string{"left"}, 300)) {
			keys[1].Act(key)
			seen = append(seen, p.Settings.Get(c.ID))
		}
		if got, want := fmt.Sprint(slices.Min(seen), slices.Max(seen)), fmt.Sprint(c.Min, c.Max); got != want {
			t.Errorf("%s reaches %s, want %s", c.Name, got, want)
		}
		p.Settings = before
	}
}
