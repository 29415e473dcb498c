//go:build unix

package main

// checking sets the check of a long highway beside as many steps of the engine, on a torus where it cannot leap.
func checking(l *lab) {
	const rule, steps = "RRLRLLRLLLRRRRRRR", "379214190" // its onset and a period
	proof := l.path("long.json")
	l.once(l.formic("ant", "analyze", rule, "--steps", "1e10", "--certificate", proof))
	times := l.race(l.formic("ant", "analyze", "--check", proof),
		l.formic("ant", "run", rule, "--steps", steps, "--world", "torus", "--size", "4000", "--json"))
	t := newTable("rule\tcheck s\tMiB\tstepping s\tratio")
	check, stepping := times[0], times[1].seconds
	t.row("%s\t%.2f\t%.0f\t%.2f\t%.1f", rule, check.seconds, check.mebibytes, stepping, check.seconds/stepping)
	t.print()
}
