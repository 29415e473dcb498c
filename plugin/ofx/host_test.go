//go:build plugin

package ofx_test

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/plugin/host"
)

func TestOwnHost(t *testing.T) {
	h := buildHost(t)
	t.Run("stored format", h.storedFormat)
	t.Run("questions", h.questions)
	t.Run("any order", h.anyOrder)
	t.Run("parameters", h.parameters)
	t.Run("presets", h.presets)
	t.Run("seeding", h.seeding)
	t.Run("one frame", h.oneFrame)
	t.Run("geometry", h.geometry)
	t.Run("windows", h.windows)
	t.Run("depths", h.depths)
	t.Run("mix 0", h.mixZero)
	t.Run("abort", h.abort)
	t.Run("nonsense", h.nonsense)
	t.Run("steady", h.steady)
}

// Projects store what is in testdata/parameters.txt: identifiers, names, kinds, the
// places of choices, and by leaving them out, defaults. It may only be added to.
func (h ownHost) storedFormat(t *testing.T) {
	stored := regexp.MustCompile(`(?m)^\S.*|\tOfx(ParamProp(Default|ChoiceOption)|ImageEffectPropSupported(Contexts|PixelDepths)) .*`)
	var got string
	for _, v := range variants {
		all := h.run(t, v, "describe")
		text := strings.ReplaceAll(string(all), `"`+host.About(v)+`"`, "ABOUT")
		got += strings.ReplaceAll(strings.Join(stored.FindAllString(text, -1), "\n"), "\n\t", "\t") + "\n"
	}
	if want, _ := os.ReadFile("testdata/parameters.txt"); got != string(want) {
		t.Errorf("got\n%s", got)
	}
}

func (h ownHost) questions(t *testing.T) {
	lines := []string{"project 640 360", "range 1 100", "ask GetClipPreferences 0", "ask GetRegionOfDefinition 0",
		"ask GetRegionsOfInterest 7", "ask GetFramesNeeded 7", "ask IsIdentity 7"}
	source := h.run(t, live.Source, lines...)
	over := h.run(t, live.Over, append(lines, "set mix 0", "ask IsIdentity 7", "set seedFrame 999", "ask GetFramesNeeded 7", "set pattern 1", "ask GetFramesNeeded 7")...)
	// 0 is OK, and 14 asks for the host's default.
	const want = `GetClipPreferences 0
	OfxImageEffectFrameVarying 1
	OfxImageEffectPropPreMultiplication "OfxImageAlphaPremultiplied"
GetRegionOfDefinition 0
	OfxImageEffectPropRegionOfDefinition 0 0 640 360
GetRegionsOfInterest 14
GetFramesNeeded 14
IsIdentity 14
GetClipPreferences 0
	OfxImageEffectFrameVarying 1
GetRegionOfDefinition 14
GetRegionsOfInterest 0
	OfxImageClipPropRoI_Source -5 0 256 144
GetFramesNeeded 0
	OfxImageClipPropFrameRange_Source 1 1 7 7
IsIdentity 14
IsIdentity 0
	OfxPropName "Source"
	OfxPropTime 7
GetFramesNeeded 0
	OfxImageClipPropFrameRange_Source 7 7 100 100
GetFramesNeeded 14
`
	if got := string(source) + string(over); got != want {
		t.Errorf("got\n%s", got)
	}
}

func (h ownHost) anyOrder(t *testing.T) {
	clip := picture(0, full)
	for _, v := range variants {
		var want [][]byte
		// Over's frame 3000 is past its first checkpoint.
		for _, frame := range []int{3000, 1, 2500, 0, 3000, 40, 3, 41, 0, 5, 2} {
			want = append(want, atRound(live.Defaults(v), frame*perFrame[v], clip, clip))
		}
		h.check(t, v, []string{clipLine(t, -99, clip.Pix), "frame 3000", "frame 1", "frame 2500", "frame -4", "purge", "frame 3000",
			"threads 40 3 41 0", "rate 50", "frame 10", "set startFrame 1000", "frame 1004"}, want...)
	}
}

func (h ownHost) parameters(t *testing.T) {
	clip := picture(0, full)
	for _, c := range []struct {
		lines string
		round int // at 2 seconds
		want  string
	}{
		{"set speed 1234.5;set ants 8;set rule 1", 2469, "ants 8 rule LLRR"},
		{"set pattern 1;set density 0.6;set seed 42;set palette 1", 6000, "pattern soup density 0.6 seed 42 palette heat"},
		{"set cellSize 16;set gap 0.5;set trail 0;set showAnts 0", 6000, "cell-size 16 gap 0.5 trail 0 show-ants off"},
		{"set threshold 0.25;set invert 1;set autoLevel 1", 6000, "threshold 0.25 invert on auto-level on"},
		{"set clipColour 0.5;set backdrop 0.8;set mix 0.5", 6000, "clip-colour 0.5 backdrop 0.8 mix 0.5"},
		{"set reverse 1", 6000, "reverse on"},
		{"set reverse 1;set stopAtStart 1", 0, ""},
		{"set roundsPerBeat 100;set tempo 180;set reseedBars 1", 200, ""},
		{"slope speed 10", 7000, ""},
		{"set typedRule LRRL", 6000, "rule LRRL"},
		{"set colours gold;set trailColour navy;set antColour nonsense", 6000, "colours gold trail-colour navy"},
		{"set rule 6;set typedRule LRRL;frame 9;set typedRule LR?", 6000, "rule RLR"},
		{"set preset 6;set preset 3;set ants 2", 1000, "backdrop 0 clip-colour 1 trail 10000 ants 2"},
		// A project that is being opened keeps what was changed after its preset.
		{"set preset 1;set speed 5;changed preset OfxChangePluginEdited;set preset 0", 10, "trail 300"},
	} {
		got := h.run(t, live.Over, clipLine(t, 0, clip.Pix), strings.ReplaceAll(c.lines, ";", "\n"), "frame 50")
		if !bytes.HasSuffix(got, atRound(settings(t, live.Over, c.want), c.round, clip, clip)) {
			t.Errorf("%s: want round %d of %q", c.lines, c.round, c.want)
		}
	}
}

func (h ownHost) presets(t *testing.T) {
	var lines []string
	var want [][]byte
	for i, p := range live.Presets() {
		s, editor, frame := live.Defaults(live.Source), new(live.Editor), picture(0, full)
		s.Apply(p)
		editor.Show(t.Context(), &s, live.Moment{Seconds: 2, Width: width, Height: height})
		new(live.Painter).Draw(frame, &s, editor.Field(), nil)
		lines, want = append(lines, fmt.Sprint("set preset ", i+1), "frame 50"), append(want, frame.Pix)
	}
	h.check(t, live.Source, lines, want...)
}

func (h ownHost) seeding(t *testing.T) {
	s, first, second, graded := live.Defaults(live.Over), picture(0, full), picture(2, full), picture(4, full)
	h.check(t, live.Over, []string{
		"frame 20", clipLine(t, 1, first.Pix), clipLine(t, 10, second.Pix), "frame 20",
		"range 1 100", "frame 20", "set seedFrame 15", "frame 2",
		clipLine(t, 12, graded.Pix), "frame 2",
	},
		atRound(s, 2400, nil, image.NewRGBA(first.Rect)), atRound(s, 2400, nil, second),
		atRound(s, 2400, first, second), atRound(s, 240, second, first),
		atRound(s, 240, graded, first))
}

func (h ownHost) oneFrame(t *testing.T) {
	for lines, want := range map[string]string{
		"range 5 5": "5 5 5 5", "range 0 0\nset seedFrame 9": "0 0 5 5", "set seedFrame 9": "5 5 9 9",
	} {
		got := h.run(t, live.Over, lines, "ask GetFramesNeeded 5")
		if !bytes.HasSuffix(got, []byte("_Source "+want+"\n")) {
			t.Errorf("%q: got %s, want %s", lines, got, want)
		}
	}
	still := picture(0, full)
	h.check(t, live.Over, []string{clipLine(t, 5, still.Pix), "range 5 5", "frame 5"},
		atRound(live.Defaults(live.Over), 5*perFrame[live.Over], still, still))
}

func (h ownHost) geometry(t *testing.T) {
	for _, c := range []struct {
		lines string
		size  image.Point
	}{
		{"top first 1", full},
		{"origin -300 70", full},
		{"scale 0.5", image.Pt(128, 72)},
		{"aspect 2", image.Pt(128, 144)},
		// At a tenth, whole pixels have another shape, and the grid must not follow.
		{"endless 1;project 256 144;scale 0.1", image.Pt(26, 15)},
	} {
		clip := picture(0, c.size)
		for _, v := range variants {
			lines := append(strings.Split(c.lines, ";"), fmt.Sprintf("size %d %d", c.size.X, c.size.Y), clipLine(t, 0, clip.Pix), "frame 50")
			h.check(t, v, lines, atRound(live.Defaults(v), 50*perFrame[v], clip, clip))
		}
	}
}

func (h ownHost) windows(t *testing.T) {
	clip := picture(0, full)
	for _, v := range variants {
		whole := &image.RGBA{Pix: atRound(live.Defaults(v), 50*perFrame[v], clip, clip), Stride: clip.Stride, Rect: clip.Rect}
		part := &image.RGBA{Pix: bytes.Repeat([]byte{0xAB}, len(clip.Pix)), Stride: clip.Stride, Rect: clip.Rect}
		window := image.Rect(100, height-90, 140, height-60)
		draw.Draw(part, window, whole, window.Min, draw.Src)
		h.check(t, v, []string{clipLine(t, 0, clip.Pix), "window 50 100 60 140 90", "window 50 -9 -9 999 999"}, part.Pix, whole.Pix)

		// Beyond the project's frame, at the bottom left here, an endless clip is as it was.
		small, beyond := image.Rect(0, height/2, width/2, height), image.NewRGBA(clip.Rect)
		if v == live.Over {
			copy(beyond.Pix, clip.Pix)
		}
		corner := image.NewRGBA(image.Rectangle{Max: small.Size()})
		draw.Draw(corner, corner.Rect, clip, small.Min, draw.Src)
		corner.Pix = atRound(live.Defaults(v), 50*perFrame[v], corner, corner)
		draw.Draw(beyond, small, corner, image.Point{}, draw.Src)
		h.check(t, v, []string{"endless 1", "project 128 72", clipLine(t, 0, clip.Pix), "frame 50"}, beyond.Pix)
	}
}

func (h ownHost) abort(t *testing.T) {
	clip := picture(0, full)
	for _, v := range variants {
		// The walk to the first frame would take minutes.
		h.check(t, v, []string{clipLine(t, 0, clip.Pix), "abort in 6", "frame 1e9", "abort in 0", "frame 7"},
			bytes.Repeat([]byte{0xAB}, len(clip.Pix)), atRound(live.Defaults(v), 7*perFrame[v], clip, clip))
	}
}

func (h ownHost) nonsense(t *testing.T) {
	clip := picture(0, image.Pt(32, 18))
	for _, v := range variants {
		h.check(t, v, []string{"size 32 18", "project 32 18", clipLine(t, 0, clip.Pix), "nonsense", "frame 7"}, atRound(live.Defaults(v), 7*perFrame[v], clip, clip))
	}
}

// With the collector off, even 16 bytes a frame would show.
func (h ownHost) steady(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the host reads its size from /proc")
	}
	h.env = []string{"GOGC=off", "GODEBUG=disablethp=1"}
	for _, v := range variants {
		out := h.run(t, v, "size 8 8", "pixel bytes 16", clipLine(t, 0, make([]float32, 4*8*8)),
			"set cellSize 16", "set typedRule LRRL", "steady 500", "steady 20000")
		var before, after int
		if _, err := fmt.Sscan(string(out), &before, &after); err != nil || after-before > 256<<10 {
			t.Errorf("%s: 20,000 frames took the host from %d bytes to %d (%v)", v, before, after, err)
		}
	}
}
