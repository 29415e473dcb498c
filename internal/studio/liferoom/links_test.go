package liferoom

import (
	"hash/crc32"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/studio/roomtest"
	"github.com/formic-lab/formic/internal/studio/stage"
)

// The light page's, which the command gives to its pictures.
const (
	twoColours  = " --palette '#fbf8f1,#1f4e5f'"
	fourColours = " --palette '#fbf8f1,#1f4e5f,#e8743b,#f3cf8e'"
)

func TestReleasedLinksToLife(t *testing.T) {
	roomtest.CheckPins(t, New, "life.png", []roomtest.Pin{
		{Link: "", Back: "",
			Command: "formic life --world torus --size 120x76 --seed 1 --steps 0 -o life.png" + twoColours},
		{Link: "steps=500", Back: "steps=500",
			Command: "formic life --world torus --size 120x76 --seed 1 -o life.png" + twoColours},
		{Link: "rule=star-wars&soup=20%&seed=-x&speed=60", Back: "rule=B2/S345/C4&soup=0.2&seed=-x&speed=60",
			Command: "formic life B2/S345/C4 --world torus --size 120x76 --soup 0.2 --seed=-x --steps 0 -o life.png" + fourColours},
		{Link: "rule=B36/S23:P20,10&steps=7", Back: "size=20x10&rule=B36/S23&world=field&steps=7",
			Command: "formic life B36/S23 --size 20x10 --seed 1 --steps 7 -o life.png" + twoColours},
		{Link: "world=plane&size=40&soup=0&palette=ice", Back: "size=40x40&world=plane&soup=0&palette=ice",
			Command: "formic life --world plane --size 40x40 --soup 0 --seed 1 --steps 0 --palette ice -o life.png"},
		{Link: "graph=hex&size=30x20&world=field&named=B2/S34H", Back: "graph=hex&size=30x20&rule=B2/S34H&world=field",
			Command: "formic life B2/S34H --graph hex --size 30x20 --seed 1 --steps 0 -o life.png" + twoColours},
		{Link: "graph=cube&depth=5&rule=B5-7/S6&steps=3", Back: "graph=cube&size=8x8x5&rule=B5-7/S6&steps=3",
			Command: "formic life B5-7/S6 --graph cube --world torus --size 8x8x5 --seed 1 --steps 3 -o life.png" + twoColours},
		{Link: "graph=voronoi&world=torus&seed=9&view=2,3,4", Back: "graph=voronoi&seed=9&view=2,3,4",
			Command: "formic life --graph voronoi --size 120x76 --seed 9 --steps 0 -o life.png" + twoColours},
		{Link: "world=plane&graph=square", Back: "graph=square&world=plane",
			Command: "formic life --graph square --size 120x76 --seed 1 --steps 0 -o life.png" + twoColours},
		{Link: "scene=penrose&steps=12", Back: "graph=penrose&size=56x36&rule=B2/S23/C4&soup=0.2&steps=12",
			Command: "formic life B2/S23/C4 --graph penrose --size 56x36 --soup 0.2 --seed 1 --steps 12 -o life.png" + fourColours},
		{Link: "soup=0.5&scene=star-wars&pace=2&tool=paint", Back: "size=168x108&rule=B2/S345/C4&speed=4",
			Command: "formic life B2/S345/C4 --world torus --size 168x108 --seed 1 --steps 0 -o life.png" + fourColours},
		{Link: "cells=ggwCBA&steps=2", Back: "cells=ggwCBA&steps=2",
			Command: "formic life --world torus --size 120x76 --seed 1 --steps 2 -o life.png" + twoColours},
		{Link: "cells=ggwCBA&soup=0.35&width=64", Back: "size=64x76&cells=ggwCBA",
			Command: "formic life --world torus --size 64x76 --seed 1 --steps 0 -o life.png" + twoColours},
	})
}

// The sums are of the pictures that Levels drew, when Life was a mode of it.
func TestReleasedLinksOpenOnTheSamePicture(t *testing.T) {
	for text, want := range map[string]uint32{
		"steps=9": 0x66624344,
		"size=72x48&world=plane&soup=0.3&cells=ggwCBA&steps=90&view=-1,7.5,-3": 0x68c04be0,
		"scene=glider-gun&steps=200&view=-3,20,11.25":                          0x46fdb0d2,
		"rule=B2/S34H&size=30x20&steps=2&palette=ice":                          0x0cd379a8,
		"scene=star-wars&steps=7&view=2,-9,4":                                  0x6f884d8a,
		"graph=hex&size=20x12&steps=1&view=2,3,4":                              0xc72e9a6e,
	} {
		var link stage.List
		for pair := range strings.SplitSeq(text, "&") {
			name, value, _ := strings.Cut(pair, "=")
			link.Add(name, value)
		}
		v := roomtest.Follow(t, New, link)
		if got := crc32.ChecksumIEEE(v.Draw(v.Looks).Pix); got != want {
			t.Errorf("%s opens on another picture, whose sum is %#x", text, got)
		}
	}
}
