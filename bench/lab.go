//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"text/tabwriter"
	"time"
)

// repeats is how often each command runs. Its least time counts.
const repeats = 3

// A lab builds the programs in a temporary folder, and times them.
type lab struct {
	dir   string
	stops []func()
}

func newLab() *lab {
	dir, err := os.MkdirTemp("", "formic-bench")
	if err != nil {
		log.Fatal(err)
	}
	return &lab{dir: dir}
}

// atClose stops a process even if the bench fails.
func (l *lab) atClose(stop func()) { l.stops = append(l.stops, stop) }

func (l *lab) close() {
	for _, stop := range l.stops {
		stop()
	}
	_ = os.RemoveAll(l.dir)
}

func (l *lab) fail(format string, args ...any) {
	l.close()
	log.Fatalf("bench: "+format, args...)
}

func (l *lab) check(err error) {
	if err != nil {
		l.fail("%v", err)
	}
}

func (l *lab) path(name string) string { return filepath.Join(l.dir, name) }

// built returns the path of a program, and builds it the first time.
func (l *lab) built(name string, build ...string) string {
	if _, err := os.Stat(l.path(name)); err != nil {
		l.once(build)
	}
	return l.path(name)
}

func (l *lab) formic(args ...string) []string {
	return append([]string{l.built("formic", "go", "build", "-o", l.path("formic"), "./cmd/formic")}, args...)
}

func (l *lab) baseline(name string, args ...string) []string {
	return append([]string{l.built(name, "cc", "-O2", "-o", l.path(name), "bench/baselines/"+name+".c")}, args...)
}

// A timing is the cost of a whole process.
type timing struct {
	seconds, mebibytes float64
	processor          float64 // seconds of it
	output             string
}

func (l *lab) once(command []string) timing {
	env := os.Environ()
	if command[0] == "env" { // without the cost of one more process
		env, command = append(env, command[1]), command[2:]
	}
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Env = env
	var complaints strings.Builder
	cmd.Stderr = &complaints
	began := time.Now()
	out, err := cmd.Output()
	if err != nil {
		l.fail("%s: %v\n%s", strings.Join(command, " "), err, &complaints)
	}
	// A child's peak is at least this program's own, so the parts that grow come last.
	peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / (1 << 10)
	if runtime.GOOS == "darwin" {
		peak /= 1 << 10
	}
	processor := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	return timing{time.Since(began).Seconds(), peak, processor.Seconds(), strings.TrimSpace(string(out))}
}

// race times the commands by turns, so that a busy spell slows them alike.
func (l *lab) race(commands ...[]string) []timing {
	best := make([]timing, len(commands))
	for round := range repeats {
		for i, command := range commands {
			if t := l.once(command); round == 0 || t.seconds < best[i].seconds {
				best[i] = t
			}
		}
	}
	return best
}

func (l *lab) decode(t timing, into any) {
	if err := json.Unmarshal([]byte(t.output), into); err != nil {
		l.fail("%v in %q", err, t.output)
	}
}

// A table prints rows whose cells are separated by tabs.
type table struct{ *tabwriter.Writer }

func newTable(header string) table {
	t := table{tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)}
	t.row("%s", header)
	return t
}

func (t table) row(format string, args ...any) { _, _ = fmt.Fprintf(t, format+"\n", args...) }
func (t table) print()                         { _ = t.Flush() }

func geometricMean(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += math.Log(v)
	}
	return math.Exp(sum / float64(len(values)))
}
