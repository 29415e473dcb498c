//go:build unix

package main

import (
	"cmp"
	_ "embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

//go:embed sweep.txt
var sweepTable string

const (
	allowed  = 3   // times its floor, that a row may cost without a reason
	longTime = 0.4 // seconds, after which a run is not repeated
)

// A trial is a line of the sweep's table, which says how to read one.
type trial struct {
	section string
	words   []string // all that is run, with what the line takes from its floor
	sizes   []string // the small value of $N, and the large
	reason  string
	floor   *trial
	costs   [2]cost
}

// A cost is the least of a trial's runs at one size.
type cost struct{ seconds, mebibytes, written float64 }

func readTrials(table string) (trials []*trial) {
	var section string
	var sizes []string
	var floors []*trial // by depth
	for line := range strings.Lines(table) {
		text, reason, _ := strings.Cut(line, "#")
		words := strings.Fields(text)
		switch {
		case len(words) == 0:
		case words[0] == "section":
			section = words[1]
		case words[0] == "sizes":
			sizes = words[1:]
		default:
			t := &trial{section: section, words: words, sizes: sizes, reason: strings.TrimSpace(reason)}
			depth := strings.Index(text, words[0]) / 2
			if depth > 0 {
				t.standOn(floors[depth-1])
			}
			floors = append(floors[:depth], t)
			trials = append(trials, t)
		}
	}
	return trials
}

func (t *trial) standOn(floor *trial) {
	t.floor = floor
	if t.words[0] == "formic" || t.words[0] == "room" {
		return
	}
	inherited := slices.Clone(floor.words)
	if at := slices.Index(inherited, "-o"); at >= 0 && slices.Contains(t.words, "-o") {
		inherited = slices.Delete(inherited, at, at+2)
	}
	t.words = append(inherited, t.words...)
}

// sweep times the table's sections, or one of them.
func sweep(l *lab, only string) {
	trials := slices.DeleteFunc(readTrials(sweepTable), func(t *trial) bool {
		return t.words[0] == "untimed" || only != "" && t.section != only
	})
	if len(trials) == 0 {
		l.fail("the sweep has no section called %s", only)
	}
	l.formic()
	root, err := os.Getwd()
	l.check(err)
	l.check(os.CopyFS(l.path("given"), os.DirFS("examples")))
	defer func() { l.check(os.Chdir(root)) }()

	aByte := &trial{words: []string{"library", "text", "$N"}, sizes: []string{"1e5", "3e6"}}
	for round := range repeats {
		for _, t := range append(trials, aByte) {
			for size, least := range t.costs {
				if round > 0 && (t.words[0] == "given" || least.seconds > longTime) {
					continue
				}
				if c := l.try(t, size); round == 0 || c.seconds < least.seconds {
					t.costs[size] = c
				}
			}
		}
	}
	printTrials(trials, aByte.costs[1].seconds/aByte.costs[1].written)
}

// try runs a trial in an empty folder, on one core.
func (l *lab) try(t *trial, size int) cost {
	folder := l.path("trial")
	l.check(os.RemoveAll(folder))
	l.check(os.Mkdir(folder, 0o700))
	l.check(os.Chdir(folder))
	words := strings.Fields(strings.ReplaceAll(strings.Join(t.words, " "), "$N", t.sizes[size]))
	// What is printed goes to a file, or it would add to this process's memory, and so to each child's peak.
	command := append([]string{"sh", "-c", `exec "$@" >printed`, "sh"}, l.formic(words[1:]...)...)
	inside := words[0] == "library" || words[0] == "room"
	if inside {
		self, err := os.Executable()
		l.check(err)
		command = append([]string{self, insideFlag}, words...)
	}
	run := l.once(append([]string{"env", "GOMAXPROCS=1"}, command...))
	c := cost{seconds: run.processor, mebibytes: run.mebibytes}
	if inside {
		c.seconds, _ = strconv.ParseFloat(run.output, 64)
	}
	l.check(filepath.Walk(folder, func(_ string, file fs.FileInfo, err error) error {
		if err == nil && !file.IsDir() {
			c.written += float64(file.Size())
		}
		return err
	}))
	return c
}

func printTrials(trials []*trial, byteSeconds float64) {
	trials = slices.DeleteFunc(trials, func(t *trial) bool { return t.floor == nil })
	floor := func(t *trial) float64 {
		under := t.floor.costs[1]
		return under.seconds + byteSeconds*max(0, t.costs[1].written-under.written)
	}
	ratio := func(t *trial) float64 { return t.costs[1].seconds / floor(t) }
	slices.SortStableFunc(trials, func(a, b *trial) int { return cmp.Compare(ratio(b), ratio(a)) })
	over, unexplained := 0, 0
	out := newTable("× floor\tms\tfloor ms\ttime grows\tMiB\tgrows\tat the large size")
	for _, t := range trials {
		small, large := t.costs[0], t.costs[1]
		line := strings.ReplaceAll(strings.Join(t.words, " "), "$N", t.sizes[1])
		if ratio(t) > allowed {
			over++
			line += "  # " + cmp.Or(t.reason, "NO REASON")
			if t.reason == "" {
				unexplained++
			}
		}
		out.row("%.1f\t%.0f\t%.0f\t%.1f\t%.0f\t%.1f\t%s", ratio(t), 1e3*large.seconds, 1e3*floor(t),
			large.seconds/small.seconds, large.mebibytes, large.mebibytes/small.mebibytes, line)
	}
	out.print()
	fmt.Printf("\n%d of %d rows cost over %d× their floors, %d with no reason. A byte of text costs %.1f ns.\n",
		over, len(trials), allowed, unexplained, 1e9*byteSeconds)
}
