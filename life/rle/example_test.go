package rle_test

import (
	"context"
	"os"
	"strings"

	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/life/rle"
	"github.com/formic-lab/formic/pattern"
)

func Example() {
	const file = "#CXRLE Gen=3\nx = 2, y = 1, rule = B017/S1\n2o!"
	p, _ := pattern.Read(strings.NewReader(file), "pair.rle", pattern.Options{})
	rule, _ := life.ParseRule(rle.RuleOf(p))
	start, _ := rle.Decode(p, rule, true)
	w, _ := life.New(life.Setup{Rule: rule, Generation: start.Generation})
	for r := range start.Runs {
		_ = w.SetRun(r)
	}
	_ = w.Step(context.Background(), 1)
	_ = rle.Write(os.Stdout, w, w.Bounds())
	// Output:
	// #CXRLE Gen=4
	// #CXRLE Pos=-1,0
	// x = 2, y = 1, rule = B017/S1
	// 2o!
}
