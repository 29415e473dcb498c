package levelroom

import (
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/studio/roomtest"
)

// Links that people have kept must go on giving the same link and command.
func TestReleasedLinksToLevels(t *testing.T) {
	for _, c := range [][3]string{
		{"", "", "formic cave --seed 7 --size 80x52 --solve"},
		{"preset warren fill 40% seed x", "fill=0.4 preset=warren seed=x", "formic cave --fill 0.4 --preset warren --seed x --size 80x52 --solve"},
		{"preset pillars passes 2 strip 3", "fill=0.4 recipe=4-5+2:2,4-5:3 strip=3", "formic cave --fill 0.4 --recipe 4-5+2:2,4-5:3 --seed 7 --size 80x52 --solve --strip=3"},
		{"rule B678/S345678 connect keep corridor 2", "connect=keep corridor=2 rule=B678/S345678", "formic cave --connect keep --corridor 2 --rule B678/S345678 --seed 7 --size 80x52 --solve"},
		{"corridor 3 connect none", "connect=none corridor=3", "formic cave --connect none --seed 7 --size 80x52"},
		{"size 30x20 regions off solve off view 2,3,4 frame 2", "frame=2 regions=off size=30x20 solve=off view=2,3,4", "formic cave --seed 7 --size 30x20"},
		{"mode maze", "mode=maze", "formic maze --seed 1 --size 30x20 --solve"},
		{"mode maze algorithm prim braid 30% ends far solve off", "algorithm=prim braid=0.3 ends=far mode=maze solve=off", "formic maze --algorithm prim --braid 0.3 --ends far --seed 1 --size 30x20"},
		{"mode maze graph hex size 9x7 paper a3 distance off", "distance=off graph=hex mode=maze paper=a3 size=9x7", "formic maze --graph hex --paper a3 --seed 1 --size 9x7 --solve"},
		{"mode maze mask heart seed 12", "mask=heart mode=maze seed=12", "formic maze --mask heart.txt --seed 12 --size 30x20 --solve"},
		{"mode walk", "mode=walk", "formic cave --chunk 0,0 --seed 7"},
		{"mode walk chunk -3,4 size 20 connect none zoom 20 chunks on", "chunk=-3,4 chunks=on connect=none mode=walk size=20x20 zoom=20", "formic cave --chunk=-3,4 --connect none --seed 7 --size 20x20"},
	} {
		v := roomtest.Open(t, New, strings.Fields(c[0])...)
		var link []string
		for _, s := range v.Link() {
			link = append(link, s.Name+"="+s.Value)
		}
		slices.Sort(link)
		flags := strings.Split(strings.TrimSuffix(must(v.Command("maze.svg")).String(), " -o maze.svg"), " --")
		slices.Sort(flags[1:])
		if got := [3]string{c[0], strings.Join(link, " "), strings.Join(flags, " --")}; got != c {
			t.Errorf("got\n{%q, %q, %q},", got[0], got[1], got[2])
		}
	}
}
