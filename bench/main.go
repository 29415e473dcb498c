//go:build unix

// Bench runs formic beside its peers, and prints the ratios. Run it from the
// module's root, with the names of the parts to run or none for all.
package main

import (
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
)

var parts = []struct {
	name string
	run  func(*lab)
}{
	{"stepping", stepping},
	{"scaling", scaling},
	{"watching", watching},
	{"leaping", leaping},
	{"counters", counters},
	{"checking", checking},
	{"searching", searching},
	{"colony", matches},
	{"life", soups},
	{"rules", otherRules},
	{"hashlife", hashLife},
	{"rule-files", ruleFiles},
	{"cave", caves},
	{"maze", mazes},
	{"music", synthesis},
	{"shape", shapes},
	{"sweep", func(l *lab) { sweep(l, "") }},
	{"films", films},
	// These grow this process, whose peak memory a child would report as its own.
	{"highways", highways},
	{"chaos", chaos},
	{"naming", naming},
	{"live", instrument},
	{"stream", stream},
	{"cluster", clustering},
	{"studio", studio},
}

func main() {
	log.SetFlags(0)
	if len(os.Args) > 1 && os.Args[1] == insideFlag {
		inside(os.Args[2:])
		return
	}
	l := newLab()
	defer l.close()
	if section, ok := strings.CutPrefix(strings.Join(os.Args[1:], " "), "sweep/"); ok {
		sweep(l, section)
		return
	}
	ran := false
	for _, part := range parts {
		if len(os.Args) == 1 || slices.Contains(os.Args[1:], part.name) {
			fmt.Printf("\n## %s\n\n", part.name)
			part.run(l)
			ran = true
		}
	}
	if !ran {
		l.fail("no part is called %s", os.Args[1])
	}
}
