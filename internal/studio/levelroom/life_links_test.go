package levelroom

import (
	"testing"

	"github.com/formic-lab/formic/internal/studio/roomtest"
)

func TestReleasedLinksToLife(t *testing.T) {
	roomtest.CheckPins(t, New, "life.png", []roomtest.Pin{
		{"mode=life", "mode=life", "formic life --world torus --size 120x76 --seed 1 --steps 0 -o life.png"},
		{"mode=life&steps=500", "mode=life&steps=500", "formic life --world torus --size 120x76 --seed 1 -o life.png"},
		{"mode=life&rule=star-wars&soup=20%&seed=-x&speed=60", "mode=life&rule=B2/S345/C4&soup=0.2&seed=-x&speed=60", "formic life B2/S345/C4 --world torus --size 120x76 --soup 0.2 --seed=-x --steps 0 -o life.png"},
		{"mode=life&rule=B36/S23:P20,10&steps=7", "mode=life&size=20x10&rule=B36/S23&world=field&steps=7", "formic life B36/S23 --size 20x10 --seed 1 --steps 7 -o life.png"},
		{"mode=life&world=plane&size=40&soup=0&palette=ice", "mode=life&size=40x40&world=plane&soup=0&palette=ice", "formic life --world plane --size 40x40 --soup 0 --seed 1 --steps 0 --palette ice -o life.png"},
		{"mode=life&graph=hex&size=30x20&world=field&named=B2/S34H", "mode=life&graph=hex&size=30x20&rule=B2/S34H&world=field", "formic life B2/S34H --graph hex --size 30x20 --seed 1 --steps 0 -o life.png"},
		{"mode=life&graph=cube&depth=5&rule=B5-7/S6&steps=3", "mode=life&graph=cube&size=8x8x5&rule=B5-7/S6&steps=3", "formic life B5-7/S6 --graph cube --world torus --size 8x8x5 --seed 1 --steps 3 -o life.png"},
		{"mode=life&graph=voronoi&world=torus&seed=9&view=2,3,4", "mode=life&graph=voronoi&seed=9&view=2,3,4", "formic life --graph voronoi --size 120x76 --seed 9 --steps 0 -o life.png"},
		{"mode=life&world=plane&graph=square", "mode=life&graph=square&world=plane", "formic life --graph square --size 120x76 --seed 1 --steps 0 -o life.png"},
		{"mode=life&scene=penrose&steps=12", "mode=life&graph=penrose&size=56x36&rule=B2/S23/C4&soup=0.2&steps=12", "formic life B2/S23/C4 --graph penrose --size 56x36 --soup 0.2 --seed 1 --steps 12 -o life.png"},
		{"mode=life&soup=0.5&scene=star-wars&pace=2&tool=paint", "mode=life&size=168x108&rule=B2/S345/C4&speed=4", "formic life B2/S345/C4 --world torus --size 168x108 --seed 1 --steps 0 -o life.png"},
		{"mode=life&cells=ggwCBA&steps=2", "mode=life&cells=ggwCBA&steps=2", "formic life --world torus --size 120x76 --seed 1 --steps 2 -o life.png"},
		{"mode=life&cells=ggwCBA&soup=0.35&width=64", "mode=life&size=64x76", "formic life --world torus --size 64x76 --seed 1 --steps 0 -o life.png"},
	})
}
