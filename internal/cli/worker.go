//go:build !js

package cli

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/internal/cluster"
	"github.com/formic-lab/formic/internal/cluster/tasks"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/words"
)

const workerHelp = `Do the jobs of every ant search, ant design, colony tournament, colony tune and evolve
that is given the same --cluster, until Ctrl-C. Workers may join and leave at any time,
and must be the same version of formic as the command.

They meet at a NATS server: nats-server -js -a 127.0.0.1 starts one for this machine.
Give it a password with $NATS_USER and $NATS_PASSWORD, or a token with $NATS_TOKEN. The
URL may hold them too, where other users of this machine can see them. See docs/cluster.md.`

const workerExamples = `  formic worker --cluster nats://127.0.0.1:4222
  formic worker --cluster nats://127.0.0.1:4222 --jobs 1 --json`

type workerCommand struct {
	access accessFlags
	jobs   int
	memory int64
	json   bool
}

func newWorker() tool.Tool {
	c := &workerCommand{jobs: runtime.GOMAXPROCS(0), memory: ant.DefaultMemory}
	return tool.Tool{
		Name: "worker", Arguments: "--cluster URL",
		Short: "Lend this machine's cores to searches and tournaments elsewhere",
		Long:  workerHelp, Examples: workerExamples, Prepare: c.prepare,
		Settings: append(c.access.table("the NATS server's URL, or several with commas between"),
			setting.Of(&c.jobs, "jobs", setting.Whole(1, cluster.MaxSlots),
				"do this many at once (default: one for each core)"),
			setting.Of(&c.memory, "memory", setting.Memory(),
				"refuse a search that asks for more for each rule or soup (default 2G)"),
			setting.Of(&c.json, "json", setting.OnOff(), "print the worker's name, version and server as JSON"),
		),
	}
}

func (c *workerCommand) prepare(env *tool.Env) (tool.Job, error) {
	if len(env.Args) > 0 || !env.Given("cluster") {
		return nil, errors.New("a worker takes its server's address in a flag, " +
			"as in formic worker --cluster nats://127.0.0.1:4222")
	}
	env.Serving = true
	return c.run, c.access.check(true)
}

func (c *workerCommand) run(ctx context.Context) (tool.Report, error) {
	say := func(line string) { fmt.Fprintln(stderr, "formic:", line) }
	options, err := c.access.options(say)
	if err != nil {
		return nil, err
	}
	host, _ := os.Hostname() // the rest of the name is enough to tell workers apart
	name := host + "-" + strings.ToLower(rand.Text()[:6])
	w := cluster.Worker{Name: name, Slots: c.jobs, Tasks: tasks.Within(c.memory)}
	var unprinted error
	w.Ready = func(address string) {
		if c.json {
			about := map[string]any{"worker": name, "version": options.Version, "cluster": address, "jobs": c.jobs}
			unprinted = printJSON(about)
			return
		}
		fmt.Fprintf(stdout, "Worker %s takes %s at a time from %s. Ctrl-C stops it.\n",
			name, words.Count(c.jobs, "job"), address)
	}
	finished, err := w.Serve(ctx, options)
	if err != nil && ctx.Err() == nil {
		return nil, err
	}
	say("stopped after " + words.Count(finished, "job"))
	return nil, unprinted
}
