package export

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"

	"github.com/formic-lab/formic/shape/mesh"
)

// WriteSTL writes the outline, extruded to the part's thickness, as a watertight
// binary STL in millimetres. It writes a triangle at a time, so give it a buffer.
func WriteSTL(w io.Writer, p Part) error {
	loops, size, err := p.outline()
	if err != nil {
		return err
	}
	m, err := mesh.New(loops)
	if err != nil {
		return err
	}
	face, edges := m.Triangles(), m.Border()
	record := fmt.Appendf(nil, "%-80s", "formic shape, in millimetres")
	_, err = w.Write(binary.LittleEndian.AppendUint32(record, uint32(2*(len(face)+len(edges)))))
	facet := func(vectors ...[3]float64) {
		record = record[:0]
		for _, vector := range vectors {
			for _, v := range vector {
				record = binary.LittleEndian.AppendUint32(record, math.Float32bits(float32(v)))
			}
		}
		if err == nil {
			_, err = w.Write(append(record, 0, 0))
		}
	}
	// In the file y is up, which reverses each triangle and edge.
	low := func(v int) [3]float64 { return [3]float64{m.Points[v].X, size.Y - m.Points[v].Y, 0} }
	high := func(v int) [3]float64 { return [3]float64{m.Points[v].X, size.Y - m.Points[v].Y, p.Thickness} }
	for _, t := range face {
		facet([3]float64{0, 0, 1}, high(t[0]), high(t[2]), high(t[1]))
		facet([3]float64{0, 0, -1}, low(t[0]), low(t[1]), low(t[2]))
	}
	for _, e := range edges {
		a, b := e[1], e[0]
		along := m.Points[b].Minus(m.Points[a]).Times(1 / m.Points[a].Distance(m.Points[b]))
		outwards := [3]float64{-along.Y, -along.X, 0}
		facet(outwards, low(a), low(b), high(b))
		facet(outwards, low(a), high(b), high(a))
	}
	return err
}
