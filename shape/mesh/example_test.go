package mesh_test

import (
	"fmt"
	"log"

	"github.com/formic-lab/formic/shape/mesh"
)

func ExampleNew() {
	m, err := mesh.New([][]mesh.Point{{{X: 0, Y: 0}, {X: 4, Y: 0}, {X: 4, Y: 3}, {X: 0, Y: 3}}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(m.Triangles()), "triangles")
	// Output: 2 triangles
}
