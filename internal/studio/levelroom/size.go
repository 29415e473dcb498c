package levelroom

import (
	"fmt"
	"image"
	"slices"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
)

// A size counts tiles or cells. Only the cube has a depth.
type size struct{ width, height, depth int }

func (s size) String() string {
	if s.depth > 0 {
		return fmt.Sprintf("%dx%dx%d", s.width, s.height, s.depth)
	}
	return fmt.Sprintf("%dx%d", s.width, s.height)
}

// A sizing is a size, and its limits.
type sizing struct {
	*size
	usual       size
	least, most int
}

func (s size) point() image.Point { return image.Pt(s.width, s.height) }

// settings returns the size, which is in the link, and each side, which has a slider.
func (s sizing) settings() setting.Table {
	side := parse.Int(s.least, s.most)
	table := setting.Table{
		stage.Linked("size", *s.size != s.usual, *s.size, assign(s.size, s.read)),
		unlinked("width", assign(&s.width, side)),
		unlinked("height", assign(&s.height, side)),
	}
	if s.depth > 0 {
		table = append(table, unlinked("depth", assign(&s.depth, side)))
	}
	return table
}

func (s sizing) read(text string) (size, error) {
	sides, err := parse.Size(text)
	fits := err == nil && slices.Min(sides) >= int64(s.least) && slices.Max(sides) <= int64(s.most)
	if !fits || len(sides) == 3 && s.depth == 0 {
		return size{}, fmt.Errorf("write a size such as %v, with sides from %d to %d", s.usual, s.least, s.most)
	}
	along := func(i int) int { return int(sides[min(i, len(sides)-1)]) }
	return size{along(0), along(1), min(s.depth, 1) * along(2)}, nil
}

func (s sizing) controls(step float64) []stage.Control {
	controls := []stage.Control{
		stage.Whole("width", "Width", s.width, s.least, s.most),
		stage.Whole("height", "Height", s.height, s.least, s.most),
	}
	if s.depth > 0 {
		controls = append(controls, stage.Whole("depth", "Layers", s.depth, s.least, s.most))
	}
	for i := range controls {
		controls[i].Step = step
	}
	return controls
}
