package liveroom

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/formic-lab/formic/audio"
	"github.com/formic-lab/formic/internal/studio/roomtest"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/internal/tool/livetool"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
	"github.com/formic-lab/formic/video"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open gives a small room at the defaults, without its thumbnails.
func open(t testing.TB, settings ...string) (*roomtest.Visit, *room) {
	link := stage.List{}
	for pair := range slices.Chunk(append([]string{"preset", plain, "size", "160x90"}, settings...), 2) {
		link.Add(pair[0], pair[1])
	}
	v := roomtest.Follow(t, bare, link)
	return v, v.Room.(*room)
}

func bare(host stage.Host) stage.Room {
	defer host.Go("thumbnails", nil)
	return New(host)
}

func feed(name, value string, data ...byte) stage.Action {
	return stage.Action{Kind: stage.Feed, Name: name, Value: value, Data: data}
}

// frame is a pattern of colours and alphas that moves with n.
func frame(width, height, n int) stage.Action {
	pix := make([]byte, 4*width*height)
	for i := range pix {
		pix[i] = byte(i*i/977 + 50*n)
	}
	return feed("frame", fmt.Sprint("id ", width, "x", height), pix...)
}

func first(width, height int) stage.Action {
	a := frame(width, height, 0)
	a.Name = "first"
	return a
}

func samples(data []byte) stage.Action { return feed("sound", fmt.Sprint("id 0 ", len(data)), data...) }

// beats has a thump every quarter of a second, from 0.15 s.
func beats(rate, channels int, length time.Duration) (data []byte) {
	for i := range int(length.Seconds() * float64(rate)) {
		t := math.Mod(float64(i)/float64(rate)+0.1, 0.25)
		for range channels {
			data = binary.LittleEndian.AppendUint16(data, uint16(int16(20000*math.Sin(2*math.Pi*90*t)*math.Exp(-30*t))))
		}
	}
	return data
}

func command(t *testing.T, v *roomtest.Visit, file string) stage.Command {
	t.Helper()
	c, err := v.Command(file)
	must(t, err)
	return c
}

// render plays the command's inputs as formic live does, and holds the room's field to the result.
func render(t *testing.T, v *roomtest.Visit) *livetool.Performance {
	t.Helper()
	r, c := roomOf(v), command(t, v, "live.png")
	score, end := livetool.Score{Settings: live.Defaults(r.start.Variant()), Size: r.options.Size}, time.Duration(-1)
	for _, input := range c.Inputs {
		var data bytes.Buffer
		path := filepath.Join(t.TempDir(), input.Name)
		must(t, input.Write(&data))
		must(t, os.WriteFile(path, data.Bytes(), 0o600))
		var err error
		switch input.Name {
		case cuesFile:
			var sheet cue.Sheet
			sheet, err = cue.Parser{Variant: r.start.Variant()}.Read(&data)
			score.Cues, end = sheet.Cues, sheet.End
		case "clip.png":
			score.Clip, err = video.OpenClip(path)
		case "sound.wav":
			var sound *audio.Sound
			sound, err = audio.Open(path)
			score.Sound = sound
			t.Cleanup(func() { sound.Close() })
		}
		must(t, err)
	}
	p, err := livetool.Begin(score, nil)
	must(t, err)
	must(t, p.PlayTo(t.Context(), end))
	if a, b := p.Field(), r.show.Field(); p.Round() != r.show.Round() || p.Settings != r.show.Settings || a.Population() == 0 ||
		!reflect.DeepEqual([]any{a.Cells, a.Visited, a.Ants}, []any{b.Cells, b.Visited, b.Ants}) {
		t.Errorf("%s ends at round %d with %d cells, and the room at %d with %d", c, p.Round(), a.Population(), r.show.Round(), b.Population())
	}
	return p
}

func TestItOpensOnAPresetWithThumbnails(t *testing.T) {
	v := roomtest.Open(t, New)
	if got := command(t, v, "live.gif").String(); got != "formic live --preset ice-heart --duration 14 -o live.gif" || v.Fact("Round") != "840,000" || v.Settings() != nil {
		t.Errorf("%s, at round %s, with the link %v", got, v.Fact("Round"), v.Settings())
	}
	for _, choice := range v.Control("preset").Choices {
		if img, ok := v.Pictures[choice.Picture].(*image.RGBA); !ok || bytes.Count(img.Pix, []byte{0, 0, 0, 255}) > len(img.Pix)/4*97/100 {
			t.Errorf("%s has no thumbnail, or an empty one", choice.Value)
		}
	}
	v.Check()
}

func TestEveryControlIsOnThePanel(t *testing.T) {
	v, r := open(t)
	v.Change("clip", "picture id x.png")
	v.Do(first(160, 90))
	for _, c := range live.Controls(live.Over) {
		slider := v.Control(c.Key + sliderSuffix)
		if slider.Name == "" {
			if v.Control(c.Key).Name == "" || c.Kind == live.Slider && c.Max > 300 {
				t.Errorf("%s is missing, or is not logarithmic", c.Key)
			}
			continue
		}
		var values []float64
		for _, place := range []int{0, 1, 2, sliderPlaces} {
			must(t, v.Set(slider.Name, strconv.Itoa(place)))
			if values = append(values, r.show.Settings.Get(c.ID)); v.Control(slider.Name).Value != strconv.Itoa(place) {
				t.Errorf("%s slips from %d", slider.Name, place)
			}
		}
		if slices.Min(values) != c.Min || slices.Max(values) != c.Max {
			t.Errorf("%s gives %v", slider.Name, values)
		}
	}
}

func TestCommandsAreShort(t *testing.T) {
	for settings, want := range map[string]string{
		"duration 20":                                     "--duration 20",
		"preset swarm show-ants off reverse on":           "--preset swarm --reverse --show-ants=off --duration 14",
		"preset swarm rule RL":                            "--preset swarm --rule RL --duration 14",
		"speed 1000 trail 300 typed-rule LRRL backdrop 1": "--preset highway-on-cue --typed-rule LRRL --duration 14",
	} {
		v, _ := open(t, strings.Fields(settings)...)
		if got := command(t, v, "live.png").String(); got != "formic live "+want+" --size 160x90 -o live.png" {
			t.Errorf("%s: %s", settings, got)
		}
		v.Check()
	}
}

func TestATakeIsInTheCommandAndTheLink(t *testing.T) {
	v, r := open(t, "pattern", "soup")
	v.Press("play")
	for _, key := range []string{"+", "u", "a", "5", "O", "P", "g"} {
		v.Press(keyPrefix + key)
		must(t, v.Frames(3))
	}
	v.Change("typed-rule", "{{{1, 2, 0}, {0, 8, 0}}}", "reverse", "on")
	for _, button := range []string{"reseed", "play", "step", "back", "back"} {
		v.Press(button)
	}
	render(t, v)
	v.Check()

	cells, now := slices.Clone(r.show.Field().Cells), r.show.Now()
	v.Press("save-cues")
	v.Do(stage.Action{Kind: stage.Open, Name: "cues-file", Value: "take.cues", Data: v.Events[0].Data})
	for i := 0; r.playing && i < 100; i++ {
		_, err := v.Advance(t.Context(), time.Second)
		must(t, err)
	}
	if r.show.Now() != now || !slices.Equal(r.show.Field().Cells, cells) {
		t.Errorf("the saved cues stop at %v, not %v, or on another field", r.show.Now(), now)
	}
}

func TestAPresetIsSavedAndOpened(t *testing.T) {
	v, r := open(t, "preset", "swarm", "gap", "0.3")
	want := r.settings()
	v.Press("save-preset")
	v.Change("preset", "big-square")
	file := stage.Action{Kind: stage.Open, Name: "preset-file", Value: "mine.toml", Data: append(v.Events[0].Data, "mix = 0.5\n"...)}
	if v.Do(file); len(differences(want, r.settings())) > 0 {
		t.Errorf("it opened as %v", v.Settings())
	}
	v.Check()
	if v.Change("clip", "picture id x.png"); v.Control("mix").Value != "0.5" {
		t.Errorf("over a clip, mix is %s", v.Control("mix").Value)
	}
	if file.Data = []byte("speed = fast"); v.Act(file) == nil {
		t.Error("a bad preset was taken")
	}
}

func TestAMovingClipIsAStillOfItsLastGround(t *testing.T) {
	v, _ := open(t)
	v.Change("clip", "film id my.ogv")
	v.Do(first(64, 36))
	v.Press("play")
	v.Do(frame(64, 36, 1))
	v.Press("reseed")
	v.Do(frame(64, 36, 2))
	render(t, v)
	if v.Press("no-clip"); v.Control("mix").Name != "" || v.Control("ants-slider").Shown != "1" {
		t.Error("it is not the source again")
	}
}

func TestAFilmIsHandedOverOnlyIfItCanBeRead(t *testing.T) {
	for _, c := range []struct {
		ffmpeg     bool
		data, want string
	}{{true, "....ftypisom", "clip.mp4"}, {true, "\x1a\x45\xdf\xa3", "clip.webm"}, {true, "#EXTM3U\n...", "clip.png"}, {false, "....ftypisom", "clip.png"}} {
		v, r := open(t)
		r.ffmpeg = c.ffmpeg
		v.Change("clip", "film id my.mp4")
		v.Do(feed("film", "id", []byte(c.data)...), first(64, 36))
		if got := command(t, v, "live.gif").Inputs[0].Name; got != c.want || strings.Contains(v.Control("clip").Hint, "a still") != (got == "clip.png") {
			t.Errorf("%+v: %s, and %s", c, got, v.Control("clip").Hint)
		}
	}
}

func TestOnsetsAreTheCommands(t *testing.T) {
	v, _ := open(t, "preset", "flick-on-the-beat")
	data := beats(soundRate, soundChannels, time.Second)
	v.Change("sound", "id a b.mp3")
	v.Do(feed("sound", fmt.Sprint("id 0 ", len(data)), data[:4000]...), feed("sound", fmt.Sprint("id 4000 ", len(data)), data[4000:]...))
	v.Press("play")
	v.Change("speed", "100")
	must(t, v.Frames(45))
	if onsets := render(t, v).Onsets; len(onsets) != 3 || v.Fact("Onsets") != "3" || v.Control("sound").Value != "a b.mp3" {
		t.Errorf("the room heard %s onsets, and the command %v", v.Fact("Onsets"), onsets)
	}
	if v.Act(feed("sound", fmt.Sprint("id 0 ", maxSound+4))) == nil {
		t.Error("a long sound was taken")
	}
}

func TestTheMicrophonesOnsetsBecomeCues(t *testing.T) {
	v, r := open(t, "preset", "flick-on-the-beat")
	v.Press("play")
	for part := range slices.Chunk(beats(22050, 1, 800*time.Millisecond), 1234) {
		v.Do(feed("microphone", "22050", part...))
	}
	if render(t, v); v.Fact("Onsets") != "3" || v.Fact("Round") != "-1,000" || len(r.mic.data) > 4000 {
		t.Errorf("%s onsets, round %s, and %d bytes kept", v.Fact("Onsets"), v.Fact("Round"), len(r.mic.data))
	}
}

func TestTheTakeKeepsTimeWithTheSound(t *testing.T) {
	v, r := open(t)
	v.Change("sound", "id short.wav")
	v.Do(samples(make([]byte, 4)))
	v.Press("play")
	if v.Do(feed("clock", fmt.Sprint(r.takes-1, " 9")), feed("clock", fmt.Sprint(r.takes, " 2"))); r.show.Now().Round(100*time.Millisecond) != 2*time.Second {
		t.Errorf("it is at %v", r.show.Now())
	}
}

func TestMIDIIsLearnt(t *testing.T) {
	v, r := open(t)
	v.Do(feed("devices", "Pad"))
	for target, message := range map[string][]byte{"speed": {0xB0, 21, 3}, "palette": {0x99, 36, 90}, "step": {0xB1, 21, 0}, "gap": {0xE0, 0, 0}} {
		v.Change("learn", target)
		v.Do(feed("midi", "", 0x99, 50, 0), feed("midi", "", message...))
	}
	v.Change("speed", "0")
	v.Do(feed("midi", "", 0x99, 36, 1, 0x99, 36, 0, 0x89, 36, 9, 0xB1, 21, 70, 0xB1, 21, 127, 0xE0, 127, 127, 0xB2, 21, 127, 0xB0, 21, 127))
	if s := r.settings(); s.Get(live.Speed) != 1e6 || s.Get(live.Gap) != 0.5 || v.Control("palette").Value != "heat" || r.show.Round() != 14*600+1 {
		t.Errorf("round %d, and %v", r.show.Round(), v.Settings())
	}
	v.Check()
	if v.Press("forget-note36-10"); len(r.midi.list) != 3 || strings.Contains(r.midi.String(), "palette") {
		t.Errorf("left with %s", r.midi.String())
	}
}

func FuzzMappings(f *testing.F) {
	f.Add("cc21.1:speed,note36.10:preset-swarm,bend0.16:tap")
	f.Add("cc128.17:,")
	f.Fuzz(func(t *testing.T, text string) {
		var m, again mappings
		if m.parse(text) == nil && (again.parse(m.String()) != nil || !slices.Equal(m.list, again.list)) {
			t.Errorf("%q became %q", text, m.String())
		}
	})
}

func TestTappingSetsTheTempo(t *testing.T) {
	v, r := open(t)
	for _, ms := range []int64{0, 1000, 9000, 9410, 9790, 10_200} {
		r.tap(time.UnixMilli(ms))
	}
	if got := v.Control("tempo").Value; got != "150" {
		t.Errorf("the tempo is %s", got)
	}
}

func TestAnHourDoesNotFillTheMemory(t *testing.T) {
	v, r := open(t, "speed", "10")
	v.Press("play")
	for i := range 3600 * 60 {
		s := r.settings()
		s.Set(live.Gap, float64(i%2)/4)
		s.Set(live.Trail, float64(i))
		r.play(s)
		must(t, r.show.PlayTo(t.Context(), r.show.Now()+time.Second/60))
	}
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	if _, err := v.Command("live.gif"); err == nil || r.played.Len() > maxTake || memory.HeapAlloc > 4*maxTake {
		t.Errorf("%d bytes of cues, and %d in all: %v", r.played.Len(), memory.HeapAlloc, err)
	}
	v.Press("restart")
	command(t, v, "live.gif")
}

func TestMonkey(t *testing.T) {
	for seed := range needs.Cases[uint64](1, 2) {
		roomtest.Monkey(t, bare, seed, 120, "size", "160x90")
	}
}

func TestReplayingMidwayKeepsTheRestOfTheTake(t *testing.T) {
	v, r := open(t, "cues", "0 speed 10/20 palette heat/30 end")
	v.Rest()
	want := v.Settings()
	v.Press("replay")
	must(t, v.Frames(3))
	v.Press("replay")
	_, err := r.Advance(t.Context(), time.Minute)
	must(t, err)
	if got := v.Settings(); !reflect.DeepEqual(got, want) {
		t.Errorf("the take was %v, and is now %v", want, got)
	}
}

func TestALinkStaysWholeWhileItIsSought(t *testing.T) {
	for _, take := range []stage.Setting{{Name: "cues", Value: "0 speed 10/20 palette heat/30 end"}, {Name: "duration", Value: "30"}} {
		v, _ := open(t)
		must(t, v.Start(nil, stage.List{take}))
		if got := v.Link(); !slices.Equal(got, stage.List{take}) {
			t.Errorf("before %v is played, the link has %v", take, got)
		}
	}
}

func TestSavingMidwayKeepsTheRestOfTheTake(t *testing.T) {
	const played, rest = "0 speed 10\n", "20 palette heat\n20 reseed\n25 reverse on\n"
	for _, end := range []string{"30 end\n", ""} {
		v, r := open(t)
		must(t, r.Act(stage.Action{Kind: stage.Open, Name: "cues-file", Value: "a.cues", Data: []byte(played + "20 reseed\n20 palette heat\n25 reverse\n" + end)}))
		must(t, v.Frames(3))
		v.Press("save-cues")
		if saved := string(v.Events[len(v.Events)-1].Data); !strings.HasSuffix(saved, played+rest+end) {
			t.Errorf("the file is\n%s", saved)
		}
	}
}

func TestCuesKeepTheirUnit(t *testing.T) {
	_, r := open(t)
	must(t, r.Act(stage.Action{Kind: stage.Open, Name: "cues-file", Data: []byte("time (ms),control\n500,end\n")}))
	if r.sheet.End != 500*time.Millisecond {
		t.Errorf("it ends at %v", r.sheet.End)
	}
}
