// Package cells holds what ants and Life share: the flags of a start, the formats of one state, and the
// films and tables of a run.
package cells

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/picture"
)

// ErrSizeOfPlane refuses a --size that nothing would have.
var ErrSizeOfPlane = errors.New("the plane has no edge, so --size can only be that of a --soup: leave it out")

// Palette is --palette.
func Palette(field *string) setting.Setting {
	names := picture.PaletteNames()
	help := "NAME (" + strings.Join(names, ", ") + ") or #rrggbb,... from the ground up"
	return setting.Of(field, "palette", setting.Words("NAME").Offering(names...), help)
}

// When is a flag for a part of a picture that is drawn unasked where it helps.
func When(field *picture.When, name, help string) setting.Setting {
	t := setting.Enum[picture.When]("auto", "on", "off").As("")
	t.Kind = setting.Switch
	named := t.Parse
	t.Parse = func(text string) (picture.When, error) {
		on, err := setting.OnOff().Parse(text)
		if err != nil {
			return named(text)
		}
		if on {
			return picture.Always, nil
		}
		return picture.Never, nil
	}
	return setting.Of(field, name, t, help)
}

// Cut is --cut.
func Cut(field *picture.When) setting.Setting {
	return When(field, "cut", "cut a corner out of the cube (by default if it is a quarter full, unless =off)")
}

// Open opens the file of a start, and returns its first bytes too.
func Open(files *output.Plan, name string) (in io.Reader, head []byte, err error) {
	file, err := files.OpenOrStandard(name)
	if err != nil {
		return nil, nil, err
	}
	buffered := bufio.NewReaderSize(file, 1<<16)
	head, _ = buffered.Peek(buffered.Size()) // the reader of the rest reports errors
	// Given the file itself, the pattern reader refuses a huge one unread.
	if _, err := file.Seek(0, io.SeekStart); err == nil {
		return file, head, nil
	}
	return buffered, head, nil
}

// GrownToHold returns the size of a world, made larger if a box would not fit.
func GrownToHold(l grid.Lattice, size grid.Point, box grid.Box) grid.Point {
	side := func(low, high int64) int64 { return max(-2*max(low, -grid.Reach), 2*min(high, grid.Reach)-1) }
	size.X = max(size.X, side(box.Min.X, box.Max.X))
	size.Y = max(size.Y, side(box.Min.Y, box.Max.Y))
	if l == grid.Cube {
		size.Z = max(size.Z, side(box.Min.Z, box.Max.Z))
	}
	return size
}

// Paint sets the cell of each --cell. The noun is what the tool calls its colours. Of those that
// the rule lacks, any up to most is left for set to refuse.
func Paint(flags []string, l grid.Lattice, noun string, colours, most int, set func(grid.Point, uint8) error) error {
	for _, text := range flags {
		at, rest, ok := parse.Place(l, text)
		colour, err := parse.Int(0, most)(cmp.Or(rest, "1"))
		if !ok || err != nil {
			return fmt.Errorf("--cell %.60q: write %s or %[2]s,%s, with a %[3]s from 0 to %d; %s",
				text, parse.PlaceForm(l), noun, colours-1, parse.Reach)
		}
		if err := set(at, uint8(colour)); err != nil {
			return fmt.Errorf("--cell: %w", err)
		}
	}
	return nil
}
