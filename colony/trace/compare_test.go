package trace

import (
	"bytes"
	"compress/gzip"
	"context"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/internal/testkit/colonytest"
)

func smallDump(rounds ...int) string {
	g, _ := smallGame()
	text := colony.AppendDumpHeader(nil, 7)
	for _, round := range rounds {
		_ = g.Play(context.Background(), round-g.Round)
		text = g.AppendDump(text)
	}
	return string(text)
}

func compare(d *Dump, g *colony.Game, bounds Bounds) (Comparison, error) {
	ctx := context.Background()
	return d.Compare(ctx, g, bounds, func(round int) error { return g.Play(ctx, round-g.Round) })
}

func compareSmall(text string, bounds Bounds) (Comparison, error) {
	d, err := OpenDump(iotest.OneByteReader(strings.NewReader(text)), "d")
	if err != nil {
		return Comparison{}, err
	}
	g, _ := smallGame()
	return compare(d, g, bounds)
}

func zipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	must(w.Write([]byte(text)))
	_ = w.Close()
	return out.String()
}

func TestOfficialDumpAgrees(t *testing.T) {
	file := must(os.Open(colonytest.Official(t, "dump.all.gz")))
	defer file.Close()
	d, brain := must(OpenDump(file, "dump")), colonytest.Brain(t, colonytest.Official(t, "sample.ant"))
	g := must(colony.NewGame(colonytest.Board(t, colonytest.Official(t, "tiny.world")), brain, brain, d.Seed))
	if c, err := compare(d, g, Bounds{Last: colony.Rounds}); err != nil || c != (Comparison{Rounds: 10_001, Last: 10_000}) {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestDumpsAsSimulatorsWriteThem(t *testing.T) {
	plain := smallDump(1, 16, 20)
	for name, text := range map[string]string{
		"plain":      plain,
		"gzip":       zipped(plain),
		"CRLF":       strings.ReplaceAll(plain, "\n", "\r\n"),
		"CR":         strings.ReplaceAll(plain, "\n", "\r"),
		"trimmed":    strings.TrimSpace(regexp.MustCompile(`;? +\n+`).ReplaceAllString(plain, "\n")),
		"no header":  strings.TrimPrefix(plain, "random seed: 7\n\n"),
		"tight":      strings.ReplaceAll(plain, ", ", ","),
		"capitals":   strings.ToUpper(plain),
		"PowerShell": must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)),
		"chatter":    "Loading\n" + plain + "Red wins\n",
	} {
		c, err := compareSmall(text, Bounds{Last: 99})
		if want := (Comparison{3, 1, 20, map[string]int{"chatter": 2}[name], nil}); err != nil || c != want {
			t.Errorf("%s: got %+v, %v", name, c, err)
		}
	}
}

func TestDifferenceNamesTheTurnBehindIt(t *testing.T) {
	text := strings.ReplaceAll(smallDump(0, 15, 17, 20), "1 food", "2 food")
	c, err := compareSmall(strings.ReplaceAll(text, "\n", "\r\n"), Bounds{Last: 99})
	if d := c.Difference; err != nil || c.Last != 15 || d == nil || d.Round != 17 || d.X != 1 || d.Y != 0 || d.Line != 25 || d.Cells != 1 ||
		d.Touch.Round != 17 || d.Touch.Ant != 0 || d.Touch.Instruction != "Flip 1 3 4" || d.Stray != nil {
		t.Errorf("got %+v, %+v, %v", c, d, err)
	}
	text = strings.Replace(smallDump(20), "1 food; ", "black ant of id 1, dir 0, food 0, state 0, resting 0", 1)
	c, err = compareSmall(text, Bounds{Last: 99})
	if d := c.Difference; err != nil || d.Touch.Round != 18 || d.Touch.State != 3 || d.Stray.Ant != 1 || d.Stray.Round != 20 {
		t.Errorf("got %+v, %v", d, err)
	}
}

func TestCutShortDumpsNeverPass(t *testing.T) {
	whole := smallDump(0, 1, 2)
	for n := range len(whole) - 1 {
		if c, err := compareSmall(whole[:n], Bounds{2, true}); err == nil && c.Difference == nil {
			t.Fatalf("%q passes for three rounds", whole[:n])
		}
		atRoundEnd := strings.HasSuffix(strings.TrimSpace(whole[:n]), "(3, 1): rock")
		if c, err := compareSmall(whole[:n], Bounds{Last: 2}); (err == nil && c.Difference == nil) != atRoundEnd {
			t.Fatalf("%q gives %+v, %v", whole[:n], c, err)
		}
	}
	packed := zipped(whole)
	for n := range len(packed) {
		if c, err := compareSmall(packed[:n], Bounds{Last: 2}); err == nil {
			t.Fatalf("%d compressed bytes give %+v", n, c)
		}
	}
}

func TestMalformedDumpsNameTheLine(t *testing.T) {
	plain := smallDump(0, 1)
	for text, want := range map[string]string{
		"":                                       "d: it has no round",
		"random seed: x\n":                       "d:1: the seed is not a number",
		"cell (0, 0): rock":                      "d:1: a heading such as",
		plain + plain:                            "d:24: round 0 follows round 1",
		smallDump(0, 100):                        "d:13: round 100 is past the last",
		plain + "cell (0, 2): rock":              "d:22: round 1 has more cells",
		plain + strings.Repeat("x", longestLine): "d:22: the line is too long",
		strings.Replace(plain, "cell (3, 0): rock\n", "", 1): "d:7: cell (3, 0) of round 0 is due",
	} {
		d, err := OpenDump(strings.NewReader(text), "d")
		if g, _ := smallGame(); err == nil {
			_, err = compare(d, g, Bounds{Last: 99})
		}
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzCompare(f *testing.F) {
	f.Add(smallDump(0, 17), false)
	f.Add(zipped(smallDump(3)), true)
	f.Fuzz(func(t *testing.T, text string, whole bool) {
		c, err := compareSmall(text, Bounds{40, whole})
		switch {
		case err != nil && strings.Contains(err.Error(), "\n"):
			t.Errorf("the error is not one line: %q", err)
		case err == nil && c.Difference == nil && c.Rounds == 0:
			t.Error("it passes with nothing compared")
		case c.Difference != nil && c.Difference.Ours == c.Difference.Theirs:
			t.Errorf("equal lines differ: %+v", c.Difference)
		}
	})
}
