package pattern

import (
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

const gollyFolder = "/usr/share/golly"

// piped passes content through commands.
func piped(t *testing.T, content string, commands ...string) string {
	t.Helper()
	for _, command := range commands {
		words := strings.Fields(command)
		cmd := exec.CommandContext(t.Context(), needs.Program(t, words[0]), words[1:]...)
		cmd.Stdin = strings.NewReader(content)
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("%s: %v", command, err)
		}
		content = string(out)
	}
	return content
}

func TestNetPBMProgramsAgree(t *testing.T) {
	forScenes(t, 5, 1, func(s scene, _ *rand.Rand) {
		plain := s.scaled(1, true)
		bits := written(t, func(w io.Writer) error { return WriteBits(w, s.cells, s.box, 1) })
		plain.check(t, piped(t, bits, "pnmtoplainpnm"), PBM)
		plain.check(t, piped(t, bits, "pamtopam"), PAM)
		plain.check(t, piped(t, bits, "pnmtopng"), PNG)

		greys := written(t, func(w io.Writer) error { return WriteGreys(w, s.cells, s.box, 1, s.colours) })
		s.check(t, piped(t, greys, "pnmtoplainpnm"), PGM)
		s.check(t, piped(t, greys, "pamdepth 1000"), PGM)
		s.check(t, piped(t, greys, "ppmtoppm", "pnmtoplainpnm"), PPM)
		s.check(t, piped(t, greys, "ppmtoppm", "pamdepth 65535"), PPM)
		s.check(t, piped(t, greys, "ppmtoppm", "pamtopam"), PAM)
		s.check(t, piped(t, greys, "pamdepth 65535", "pnmtopng -interlace -force"), PNG)
		s.check(t, piped(t, greys, "pnmtopng -force", "pngtopam -alphapam"), PAM)
	})
}

func gollyPatterns(t *testing.T) string {
	t.Helper()
	needs.Slow(t)
	folder := filepath.Join(gollyFolder, "Patterns")
	if _, err := os.Stat(folder); err != nil {
		needs.Missing(t, "Golly's patterns are not installed")
	}
	return folder
}

func readFile(t *testing.T, path string) *Pattern {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	p, err := Read(file, path, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestEveryRLEThatGollyShipsIsRead(t *testing.T) {
	count := 0
	err := filepath.WalkDir(gollyPatterns(t), func(path string, _ fs.DirEntry, err error) error {
		if err == nil && filepath.Ext(path) == ".rle" {
			count++
			t.Run(filepath.Base(path), func(t *testing.T) {
				if p := readFile(t, path); p.Format != RLE || p.Population == 0 {
					t.Errorf("got %s with %d cells", p.Format, p.Population)
				}
			})
		}
		return err
	})
	if err != nil || count < 100 {
		t.Errorf("found %d patterns: %v", count, err)
	}
}

// cornered returns a pattern's cells counted from their own corner.
func cornered(p *Pattern) grid.Map {
	cells, out := cellsOf(p), grid.Map{}
	corner := cells.Bounds().Min
	for at, colour := range cells {
		out[at.Sub(corner)] = colour
	}
	return out
}

// Golly saves a file and our copy of it as the same bytes only if we both
// read and wrote every cell as it does.
func TestGollyAgrees(t *testing.T) {
	needs.Slow(t)
	bgolly, folder := needs.Program(t, "bgolly"), t.TempDir()
	resave := func(path string) string {
		out := filepath.Join(folder, "golly.rle")
		_ = os.Remove(out)
		log, err := exec.CommandContext(t.Context(), bgolly,
			"-a", "RuleLoader", "-s", gollyFolder+"/Rules/", "-m", "0", "-o", out, path).CombinedOutput()
		content, readErr := os.ReadFile(out)
		if err != nil || readErr != nil {
			t.Fatalf("%s: %v, %v\n%s", path, err, readErr, log)
		}
		return string(content)
	}
	var paths []string
	for _, glob := range []string{"Turmites/*.rle", "Loops/L*.rle"} {
		found, _ := filepath.Glob(filepath.Join(gollyPatterns(t), glob))
		if len(found) == 0 {
			t.Fatalf("Golly has no %s", glob)
		}
		paths = append(paths, found...)
	}
	for _, path := range paths {
		p, copied := readFile(t, path), filepath.Join(folder, "copy.rle")
		content := written(t, func(w io.Writer) error { return WriteRLE(w, cellsOf(p), p.Box, p.Rule) })
		if err := os.WriteFile(copied, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		want := resave(path)
		if got := resave(copied); got != want {
			t.Errorf("%s: Golly saves our copy as\n%s\nand its own as\n%s", path, got, want)
		}
		if !maps.Equal(cornered(mustRead(t, want, Options{})), cornered(p)) {
			t.Errorf("%s: Golly's copy reads as other cells", path)
		}
	}
}
