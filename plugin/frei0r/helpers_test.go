//go:build plugin

package frei0r_test

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/plugin/dist"
	"github.com/formic-lab/formic/plugin/plugintest"
)

func TestMain(m *testing.M) { plugintest.Main(m) }

const width, height = 256, 144

// settings takes each control's key, and then its value.
func settings(t *testing.T, v live.Variant, pairs ...string) live.Settings {
	t.Helper()
	s := live.Defaults(v)
	for i := 0; i < len(pairs); i += 2 {
		id, err := live.Find(pairs[i])
		if err == nil {
			err = s.Parse(id, pairs[i+1])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return s
}

// atRound draws a round that is reached by pressing Step, and so by no clock.
func atRound(s live.Settings, round int, ground image.Image, clip *image.NRGBA) []byte {
	in := live.New(s.Variant())
	in.Settings = s
	for range round {
		in.Press(live.Step)
	}
	in.Advance(live.Frame{Width: width, Height: height, Clip: func() image.Image { return ground }})
	dst, painter := image.NewRGBA(image.Rect(0, 0, width, height)), live.Painter{Straight: true}
	painter.Draw(dst, &s, in.Field(), (*image.RGBA)(clip))
	return dst.Pix
}

// picture returns one of a series that differ, and have no symmetry.
func picture(n int, opaque bool) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		x, y := i%width, i/width
		copy(img.Pix[4*i:], []byte{uint8(x + 40*n), uint8(y), uint8(x * y / 200), uint8(255 - x*y%256)})
		if opaque {
			img.Pix[4*i+3] = 255
		}
	}
	return img
}

func save(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func encodePNG(t *testing.T, img image.Image) []byte {
	t.Helper()
	var data bytes.Buffer
	if err := png.Encode(&data, img); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// run runs a host that can find the plugins, and fails if one of them panicked.
func run(t *testing.T, cmd *exec.Cmd) (out []byte, complaints string) {
	t.Helper()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	checkLog := withPlugins(t, cmd)
	out, err := cmd.Output()
	checkLog()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	return out, stderr.String()
}

// withPlugins lets a host find the plugins, and returns the check that none panicked.
func withPlugins(t *testing.T, cmd *exec.Cmd) (checkLog func()) {
	logs, plugins := t.TempDir(), filepath.Dir(plugintest.Path(t, dist.Frei0r, live.Source))
	cmd.Env = append(cmd.Environ(), "FREI0R_PATH="+plugins, "FORMIC_LOG_DIR="+logs)
	return func() {
		t.Helper()
		files, _ := filepath.Glob(filepath.Join(logs, "*"))
		for _, file := range files {
			if log, _ := os.ReadFile(file); bytes.Contains(log, []byte("panic")) {
				t.Errorf("%s", log)
			}
		}
	}
}

func checkFrames(t *testing.T, got []byte, want ...[]byte) {
	t.Helper()
	const size = 4 * width * height
	if len(got) != len(want)*size {
		t.Fatalf("got %g frames, want %d", float64(len(got))/size, len(want))
	}
	for i, frame := range want {
		for k, b := range frame {
			if got[i*size+k] != b {
				t.Errorf("frame %d, pixel (%d, %d): got %v, want %v", i, k/4%width, k/4/width, got[i*size+k&^3:][:4], frame[k&^3:][:4])
				break
			}
		}
	}
}
