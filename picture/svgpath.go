package picture

import (
	"fmt"
	"image"
	"image/color"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/internal/rgb"
)

// longestPath, in bytes, keeps well under what XML parsers allow an attribute.
const longestPath = 1 << 18

// A pathSet gathers outlines that do not overlap into one SVG path a colour.
type pathSet struct {
	out          io.Writer
	stroked      bool
	strokeShadow float64 // how much darker the stroke is than the fill
	paths        map[pixel]*path
}

type path struct {
	data []byte
	pen  image.Point
}

func newPathSet(out io.Writer, stroked bool) *pathSet {
	return &pathSet{out: out, stroked: stroked, paths: map[pixel]*path{}}
}

// add takes a closed outline, in relative commands, that starts at the given place.
func (ps *pathSet) add(colour color.RGBA, at image.Point, sides string) {
	key := pixelOf(colour)
	p := ps.paths[key]
	if p == nil {
		p = &path{}
		ps.paths[key] = p
	}
	p.data = fmt.Appendf(p.data, "m%d %d%s", at.X-p.pen.X, at.Y-p.pen.Y, sides)
	p.pen = at
	if len(p.data) > longestPath {
		ps.write(key)
	}
}

func (ps *pathSet) flush() {
	for _, key := range slices.Sorted(maps.Keys(ps.paths)) {
		ps.write(key)
	}
}

func (ps *pathSet) write(key pixel) {
	stroke := ""
	if ps.stroked {
		stroke = fmt.Sprintf(` stroke="%s"`, rgb.Hex(mix(colourOf(key), black, ps.strokeShadow)))
	}
	fmt.Fprintf(ps.out, `<path fill="%s"%s d="%s"/>`+"\n", rgb.Hex(colourOf(key)), stroke, ps.paths[key].data)
	delete(ps.paths, key)
}

// svgSides returns the commands that draw p from its first corner.
func svgSides(p polygon) string {
	moves := make([]string, len(p)-1)
	for i := range moves {
		moves[i] = svgPair(p[i+1].sub(p[i]))
	}
	return "l" + strings.ReplaceAll(strings.Join(moves, " "), " -", "-") + "z"
}

func svgPair(v vec) string {
	number := func(f float64) string {
		return strconv.FormatFloat(math.Round(f*1000)/1000+0, 'f', -1, 64) // adding 0 drops the sign of -0
	}
	return number(v.x) + " " + number(v.y)
}
