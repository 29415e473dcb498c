package cavetool

import (
	"fmt"

	"github.com/formic-lab/formic/internal/tool/levelfiles"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/level"
	"github.com/formic-lab/formic/level/cave"
)

type report struct {
	Seed  uint64    `json:"seed"`
	Chunk *[2]int64 `json:"chunk,omitempty"`
	level.Measures
	Tunnels int  `json:"tunnels"`
	Filled  int  `json:"filled"`
	Chamber bool `json:"chamber"`
	levelfiles.Listing
}

// report describes cave i of the series, and prints it if it has no other output.
func (c *command) report(seed uint64, grown cave.Cave, i int) *report {
	if grown.Chamber {
		fmt.Fprintf(c.env.Stderr,
			"Seed %d: no room to play survived, so a chamber was carved. Try a lower --fill or a larger --size.\n", seed)
	}
	r := &report{Seed: seed, Tunnels: grown.Tunnels, Filled: grown.Filled, Chamber: grown.Chamber}
	if c.Chunk.Given {
		r.Chunk = &c.Chunk.Value
	}
	summary := ""
	if !c.files.Prints(c.env) || c.Seed == "" {
		r.Measures = level.Measure(grown.Map)
		summary = r.summary(grown.HasEnds())
	}
	r.Listing = c.files.List(c.env, i, summary, grown.WriteText)
	return r
}

func (r *report) summary(hasEnds bool) string {
	text := fmt.Sprintf("Seed %d: %d×%d, %.0f%% floor in %s",
		r.Seed, r.Width, r.Height, 100*r.FloorShare, words.Count(r.Regions, "region"))
	if r.Tunnels > 0 {
		text += ", " + words.Count(r.Tunnels, "tunnel") + " dug"
	} else if r.Filled > 0 {
		text += ", " + words.Count(r.Filled, "pocket") + " filled"
	}
	if hasEnds {
		text += ", " + words.Count(r.PathLength, "move") + " from start to exit"
	}
	return text + ".\n"
}
