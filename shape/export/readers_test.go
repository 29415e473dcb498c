package export_test

import (
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// These readers and measures share no code with the writers.

type point struct{ x, y float64 }

// An outline is edges with y down.
type outline [][2]point

func (o *outline) add(loop []point) {
	for i, p := range loop {
		*o = append(*o, [2]point{p, loop[(i+1)%len(loop)]})
	}
}

func number(t *testing.T, text string) float64 {
	t.Helper()
	v, err := strconv.ParseFloat(text, 64)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// readSVG returns the outline, and how many pieces it has.
func readSVG(t *testing.T, file []byte) (all outline, pieces int) {
	var svg struct {
		Path struct {
			Data string `xml:"d,attr"`
		} `xml:"path"`
	}
	if err := xml.Unmarshal(file, &svg); err != nil {
		t.Fatal(err)
	}
	for _, path := range strings.Split(svg.Path.Data, "M")[1:] {
		var loop []point
		for pair := range slices.Chunk(strings.Fields(strings.NewReplacer("L", " ", "Z", "").Replace(path)), 2) {
			loop = append(loop, point{number(t, pair[0]), number(t, pair[1])})
		}
		before := len(all)
		all.add(loop)
		if all[before:].area() > 0 {
			pieces++
		}
	}
	return all, pieces
}

func readDXF(t *testing.T, file []byte, height float64) (all outline) {
	for _, polyline := range strings.Split(string(file), "POLYLINE")[1:] {
		var loop []point
		for _, vertex := range strings.Split(polyline, "VERTEX")[1:] {
			codes := strings.Fields(vertex)
			loop = append(loop, point{number(t, codes[3]), height - number(t, codes[5])})
		}
		slices.Reverse(loop)
		all.add(loop)
	}
	return all
}

// readSTL returns the foot of the walls, once it has seen that the solid is closed, faces outwards and holds them.
func readSTL(t *testing.T, file []byte, height, thickness float64) (all outline) {
	facets := make([]struct {
		Normal  [3]float32
		Corners [3][3]float32
		_       uint16
	}, binary.LittleEndian.Uint32(file[80:]))
	rest := bytes.NewReader(file[84:])
	if err := binary.Read(rest, binary.LittleEndian, facets); err != nil || rest.Len() > 0 {
		t.Fatalf("the count of facets is wrong: %v", err)
	}
	edges, volume := map[[2][3]float32]int{}, 0.0
	flat := func(c [3]float32) point { return point{float64(c[0]), height - float64(c[1])} }
	for _, f := range facets {
		var shadow outline
		for k, from := range f.Corners {
			to := f.Corners[(k+1)%3]
			edges[[2][3]float32{from, to}]++
			shadow = append(shadow, [2]point{flat(to), flat(from)})
			if f.Normal[2] == 0 && from[2] == 0 && to[2] == 0 {
				all = append(all, shadow[k])
			}
		}
		volume += shadow.area() * float64(f.Corners[0][2])
		if shadow.area()*float64(f.Normal[2]) < -1e-6 {
			t.Fatalf("%v faces inwards", f)
		}
	}
	for e, n := range edges {
		if n != 1 || edges[[2][3]float32{e[1], e[0]}] != 1 {
			t.Fatalf("edge %v is not between two facets", e)
		}
	}
	if math.Abs(volume/(all.area()*thickness)-1) > 1e-4 {
		t.Fatalf("the volume is %v, for an area of %v", volume, all.area())
	}
	return all
}

func (o outline) area() (area float64) {
	for _, e := range o {
		area += (e[0].x*e[1].y - e[1].x*e[0].y) / 2
	}
	return area
}

// crossings returns where a level line enters and leaves the material.
func (o outline) crossings(y float64) (xs []float64) {
	for _, e := range o {
		if (e[0].y < y) != (e[1].y < y) {
			xs = append(xs, e[0].x+(y-e[0].y)/(e[1].y-e[0].y)*(e[1].x-e[0].x))
		}
	}
	slices.Sort(xs)
	return xs
}

func (o outline) holds(p point) bool {
	before, _ := slices.BinarySearch(o.crossings(p.y), p.x)
	return before%2 == 1
}

// reach returns the distance from p to the outline in a direction.
func (o outline) reach(p point, angle float64) float64 {
	sin, cos := math.Sincos(angle)
	turned := make(outline, len(o))
	for i, e := range o {
		for k, q := range e {
			turned[i][k] = point{(q.x-p.x)*cos + (q.y-p.y)*sin, (q.y-p.y)*cos - (q.x-p.x)*sin}
		}
	}
	xs := append(turned.crossings(0), math.Inf(1))
	first, _ := slices.BinarySearch(xs, 0)
	return xs[first]
}
