package kit

import (
	"fmt"
	"image"
	"slices"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
)

// A Size counts tiles or cells. Only the cube has a depth.
type Size struct{ Width, Height, Depth int }

func (s Size) String() string {
	if s.Depth > 0 {
		return fmt.Sprintf("%dx%dx%d", s.Width, s.Height, s.Depth)
	}
	return fmt.Sprintf("%dx%d", s.Width, s.Height)
}

// A Sizing is a size, and its limits.
type Sizing struct {
	*Size
	Usual       Size
	Least, Most int
}

// Point returns the width and the height.
func (s Size) Point() image.Point { return image.Pt(s.Width, s.Height) }

// Settings returns the size, which is in the link, and each side, which has a slider.
func (s Sizing) Settings() setting.Table {
	side := parse.Int(s.Least, s.Most)
	table := setting.Table{
		stage.Linked("size", *s.Size != s.Usual, *s.Size, Assign(s.Size, s.read)),
		Unlinked("width", Assign(&s.Width, side)),
		Unlinked("height", Assign(&s.Height, side)),
	}
	if s.Depth > 0 {
		table = append(table, Unlinked("depth", Assign(&s.Depth, side)))
	}
	return table
}

func (s Sizing) read(text string) (Size, error) {
	sides, err := parse.Size(text)
	fits := err == nil && slices.Min(sides) >= int64(s.Least) && slices.Max(sides) <= int64(s.Most)
	if !fits || len(sides) == 3 && s.Depth == 0 {
		return Size{}, fmt.Errorf("write a size such as %v, with sides from %d to %d", s.Usual, s.Least, s.Most)
	}
	along := func(i int) int { return int(sides[min(i, len(sides)-1)]) }
	return Size{along(0), along(1), min(s.Depth, 1) * along(2)}, nil
}

// Controls returns a slider for each side.
func (s Sizing) Controls(step float64) []stage.Control {
	controls := []stage.Control{
		stage.Whole("width", "Width", s.Width, s.Least, s.Most),
		stage.Whole("height", "Height", s.Height, s.Least, s.Most),
	}
	if s.Depth > 0 {
		controls = append(controls, stage.Whole("depth", "Layers", s.Depth, s.Least, s.Most))
	}
	for i := range controls {
		controls[i].Step = step
	}
	return controls
}
