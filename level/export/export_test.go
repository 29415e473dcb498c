package export

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/rgb"
	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/level"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// sample is unsealed noise, wider than a word, that holds every ring of neighbours.
func sample() Level {
	m, random := level.New(70, 64), rand.New(rand.NewPCG(1, 2))
	for i := range 70 * 64 {
		m.Set(i%70, i/70, random.IntN(100) < 55)
	}
	m.Start, m.Exit = image.Pt(3, 5), image.Pt(66, 60)
	m.Set(3, 5, false)
	m.Set(66, 60, false)
	return Level{Map: m, Seed: 1<<63 + 1}
}

func written(t *testing.T, name string, l Level, o Options) []byte {
	t.Helper()
	format, _ := FormatOf(name)
	var b bytes.Buffer
	must(t, format.Write(&b, l, o))
	return b.Bytes()
}

func decoded(t *testing.T, data []byte) image.Image {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(data))
	must(t, err)
	return img
}

func samePixels(t *testing.T, got, want image.Image) {
	t.Helper()
	if got.Bounds() != want.Bounds() {
		t.Fatalf("the picture is %v, want %v", got.Bounds(), want.Bounds())
	}
	for y := range want.Bounds().Dy() {
		for x := range want.Bounds().Dx() {
			if a, b := color.RGBAModel.Convert(got.At(x, y)), color.RGBAModel.Convert(want.At(x, y)); a != b {
				t.Fatalf("pixel %d,%d is %v, want %v", x, y, a, b)
			}
		}
	}
}

func run(t *testing.T, folder, program string, args ...string) {
	t.Helper()
	needs.Slow(t)
	cmd := exec.Command(needs.Program(t, program), args...)
	cmd.Dir, cmd.Env = folder, append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "XDG_RUNTIME_DIR="+t.TempDir(),
		"XDG_CONFIG_HOME="+t.TempDir())
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", program, err, out)
	}
}

// drawn has another program turn a file into out.png.
func drawn(t *testing.T, folder, program string, args ...string) image.Image {
	t.Helper()
	run(t, folder, program, args...)
	data, err := os.ReadFile(filepath.Join(folder, "out.png"))
	must(t, err)
	return decoded(t, data)
}

func TestDataFormatsHoldTheMap(t *testing.T) {
	l := sample()
	rows, err := csv.NewReader(bytes.NewReader(written(t, "x.CSV", l, Options{}))).ReadAll()
	must(t, err)
	var file struct {
		level.Measures
		Version int
		Seed    string
		Tiles   [][]int
	}
	must(t, json.Unmarshal(written(t, "x.json", l, Options{}), &file))
	if file.Version != 1 || file.Seed != "9223372036854775809" || *file.Exit != [2]int{66, 60} || len(rows) != l.Height || len(file.Tiles) != l.Height {
		t.Fatalf("got %+v", file)
	}
	img := decoded(t, written(t, "x.png", l, Options{Scale: 3}))
	for y, line := range strings.Fields(string(written(t, "x.txt", l, Options{}))) {
		for x, letter := range line {
			kind := strings.IndexRune(".#SE", letter)
			if (kind == wall) != l.Wall(x, y) || rows[y][x] != strconv.Itoa(kind) || file.Tiles[y][x] != kind || img.At(3*x+2, 3*y+2) != flat[kind] {
				t.Fatalf("the formats disagree at %d,%d", x, y)
			}
		}
	}
}

func TestPictureHasEachTilesKind(t *testing.T) {
	for _, scale := range []int{1, 3} {
		l := sample()
		img := Picture(l, scale)
		for i, got := range img.Pix {
			if x, y := i%img.Stride/scale, i/img.Stride/scale; int(got) != l.kind(x, y) {
				t.Fatalf("at scale %d, tile %d,%d has colour %d", scale, x, y, got)
			}
		}
	}
}

func TestSVGDrawsAsThePNG(t *testing.T) {
	l, folder := sample(), t.TempDir()
	l.Start, l.Exit = level.Nowhere, level.Nowhere
	must(t, os.WriteFile(filepath.Join(folder, "x.svg"), written(t, "x.svg", l, Options{Scale: 4}), 0o600))
	samePixels(t, drawn(t, folder, "rsvg-convert", "x.svg", "-o", "out.png"), Picture(l, 4))
}

func TestTheWayIsShownBetweenTheEnds(t *testing.T) {
	l := Level{Map: level.New(5, 3), Way: []image.Point{{1, 1}, {2, 1}, {3, 1}}}
	l.Fill(image.Rect(1, 1, 4, 2), false)
	l.Start, l.Exit = l.Way[0], l.Way[2]
	for name, want := range map[string]string{"x.txt": "#S*E#", "x.json": `"way":[[1,1],[2,1],[3,1]]`, "x.svg": "2.5,1.5"} {
		if got := written(t, name, l, Options{}); !bytes.Contains(got, []byte(want)) {
			t.Errorf("%s lacks %s:\n%s", name, want, got)
		}
	}
	if img := Picture(l, 1); img.At(1, 1) != flat[start] || img.At(2, 1) != flat[way] {
		t.Errorf("the pixels are %v", img.Pix)
	}
}

func TestWallsShowAnEdgeJustWhereTheyFaceFloor(t *testing.T) {
	l, used := sample(), map[int]bool{}
	set := Builtin()
	rock := set.layers()[0]
	img := decoded(t, written(t, "x.png", l, Options{Tileset: set}))
	for i := range l.Width * l.Height {
		x, y := i%l.Width, i/l.Width
		if !l.Wall(x, y) {
			continue
		}
		used[rock.tile(&l, x, y)] = true
		for _, d := range around[:8] {
			// The middle of a side, or the very corner.
			c := color.RGBAModel.Convert(img.At(side*x+[]int{0, 8, 15}[d.X+1], side*y+[]int{0, 8, 15}[d.Y+1]))
			if inner := l.Wall(x+d.X, y) && l.Wall(x, y+d.Y) && l.Wall(x+d.X, y+d.Y); inner != (c == flat[wall] || c == rgb.Of(0x363140)) {
				t.Fatalf("wall %d,%d is %v towards %v", x, y, c, d)
			}
		}
	}
	if len(used) != 47 {
		t.Errorf("%d tiles of wall were used", len(used))
	}
}

func TestLimitsAreRefusedAtOnce(t *testing.T) {
	for _, name := range []string{"x.png", "x.svg", "x.tmx", "x.tmj", "x.ldtk"} {
		format, _ := FormatOf(name)
		if o := (Options{Tileset: Builtin()}); format.Check(20_000, 20_000, o) == nil || format.Check(500, 500, o) != nil {
			t.Errorf("%s has the wrong limit", name)
		}
	}
}
