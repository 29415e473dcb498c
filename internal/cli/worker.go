//go:build !js

package cli

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/internal/cluster"
	"github.com/formic-lab/formic/internal/cluster/tasks"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/words"
)

type workerFlags struct {
	access accessFlags
	jobs   int
	memory int64
	json   bool
}

func workerCommand() *cobra.Command {
	f := &workerFlags{jobs: runtime.GOMAXPROCS(0), memory: ant.DefaultMemory}
	cmd := &cobra.Command{
		Use:   "worker --cluster URL",
		Short: "Lend this machine's cores to searches and tournaments elsewhere",
		Long: `Do the jobs of every ant search, ant design, colony tournament, colony tune and evolve
that is given the same --cluster, until Ctrl-C. Workers may join and leave at any time,
and must be the same version of formic as the command.

They meet at a NATS server: nats-server -js -a 127.0.0.1 starts one for this machine.
Give it a password with $NATS_USER and $NATS_PASSWORD, or a token with $NATS_TOKEN. The
URL may hold them too, where other users of this machine can see them. See docs/cluster.md.`,
		Example: `  formic worker --cluster nats://127.0.0.1:4222
  formic worker --cluster nats://127.0.0.1:4222 --jobs 1 --json`,
		ValidArgsFunction: cobra.NoFileCompletions,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 || !cmd.Flags().Changed("cluster") {
				return errors.New("a worker takes its server's address in a flag, " +
					"as in formic worker --cluster nats://127.0.0.1:4222")
			}
			return f.access.check(cmd)
		},
		RunE: func(*cobra.Command, []string) error { return f.run() },
	}
	addFlags(cmd, append(f.access.table("the NATS server's URL, or several with commas between"),
		setting.Of(&f.jobs, "jobs", setting.Whole(1, cluster.MaxSlots),
			"do this many at once (default: one for each core)"),
		setting.Of(&f.memory, "memory", setting.Memory(),
			"refuse a search that asks for more for each rule or soup (default 2G)"),
		setting.Of(&f.json, "json", setting.OnOff(), "print the worker's name, version and server as JSON"),
	))
	return cmd
}

func (f *workerFlags) run() error {
	say := func(line string) { fmt.Fprintln(stderr, "formic:", line) }
	options, err := f.access.options(say)
	if err != nil {
		return tool.Failed(err)
	}
	host, _ := os.Hostname() // the rest of the name is enough to tell workers apart
	name := host + "-" + strings.ToLower(rand.Text()[:6])
	w := cluster.Worker{Name: name, Slots: f.jobs, Tasks: tasks.Within(f.memory)}
	var unprinted error
	w.Ready = func(address string) {
		if f.json {
			about := map[string]any{"worker": name, "version": options.Version, "cluster": address, "jobs": f.jobs}
			unprinted = printJSON(about)
			return
		}
		fmt.Fprintf(stdout, "Worker %s takes %s at a time from %s. Ctrl-C stops it.\n",
			name, words.Count(f.jobs, "job"), address)
	}
	ctx, release := interruptible()
	defer release()
	finished, err := w.Serve(ctx, options)
	if err != nil && ctx.Err() == nil {
		return tool.Failed(err)
	}
	say("stopped after " + words.Count(finished, "job"))
	return unprinted
}
