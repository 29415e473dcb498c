package musicroom

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/studio/roomtest"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/internal/tool/musictool"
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
		o.Edits, _ = (music.Metre{}).ParseEdits(l.Settings()[len(l.Settings())-1].Value)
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

func TestASeamlessLoopIsHeardAsItsWAVAndGoesOn(t *testing.T) {
	l := listen(t, "metre", "3/4", "duration", "1.5", "seamless", "on")
	l.hear(20)
	want := sound(t, l.Room.(*room).Options(nil))
	if l.take == 0 || !bytes.HasPrefix(l.samples, want) || l.Control("place").Value != "4" {
		t.Errorf("take %d is at step %s", l.take, l.Control("place").Value)
	}
}

func TestEditsKeepTheirBarInAnotherMetre(t *testing.T) {
	v := roomtest.Open(t, New, "edit", "3.2:sow;5.4:clear")
	v.Change("metre", "3/4")
	if got := command(v); got != "--seed 1 --metre 3/4 --edit 3.2:sow --edit 5.3.4:clear" {
		t.Error(got)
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
	travel(t, v, v.Undo)
	is(edited)
	v.Change("bars", "1")
	is(base + " --bars 1")
	v = v.Reload()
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

func travel(t *testing.T, v *roomtest.Visit, step func() error) {
	t.Helper()
	if err := step(); err != nil {
		t.Fatal(err)
	}
	v.Rest()
}

func TestUndoSkipsNoSetting(t *testing.T) {
	v := roomtest.Open(t, New)
	v.Change("seed", "deep dark", "at", "3")
	v.Press("sow")
	var before []string
	for _, change := range [][]string{{"tempo", "90"}, {"key", "D"}, {"mode", "dorian"}, {"bars", "8"}} {
		before = append(before, command(v))
		v.Change(change...)
	}
	v.Change("volume", "10", "at", "5")
	for _, want := range slices.Backward(before) {
		if travel(t, v, v.Undo); command(v) != want {
			t.Errorf("Undo gave %s, not %s", command(v), want)
		}
	}
	for name, want := range map[string]string{"seed": "deep dark", "volume": "10", "place": "32"} {
		if got := v.Reload().Control(name).Value; got != want {
			t.Errorf("the %s is %s, not %s", name, got, want)
		}
	}
}

func TestSoundGoesOnThroughUndo(t *testing.T) {
	l := listen(t, "bars", "3", "tempo", "240")
	take := l.take
	l.hear(2)
	l.Press("forward")
	l.Press("clear")
	l.Press("restart")
	l.hear(3)
	travel(t, l.Visit, l.Undo)
	l.hear(1)
	if l.take != take+2 || l.Control("place").Value != "6" {
		t.Errorf("take %d is at step %s", l.take, l.Control("place").Value)
	}
	l.hear(100)
	o := music.Presets()[0].Options
	o.Seed, o.Bars, o.Tempo = 1, 3, 240
	if !bytes.Equal(l.samples, sound(t, o)) {
		t.Error("what was heard is not the unbroken piece without its edit")
	}

	travel(t, l.Visit, l.Redo)
	if l.hear(1); l.take != 0 || l.Fact("Edits") != "1" {
		t.Errorf("Redo in silence gave take %d, and %s edits", l.take, l.Fact("Edits"))
	}
	l.Press("play")
	l.hear(1)
	travel(t, l.Visit, l.Reset)
	if l.hear(1); l.take != 0 {
		t.Error("the sound goes on in a room that is started afresh")
	}
}

func TestAnotherAutomatonKeepsWhatItCan(t *testing.T) {
	v := roomtest.Open(t, New, "rule", "LRRL", "tempo", "99", "edit", "2:paint=3,4;3:rule=RLR")
	v.Change("preset", "quartet")
	want := "--preset quartet --rule LRRL --seed 1 --tempo 99 --edit 2:paint=3,4 --edit 3:rule=RLR"
	if command(v) != want || v.Notices != nil {
		t.Errorf("four ants gave %s, and %q", command(v), v.Notices)
	}
	v.Change("source", "life")
	said := []string{"That removed the rule LRRL and the changes of rule."}
	if !strings.HasSuffix(command(v), "life --seed 1 --tempo 99 --edit 2:paint=3,4") || !slices.Equal(v.Notices, said) {
		t.Errorf("Life gave %s, and %q", command(v), v.Notices)
	}
	if travel(t, v, v.Undo); command(v) != want {
		t.Errorf("Undo gave %s", command(v))
	}
}

func TestTheLinkHasTheStepThatIsPlaying(t *testing.T) {
	l := listen(t, "tempo", "150")
	l.hear(7)
	if got := roomtest.Follow(t, New, l.Link()).Control("place").Value; got != "7" {
		t.Errorf("%v opens at step %s", l.Link(), got)
	}
}

// composed returns the piece of the command that is shown, by the tool's own flags.
func composed(t *testing.T, v *roomtest.Visit) *music.Piece {
	c, err := v.Command("x.mid")
	var settings musictool.Settings
	var edits []music.Edit
	args := c.Args[1 : len(c.Args)-2]
	if i := slices.Index(args, "--loop"); i >= 0 {
		args = slices.Insert(args, i+1, "on")
	}
	for flag := range slices.Chunk(args, 2) {
		if flag[0] == "--edit" {
			more, fault := settings.Metre.ParseEdits(flag[1])
			edits, err = append(edits, more...), errors.Join(err, fault)
		} else {
			err = errors.Join(err, settings.Table().Set(flag[0][2:], flag[1]))
		}
	}
	piece, fault := music.Compose(t.Context(), settings.Filled().Options(edits))
	if err := errors.Join(err, fault); err != nil {
		t.Fatalf("%s: %v", c, err)
	}
	return piece
}

func TestUndoing(t *testing.T) {
	for seed := range needs.Cases[uint64](2, 30) {
		roomtest.Undoing(t, seed, roomtest.Play{
			Open: New, Settings: []string{"bars", "4"}, Moves: 40,
			Values: map[string][]string{
				"rule": {"llrr", "RLR", "b36/s23", "90"}, "seed": {"2", "deep dark"}, "bars": {"1", "3", "6"},
				"form": {"", "ab"}, "duration": {"", "9.5"},
			},
			Agrees: func(v *roomtest.Visit) {
				want, shown := composed(t, v), v.Room.(*room).piece
				if want.Scale.String() == shown.Scale.String() {
					want.Scale = shown.Scale // a spelling that is not heeded is not in the command
				}
				if !reflect.DeepEqual(want, shown) {
					t.Errorf("%s is not the piece on show", command(v))
				}
			},
		})
	}
}

func TestLimits(t *testing.T) {
	v := roomtest.Open(t, New)
	for name, value := range map[string]string{"bars": "129", "edit": strings.Repeat("2:sow;", 3000), "rule": "110", "at": "0", "duration": "3000"} {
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
