package searchtool

import (
	"encoding/base64"
	"html"
	"image"
	"image/color"
	"image/png"
	"regexp"
	"strings"
	"testing"

	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/grid"
)

func TestCardsHaveRanksAndPictures(t *testing.T) {
	family, _ := search.ReadList(strings.NewReader("LLR RLR RL {{{1,'E',0},{0,'W',0}}}"), grid.Square, nil)
	g := newGallery(family, search.Budget{Steps: 5000, Memory: 1 << 20})
	for i, result := range []analysis.Result{
		{Verdict: analysis.Highway, Period: 18, Onset: 39, Drift: []int64{-1, 1}},
		{Verdict: analysis.Unresolved, Steps: 5000},
		{Verdict: analysis.Highway, Period: 104, Onset: 20, Drift: []int64{-2, 2}},
		{Verdict: analysis.Highway, Period: 1, Drift: []int64{1, 0}},
	} {
		g.Add(search.Record{Case: family.Case(i), Result: result})
	}
	out, err := g.Page(t.Context(), batch.Pool{}, 1e6, func(int64) {})
	if err != nil {
		t.Fatal(err)
	}
	text, ranks, pictures := html.UnescapeString(out), "", map[string]bool{}
	for _, card := range regexp.MustCompile(`--period:(\d);--onset:(\d)"><img src="data:image/png;base64,(.*?)"`).FindAllStringSubmatch(text, -1) {
		ranks, pictures[card[3]] = ranks+card[1]+card[2]+" ", true
		if img, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(card[3]))); err != nil || img.Bounds().Dx() != pictureSide {
			t.Errorf("a picture is unreadable: %v", err)
		}
	}
	if ranks != "10 33 01 22 " || len(pictures) != 4 {
		t.Errorf("the ranks are %s, with %d distinct pictures", ranks, len(pictures))
	}
	if !strings.Contains(text, "formic ant analyze '{{{1,E,0},{0,W,0}}}'") || strings.Contains(text, "<script") || strings.Contains(text, "http") {
		t.Error("the page lacks a command, or needs more than itself")
	}
}

func TestALargeSearchShowsItsExtremes(t *testing.T) {
	const total = 20_000
	g := newGallery(nil, search.Budget{})
	for n := 1; n <= total; n++ {
		r := search.Record{Case: search.Case{N: n}, Result: analysis.Result{Verdict: analysis.Unresolved}}
		if n%2 == 0 {
			r.Result = analysis.Result{Verdict: analysis.Cycle, Period: int64(n), Onset: int64(total - n)}
		}
		g.Add(r)
	}
	shown, lateUnresolved := map[int]bool{}, 0
	for _, r := range g.pick() {
		if shown[r.N] = true; r.Verdict == analysis.Unresolved && r.N > total/2 {
			lateUnresolved++
		}
	}
	if len(shown) != maxCards || !shown[2] || !shown[600] || !shown[total] || !shown[total-598] || lateUnresolved < 145 || lateUnresolved > 155 {
		t.Errorf("it shows %d, with %d unresolved from the second half", len(shown), lateUnresolved)
	}
}

func TestManyColoursFitAPalette(t *testing.T) {
	source := image.NewRGBA(image.Rect(0, 0, 256, 3))
	for i := range 256 * 3 {
		source.SetRGBA(i%256, i/256, color.RGBA{uint8(i), uint8(i / 256 * 100), 0, 0xff})
	}
	result := indexed(source)
	for i := range 256 * 3 {
		got, want := result.At(i%256, i/256).(color.RGBA), source.RGBAAt(i%256, i/256)
		if want.R-got.R > 3 || got.G != want.G {
			t.Fatalf("%v became %v", want, got)
		}
	}
}
