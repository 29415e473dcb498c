package musicroom

import (
	"bytes"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/studio/roomtest"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/music"
	"github.com/formic-lab/formic/music/synth"
)

// A listener does the script's part.
type listener struct {
	*roomtest.Visit
	take    int
	samples []byte // of the take
	heard   int
}

func listen(t *testing.T, settings ...string) *listener {
	l := &listener{Visit: roomtest.Open(t, New, settings...)}
	l.Press("play")
	l.hear(0)
	return l
}

func (l *listener) collect() {
	for _, e := range l.Events {
		if e.Name == "sound" {
			l.samples = append(l.samples, e.Data...)
		} else if l.take = e.Value.(int); l.take != 0 {
			l.samples, l.heard = nil, 0
		}
	}
	l.Events = nil
}

// hear lets so many tenths of a second go by, unless the sound stops.
func (l *listener) hear(tenths int) {
	l.collect()
	for i := 0; i <= tenths && l.take != 0; i++ {
		l.heard += min(i, 1) * synth.Rate / 10
		l.Do(stage.Action{Kind: stage.Feed, Name: "pull", Value: fmt.Sprint(l.take, l.heard, l.heard+synth.Rate/4)})
		l.collect()
	}
}

func sketch(v *roomtest.Visit, cells ...int) {
	kind := stage.Down
	for cell := range slices.Chunk(cells, 2) {
		at := v.Room.(*room).screen.layout.square(cell[0], cell[1]).Min
		v.Do(stage.Action{Kind: kind, X: at.X, Y: at.Y})
		kind = stage.Drag
	}
	v.Do(stage.Action{Kind: stage.Up})
}

func command(v *roomtest.Visit) string {
	c, _ := v.Command("x.mid")
	return strings.TrimSuffix(strings.TrimPrefix(c.String(), "formic music "), " -o x.mid")
}

func sound(t *testing.T, o music.Options) []byte {
	t.Helper()
	var file bytes.Buffer
	piece, err := music.Compose(t.Context(), o)
	if err == nil {
		err = synth.WriteWAV(t.Context(), &file, piece)
	}
	if err != nil {
		t.Fatal(err)
	}
	return file.Bytes()[len(synth.StreamHeader()):]
}

func TestTheKeyAndTempoAreTheCommands(t *testing.T) {
	l := listen(t, "key", "Ebm", "tempo", "292.5", "bars", "2")
	l.hear(100)
	o := music.Presets()[0].Options
	o.Seed, o.Bars, o.FineTempo, o.Scale.Key = 1, 2, 292.5, 3
	if !bytes.Equal(l.samples, sound(t, o)) {
		t.Error("what was heard is not the WAV")
	}
	if got := command(l.Visit); got != "--seed 1 --key Eb --tempo 292.5 --bars 2" || l.Control("key").Value != "Eb" {
		t.Errorf("the key %s gives %s", l.Control("key").Value, got)
	}
	l.Check()
}

func TestWhatIsHeardIsTheWAVOfTheEditedPiece(t *testing.T) {
	for _, preset := range music.Presets() {
		l := listen(t, "preset", preset.Name, "bars", "3", "tempo", "240")
		l.hear(3)
		sketch(l.Visit, 2, 16, 29, 16)
		l.hear(2)
		l.Change("rule", preset.Options.Source.Rules()[2])
		l.hear(2)
		l.Press("sow")
		l.hear(100)

		o := preset.Options
		o.Seed, o.Bars, o.Tempo = 1, 3, 240
		plain := sound(t, o)
		o.Edits, _ = music.ParseEdits(l.Settings()[len(l.Settings())-1].Value)
		if !bytes.Equal(l.samples, sound(t, o)) || bytes.Equal(l.samples, plain) {
			t.Errorf("%s is not what was heard", command(l.Visit))
		}
		// Drawn in step 4, with a quarter of a second and part of a chunk in hand.
		if len(o.Edits) != 3 || o.Edits[0].Step < 9 || o.Edits[0].Step > 11 || l.take != 0 || l.Control("place").Value != "0" {
			t.Errorf("%s: take %d is at step %s, after %v", preset.Name, l.take, l.Control("place").Value, o.Edits)
		}
		l.Check()
	}
}

func TestThePlayheadFollowsWhatIsHeard(t *testing.T) {
	l := listen(t, "tempo", "150", "bars", "2", "loop", "on") // a step in a tenth of a second
	at := func(want string) {
		t.Helper()
		if got := l.Control("place").Value; got != want {
			t.Errorf("the playhead is at step %s, not %s", got, want)
		}
	}
	l.hear(7)
	at("7")
	l.hear(28)
	at("3")
	l.Press("forward")
	l.hear(2)
	at("18")
	take := l.take
	l.Change("tempo", "75", "key", "D")
	if l.hear(10); l.take != take {
		t.Error("a new tempo broke the sound")
	}
	at("24") // three steps were on their way
	l.Press("play")
	if l.hear(5); l.take != 0 {
		t.Error("a pause is not silent")
	}
	at("24")
	l.Check()
}

func TestEditsAtRest(t *testing.T) {
	v := roomtest.Open(t, New)
	is := func(want string) {
		t.Helper()
		if got := command(v); got != want {
			t.Errorf("the flags are %s, not %s", got, want)
		}
		v.Check()
	}
	is("--seed 1")
	v.Change("source", "life", "rule", "b36/s23", "at", "2.3")
	const base = "--preset highway --source life --rule B36/S23 --seed 1"
	v.Press("clear")
	sketch(v, 3, 4, 6, 4)
	sketch(v, 4, 4)
	want := music.Frame{}.Cells
	want[4] = [music.Width]uint8{3: 1, 5: 1, 6: 1}
	if got := v.Room.(*room).shown.Frame().Cells; got != want {
		t.Errorf("the board shows %v", got)
	}
	edited := base + " --edit 2.3.2:clear --edit 2.3.2:paint=3,4/4,4/5,4/6,4"
	is(edited + " --edit 2.3.2:erase=4,4")
	v.Press("undo")
	v.Change("preset", "chiptune")
	is("--preset chiptune --seed 1")
	v.Press("undo")
	is(edited)
	v.Change("bars", "1")
	is(base + " --bars 1")
	v.Change("bars", "20")
	is(edited)
	v.Press("forget")
	is(base)

	whole := v.Room.(*room).screen.layout.whole.box
	middle := whole.Min.Add(whole.Max).Div(2).Add(image.Pt(1, 0))
	if v.Do(stage.Action{Kind: stage.Down, X: middle.X, Y: middle.Y}); v.Control("place").Shown != "11.1 of 20" {
		t.Errorf("the middle of the piece is %s", v.Control("place").Shown)
	}
}

func TestLimits(t *testing.T) {
	v := roomtest.Open(t, New)
	for name, value := range map[string]string{"bars": "129", "edit": strings.Repeat("2:sow;", 3000), "rule": "110", "at": "0"} {
		if v.Set(name, value) == nil || len(v.Settings()) > 0 {
			t.Errorf("%s is taken: %.100v", name, v.Settings())
		}
	}
	l := listen(t)
	l.Do(stage.Action{Kind: stage.Feed, Value: "1 0 999999999"})
	if l.collect(); len(l.samples) > (mostAhead+chunkFrames)*synth.FrameBytes {
		t.Errorf("%d bytes were sent at once", len(l.samples))
	}
	for _, view := range []stage.View{{Width: 16, Height: 16, Ratio: 8}, {Width: 4096, Height: 16, Ratio: 0.1}, {Width: 16, Height: 900, Ratio: 1}} {
		if img := v.Draw(view); img.Rect.Dx() != view.Width {
			t.Errorf("%v is drawn in %v", view, img.Rect)
		}
	}
}

func TestMonkey(t *testing.T) {
	for seed := range needs.Cases[uint64](1, 3) {
		roomtest.Monkey(t, New, seed, 150, "edit", "2:sow;3:end")
	}
}
