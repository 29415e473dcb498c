package levelroom

import (
	"testing"

	"github.com/formic-lab/formic/internal/studio/roomtest"
)

// The light page's, which the command gives to its pictures.
const (
	twoColours  = " --palette '#fbf8f1,#1f4e5f'"
	fourColours = " --palette '#fbf8f1,#1f4e5f,#e8743b,#f3cf8e'"
)

func TestReleasedLinksToLife(t *testing.T) {
	roomtest.CheckPins(t, New, "life.png", []roomtest.Pin{
		{Link: "mode=life", Back: "mode=life",
			Command: "formic life --world torus --size 120x76 --seed 1 --steps 0 -o life.png" + twoColours},
		{Link: "mode=life&steps=500", Back: "mode=life&steps=500",
			Command: "formic life --world torus --size 120x76 --seed 1 -o life.png" + twoColours},
		{Link: "mode=life&rule=star-wars&soup=20%&seed=-x&speed=60", Back: "mode=life&rule=B2/S345/C4&soup=0.2&seed=-x&speed=60",
			Command: "formic life B2/S345/C4 --world torus --size 120x76 --soup 0.2 --seed=-x --steps 0 -o life.png" + fourColours},
		{Link: "mode=life&rule=B36/S23:P20,10&steps=7", Back: "mode=life&size=20x10&rule=B36/S23&world=field&steps=7",
			Command: "formic life B36/S23 --size 20x10 --seed 1 --steps 7 -o life.png" + twoColours},
		{Link: "mode=life&world=plane&size=40&soup=0&palette=ice", Back: "mode=life&size=40x40&world=plane&soup=0&palette=ice",
			Command: "formic life --world plane --size 40x40 --soup 0 --seed 1 --steps 0 --palette ice -o life.png"},
		{Link: "mode=life&graph=hex&size=30x20&world=field&named=B2/S34H", Back: "mode=life&graph=hex&size=30x20&rule=B2/S34H&world=field",
			Command: "formic life B2/S34H --graph hex --size 30x20 --seed 1 --steps 0 -o life.png" + twoColours},
		{Link: "mode=life&graph=cube&depth=5&rule=B5-7/S6&steps=3", Back: "mode=life&graph=cube&size=8x8x5&rule=B5-7/S6&steps=3",
			Command: "formic life B5-7/S6 --graph cube --world torus --size 8x8x5 --seed 1 --steps 3 -o life.png" + twoColours},
		{Link: "mode=life&graph=voronoi&world=torus&seed=9&view=2,3,4", Back: "mode=life&graph=voronoi&seed=9&view=2,3,4",
			Command: "formic life --graph voronoi --size 120x76 --seed 9 --steps 0 -o life.png" + twoColours},
		{Link: "mode=life&world=plane&graph=square", Back: "mode=life&graph=square&world=plane",
			Command: "formic life --graph square --size 120x76 --seed 1 --steps 0 -o life.png" + twoColours},
		{Link: "mode=life&scene=penrose&steps=12", Back: "mode=life&graph=penrose&size=56x36&rule=B2/S23/C4&soup=0.2&steps=12",
			Command: "formic life B2/S23/C4 --graph penrose --size 56x36 --soup 0.2 --seed 1 --steps 12 -o life.png" + fourColours},
		{Link: "mode=life&soup=0.5&scene=star-wars&pace=2&tool=paint", Back: "mode=life&size=168x108&rule=B2/S345/C4&speed=4",
			Command: "formic life B2/S345/C4 --world torus --size 168x108 --seed 1 --steps 0 -o life.png" + fourColours},
		{Link: "mode=life&cells=ggwCBA&steps=2", Back: "mode=life&cells=ggwCBA&steps=2",
			Command: "formic life --world torus --size 120x76 --seed 1 --steps 2 -o life.png" + twoColours},
		{Link: "mode=life&cells=ggwCBA&soup=0.35&width=64", Back: "mode=life&size=64x76&cells=ggwCBA",
			Command: "formic life --world torus --size 64x76 --seed 1 --steps 0 -o life.png" + twoColours},
	})
}
