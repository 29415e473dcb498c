package livewatch

import (
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/formic-lab/formic/internal/tool/livetool"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/video"
)

func must(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A drum is a sound with a beat every 0.437 seconds.
type drum struct{ samples int }

func (*drum) Rate() int { return 4000 }

func (d *drum) Read(samples []float64) (int, error) {
	for i := range samples {
		t := math.Mod(float64(d.samples+i)/4000+0.3, 0.437)
		samples[i] = math.Sin(2*math.Pi*90*t) * math.Exp(-30*t)
	}
	d.samples += len(samples)
	return len(samples), nil
}

func begin(t rapid.TB, cues string, take *cue.Take) (p *livetool.Performance, end time.Duration) {
	sheet, err := cue.Parser{}.Read(strings.NewReader(cues))
	must(t, err)
	p, err = livetool.Begin(livetool.Score{
		Settings: live.Defaults(live.Source), Size: image.Pt(32, 18), Cues: sheet.Cues, Sound: new(drum),
	}, take)
	must(t, err)
	return p, sheet.End
}

func state(p *livetool.Performance) any {
	f := p.Field()
	return []any{p.Round(), p.Onsets, p.Backwards(), f.Cells, f.Visited, f.Ants, f.Rule().String()}
}

func TestATakeRendersAgainAtAnyRate(t *testing.T) {
	ctx := t.Context()
	lines := []string{
		"rule LRRL", "rule fibonacci", "speed 777.7", "audio-burst 123", "audio-reverse", "full-rewind", "stop-at-start",
		"rounds-per-beat 333", "reseed-bars 1", "seed 7", "preset highway-on-cue", "reset", "nonsense",
	}
	rapid.Check(t, func(t *rapid.T) {
		take := cue.NewTake(live.Source)
		played, _ := begin(t, "0 tempo 293\n0 cell-size 30\n0.2 step\n0.41 ants 2", take)
		d := newKeyboard(played, new(output.Plan))
		keys := d.Keys()
		keys = keys[:len(keys)-1] // some presets are slow
		for range rapid.IntRange(1, 30).Draw(t, "moves") {
			wait := time.Duration(rapid.IntRange(0, 200).Draw(t, "wait")) * time.Millisecond
			must(t, played.PlayTo(ctx, played.Now().Truncate(time.Millisecond)+wait))
			if i := rapid.IntRange(0, 2*len(keys)).Draw(t, "key"); i < len(keys) {
				keys[i].Act(rapid.SampledFrom(keys[i].Keys).Draw(t, "which"))
			} else {
				_ = d.Enter(ctx, rapid.SampledFrom(lines).Draw(t, "line")) // some are refused
			}
		}
		var file strings.Builder
		must(t, take.Write(&file, "", played.Now()))

		again, end := begin(t, file.String(), nil)
		rate := rapid.SampledFrom([]video.Rate{{Frames: 1, Seconds: 1}, {Frames: 30000, Seconds: 1001}, {Frames: 144, Seconds: 1}}).Draw(t, "rate")
		for frame := int64(1); again.Now() < end; frame++ {
			must(t, again.PlayTo(ctx, min(rate.Time(frame), end)))
		}
		if !reflect.DeepEqual(state(played), state(again)) || played.Settings != again.Settings {
			t.Fatalf("round %d became %d in\n%s", played.Round(), again.Round(), &file)
		}
	})
}

func TestTheArrowsReachEveryValuesEnds(t *testing.T) {
	p, err := livetool.Begin(livetool.Score{Settings: live.Defaults(live.Over), Size: image.Pt(1, 9)}, nil)
	must(t, err)
	d := newKeyboard(p, new(output.Plan))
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

func TestATypedPresetIsNoOutput(t *testing.T) {
	path := filepath.Join(t.TempDir(), "mine.toml")
	must(t, os.WriteFile(path, []byte("speed = 5"), 0o600))
	var files output.Plan
	defer files.Close()
	must(t, files.Reserve("--record", path))
	must(t, files.Check())
	p, _ := begin(t, "9 end", nil)
	k := newKeyboard(p, &files)
	err := k.Enter(t.Context(), "preset "+path)
	if !strings.Contains(fmt.Sprint(err), "would replace") || p.Settings.Get(live.Speed) == 5 {
		t.Errorf("it said %v", err)
	}
	must(t, files.Check()) // the take can still be written
}
