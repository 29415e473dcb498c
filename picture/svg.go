package picture

import (
	"bufio"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/rgb"
)

// WriteSVG writes the picture that [Draw] paints, as vectors.
func WriteSVG(w io.Writer, s Scene, c Camera) error {
	return writeDocument(w, c.withDefaults().bounds().Max, func(out io.Writer) { writeScene(out, s, c) })
}

func writeDocument(w io.Writer, size image.Point, body func(io.Writer)) error {
	out := bufio.NewWriter(w) // it keeps the first error for Flush
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d">`+"\n", size.X, size.Y)
	body(out)
	fmt.Fprintln(out, "</svg>")
	return out.Flush()
}

func writeScene(out io.Writer, s Scene, c Camera) {
	s, c = prepare(s, c)
	writeShapes(out, backdrop(s, c))
	switch s.Lattice {
	case grid.Cube:
		writeVoxels(out, s, c)
	case grid.Hex:
		writeHexagons(out, s, c)
		writeShapes(out, guides(s, c))
	default:
		writeSquares(out, s, c)
		writeShapes(out, guides(s, c))
	}
}

const crispEdges = ` shape-rendering="crispEdges"`

func writeShapes(out io.Writer, shapes []shape) {
	for _, s := range shapes {
		if len(s.outline) == 0 {
			continue
		}
		style := ""
		if s.crisp {
			style = crispEdges
		}
		fmt.Fprintf(out, `<path fill="%s"%s d="M%s%s"/>`+"\n", rgb.Hex(s.colour), style, svgPair(s.outline[0]), svgSides(s.outline))
	}
}

// writeSquares merges each row's runs. Its unit is a block.
func writeSquares(out io.Writer, s Scene, c Camera) {
	sh := newInkwell(s.Palette, c.shrink).sample(s.Cells, c, c.blocksUnder(c.bounds()))
	fmt.Fprintf(out, `<g transform="translate(%s) scale(%d)"%s>`+"\n", svgPair(c.origin()), c.scale, crispEdges)
	paths := newPathSet(out, false)
	inks := make([]pixel, sh.blocks.Dx())
	for y := sh.blocks.Min.Y; y < sh.blocks.Max.Y; y++ {
		sh.row(inks, y)
		paintedRuns(inks, func(from, n int) {
			paths.add(colourOf(inks[from]), image.Pt(sh.blocks.Min.X+from, y), fmt.Sprintf("h%dv1h-%[1]dz", n))
		})
	}
	paths.flush()
	fmt.Fprintln(out, "</g>")
}

// writeHexagons merges each column's runs, unless gaps part the cells. Its
// units, a third of a column and half a row, put every corner on a whole number.
func writeHexagons(out io.Writer, s Scene, c Camera) {
	scale := float64(c.scale)
	size := hexHeight(c.scale) / scale
	parted := svgSides(polygon{{-1, -1}, {1, -1}, {2, 0}, {1, 1}, {-1, 1}, {-2, 0}}.placed(vec{}, size))
	unit := vec{columnStep / 3 * scale, scale / 2}
	start := c.blockPlace(0.5, 0.5).sub(unit.mul(size)) // the top left corner of block (0, 0)
	fmt.Fprintf(out, `<g transform="translate(%s) scale(%.9g %g)" stroke-width="0.3">`+"\n", svgPair(start), unit.x, unit.y)
	paths := newPathSet(out, c.shrink > 1) // the stroke stands for the pixels' second coat
	nextColumn := math.MinInt              // strips overlap
	for _, st := range stripsOf(s, c) {
		blocks, inks := st.under, st.inks(st.under)
		column := make([]pixel, blocks.Dy())
		for x := max(blocks.Min.X, nextColumn); x < blocks.Max.X; x++ {
			for i := range column {
				column[i] = inks[i*blocks.Dx()+x-blocks.Min.X]
				if column[i] != 0 && !c.near(c.blockPlace(float64(x)+0.5, float64(blocks.Min.Y+i)+0.5), 0.6*scale) {
					column[i] = 0
				}
			}
			paintedRuns(column, func(from, n int) {
				colour, at := colourOf(column[from]), image.Pt(3*x, 2*(blocks.Min.Y+from)-x)
				if c.scale < groutScale {
					paths.add(colour, at, "h2l"+strings.Repeat(" 1 1-1 1", n)[1:]+"h-2l"+strings.Repeat("-1-1 1-1", n)+"z")
					return
				}
				for i := range n {
					paths.add(colour, at.Add(image.Pt(0, 2*i)), parted)
				}
			})
		}
		nextColumn = blocks.Max.X
	}
	paths.flush()
	fmt.Fprintln(out, "</g>")
}

// writeVoxels writes the faces that show, from back to front. Voxels whose
// coordinates have the same sum cannot hide each other, so they share paths.
// Its unit is a quarter of a voxel.
func writeVoxels(out io.Writer, s Scene, c Camera) {
	var faces []face
	e := expose(s, c, func(f face) { faces = append(faces, f) })
	layer := func(f face) int { return f.voxel[0] + f.voxel[1] + f.voxel[2] }
	slices.SortStableFunc(faces, func(a, b face) int { return layer(a) - layer(b) })

	// The stroke is the rim of a large face, and hides the seams between small ones.
	unit, rimmed, stroke := float64(e.side)/4, e.side >= rimScale, 0.3
	if rimmed {
		stroke = 0.6
	}
	fmt.Fprintf(out, `<g transform="translate(%s) scale(%g)" stroke-width="%.3g" stroke-linejoin="round">`+"\n", svgPair(e.origin), unit, stroke/unit)
	paths := newPathSet(out, true)
	if rimmed {
		paths.strokeShadow = rimShadow
	}
	var sides [3]string
	for axis, outline := range faceOutlines {
		sides[axis] = svgSides(outline.placed(vec{}, 4))
	}
	for i, f := range faces {
		if i > 0 && layer(f) != layer(faces[i-1]) {
			paths.flush()
		}
		at := project(grid.Cube, float64(f.voxel[0]), float64(f.voxel[1]), float64(f.voxel[2])).add(faceOutlines[f.axis][0]).mul(4)
		paths.add(f.colour, image.Pt(int(at.x), int(at.y)), sides[f.axis])
	}
	paths.flush()
	fmt.Fprintln(out, "</g>")
	writeShapes(out, e.overlays(s, c))
}

// paintedRuns visits each run of equal inks that are not blank.
func paintedRuns(inks []pixel, visit func(from, n int)) {
	from := 0
	for i := 1; i <= len(inks); i++ {
		if i == len(inks) || inks[i] != inks[from] {
			if inks[from] != 0 {
				visit(from, i-from)
			}
			from = i
		}
	}
}
