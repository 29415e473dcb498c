package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/colony/view"
	"github.com/formic-lab/formic/colony/worldgen"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/words"
)

const mostRounds = 1e9

func matchBrainsHelp() string {
	return `A brain is a .ant file, a source file, or built in. RED is forager and BLACK is
wanderer unless they are given. The built-in brains are:

  ` + strings.Join(brains.Names(), " ")
}

// matchSetupFlags are the flags that match and watch share.
type matchSetupFlags struct {
	board   value[string]
	seed    value[uint32]
	rounds  value[int64]
	markers value[view.Layer]
}

// A colonyMatch is a game that is about to be played.
type colonyMatch struct {
	game     *colony.Game
	programs [2]*lang.Program
	board    string // for people
	seed     uint32
	rounds   int
	look     view.Options
}

func (f *matchSetupFlags) register(flags *pflag.FlagSet) {
	flags.Var(f.board.as("FILE", parse.Path), "board", "play on a .world file, or on the generated contest world of a number (default 1)")
	flags.Var(f.seed.as("SEED", parse.GameSeed), "seed", "the game's own seed, or any text (default 12345)")
	flags.Var(f.rounds.as("N", parse.Count(0, mostRounds)), "rounds", "play this many rounds (default 100,000)")
	flags.Var(f.markers.as("LAYER", view.ParseLayer), "markers", "draw a colour's markers: red, black, some (red:45), or three as a trail of arrows (red:012)")
}

func twoBrains(_ *cobra.Command, args []string) error {
	if len(args) > 2 {
		return fmt.Errorf("a match has two brains, not %d: give a world with --board, or play more brains with formic colony tournament", len(args))
	}
	return nil
}

func (f *matchSetupFlags) load(args []string, seed uint32) (m colonyMatch, err error) {
	m.seed, m.rounds, m.look.Markers = seed, int(f.rounds.or(colony.Rounds)), f.markers.v
	names := [2]string{"forager", "wanderer"}
	copy(names[:], args)
	for colour, name := range names {
		if m.look.Names[colour] = filepath.Base(name); colour == 1 && name == names[0] {
			m.programs[1] = m.programs[0]
		} else if m.programs[colour], err = loadBrain(name); err != nil {
			return m, err
		}
	}
	if m.look.Names[0] == m.look.Names[1] && names[0] != names[1] {
		m.look.Names = names
	}
	var board *colony.Board
	m.board = f.board.or("1")
	// A number is never a file, so that a command means the same in every folder.
	if n, ok := words.ParseCount(m.board); !ok {
		board, err = readBoard(m.board)
	} else if n.IsInt() && n.Num().IsUint64() {
		board, m.board = worldgen.Generate(n.Num().Uint64()), "generated world "+strconv.FormatUint(n.Num().Uint64(), 10)
	} else {
		err = fmt.Errorf("--board %.60q: generated worlds have whole numbers from 0 up; write a file of that name as .%c%.60[1]s", m.board, os.PathSeparator)
	}
	if err != nil {
		return m, err
	}
	m.game, err = colony.NewGame(board, m.programs[0].Brain, m.programs[1].Brain, seed)
	return m, failed(err)
}
