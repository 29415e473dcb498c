package levelroom

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/internal/words"
)

// placedCells is what a notice calls a drawing.
const placedCells = "the cells that were drawn or opened"

// A drawing is all that was drawn or opened.
type drawing struct {
	edits      []edit
	drawnOn    network // whose nodes they are
	spelt      string  // the edits, or "" if they have changed
	startTitle string
}

func (d *drawing) spell() string {
	if d.spelt == "" {
		d.spelt = spellEdits(d.edits)
	}
	return d.spelt
}

func readTitle(text string) (string, error) { return words.Clip(text, 80), nil }

func (m *lifeMode) cellsFitLink() bool { return len(m.edits) <= mostLinkedEdits && m.name != fromFile }

func (m *lifeMode) setEdits(edits []edit) {
	m.drawing = drawing{edits: edits, drawnOn: m.network}
	m.rewind()
}

// replaceEdits is setEdits for a scene or a file. The stage itself notices when no cells are left.
func (m *lifeMode) replaceEdits(edits []edit) {
	if len(m.edits) > 0 && len(edits) > 0 && !slices.Equal(m.edits, edits) {
		m.host.Lose(placedCells)
	}
	m.setEdits(edits)
}

// carry moves the edits to the same places of a tiling that has been resized, and so numbered afresh.
func (m *lifeMode) carry() {
	from := m.drawnOn
	m.drawnOn = m.network
	if len(m.edits) == 0 || m.name == onGrid || m.name == fromFile || from.size() == m.size() {
		return
	}
	var kept []edit
	nodes := renumber(from, m.network)
	lost := map[int64]bool{}
	for _, e := range m.edits {
		if node, ok := nodes[e.at.X]; ok {
			e.at.X = node
			kept = append(kept, e)
		} else {
			lost[e.at.X] = true
		}
	}
	m.edits = kept
	m.spelt = ""
	if len(kept) > 0 && len(lost) > 0 {
		m.host.Lose(words.Number(len(lost)) + " of " + placedCells)
	}
}

// renumber returns each node's number at another size of its tiling, if it has one.
func renumber(from, to network) map[int64]int64 {
	if to.name == "penrose" || to.name == "sphere" {
		return renumberByPlace(from, to)
	}
	nodes := map[int64]int64{}
	a, b := from.size(), to.size()
	for z := range max(1, min(a.depth, b.depth)) {
		for y := range min(a.height, b.height) {
			for x := range min(a.width, b.width) {
				nodes[int64((z*a.height+y)*a.width+x)] = int64((z*b.height+y)*b.width + x)
			}
		}
	}
	return nodes
}

// renumberByPlace is for tilings with no rows. Penrose's grows about its middle, and the sphere is stretched.
func renumberByPlace(from, to network) map[int64]int64 {
	before, errBefore := from.build(context.Background(), graph.Tiling{})
	after, errAfter := to.build(context.Background(), graph.Tiling{})
	if errBefore != nil || errAfter != nil {
		return nil // the caption tells of a size that cannot be made
	}
	const halfRhomb = 0.45
	shift := graph.Point{
		X: halfRhomb * float64(to.flat.width-from.flat.width), Y: halfRhomb * float64(to.flat.height-from.flat.height),
	}
	stretch, reach := 1.0, 0.1
	if to.name == "sphere" {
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
