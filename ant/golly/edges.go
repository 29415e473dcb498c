package golly

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/words"
)

var edgeForm = regexp.MustCompile(`^([TP])(\d+)(?:,(\d+))?$`)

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

// ParseEdges reads what follows the colon in a rule.
func ParseEdges(suffix string) (ant.Topology, grid.Point, error) {
	refuse := func(why string) (ant.Topology, grid.Point, error) {
		return ant.Plane, grid.Point{}, fmt.Errorf("grid %q %s: use a torus or a field, as in :T64,48 or :P64,48", ":"+words.Clip(suffix, 30), why)
	}
	text := strings.ToUpper(suffix)
	parts := edgeForm.FindStringSubmatch(text)
	switch {
	case text == "":
		return ant.Plane, grid.Point{}, nil
	case text[0] == 'K' || text[0] == 'C':
		return refuse("has twisted edges")
	case text[0] == 'S':
		return refuse("is a sphere")
	case text[0] == 'T' && strings.ContainsAny(text, "+-"):
		return refuse("has shifted edges")
	case parts == nil:
		return refuse("is not one of Golly's")
	}
	width, widthErr := strconv.ParseInt(parts[2], 10, 64)
	height, heightErr := strconv.ParseInt(cmp.Or(parts[3], parts[2]), 10, 64)
	size := grid.Point{X: width, Y: height, Z: 1}
	switch {
	case widthErr != nil || heightErr != nil || max(width, height) > maxSide:
		return refuse("is more than " + words.Number(maxSide) + " cells across")
	case width == 0 && height == 0:
		return ant.Plane, grid.Point{}, nil
	case width == 0 || height == 0:
		return refuse("is endless one way")
	case parts[1] == "T":
		return ant.Torus, size, nil
	}
	return ant.Field, size, nil
}
