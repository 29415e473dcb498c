package graph

import (
	"cmp"
	"maps"
	"slices"
)

// The rhombs of Penrose's tiling come from splitting a wheel of ten Robinson triangles
// again and again. Every corner is a whole combination of 1, ζ, ζ² and ζ³, where ζ is a
// tenth of a turn, so corners are compared exactly.
type cyclotomic [4]int64

func (p cyclotomic) plus(q cyclotomic, k int64) cyclotomic {
	return cyclotomic{p[0] + k*q[0], p[1] + k*q[1], p[2] + k*q[2], p[3] + k*q[3]}
}

func (p cyclotomic) turned() cyclotomic {
	return cyclotomic{-p[3], p[0] + p[3], p[1] - p[3], p[2] + p[3]}
}

// shrunk divides by the golden ratio, which is to multiply by ζ² − ζ³.
func (p cyclotomic) shrunk() cyclotomic {
	twice := p.turned().turned()
	return twice.plus(twice.turned(), -1)
}

func (p cyclotomic) towards(q cyclotomic) cyclotomic { return p.plus(q.plus(p, -1).shrunk(), 1) }

// rhombSide is the length of a side in the units of place.
const rhombSide = 1_000_000_000

func (p cyclotomic) place() (x, y int64) {
	return 587785252*p[1] + 951056516*(p[2]+p[3]), rhombSide*p[0] + 809016994*p[1] + 309016994*(p[2]-p[3])
}

// A robinson is half a rhomb, cut along b–c.
type robinson struct {
	thick   bool
	a, b, c cyclotomic
}

// split visits the triangles, so many levels down, that come within w and h of the middle.
func (r robinson) split(levels int, w, h int64, visit func(robinson)) {
	ax, ay := r.a.place()
	bx, by := r.b.place()
	cx, cy := r.c.place()
	switch {
	case min(ax, bx, cx) > w || max(ax, bx, cx) < -w || min(ay, by, cy) > h || max(ay, by, cy) < -h:
	case levels == 0:
		visit(r)
	case r.thick:
		p, q := r.b.towards(r.a), r.b.towards(r.c)
		robinson{true, q, r.c, r.a}.split(levels-1, w, h, visit)
		robinson{true, p, q, r.b}.split(levels-1, w, h, visit)
		robinson{false, q, p, r.a}.split(levels-1, w, h, visit)
	default:
		p := r.a.towards(r.b)
		robinson{false, r.c, p, r.b}.split(levels-1, w, h, visit)
		robinson{true, p, r.c, r.a}.split(levels-1, w, h, visit)
	}
}

func (t Tiling) penrose() (*Graph, error) {
	// A rhomb's mean area is 0.9².
	w, h := int64(max(t.Width, 3))*rhombSide*45/100, int64(max(t.Height, 3))*rhombSide*45/100
	spoke, levels := cyclotomic{1}, 0
	for length := int64(0); length < 2*(w+h) || levels%4 != 3; levels++ { // the middle repeats every four levels
		spoke = spoke.plus(spoke.shrunk(), 1)
		_, length = spoke.place()
	}
	found := make(map[[2]int64][4]cyclotomic, t.Width*t.Height) // by twice the centre, y first
	for i := range 10 {
		r := robinson{b: spoke, c: spoke.turned()}
		if spoke = r.c; i%2 == 0 {
			r.b, r.c = r.c, r.b
		}
		r.split(levels, w, h, func(r robinson) {
			sum := r.b.plus(r.c, 1)
			if x, y := sum.place(); max(x, -x) <= 2*w && max(y, -y) <= 2*h {
				found[[2]int64{y, x}] = [4]cyclotomic{r.a, r.b, sum.plus(r.a, -1), r.c}
			}
		})
	}
	centres := slices.SortedFunc(maps.Keys(found), func(p, q [2]int64) int {
		return cmp.Or(cmp.Compare((p[0]+2*h)/(2*rhombSide), (q[0]+2*h)/(2*rhombSide)), cmp.Compare(p[1], q[1]), cmp.Compare(p[0], q[0]))
	})
	m := newMesh[cyclotomic](len(centres))
	for _, centre := range centres {
		corners, outline := found[centre], make([]Point, 4)
		for i, corner := range corners {
			x, y := corner.place()
			outline[i] = Point{float64(x+w) / rhombSide, float64(y+h) / rhombSide}
		}
		m.add(outline, corners[:])
	}
	g, err := New(len(centres), m.sides)
	if err != nil {
		return nil, err
	}
	// The frame may cut off a rhomb from the rest.
	m.keep(slices.MaxFunc(g.Components(), func(p, q []int32) int { return len(p) - len(q) }))
	return m.graph(t.Corners)
}
