package level_test

import (
	"context"
	"fmt"
	"log"

	"github.com/formic-lab/formic/level"
)

func ExampleMap() {
	m := level.New(7, 3)
	m.Fill(m.Bounds(), false)
	m.Seal()
	m.Set(3, 1, true)
	fmt.Println(m.Regions().Count(), "regions")
	if _, err := m.Connect(context.Background(), level.Digging{}); err != nil {
		log.Fatal(err)
	}
	fmt.Print(m)
	// Output:
	// 2 regions
	// #######
	// #.....#
	// #######
}
