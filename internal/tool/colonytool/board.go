package colonytool

import (
	"cmp"
	"fmt"
	"image"
	"path/filepath"
	"strconv"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/view"
	"github.com/formic-lab/formic/colony/worldgen"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/output"
)

// MostRounds is the limit of --rounds.
const MostRounds = 1_000_000_000

// ReadBoard reads a .world file, or standard input. Its errors are [tool.Failed].
func ReadBoard(files *output.Plan, path string) (*colony.Board, error) {
	file, err := files.OpenOrStandard(path)
	if err != nil {
		return nil, tool.Failed(err)
	}
	defer file.Close() //nolint:errcheck // it is only read
	board, err := colony.ReadBoard(file, path)
	return board, tool.Failed(err)
}

// A Board is a .world file, or else the generated world of a number.
type Board struct {
	File   string
	Number uint64
}

// parseBoard never takes a number for a file, so that a command means the same in every folder.
func parseBoard(text string) (Board, error) {
	n, isNumber := words.ParseCount(text)
	if !isNumber {
		file, err := parse.Path(text)
		return Board{File: file}, err
	}
	if !n.IsInt() || !n.Num().IsUint64() {
		return Board{}, fmt.Errorf("generated worlds have whole numbers from 0 up; "+
			"write a file of that name as .%c%.60s", filepath.Separator, text)
	}
	return Board{Number: n.Num().Uint64()}, nil
}

func (b Board) String() string { return cmp.Or(b.File, strconv.FormatUint(b.Number, 10)) }

func (b Board) load(files *output.Plan) (*colony.Board, error) {
	if b.File == "" {
		return worldgen.Generate(b.Number), nil
	}
	return ReadBoard(files, b.File)
}

// pictureFormats are PNG and SVG. Their extensions begin with kind, as in ".chart".
func pictureFormats[T any](kind string, draw func(T) view.Picture) output.Formats[T] {
	return output.Formats[T]{
		{Ext: kind + ".png", Draw: func(result T) (image.Image, error) { return draw(result).Render(), nil }},
		{Ext: kind + ".svg", Write: func(result T, f *output.File) error { return draw(result).WriteSVG(f) }},
	}
}
