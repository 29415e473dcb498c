//go:build unix

package main

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/internal/cluster"
	"github.com/formic-lab/formic/internal/cluster/natsserver"
	"github.com/formic-lab/formic/internal/cluster/tasks"
)

// clusterRuns has a typical run of each command, cut short.
// Those that play matches size their jobs by the cores, so each has a large run too, for [feed].
var clusterRuns = []struct{ name, command, large string }{
	{"ant search", "ant search --colours 10", ""},
	{"ant design", "ant design --budget 2e9 --seed 1", ""},
	{"colony tournament", "colony tournament --boards 4", "colony tournament DIR/largest --boards 40"},
	{
		"colony tune", "colony tune forager --budget 100 --seed 1 -o DIR/tuned.brain",
		"colony tune forager --budget 30k --seed 1 -o DIR/large.brain",
	},
	{"evolve", "evolve --budget 10k --unseen 100 --seed 1", ""},
}

// clustering runs the server, the submitter and a worker on the cores of the local run.
func clustering(l *lab) {
	server := natsserver.New(l.path("nats"), "-js")
	if err := server.Start(); err != nil {
		fmt.Println("skipped:", err)
		return
	}
	l.atClose(server.Kill)
	defer server.Kill()
	command := func(line string, more ...string) []string {
		return l.formic(append(append(strings.Fields(strings.ReplaceAll(line, "DIR", l.dir)), "--json"), more...)...)
	}

	serve := l.formic("worker", "--cluster", server.URL)
	worker := exec.Command(serve[0], serve[1:]...)
	if err := worker.Start(); err != nil {
		l.fail("%v", err)
	}
	stop := func() { _ = worker.Process.Signal(syscall.SIGTERM); _ = worker.Wait() }
	l.atClose(stop)
	t := newTable("command\tcores\tlocal s\tcluster s\tcluster ÷ local throughput")
	for _, run := range clusterRuns {
		if strings.Contains(run.command, "DIR") {
			continue // a second tuning would only read the first one's results
		}
		times := l.race(command(run.command), command(run.command, "--cluster", server.URL))
		if times[0].output != times[1].output {
			l.fail("%s gives another result on the cluster", run.name)
		}
		t.row("%s\t%d\t%.2f\t%.2f\t%.2f", run.name, runtime.NumCPU(), times[0].seconds, times[1].seconds, times[0].seconds/times[1].seconds)
	}
	t.print()
	stop()

	fmt.Println()
	t = newTable("jobs as large as those of\tKB out\tKB back\tms a job\tjobs a second\tcores fed")
	small := carry(l, server.URL, 8, 8)
	t.row("(8 bytes)\t0.0\t0.0\t\t%.0f\t", small)
	writeLargestBrains(l)
	for _, run := range clusterRuns {
		m := measureJobs(l, server.URL, command(run.command, "--cluster", server.URL))
		out, back, each := m.out/m.jobs, m.back/m.jobs, m.spent.Seconds()/float64(m.jobs)
		if run.large != "" {
			rate := feed(l, command(run.large))
			t.row("%s, by the match\t\t\t%.1f\t%.0f\t%.0f", run.name, each*1e3, rate, rate*each)
			continue
		}
		rate := carry(l, server.URL, out, back)
		t.row("%s\t%.1f\t%.1f\t%.1f\t%.0f\t%.0f", run.name, float64(out)/1e3, float64(back)/1e3, each*1e3, rate, rate*each)
	}
	t.print()
}

// A jobMeter adds up the jobs of the tasks that it wraps.
type jobMeter struct {
	sync.Mutex
	jobs, out, back int
	spent           time.Duration
}

type meteredTask struct {
	batch.Task
	*jobMeter
}

func (m meteredTask) Work(ctx context.Context, job []byte) ([]byte, error) {
	began := time.Now()
	result, err := m.Task.Work(ctx, job)
	m.Lock()
	defer m.Unlock()
	m.jobs, m.out, m.back, m.spent = m.jobs+1, m.out+len(job), m.back+len(result), m.spent+time.Since(began)
	return result, err
}

// measureJobs serves a command from this process, which has the same source.
func measureJobs(l *lab, url string, command []string) *jobMeter {
	meter := new(jobMeter)
	var metered []batch.Task
	for _, task := range tasks.Within(ant.DefaultMemory) {
		metered = append(metered, meteredTask{task, meter})
	}
	defer serveHere(l, clusterOptions(url, l.formicIdentity(url)), runtime.NumCPU(), metered...)()
	l.once(command)
	return meter
}

// formicIdentity asks the built program for the version that its workers must have.
func (l *lab) formicIdentity(url string) string {
	command := l.formic("worker", "--cluster", url, "--json")
	worker := exec.Command(command[0], command[1:]...)
	out, err := worker.StdoutPipe()
	if err == nil {
		err = worker.Start()
	}
	if err != nil {
		l.fail("%v", err)
	}
	var ready struct{ Version string }
	err = json.NewDecoder(out).Decode(&ready)
	if err = errors.Join(err, worker.Process.Signal(os.Interrupt), worker.Wait()); err != nil {
		l.fail("%v", err)
	}
	return ready.Version
}

func clusterOptions(url, version string) cluster.Options {
	return cluster.Options{Access: cluster.Access{URL: url}, Version: version, Say: func(string) {}}
}

func serveHere(l *lab, o cluster.Options, slots int, tasks ...batch.Task) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	ready := make(chan string)
	var serving sync.WaitGroup
	serving.Go(func() {
		w := cluster.Worker{Name: "bench", Slots: slots, Tasks: tasks, Ready: func(address string) { ready <- address }}
		if _, err := w.Serve(ctx, o); err != nil {
			l.fail("%v", err)
		}
	})
	<-ready
	return func() { cancel(); serving.Wait() }
}

// An idleTask returns so many bytes, and does no work.
type idleTask int

func (idleTask) Name() string                                   { return "idle" }
func (n idleTask) Work(context.Context, []byte) ([]byte, error) { return make([]byte, n), nil }

// carry returns the jobs a second that pass when they take no time. The worker's
// share of the traffic runs on these cores too, so a real cluster carries more.
func carry(l *lab, url string, out, back int) float64 {
	const lasting = 2 * time.Second
	o := clusterOptions(url, "bench")
	defer serveHere(l, o, 64, idleTask(back))()
	runner, err := cluster.Open(context.Background(), o, cluster.Run{Title: "bench"})
	if err != nil {
		l.fail("%v", err)
	}
	defer runner.Close(true)
	began, count := time.Now(), 0
	err = runner.Run(context.Background(), idleTask(back), func(yield func([]byte) bool) {
		for i := uint64(0); time.Since(began) < lasting; i++ {
			if !yield(binary.LittleEndian.AppendUint64(make([]byte, max(out-8, 0), max(out, 8)), i)) {
				return
			}
		}
	}, func(int, []byte) error { count++; return nil })
	if err != nil {
		l.fail("%v", err)
	}
	return float64(count) / time.Since(began).Seconds()
}
