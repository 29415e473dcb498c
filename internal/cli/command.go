package cli

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/output"
)

// A command runs a tool.
type command struct {
	tool.Tool
	json, watch bool
	cluster     clusterFlags
}

func newCommand(t tool.Tool) *cobra.Command {
	c := &command{Tool: t}
	name := t.Name[strings.LastIndex(t.Name, " ")+1:]
	cmd := &cobra.Command{
		Use: strings.TrimSpace(name + " " + t.Arguments), Aliases: t.Aliases,
		Short: t.Short, Long: t.Long, Example: t.Examples,
		Args: c.checkArgs, ValidArgsFunction: c.completeArgs, RunE: c.run,
	}
	addFlags(cmd, t.Settings)
	if t.Watch != "" {
		addFlags(cmd, setting.Table{setting.Of(&c.watch, "watch", setting.OnOff(), t.Watch)})
	}
	if t.Settings.Find("output") != nil {
		addFlags(cmd, setting.Table{setting.Of(&c.json, "json", setting.OnOff(), "print the result as JSON")})
	}
	if t.Clustered {
		c.cluster.attach(cmd)
	}
	return cmd
}

// A flagValue is a setting as package pflag wants it.
type flagValue struct{ setting.Setting }

func (f flagValue) Set(text string) error { return f.Setting.Set(text) }
func (f flagValue) String() string        { return "" }

func (f flagValue) Type() string {
	if f.Kind == setting.Switch {
		return "bool" // for which help shows no value
	}
	return f.Arg
}

func addFlags(cmd *cobra.Command, settings setting.Table) {
	cmd.Flags().SortFlags = false
	for _, s := range settings {
		letter := ""
		if s.Name == "output" {
			letter = "o"
		}
		flag := cmd.Flags().VarPF(flagValue{s}, s.Name, letter, s.Usage())
		flag.NoOptDefVal = s.Bare
		if s.Kind == setting.Switch {
			flag.NoOptDefVal = "true"
		}
		offer := func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
			return completeValue(s.Form, typed)
		}
		_ = cmd.RegisterFlagCompletionFunc(s.Name, offer) // the flag exists
	}
}

func (c *command) checkArgs(cmd *cobra.Command, args []string) error {
	if c.Arguments != "" {
		return nil
	}
	// A flag whose value is optional leaves the next word as an argument.
	for _, s := range c.Settings {
		if len(args) == 1 && s.Bare != "" && s.Kind != setting.Switch && cmd.Flags().Changed(s.Name) {
			if err := s.Set(args[0]); err != nil {
				return fmt.Errorf("--%s %.60q: %w", s.Name, args[0], err)
			}
			return nil
		}
	}
	if len(args) > 0 && c.Advice != "" {
		return fmt.Errorf("%s takes only flags, not %.60q; %s", c.Name, args[0], c.Advice)
	}
	return onlyFlags(cmd, args)
}

func (c *command) completeArgs(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if c.Complete == nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	words, files := c.Complete(args)
	return complete(typed, words, files)
}

func (c *command) newEnv(cmd *cobra.Command, args []string) *tool.Env {
	env := &tool.Env{
		Args: args, JSON: c.json, Watch: c.watch, Files: new(output.Plan), Stdout: stdout, Stderr: stderr,
		Data:     bufio.NewWriterSize(os.Stdout, 64<<10),
		Terminal: isTerminal(os.Stdout), Cluster: c.cluster.used(),
		Given:     cmd.Flags().Changed,
		Suggest:   func(argument string) []string { return flagsFor(cmd, argument) },
		Progress:  func(noun string, total int64) tool.Progress { return c.cluster.newProgress(noun, total) },
		Thumbnail: printThumbnail, Runner: c.cluster.open,
	}
	if env.Terminal {
		env.Data = new(terminalData)
	}
	return env
}

func (c *command) run(cmd *cobra.Command, args []string) error {
	env := c.newEnv(cmd, args)
	defer env.Files.Close()
	job, err := c.prepare(env)
	if err != nil {
		return err
	}
	ctx, cancel := interruptible()
	defer cancel()
	if cmd.Context().Err() != nil { // as if Ctrl-C had come at once
		cancel()
	}
	env.Interrupt = cancel
	report, err := job(ctx)
	interrupted := ctx.Err() != nil
	if interrupted && errors.Is(err, context.Canceled) && !isFileFault(err) {
		err = nil
	}
	err = tool.Failed(errors.Join(err, env.Data.Flush(), c.print(env, report)))
	if err == nil && interrupted && !env.Serving {
		return errInterrupted
	}
	return err
}

var errNoTerminal = errors.New("--watch needs a terminal to itself: leave out --json and any redirection")

func (c *command) prepare(env *tool.Env) (tool.Job, error) {
	if c.watch && (c.json || runtime.GOOS == "js") {
		return nil, errNoTerminal
	}
	job, err := c.Prepare(env)
	if err != nil {
		return nil, err
	}
	if err := env.Files.Check(); err != nil {
		return nil, err
	}
	switch {
	case c.watch && !env.Terminal:
		return nil, errNoTerminal
	case c.json && env.Files.Prints():
		return nil, errors.New("--json and an output both need standard output: name a file")
	case env.Streaming || env.Files.Piping() && env.Files.HasFiles():
		surviveBrokenPipe() // it would end the program before unfinished files are removed
	}
	for _, s := range c.Settings {
		if s.FilmOnly && env.Given(s.Name) && !env.Files.Filming() {
			env.Warn("--%s is for films, so it does nothing here: add -o x.gif", s.Name)
		}
	}
	return job, nil
}

func isFileFault(err error) bool {
	return errors.As(err, new(*output.ReadError)) || errors.As(err, new(*safefile.WriteError))
}

// print gives the report, and what was written. Both keep clear of an output that went to standard output.
func (c *command) print(env *tool.Env, report tool.Report) error {
	paths, text := env.ListWritten()
	if c.json && report != nil {
		return printDocument(report, paths, len(paths) == len(env.Files.Written()))
	}
	if report != nil {
		text = report.String() + text
	}
	to := stdout
	if c.json || env.Files.Piping() {
		to = stderr
	}
	_, err := io.WriteString(to, text)
	return err
}

// printDocument adds the paths to a report, if they are all that was written and it has no list of its own.
func printDocument(report tool.Report, paths []string, areAll bool) error {
	document, err := json.Marshal(report)
	if err != nil {
		return err
	}
	var has struct{ Files json.RawMessage }
	if err := json.Unmarshal(document, &has); err != nil {
		return err
	}
	if has.Files == nil && areAll {
		files, _ := json.Marshal(append([]string{}, paths...)) // text always can be
		document = fmt.Appendf(bytes.TrimSuffix(document, []byte("}")), `,"files":%s}`, files)
	}
	return json.NewEncoder(os.Stdout).Encode(json.RawMessage(document))
}

// terminalData gathers data, so that it is cleaned in whole characters.
type terminalData struct{ bytes.Buffer }

func (d *terminalData) Flush() error {
	_, err := d.WriteTo(stdout)
	return err
}
