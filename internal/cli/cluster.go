//go:build !js

package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/internal/cluster"
	"github.com/formic-lab/formic/internal/tool"
)

// clusterFlags let a command's jobs run on a cluster instead of this machine.
type clusterFlags struct {
	accessFlags
	title  string
	runner *cluster.Runner // nil in a local run
	bar    *progress
}

// attach adds the flags to a command, and ends the run on the server once the command
// has written its results.
func (f *clusterFlags) attach(cmd *cobra.Command) {
	addFlags(cmd, f.table("send the jobs to the workers at this NATS URL; see formic worker --help"))
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := f.check(cmd.Flags().Changed("cluster")); err != nil {
			return err
		}
		f.title = strings.TrimPrefix(cmd.CommandPath(), "formic ")
		err := run(cmd, args)
		if f.runner != nil {
			f.runner.Close(err == nil)
		}
		return err
	}
}

func (f *clusterFlags) used() bool { return f.URL != "" }

// open returns the runner that the flags ask for. A journalled command saves each
// result in a file of its own.
func (f *clusterFlags) open(ctx context.Context, journalled bool) (batch.Runner, error) {
	if !f.used() {
		return batch.Pool{}, nil
	}
	options, err := f.options(func(line string) { f.bar.say(line) })
	if err == nil {
		run := cluster.Run{Title: f.title, Identity: runIdentity(os.Args[1:]), Journalled: journalled}
		f.runner, err = cluster.Open(ctx, options, run)
	}
	if err != nil && errors.Is(err, ctx.Err()) {
		return nil, errInterrupted
	}
	return f.runner, tool.Failed(err)
}

// newProgress returns a bar that makes way for the cluster's news.
func (f *clusterFlags) newProgress(noun string, total int64) *progress {
	f.bar = newProgress(noun, total)
	return f.bar
}

// runIdentity is alike for one command in one folder, however it reaches the server.
func runIdentity(args []string) string {
	// Without these, runs would only be taken for each other more often, which is safe.
	host, _ := os.Hostname()
	folder, _ := os.Getwd()
	identity := []string{host, folder}
	for i := 0; i < len(args); i++ {
		if !strings.HasPrefix(args[i], "--cluster") {
			identity = append(identity, args[i])
		} else if !strings.Contains(args[i], "=") {
			i++
		}
	}
	return fmt.Sprintf("%q", identity)
}
