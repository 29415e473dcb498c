package cli

import (
	"errors"
	"math"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/internal/parse"
	"github.com/formic-lab/formic/internal/words"
)

func colonyCommand(more ...*cobra.Command) *cobra.Command {
	return group("colony", "The ICFP 2004 ant game: brains, matches and tournaments", append(more, colonyBuildCommand(), colonyMatchCommand(), colonyWorldCommand())...)
}

// parseGameSeed takes a number as the game's own seed, and hashes any other text.
func parseGameSeed(text string) (uint32, error) {
	seed, err := parse.Seed(text)
	if n, ok := words.ParseCount(text); ok && n.IsInt() && (n.Sign() < 0 || !n.Num().IsUint64() || seed > math.MaxUint32) {
		return 0, errors.New("the game's seed is a number from 0 to 4,294,967,295, or any text")
	}
	return uint32(seed), err
}

func readBoard(path string) (*colony.Board, error) {
	file, err := openInput(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it is only read
	board, err := colony.ReadBoard(file, path)
	return board, failed(err)
}
