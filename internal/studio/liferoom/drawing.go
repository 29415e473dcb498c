package liferoom

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/words"
)

// placedCells is what a notice calls a drawing.
const placedCells = "the cells that were drawn or opened"

// A drawing is all that was drawn or opened.
type drawing struct {
	edits      []edit
	drawnOn    kit.Network // whose nodes they are
	spelt      string      // the edits, or "" if they have changed
	startTitle string
}

func (d *drawing) spell() string {
	if d.spelt == "" {
		d.spelt = spellEdits(d.edits)
	}
	return d.spelt
}

func readTitle(text string) (string, error) { return words.Clip(text, 80), nil }

func (r *room) cellsFitLink() bool {
	return len(r.edits) <= mostLinkedEdits && r.Name != kit.FromFile && r.kept == nil
}

func (r *room) setEdits(edits []edit) {
	r.drawing = drawing{edits: edits, drawnOn: r.Network}
	r.rewind()
}

// replaceEdits is setEdits for a scene or a file. The stage itself notices when no cells are left.
func (r *room) replaceEdits(edits []edit) {
	if len(r.edits) > 0 && len(edits) > 0 && !slices.Equal(r.edits, edits) {
		r.host.Lose(placedCells)
	}
	r.setEdits(edits)
}

// carry moves the edits to the same places of a tiling that has been resized, and so numbered afresh.
func (r *room) carry() {
	from := r.drawnOn
	r.drawnOn = r.Network
	if len(r.edits) == 0 || r.Name == kit.OnGrid || r.Name == kit.FromFile || from.Size() == r.Size() {
		return
	}
	var kept []edit
	nodes := renumber(from, r.Network)
	lost := map[int64]bool{}
	for _, e := range r.edits {
		if node, ok := nodes[e.at.X]; ok {
			e.at.X = node
			kept = append(kept, e)
		} else {
			lost[e.at.X] = true
		}
	}
	r.edits = kept
	r.spelt = ""
	if len(kept) > 0 && len(lost) > 0 {
		r.host.Lose(words.Number(len(lost)) + " of " + placedCells)
	}
}

// renumber returns each node's number at another size of its tiling, if it has one.
func renumber(from, to kit.Network) map[int64]int64 {
	if to.Name == "penrose" || to.Name == "sphere" {
		return renumberByPlace(from, to)
	}
	nodes := map[int64]int64{}
	a, b := from.Size(), to.Size()
	for z := range max(1, min(a.Depth, b.Depth)) {
		for y := range min(a.Height, b.Height) {
			for x := range min(a.Width, b.Width) {
				nodes[int64((z*a.Height+y)*a.Width+x)] = int64((z*b.Height+y)*b.Width + x)
			}
		}
	}
	return nodes
}

// renumberByPlace is for tilings with no rows. Penrose's grows about its middle, and the sphere is stretched.
func renumberByPlace(from, to kit.Network) map[int64]int64 {
	before, errBefore := from.Build(context.Background(), graph.Tiling{})
	after, errAfter := to.Build(context.Background(), graph.Tiling{})
	if errBefore != nil || errAfter != nil {
		return nil // the caption tells of a size that cannot be made
	}
	const halfRhomb = 0.45
	shift := graph.Point{
		X: halfRhomb * float64(to.Flat.Width-from.Flat.Width), Y: halfRhomb * float64(to.Flat.Height-from.Flat.Height),
	}
	stretch, reach := 1.0, 0.1
	if to.Name == "sphere" {
		shift = graph.Point{}
		stretch, reach = math.Sqrt(float64(after.Len())/float64(before.Len())), 2
	}
	nearest := finder(after.Positions)
	nodes := map[int64]int64{}
	for v, p := range before.Positions {
		if u := nearest(graph.Point{X: p.X*stretch + shift.X, Y: p.Y*stretch + shift.Y}, reach); u >= 0 {
			nodes[int64(v)] = int64(u)
		}
	}
	return nodes
}

// finder returns a search for the nearest of some places, within a reach of up to 2. It gives -1 for none.
func finder(places []graph.Point) func(p graph.Point, reach float64) int {
	square := func(p graph.Point) image.Point { return image.Pt(int(p.X/2), int(p.Y/2)) }
	squares := map[image.Point][]int{}
	for i, p := range places {
		squares[square(p)] = append(squares[square(p)], i)
	}
	return func(p graph.Point, reach float64) int {
		nearest := -1
		for around := range 9 {
			for _, i := range squares[square(p).Add(image.Pt(around%3-1, around/3-1))] {
				if gap := math.Hypot(places[i].X-p.X, places[i].Y-p.Y); gap < reach {
					nearest, reach = i, gap
				}
			}
		}
		return nearest
	}
}
