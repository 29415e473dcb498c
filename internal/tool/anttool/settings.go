// Package anttool is formic ant run and formic ant analyze, and the settings of an ant's world.
package anttool

import (
	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool/ants"
)

// Settings say which world to make. The zero value is a command with no flags.
type Settings struct {
	Rule     setting.Optional[string] // the argument, so it has no row
	Lattice  setting.Optional[grid.Lattice]
	Topology setting.Optional[ant.Topology]
	Size     []int64
	AntCount int
	Ants     []string // each x,y,heading[,rule]
	Collide  setting.Optional[ant.Collision]
	Start    string   // the name of a file, which the caller of Build opens
	Cells    []string // each x,y[,colour]
	Soup     setting.Optional[float64]
	Seed     string
	Memory   int64
	Palette  string // in which a picture is read, too
}

// Table returns their rows.
func (s *Settings) Table() setting.Table {
	topologies := ants.Choice(ant.ParseTopology, "plane", "field", "cylinder", "torus", "walls")
	collisions := ants.Choice(ant.ParseCollision, "share", "block", "bounce", "duel").As("MODE")
	return setting.Table{
		ants.Lattice(&s.Lattice).Labelled("Lattice"),
		setting.Of(&s.Size, "size", setting.Size(), "N, WxH or WxHxD cells, of the world or, on the plane, of the soup").
			Labelled("Size"),
		setting.List(&s.Ants, "ant", setting.Words("x,y,heading[,rule]"),
			"put an ant at x,y,heading[,rule], counted from the middle cell (repeatable)"),
		setting.Of(&s.Start, "start", setting.Path(), "start from a file: PNG, NetPBM, RLE, text or a snapshot"),
		setting.List(&s.Cells, "cell", setting.Words("x,y[,colour]"),
			"paint the cell x,y[,colour], counted from the middle cell (repeatable)"),
		setting.Maybe(&s.Soup, "soup", setting.Share(), "paint this share of the cells at random").
			Labelled("Random soup"),
		setting.Of(&s.Seed, "seed", setting.Seed(),
			"a number or any text, for soups and duels (default: picked and printed)").Labelled("Seed"),
		setting.Of(&s.Memory, "memory", setting.Memory(), "the most memory for cells (default 2G)"),
		ants.Palette(&s.Palette),
		setting.Maybe(&s.Topology, "world", topologies, "plane, field, cylinder, torus or walls").Labelled("World"),
		setting.Of(&s.AntCount, "ants", setting.Whole(1, ant.MaxAnts), "spread this many ants").
			Labelled("Ants at the start"),
		setting.Maybe(&s.Collide, "collide", collisions, "when ants meet: share (the default), block, bounce or duel").
			Labelled("When ants meet"),
	}
}
