package cli

import (
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"
	"strings"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/graph/plot"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/record"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/picture"
	"github.com/formic-lab/formic/video"
)

const graphFormats = ".png .svg .ppm .pgm .pbm; .gif .mp4 .webm .mov .mpg frame%04d.png; .txt (the live nodes); .csv (the population); .dot .graphml; .obj .vox (the cube)"

var graphWriters = map[string]func(io.Writer, *graph.Graph, []uint8) error{
	".txt": graph.WriteStates, ".dot": graph.WriteDOT, ".gv": graph.WriteDOT, ".graphml": graph.WriteGraphML,
}

// sortGraphOutputs leaves the formats that grids have too to the grid's checks.
func (f *lifeFlags) sortGraphOutputs() (record.Outputs, error) {
	shared := *f
	shared.outputs = nil
	var own []string
	for _, path := range f.outputs {
		switch kind := safefile.Extension(path); {
		case graphWriters[kind] != nil:
			own = append(own, path)
		case video.IsFilm(path) || lifeRasters[kind] != nil || kind == ".svg" || kind == ".csv" || lifeModels[kind] != nil && strings.EqualFold(f.graph.v, "cube"):
			shared.outputs = append(shared.outputs, path)
		default:
			return record.Outputs{}, fmt.Errorf("-o %q: the extension picks the format; on a graph use %s", path, graphFormats)
		}
	}
	o, err := shared.sortGridOutputs()
	o.Stills = append(o.Stills, slices.Compact(own)...)
	return o, err
}

// still prepares a file of that extension. Its checks are made before it returns.
func (r *graphRun) still(extension string) (write func(io.Writer) error, note string, err error) {
	if writer := graphWriters[extension]; writer != nil {
		return func(w io.Writer) error { return writer(w, r.graph, r.world.States()) }, "", nil
	} else if model := lifeModels[extension]; model != nil {
		return func(w io.Writer) error { return model(w, r.solid(), grid.Centred(r.size())) }, "", nil
	}
	p, err := r.picture(picture.MaxLength)
	if write = p.svg; extension != ".svg" {
		write = func(w io.Writer) error { return lifeRasters[extension](w, p.paint()) }
	}
	return write, fmt.Sprintf("%d×%d", p.size.X, p.size.Y), err
}

// A graphPicture shows the world as it is when asked.
type graphPicture struct {
	size  image.Point
	paint func() *image.RGBA
	svg   func(io.Writer) error
}

// picture frames the graph, within so many pixels a side unless a scale was asked for.
func (r *graphRun) picture(side int) (graphPicture, error) {
	if r.lattice() == grid.Cube {
		camera, err := picture.Frame(grid.Cube, grid.Centred(r.size()), picture.Framing{Scale: r.scale, MaxSide: side})
		return graphPicture{
			size:  image.Pt(camera.Width, camera.Height),
			paint: func() *image.RGBA { return picture.Render(r.solid(), camera) },
			svg:   func(w io.Writer) error { return picture.WriteSVG(w, r.solid(), camera) },
		}, err
	}
	view, err := plot.Frame(r.graph, r.scale)
	if long := max(view.Width, view.Height); long > side && r.scale == 0 {
		view = plot.Fit(r.graph, view.Width*side/long, view.Height*side/long)
	}
	var canvas *plot.Canvas
	return graphPicture{
		size: image.Pt(view.Width, view.Height),
		paint: func() *image.RGBA {
			if canvas == nil {
				canvas = plot.NewCanvas(r.scene(), view)
			}
			return canvas.Paint()
		},
		svg: func(w io.Writer) error { return plot.WriteSVG(w, r.scene(), view) },
	}, err
}

func (r *graphRun) scene() plot.Scene {
	ground, ink, share := r.palette.Colours[0], r.palette.Colours[1], 25
	if r.graph.Outlines == nil {
		share = 45
	}
	mix := func(a, b uint8) uint8 { return uint8(int(a) + (int(b)-int(a))*share/100) }
	return plot.Scene{
		Graph: r.graph, Ground: ground,
		Fill:  func(v int) color.RGBA { return r.palette.Colours[r.world.States()[v]] },
		Lines: color.RGBA{mix(ground.R, ink.R), mix(ground.G, ink.G), mix(ground.B, ink.B), 255},
	}
}

// solid returns the cube's cells as blocks.
func (r *graphRun) solid() picture.Scene {
	size := r.size()
	box := grid.Centred(size)
	cells := grid.New(grid.Shape{Solid: true, Box: box})
	for v, state := range r.world.States() {
		if n := int64(v); state != 0 {
			cells.Set(box.Min.Add(grid.Point{X: n % size.X, Y: n / size.X % size.Y, Z: n / size.X / size.Y}), state)
		}
	}
	return picture.Scene{Lattice: grid.Cube, Cells: cells, Edges: box, Palette: r.palette}
}
