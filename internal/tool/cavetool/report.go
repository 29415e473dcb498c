package cavetool

import (
	"cmp"
	"fmt"

	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/level"
	"github.com/formic-lab/formic/level/cave"
)

type report struct {
	Seed  uint64    `json:"seed"`
	Chunk *[2]int64 `json:"chunk,omitempty"`
	level.Measures
	Tunnels int      `json:"tunnels"`
	Filled  int      `json:"filled"`
	Chamber bool     `json:"chamber"`
	Files   []string `json:"files,omitempty"`

	text string
}

func (r *report) String() string { return r.text }

// report describes a cave, and prints it if it has no other output.
func (c *command) report(seed uint64, grown cave.Cave, follows bool) *report {
	env := c.env
	if grown.Chamber {
		fmt.Fprintf(env.Stderr,
			"Seed %d: no room to play survived, so a chamber was carved. Try a lower --fill or a larger --size.\n", seed)
	}
	printed := !env.JSON && !c.outputs.Has()
	if printed {
		if follows {
			fmt.Fprintln(env.Data)
		}
		_ = cmp.Or(grown.WriteText(env.Data), env.Data.Flush()) // Data keeps its first error for the end
	}
	r := &report{Seed: seed, Tunnels: grown.Tunnels, Filled: grown.Filled, Chamber: grown.Chamber}
	if printed && c.Seed != "" {
		return r
	}
	r.Measures = level.Measure(grown.Map)
	if c.Chunk.Given {
		r.Chunk = &c.Chunk.Value
	}
	if printed {
		fmt.Fprint(env.Stderr, r.summary(grown.HasEnds()))
		return r
	}
	r.Files, r.text = env.ListWritten()
	r.text = r.summary(grown.HasEnds()) + r.text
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
