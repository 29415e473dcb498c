package search

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

// plainRing stores a period's colours and turns, and cuts them where they sort first.
func plainRing(t *testing.T, l grid.Lattice, r Record) string {
	w, err := r.World(t.Context(), l, 0)
	if err != nil {
		t.Fatal(err)
	}
	p := w.Plain()
	turns := []ant.Turn{ant.None, ant.Right, ant.About, ant.Left, ant.Right2, ant.Left2}
	if l == grid.Cube {
		turns[4], turns[5] = ant.Up, ant.Down
	}
	var ring []byte
	for p.Steps < r.Onset+r.Period {
		a := p.Ants[0]
		colour := p.Cells[a.At]
		if p.Round(); p.Steps > r.Onset {
			turn := slices.IndexFunc(turns, func(t ant.Turn) bool { return a.Heading.Turned(l, t) == p.Ants[0].Heading })
			ring = append(ring, colour, byte(turn))
		}
	}
	twice := string(ring) + string(ring)
	least := string(ring)
	for cut := 0; cut < len(ring); cut += 2 {
		least = min(least, twice[cut:][:len(ring)])
	}
	return least
}

func TestNamesAreEqualJustWhenRingsAre(t *testing.T) {
	names, rings, shapes := map[string]string{}, map[string]string{}, map[string]bool{}
	for _, c := range []struct {
		l    grid.Lattice
		rule string
	}{
		{grid.Square, "RRL"}, {grid.Square, "RLL"}, {grid.Square, "LLR"}, {grid.Square, "NU"}, {grid.Hex, "R1R2N"},
		{grid.Cube, "RLUD"}, {grid.Square, "{{{1,'E',0},{0,'N',1}},{{1,8,0},{0,2,1}}}"},
		{grid.Square, "{{{0,2,1},{1,4,1}},{{0,8,0},{1,1,0}}}"},
	} {
		family, err := Soups(parse(t, c.l, c.rule), needs.Cases(6, 150), 0.5, grid.Point{X: 5, Y: 5, Z: 1}, 1)
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range collect(t, Search{Family: family, Budget: Budget{5000, 64 << 20}}, 2) {
			if r.Verdict == analysis.Unresolved {
				continue
			}
			ring := plainRing(t, c.l, r)
			if names[ring] == "" && rings[r.Name] == "" {
				names[ring], rings[r.Name] = r.Name, ring
			}
			if names[ring] != r.Name || !r.Sound() || r.Unnamed() {
				t.Fatalf("%+v: its ring has the name %q", r, names[ring])
			}
			shapes[fmt.Sprint(r.Period)] = true
			old := r
			old.Name = ""
			if again, err := old.Named(t.Context(), c.l, 0); err != nil || again.Name != r.Name {
				t.Fatalf("%+v is named %q when run again: %v", r, again.Name, err)
			}
		}
	}
	if len(names) <= len(shapes) {
		t.Errorf("no two of the %d rings share a period", len(names))
	}
}

func TestCensusInAnyOrder(t *testing.T) {
	soup := func(n int, name string, onset int64) Record {
		c := Case{N: n, Soup: Soup{Seed: uint64(10 + n)}}
		return Record{Case: c, Name: name, Result: analysis.Result{Onset: onset}}
	}
	records := []Record{soup(1, "a", 0), soup(2, "b", 9), soup(3, "b", 5), soup(4, "b", 5), soup(5, "", 0)}
	want := []Tally{
		{Name: "b", Count: 3, Share: 0.6, Seed: 13, Onset: 5, Soonest: records[2].Case},
		{Name: "a", Count: 1, Share: 0.2, Seed: 11, Soonest: records[0].Case},
	}
	for range 2 {
		var c Census
		for _, r := range records {
			c.Add(r)
		}
		if got := c.Tallies(); !reflect.DeepEqual(got, want) {
			t.Errorf("%+v", got)
		}
		slices.Reverse(records)
	}
}
