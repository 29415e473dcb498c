package growth_test

import (
	"context"
	"fmt"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/growth"
	"github.com/formic-lab/formic/grid"
)

func Example() {
	ctx := context.Background()
	rule, _ := ant.ParseRule(grid.Square, "{{{1,4,0},{2,1,0},{2,2,0}}}")
	w, _ := ant.New(ant.Setup{Ants: []ant.Ant{{Rule: rule}}})
	watch := growth.NewWatch(w)
	watch.Until(ctx, 5000)
	_, _ = w.Step(ctx, 100_000)
	kind, law := watch.Name(ctx, w)
	fmt.Println(kind, "from step", law.Onset)
	fmt.Println(law.Step)
	// Output:
	// spiral from step 16
	// t(n) = 32n^2 + 56n + 16
}
