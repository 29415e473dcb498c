//go:build unix

package main

import (
	"math"
	"os/exec"
	"strconv"
)

// shapes times whole runs of the automaton, start, part and output included, beside
// one solve of the finished design by SciPy, its assembly left out.
func shapes(l *lab) {
	python := ""
	for _, name := range []string{"python3", "/usr/bin/python3"} {
		if exec.Command(name, "-c", "import scipy").Run() == nil {
			python = name
		}
	}
	if python == "" {
		l.fail("SciPy is missing: install python3-scipy")
	}
	t := newTable("MBB beam\titerations\tms each\tns a cell\tMiB\tSciPy ms\t× SciPy\trequired")
	for _, h := range []int{100, 200, 400} {
		size := strconv.Itoa(3*h) + "x" + strconv.Itoa(h)
		run := l.once(append([]string{"env", "GOMAXPROCS=1"}, l.formic("shape", "--size", size, "--json", "-o", l.path(size+".csv"))...))
		var ours, theirs struct{ Compliance, Iterations, Seconds float64 }
		l.decode(run, &ours)
		each := run.seconds / ours.Iterations
		const figures = "%s\t%.0f\t%.0f\t%.0f\t%.0f\t"
		row := []any{size, ours.Iterations, 1e3 * each, 1e9 * each / float64(3*h*h), run.mebibytes}
		if h != 100 {
			t.row(figures+"\t\tunder 1024 MiB", row...)
			continue
		}
		l.decode(l.race([]string{"env", "OPENBLAS_NUM_THREADS=1", python, "bench/baselines/shape.py", l.path(size + ".csv")})[0], &theirs)
		if math.Abs(ours.Compliance/theirs.Compliance-1) > 1e-4 {
			l.fail("formic's compliance is %g, and SciPy's %g", ours.Compliance, theirs.Compliance)
		}
		t.row(figures+"%.0f\t%.1f\t5", append(row, 1e3*theirs.Seconds, theirs.Seconds/each)...)
	}
	t.print()
}
