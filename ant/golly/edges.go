package golly

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/lazy"
	"github.com/formic-lab/formic/internal/words"
)

var edgeForm = lazy.Compile(`^([TP])(\d+)([-+]\d+)?(?:,(\d+)([-+]\d+)?)?$`)

// edgeSuffix returns what bounds Golly's grid, after the rule's name. Both
// programs put cell (W/2, H/2) on the origin. Golly has no cylinder or walls, so
// they get a grid that agrees until an ant meets the edge that differs.
func edgeSuffix(s ant.Setup) string {
	switch s.Topology {
	case ant.Plane:
		return ""
	case ant.Torus, ant.Cylinder:
		return fmt.Sprintf(":T%d,%d", s.Size.X, s.Size.Y)
	}
	return fmt.Sprintf(":P%d,%d", s.Size.X, s.Size.Y)
}

// A Grid is what follows the colon in a rule.
type Grid struct {
	Topology ant.Topology // the plane, a field or a torus
	Size     grid.Point   // zero for the plane; otherwise a side of 0 is endless
	Shift    grid.Point   // of a torus: the number after either side, as in T30+5,20
}

var otherSurfaces = map[byte]string{'K': "a Klein bottle", 'C': "a cross-surface", 'S': "a sphere"}

func refuseGrid(suffix, why string) error {
	return fmt.Errorf("grid %q %s: use a torus or a field, as in :T64,48 or :P64,48", ":"+words.Clip(suffix, 30), why)
}

// ParseGrid reads what follows the colon in a rule.
func ParseGrid(suffix string) (Grid, error) {
	text := strings.ToUpper(suffix)
	parts := edgeForm().FindStringSubmatch(text)
	switch {
	case text == "":
		return Grid{Topology: ant.Plane}, nil
	case otherSurfaces[text[0]] != "":
		return Grid{}, refuseGrid(suffix, "is "+otherSurfaces[text[0]]+", which formic lacks")
	case parts == nil:
		return Grid{}, refuseGrid(suffix, "is not one of Golly's")
	}
	var numbers [4]int64
	for i, digits := range []string{parts[2], cmp.Or(parts[4], parts[2]), parts[3], parts[5]} {
		n, err := strconv.ParseInt(cmp.Or(digits, "0"), 10, 64)
		if err != nil || n > maxSide || n < -maxSide {
			return Grid{}, refuseGrid(suffix, "is more than "+words.Number(maxSide)+" cells across")
		}
		numbers[i] = n
	}
	g := Grid{ant.Field, grid.Point{X: numbers[0], Y: numbers[1], Z: 1}, grid.Point{X: numbers[2], Y: numbers[3]}}
	if parts[1] == "T" {
		g.Topology = ant.Torus
	}
	switch shifted := g.Shift != (grid.Point{}); {
	case shifted && (g.Topology != ant.Torus || g.Size.X == 0 || g.Size.Y == 0):
		return Grid{}, refuseGrid(suffix, "has a shift, which needs two pairs of joined edges")
	case g.Shift.X != 0 && g.Shift.Y != 0:
		return Grid{}, refuseGrid(suffix, "has two shifts, and may have one")
	case g.Size.X == 0 && g.Size.Y == 0:
		return Grid{Topology: ant.Plane}, nil
	}
	return g, nil
}

// ParseEdges is [ParseGrid] for the grids that ants have.
func ParseEdges(suffix string) (ant.Topology, grid.Point, error) {
	g, err := ParseGrid(suffix)
	switch {
	case g.Shift != grid.Point{}:
		err = refuseGrid(suffix, "has shifted edges")
	case (g.Size.X == 0) != (g.Size.Y == 0):
		err = refuseGrid(suffix, "is endless one way")
	}
	return g.Topology, g.Size, err
}
