package cli

import (
	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/colony"
)

func colonyCommand(more ...*cobra.Command) *cobra.Command {
	return group("colony", "The ICFP 2004 ant game: brains, matches and tournaments", more...)
}

const mostRounds = 1e9

func readBoard(path string) (*colony.Board, error) {
	file, err := openInput(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it is only read
	board, err := colony.ReadBoard(file, path)
	return board, failed(err)
}
