package rulefile_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/life/rulefile"
)

//nolint:misspell // Golly spells its keyword so.
func Example() {
	const text = `@RULE Cross
@TABLE
n_states:2
neighborhood:vonNeumann
symmetries:rotate4
0,1,0,0,0,1`
	file, _ := rulefile.Read(strings.NewReader(text), "")
	w, _ := life.New(life.Setup{Rule: file.Rule})
	_ = w.Set(grid.Point{}, 1)
	_ = w.Step(context.Background(), 3)
	fmt.Println(file.Rule, w.Population())
	// Output: Cross 21
}
