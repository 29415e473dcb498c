package seed_test

import (
	"fmt"

	"github.com/formic-lab/formic/seed"
)

func ExampleOf() {
	fmt.Println(seed.Of("20k"), seed.Of("deep dark"))
	// Output: 20000 5269636037960733107
}
