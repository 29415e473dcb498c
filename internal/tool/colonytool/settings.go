package colonytool

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/colony/view"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/seed"
)

// Settings are what match, watch and the studio's room share.
type Settings struct {
	Board   Board
	Seed    string // as it was typed
	Rounds  int
	Markers view.Layer
}

// Defaults returns the settings of a contest match.
func Defaults() Settings {
	return Settings{Board: Board{Number: 1}, Seed: strconv.Itoa(colony.Seed), Rounds: colony.Rounds}
}

// Table returns a row for each.
func (s *Settings) Table() setting.Table {
	board := setting.Type[Board]{Form: setting.Path().Form, Parse: parseBoard, Show: Board.String}
	gameSeed := setting.New("SEED", func(text string) (string, error) {
		_, err := parse.GameSeed(text)
		return text, err
	})
	return setting.Table{
		setting.Of(&s.Board, "board", board,
			"play on a .world file, or on the generated contest world of a number").Labelled("Generated world"),
		setting.Of(&s.Seed, "seed", gameSeed, "the game's own seed, or any text").Labelled("Seed"),
		setting.Of(&s.Rounds, "rounds", setting.Whole(0, MostRounds),
			"play this many rounds (default 100,000)").Labelled("Rounds"),
		setting.Of(&s.Markers, "markers", setting.New("LAYER", ParseMarkers).Offering("red", "black"),
			"draw a colour's markers: red, black, some (red:45), or three as a trail of arrows (red:012)",
		).Labelled("Markers"),
	}
}

// GameSeed returns the number of the seed.
func (s *Settings) GameSeed() uint32 { return uint32(seed.Of(s.Seed)) }

// ParseMarkers reads a layer of markers, or "none".
func ParseMarkers(text string) (view.Layer, error) {
	if text == "none" {
		return view.Layer{}, nil
	}
	return view.ParseLayer(text)
}

// A Match is a game that is about to be played.
type Match struct {
	Settings
	Game     *colony.Game
	Programs [2]*lang.Program
	names    [2]string // of the brains, for people
}

func brainsHelp() string {
	return `A brain is a .ant file, a source file, or built in. RED is forager and BLACK is
wanderer unless they are given. The built-in brains are:

  ` + strings.Join(brains.Names(), " ")
}

// load reads the world, and the brains that the arguments name.
func (m *Match) load(env *tool.Env) error {
	if len(env.Args) > 2 {
		return fmt.Errorf("a match has two brains, not %d: give a world with --board, "+
			"or play more brains with formic colony tournament", len(env.Args))
	}
	paths := [2]string{"forager", "wanderer"}
	copy(paths[:], env.Args)
	m.names = [2]string{filepath.Base(paths[0]), filepath.Base(paths[1])}
	if m.names[0] == m.names[1] && paths[0] != paths[1] {
		m.names = paths
	}
	red, err := LoadBrain(env, paths[0])
	black := red
	if err == nil && paths[1] != paths[0] {
		black, err = LoadBrain(env, paths[1])
	}
	if err != nil {
		return err
	}
	board, err := m.Board.load(env.Files)
	if err != nil {
		return err
	}
	m.Programs = [2]*lang.Program{red, black}
	m.Game, err = colony.NewGame(board, red.Brain, black.Brain, m.GameSeed())
	return tool.Failed(err)
}

// Where says which world and seed the match has, to end a sentence.
func (m *Match) Where() string {
	world := cmp.Or(words.OneLine(m.Board.File), "generated world "+m.Board.String())
	return fmt.Sprintf("on %s, seed %d", world, m.GameSeed())
}
