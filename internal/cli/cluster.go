//go:build !js

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/internal/cluster"
	"github.com/formic-lab/formic/internal/lazy"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/version"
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

// accessFlags say how to reach a NATS server.
type accessFlags struct{ cluster.Access }

// table has only rows that take any text, since the error of a row would quote its value.
func (f *accessFlags) table(help string) setting.Table {
	anyPath := setting.Words("FILE")
	anyPath.Kind = setting.File
	file := func(path *string, name, holds string) setting.Setting {
		return setting.Of(path, name, anyPath, fmt.Sprintf("a FILE of %s (or $%s)", holds, natsVariable(name)))
	}
	return setting.Table{
		setting.Of(&f.URL, "cluster", setting.Words("URL"), help),
		file(&f.Creds, "cluster-creds", "NATS credentials"),
		file(&f.NKey, "cluster-nkey", "an nkey's seed"),
		file(&f.CA, "cluster-ca", "the certificate that signed the server's"),
		file(&f.Cert, "cluster-cert", "this client's certificate"),
		file(&f.Key, "cluster-key", "that certificate's key"),
	}
}

// natsVariable is what NATS's own tools read in place of a flag.
func natsVariable(flag string) string {
	return "NATS_" + strings.ToUpper(strings.TrimPrefix(flag, "cluster-"))
}

// check adds what the environment says, if --cluster was given.
func (f *accessFlags) check(given bool) error {
	for _, file := range f.table("").Without("cluster") {
		if !given && file.Get() != "" {
			return fmt.Errorf("--%s needs --cluster nats://HOST:PORT too", file.Name)
		}
		_ = file.Set(cmp.Or(file.Get(), os.Getenv(natsVariable(file.Name)))) // it takes any text
	}
	if !given {
		return nil
	}
	f.User, f.Password, f.Token = os.Getenv("NATS_USER"), os.Getenv("NATS_PASSWORD"), os.Getenv("NATS_TOKEN")
	if err := f.Check(); err != nil {
		return fmt.Errorf("--cluster: %w", err)
	}
	return nil
}

func (f *accessFlags) options(say func(string)) (cluster.Options, error) {
	identity, err := version.Identity()
	return cluster.Options{Access: f.Access, Version: identity, Say: say}, err
}

var secretAddress = lazy.Compile(`(?is)(nats|tls|wss?)://.*@`)

// guardSecrets refuses an address with a password anywhere but in --cluster, where it
// would be taken for a rule, a seed or a file, and quoted.
func guardSecrets(root *cobra.Command, args []string) error {
	cmd, _, _ := root.Find(args) // which returns the nearest command in any case
	wantsValue := func(i int) bool {
		if i < 0 {
			return false
		}
		flag := cmd.Flags().Lookup(strings.TrimPrefix(args[i], "--"))
		if len(args[i]) == 2 && args[i][0] == '-' {
			flag = cmd.Flags().ShorthandLookup(args[i][1:])
		}
		return args[i] == "--" || strings.HasPrefix(args[i], "-") && flag != nil && flag.NoOptDefVal == ""
	}
	for i, arg := range args {
		joined := strings.HasPrefix(arg, "--cluster=") && !wantsValue(i-1)
		follows := i > 0 && args[i-1] == "--cluster" && !wantsValue(i-2)
		if strings.Contains(arg, "@") && secretAddress().MatchString(arg) && !joined && !follows {
			return errors.New("a server's address is out of place: write it after --cluster, " +
				"and give each flag before that its value")
		}
	}
	return nil
}
