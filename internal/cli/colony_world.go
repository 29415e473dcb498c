package cli

import (
	"fmt"
	"image/png"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/view"
	"github.com/formic-lab/formic/colony/worldgen"
	"github.com/formic-lab/formic/internal/filename"
	"github.com/formic-lab/formic/internal/record"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/words"
)

// faultPlaces is the most places that are printed for people. JSON has them all.
const faultPlaces = 12

const boardFormats = ".world; .png .svg"

var boardWriters = map[string]func(*colony.Board, io.Writer) error{
	".world": (*colony.Board).Write,
	".png":   func(b *colony.Board, w io.Writer) error { return png.Encode(w, view.Board(b).Render()) },
	".svg":   func(b *colony.Board, w io.Writer) error { return view.Board(b).WriteSVG(w) },
}

type colonyWorldFlags struct {
	seed    value[uint64]
	check   value[string]
	outputs []string
	json    bool
}

func colonyWorldCommand() *cobra.Command {
	var f colonyWorldFlags
	cmd := &cobra.Command{
		Use:   "world",
		Short: "Make a contest world, or check one against the contest's constraints",
		Long: `Make a contest world, or check one against the contest's constraints.

Without -o the world goes to standard output. A seed always gives the same world:
the one that match and watch play on with --board and that number.`,
		Example: `  formic colony world
  formic colony world --seed 7 -o seven.world -o seven.png
  formic colony world --check seven.world
  formic colony world --seed 7 --json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("colony world takes only flags, not %.60q; make a world with --seed N -o FILE, or check one with --check FILE", args[0])
			}
			return nil
		},
		RunE: func(*cobra.Command, []string) error { return f.run() },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(f.seed.as("SEED", parse.Seed), "seed", seedUsage)
	flags.StringArrayVarP(&f.outputs, "output", "o", nil, outputUsage+boardFormats)
	flags.Var(f.check.as("FILE", parse.Path), "check", "say which constraints this world breaks, and where; - is standard input")
	flags.BoolVar(&f.json, "json", false, "print the world, its distances and its faults as JSON")
	return cmd
}

func (f *colonyWorldFlags) checkFlags() error {
	if f.seed.given && f.check.given {
		return fmt.Errorf("--seed makes a world and --check reads %s: use one of them", f.check.v)
	}
	for _, path := range f.outputs {
		if boardWriters[safefile.Extension(path)] == nil {
			return filename.UnknownFormat(path, boardFormats)
		} else if filename.SameFile(path, f.check.v) {
			return fmt.Errorf("-o %q would replace the world that is checked: choose another name", path)
		} else if err := safefile.Check(path); err != nil {
			return failed(err)
		}
	}
	return nil
}

func (f *colonyWorldFlags) run() (err error) {
	if err := f.checkFlags(); err != nil {
		return err
	}
	var board *colony.Board
	var seed *uint64
	if !f.check.given {
		seed = new(f.seed.or(parse.PickSeed()))
		board = worldgen.Generate(*seed)
	} else if board, err = readBoard(f.check.v); err != nil {
		return err
	}
	var written []record.Written
	for _, path := range f.outputs {
		write := boardWriters[safefile.Extension(path)]
		if err := safefile.Write(path, func(w io.Writer) error { return write(board, w) }); err != nil {
			return failed(err)
		}
		written = append(written, record.Written{Path: path})
	}
	faults := worldgen.Check(board)
	switch {
	case f.json:
		err = printJSON(newBoardJSON(board, seed, faults))
	case f.check.given:
		_, err = fmt.Fprint(stdout, describeFaults(f.check.v, faults), describeWritten(written))
	case len(written) > 0:
		_, err = fmt.Fprint(stdout, describeBoard(board, *seed), describeWritten(written))
	default:
		if !f.seed.given {
			fmt.Fprint(stderr, describeBoard(board, *seed))
		}
		err = board.Write(os.Stdout)
	}
	if err != nil || len(faults) == 0 {
		return failed(err)
	}
	var broken []string
	for _, fault := range faults {
		broken = append(broken, string(fault.Constraint))
	}
	return failed(fmt.Errorf("%s is no contest world: mend its %s", f.check.v, words.List(slices.Compact(broken), "and")))
}

func describeBoard(board *colony.Board, seed uint64) string {
	s := worldgen.Measure(board)
	nearest := s.Patches[0].Steps
	for _, p := range s.Patches {
		nearest = [2]int{min(nearest[0], p.Steps[0]), min(nearest[1], p.Steps[1])}
	}
	return fmt.Sprintf("Seed %d: the hills are %d steps apart, and the nearest food is %d from red and %d from black.\n", seed, s.HillSteps, nearest[0], nearest[1])
}

func describeFaults(name string, faults []worldgen.Fault) string {
	if len(faults) == 0 {
		return name + " meets every constraint of the contest.\n"
	}
	var text strings.Builder
	for _, fault := range faults {
		var places []string
		for _, p := range fault.Places[:min(len(fault.Places), faultPlaces)] {
			places = append(places, fmt.Sprintf("(%d, %d)", p.X, p.Y))
		}
		if more := len(fault.Places) - len(places); more > 0 {
			places = append(places, words.Number(int64(more))+" more")
		}
		if fmt.Fprintf(&text, "%s: %s", fault.Constraint, fault.Message); len(places) > 0 {
			text.WriteString("; see " + words.List(places, "and"))
		}
		text.WriteString(".\n")
	}
	return text.String()
}

type boardJSON struct {
	Seed   *uint64 `json:"seed,omitzero"`
	Width  int     `json:"width"`
	Height int     `json:"height"`
	worldgen.Survey
	Faults []boardFaultJSON `json:"faults"`
	Rows   []string         `json:"rows"`
}

type boardFaultJSON struct {
	Constraint worldgen.Constraint `json:"constraint"`
	Message    string              `json:"message"`
	Places     [][2]int            `json:"places"`
}

func newBoardJSON(b *colony.Board, seed *uint64, faults []worldgen.Fault) boardJSON {
	doc := boardJSON{seed, b.Width, b.Height, worldgen.Measure(b), []boardFaultJSON{}, nil}
	for _, fault := range faults {
		places := [][2]int{}
		for _, p := range fault.Places {
			places = append(places, [2]int{p.X, p.Y})
		}
		doc.Faults = append(doc.Faults, boardFaultJSON{fault.Constraint, fault.Message, places})
	}
	for row := range slices.Chunk(b.Terrain, b.Width) {
		doc.Rows = append(doc.Rows, string(row))
	}
	return doc
}
