//go:build plugin

package ofx_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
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

func TestMain(m *testing.M) { plugintest.Main(m) }

const width, height = 256, 144

var (
	full     = image.Pt(width, height)
	variants = []live.Variant{live.Source, live.Over}
	// perFrame is the rounds in a frame at the defaults, at the host's 25 frames a second.
	perFrame = map[live.Variant]int{live.Source: 24, live.Over: 120}
)

// An ownHost is the program in testdata, built.
type ownHost struct {
	program string
	env     []string
}

func buildHost(t *testing.T) ownHost {
	t.Helper()
	program := filepath.Join(t.TempDir(), "host")
	build := exec.Command(needs.Program(t, "cc"), "-O1", "-Wall", "-o", program, "testdata/host.c", "testdata/suites.c", "-ldl", "-lm", "-pthread")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return ownHost{program: program}
}

// run returns the host's output. It fails if the plugin panicked.
func (h ownHost) run(t *testing.T, v live.Variant, lines ...string) []byte {
	t.Helper()
	var errs strings.Builder
	cmd, logs := exec.Command(h.program, plugintest.Path(t, dist.OFX, v)), t.TempDir()
	cmd.Stdin = strings.NewReader(fmt.Sprintf("size %d %d\n%s\n", width, height, strings.Join(lines, "\n")))
	cmd.Env, cmd.Stderr = append(append(os.Environ(), h.env...), "FORMIC_LOG_DIR="+logs), &errs
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", v, err, &errs)
	}
	files, _ := filepath.Glob(filepath.Join(logs, "*"))
	for _, file := range files {
		if log, _ := os.ReadFile(file); bytes.Contains(log, []byte("panic")) {
			t.Errorf("%s", log)
		}
	}
	return out
}

// check runs the lines, and compares the frames that come out.
func (h ownHost) check(t *testing.T, v live.Variant, lines []string, want ...[]byte) {
	t.Helper()
	got := h.run(t, v, lines...)
	for i, frame := range want {
		if !bytes.HasPrefix(got, frame) {
			t.Errorf("%s: frame %d is wrong, from %q", v, i, lines)
		}
		got = got[min(len(frame), len(got)):]
	}
	if len(got) > 0 {
		t.Errorf("%s: %d bytes too many", v, len(got))
	}
}

// settings takes each control's key, and then its value.
func settings(t *testing.T, v live.Variant, text string) live.Settings {
	t.Helper()
	s := live.Defaults(v)
	for pairs := strings.Fields(text); len(pairs) > 0; pairs = pairs[2:] {
		id, err := live.Find(pairs[0])
		if err == nil {
			err = s.Parse(id, pairs[1])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return s
}

// fieldAt reaches a round by pressing Step, and so by no clock.
func fieldAt(s live.Settings, round int, ground image.Image) *live.Field {
	in := live.New(s.Variant())
	in.Settings = s
	in.Advance(live.Frame{Width: width, Height: height, Clip: func() image.Image { return ground }})
	for i := range round {
		if in.Press(live.Step); i%live.MaxRounds == 0 || i == round-1 {
			in.Advance(live.Frame{Width: width, Height: height})
		}
	}
	return in.Field()
}

// atRound draws a round at the size of the clip, which a source does not read.
func atRound(s live.Settings, round int, ground image.Image, clip *image.RGBA) []byte {
	dst := image.NewRGBA(clip.Rect)
	new(live.Painter).Draw(dst, &s, fieldAt(s, round, ground), clip)
	return dst.Pix
}

// picture returns one of a series that differ, have no symmetry, and are partly clear.
func picture(n int, size image.Point) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		x, y := i%size.X, i/size.X
		alpha := uint8(255 - x*y%128)
		copy(img.Pix[4*i:], []byte{min(uint8(x+40*n), alpha), min(uint8(y), alpha), min(uint8(x*y/200), alpha), alpha})
	}
	return img
}

// clipLine makes a slice of channels the host's clip, from a frame on.
func clipLine(t *testing.T, from int, channels any) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "clip")
	data, err := binary.Append(nil, binary.NativeEndian, channels)
	if err == nil {
		err = os.WriteFile(path, data, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("clip %d %s", from, path)
}
