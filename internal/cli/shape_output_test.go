package cli

import (
	"path/filepath"
	"testing"

	"github.com/formic-lab/formic/shape"
)

func TestAnInterruptedShapeWithNoOutlineIsNoFailure(t *testing.T) {
	dir := t.TempDir()
	o := shapeOutput{job: shapeJob{Problem: &shape.Problem{}}}
	o.paths[0] = []string{filepath.Join(dir, "x.stl"), filepath.Join(dir, "x.csv")}
	grey := &shape.Result{Width: 2, Height: 2, Density: []float64{0.3, 0.3, 0.3, 0.3}}
	for _, interrupted := range []bool{true, false} {
		if written, err := o.write(grey, interrupted); (err == nil) != interrupted || len(written) != 1 {
			t.Errorf("interrupted %v: wrote %v, with %v", interrupted, written, err)
		}
	}
}
