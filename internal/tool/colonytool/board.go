package colonytool

import (
	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/output"
)

// mostRounds is the limit of --rounds.
const mostRounds = 1_000_000_000

// readBoard reads a .world file, or standard input. Its errors are [tool.Failed].
func readBoard(files *output.Plan, path string) (*colony.Board, error) {
	file, err := files.OpenOrStandard(path)
	if err != nil {
		return nil, tool.Failed(err)
	}
	defer file.Close() //nolint:errcheck // it is only read
	board, err := colony.ReadBoard(file, path)
	return board, tool.Failed(err)
}
