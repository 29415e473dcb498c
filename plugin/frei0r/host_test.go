//go:build plugin

package frei0r_test

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/plugin/dist"
	"github.com/formic-lab/formic/plugin/plugintest"
)

// An ownHost is testdata/host.c, built.
type ownHost string

func (h ownHost) command(library string, lines ...string) *exec.Cmd {
	cmd := exec.Command(string(h), library)
	cmd.Stdin = strings.NewReader(strings.Join(lines, "\n") + "\n")
	return cmd
}

var fresh = fmt.Sprintf("new %d %d", width, height)

func (h ownHost) run(t *testing.T, v live.Variant, lines ...string) (out []byte, complaints string) {
	t.Helper()
	return run(t, h.command(plugintest.Path(t, dist.Frei0r, v), append([]string{fresh}, lines...)...))
}

func clipLine(t *testing.T, img *image.NRGBA) string { return "clip " + save(t, "clip", img.Pix) }

func TestOwnHost(t *testing.T) {
	cc, program := needs.Program(t, "cc"), filepath.Join(t.TempDir(), "host")
	if exec.Command(cc, "-E", "-include", "frei0r.h", "-xc", os.DevNull).Run() != nil {
		needs.Missing(t, "frei0r.h is not installed")
	}
	if out, err := exec.Command(cc, "-Wall", "-o", program, "testdata/host.c", "-ldl", "-pthread").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	h := ownHost(program)
	t.Run("stored format", h.storedFormat)
	t.Run("any order", h.anyOrder)
	t.Run("parameters", h.parameters)
	t.Run("over", h.over)
	t.Run("stills", h.stills)
	t.Run("nonsense", h.nonsense)
	t.Run("no core", h.noCore)
}

// Projects store what is in testdata/parameters.txt. Lines may only be added to a plugin's end.
func (h ownHost) storedFormat(t *testing.T) {
	source, _ := h.run(t, live.Source, "describe")
	over, _ := h.run(t, live.Over, "describe")
	if want, _ := os.ReadFile("testdata/parameters.txt"); string(source)+string(over) != string(want) {
		t.Errorf("got\n%s%s", source, over)
	}
}

func (h ownHost) anyOrder(t *testing.T) {
	got, _ := h.run(t, live.Source, "frame 40", "frame 0.5", "frame 20", "frame -3", "frame nan", "frame 40", "threads",
		"set Time Unit=milliseconds", "frame 40", "reload", fresh, "frame 1")
	var want [][]byte
	for _, round := range []int{24000, 300, 12000, 0, 0, 24000, 4200, 4200, 4200, 4200, 24, 600} {
		want = append(want, atRound(live.Defaults(live.Source), round, nil, nil))
	}
	checkFrames(t, got, want...)
}

func (h ownHost) parameters(t *testing.T) {
	file := save(t, "mine.toml", []byte("ants = 3\nspeed = 50\n"))
	for _, c := range []struct {
		set       string
		round     int // at 2 seconds
		want      string
		complaint string
	}{
		{set: "Speed=0.5;Ants=0.03125;Rule=llrr", round: 2000, want: "ants 8 rule LLRR"},
		{set: "Pattern=Soup;Density=0.6;Seed=0.0042;Palette=Heat", round: 1200, want: "pattern soup density 0.6 seed 42 palette heat"},
		{set: "Cell Size=1;Gap=1;Trail=0;Show Ants=0.49", round: 1200, want: "cell-size 16 gap 0.5 trail 0 show-ants off"},
		{set: "Reverse=0.5", round: 1200, want: "reverse on"},
		{set: "Reverse=1;Stop At Start=1", round: 0},
		{set: "Rounds Per Beat=0.4;Tempo=0.3", round: 300},
		{set: "Tempo=0.6;Reseed Bars=0.015625", round: 400},
		{set: "Typed Rule=LRRL;Rule=RLR", round: 1200, want: "rule LRRL"},
		{set: "Typed Rule=LRRL;Rule=RLR;Typed Rule=LR?", round: 1200, want: "rule RLR", complaint: `Typed Rule "LR?"`},
		{set: "Preset=Highway on cue;Speed=1;Ants=0.0078", round: 2000, want: "trail 300 ants 2"},
		{set: "Preset=big-square;Preset=None", round: 1200},
		{set: "Settings=speed=70 palette ice;Preset=" + file, round: 140, want: "ants 3 palette ice"},
		{set: "Settings=ants 999 speed 5", round: 10, complaint: "ants: use a whole number from 1 to 256"},
		{set: "Preset=Swarm;Preset=Swram", round: 1200, complaint: "no preset's name"},
		{set: "Palette=Heat;Palette=Hot", round: 1200, complaint: "use phosphor, heat"},
	} {
		// A frame after each change shows that none leaves a mark.
		var lines []string
		for set := range strings.SplitSeq(c.set, ";") {
			lines = append(lines, "set "+set, "frame 2")
		}
		t.Run(c.set, func(t *testing.T) {
			got, complaints := h.run(t, live.Source, lines...)
			checkFrames(t, got[len(got)-4*width*height:], atRound(settings(t, live.Source, strings.Fields(c.want)...), c.round, nil, nil))
			if !strings.Contains(complaints, c.complaint) || c.complaint == "" && complaints != "" {
				t.Errorf("it said %q, want %q", complaints, c.complaint)
			}
		})
	}
}

func (h ownHost) over(t *testing.T) {
	first, later := picture(0, false), picture(3, false)
	got, _ := h.run(t, live.Over, "frame 1", clipLine(t, first), "in place 2", clipLine(t, later), "frame 1",
		"set Invert=1", "set Threshold=0.25", "set Auto Level=1", "set Clip Colour=0.5", "set Backdrop=0.8", "set Mix=0.5", "in place 3",
		"set Mix=0", "frame 3", "in place 1")
	s := live.Defaults(live.Over)
	changed := settings(t, live.Over, strings.Fields("invert on threshold 0.25 auto-level on clip-colour 0.5 backdrop 0.8 mix 0.5")...)
	checkFrames(t, got, atRound(s, 3000, nil, nil), atRound(s, 6000, first, first), atRound(s, 3000, first, later),
		atRound(changed, 9000, first, later), later.Pix, later.Pix)
}

func (h ownHost) stills(t *testing.T) {
	clip, still, s := picture(0, true), picture(2, false).SubImage(image.Rect(0, 0, 200, 77)), live.Defaults(live.Over)
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, still, nil); err != nil {
		t.Fatal(err)
	}
	decoded, _ := jpeg.Decode(bytes.NewReader(photo.Bytes()))
	lines := []string{clipLine(t, clip), "set Still=" + save(t, "é & co.png", encodePNG(t, still)), "frame 1", "set Still=" + save(t, "a.jpg", photo.Bytes()), "frame 1"}
	want := [][]byte{atRound(s, 3000, still, clip), atRound(s, 3000, decoded, clip)}
	bad := map[string]string{
		"no such file":      filepath.Join(t.TempDir(), "none.png"),
		"it is not a file":  t.TempDir(),
		"use a PNG or JPEG": save(t, "text.png", []byte("text")),
		"png: invalid":      save(t, "cut.png", encodePNG(t, still)[:200]),
		"it is 20000x1":     save(t, "wide.png", encodePNG(t, image.NewGray(image.Rect(0, 0, 20000, 1)))),
	}
	for _, path := range bad {
		lines, want = append(lines, "set Still="+path, "frame 1"), append(want, atRound(s, 3000, clip, clip))
	}
	got, complaints := h.run(t, live.Over, lines...)
	checkFrames(t, got, want...)
	for complaint := range bad {
		if strings.Count(complaints, complaint) != 1 {
			t.Errorf("want %q once in\n%s", complaint, complaints)
		}
	}
}

func (h ownHost) nonsense(t *testing.T) {
	clip := picture(0, true)
	for v, round := range map[live.Variant]int{live.Source: 600, live.Over: 3000} {
		got, _ := h.run(t, v, clipLine(t, clip), "nonsense", "frame 1")
		checkFrames(t, got, atRound(live.Defaults(v), round, clip, clip))
	}
}

func (h ownHost) noCore(t *testing.T) {
	shim, err := os.ReadFile(plugintest.Path(t, dist.Frei0r, live.Over))
	if err != nil {
		t.Fatal(err)
	}
	out, _ := h.command(save(t, "formic_over.so", shim), "describe", fresh).CombinedOutput()
	if !bytes.Contains(out, []byte("Formic Over: type 0")) || !bytes.Contains(out, []byte("f0r_construct")) {
		t.Errorf("want a description, and then no instance; got %q", out)
	}
}
