package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"os"

	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/level"
	"github.com/formic-lab/formic/level/cave"
)

// A caveReport prints each cave as it comes, or with --json all of them at the end.
type caveReport struct {
	flags *caveFlags
	done  int64
	caves []caveDocument
}

type caveDocument struct {
	Seed  uint64    `json:"seed"`
	Chunk *[2]int64 `json:"chunk,omitempty"`
	level.Measures
	Tunnels int      `json:"tunnels"`
	Filled  int      `json:"filled"`
	Chamber bool     `json:"chamber"`
	Files   []string `json:"files,omitempty"`
}

func (r *caveReport) add(seed uint64, c cave.Cave, written []string) (err error) {
	f := r.flags
	if r.done++; c.Chamber {
		fmt.Fprintf(stderr,
			"Seed %d: no room to play survived, so a chamber was carved. Try a lower --fill or a larger --size.\n", seed)
	}
	switch {
	case f.json:
		d := caveDocument{Seed: seed, Measures: level.Measure(c.Map), Tunnels: c.Tunnels, Filled: c.Filled, Chamber: c.Chamber, Files: written}
		if f.chunk.given {
			d.Chunk = &f.chunk.v
		}
		r.caves = append(r.caves, d)
	case len(written) > 0:
		_, err = fmt.Fprintf(stdout, "Seed %d: %s.\n%s", seed, caveSummary(c), describePaths(written))
	default:
		if r.done > 1 {
			fmt.Fprintln(stdout)
		}
		out := bufio.NewWriterSize(os.Stdout, 1<<16)
		if err = cmp.Or(c.WriteText(out), out.Flush()); err == nil && !f.seed.given {
			fmt.Fprintf(stderr, "Seed %d: %s.\n", seed, caveSummary(c))
		}
	}
	return err
}

func caveSummary(c cave.Cave) string {
	m := level.Measure(c.Map)
	text := fmt.Sprintf("%d×%d, %.0f%% floor in %s", m.Width, m.Height, 100*m.FloorShare, words.Count(int64(m.Regions), "region"))
	if c.Tunnels > 0 {
		text += ", " + words.Count(int64(c.Tunnels), "tunnel") + " dug"
	} else if c.Filled > 0 {
		text += ", " + words.Count(int64(c.Filled), "pocket") + " filled"
	}
	if c.HasEnds() {
		text += ", " + words.Count(int64(m.PathLength), "move") + " from start to exit"
	}
	return text
}

// finish prints the document: a list of levels if --count was given, or else the one cave.
func (r *caveReport) finish(interrupted bool) (err error) {
	if r.flags.json && r.flags.output.count.given {
		err = printJSON(map[string]any{"levels": append([]caveDocument{}, r.caves...)})
	} else if len(r.caves) > 0 {
		err = printJSON(r.caves[0])
	}
	if err != nil || !interrupted {
		return err
	}
	fmt.Fprintf(stderr, "Interrupted after %s.\n", words.Count(r.done, "cave"))
	return errInterrupted
}
