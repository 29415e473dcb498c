package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/internal/ledger"
	"github.com/formic-lab/formic/internal/setting/parse"
)

// Each rule's budget when none is given.
const (
	searchSteps  = 1e7
	searchMemory = 256 << 20
)

type antSearchFlags struct {
	family  familyFlags
	steps   value[int64]
	memory  value[int64]
	total   value[int64]
	outputs []string
	json    bool
	cluster clusterFlags
}

func antSearchCommand() *cobra.Command {
	var f antSearchFlags
	cmd := &cobra.Command{
		Use:   "search [RULE...]",
		Short: "Analyse a whole family of rules, or one rule on many soups",
		Long: `Analyse a whole family of rules, several that you name, or one RULE on many --soups,
on every core. With no flags it takes the rules of L and R with 2 to 8 colours.
Mirror images and repeats are visited once.

With -o x.jsonl a search can be stopped or killed: the same command goes on where
it stopped, and a larger --steps retries only the unresolved.`,
		Example: `  formic ant search --steps 100k -o found.jsonl -o found.html
  formic ant search --colours 2-4 --turns LRNU --steps 100k -o found.csv
  formic ant search --lattice hex --colours 3 --steps 100k
  formic ant search --states 1 --colours 3 --steps 100k --json
  formic ant search RL LLR RRLR --steps 1M
  formic ant search RL --soups 100 --soup 0.5 --size 8`,
		Args:              rulesToSearch,
		ValidArgsFunction: completeRule,
		RunE:              func(_ *cobra.Command, args []string) error { return f.run(args) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVarP(&f.outputs, "output", "o", nil, outputUsage+searchFormats)
	flags.Var(f.steps.as("N", parse.Count(1, ant.MaxSteps)), "steps", "the budget of each rule or soup (default 10M)")
	f.family.register(flags)
	flags.Var(f.memory.as("BYTES", parse.Memory), "memory", "the most memory for the cells of each rule or soup (default 256M)")
	flags.Var(f.total.as("BYTES", parse.Memory), "total-memory",
		"run fewer at once to keep near this in all (default 1G, or 4 times a larger --memory)")
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
	f.cluster.attach(cmd)
	return cmd
}

func (f *antSearchFlags) run(args []string) error {
	outputs, err := sortSearchOutputs(f.outputs, f.family.rules.v)
	if err != nil {
		return err
	}
	family, err := f.family.build(args)
	if err != nil {
		return err
	}
	s := search.Search{Family: family, Budget: search.Budget{Steps: f.steps.or(searchSteps), Memory: f.memory.or(searchMemory)}}
	if err := s.Check(); err != nil {
		return fmt.Errorf("%w: use a smaller --size, or raise --memory", err)
	}
	book, err := ledger.Open(outputs.ledger, family, s.Budget)
	if err != nil {
		return failed(err)
	}
	defer book.Close()
	s.Settled = book.Settled
	report := searchReport{Spec: family.Spec, Budget: s.Budget, Resumed: book.Done(), Repeats: f.family.repeats, firstRepeat: f.family.firstRepeat, lattice: family.Lattice}

	ctx, release := interruptible()
	defer release()
	runner, err := f.cluster.open(ctx, outputs.ledger != "")
	if err != nil {
		return err
	}
	// The bar leaves out earlier runs, whose pace would spoil its estimate.
	bar := f.cluster.newProgress(family.Noun(), int64(family.Count-report.Resumed))
	total := f.total.or(search.UsualTotal(s.Budget.Memory))
	err = s.RunWithin(ctx, runner, total, func(records []search.Record) error {
		defer func() { bar.set(int64(book.Done() - report.Resumed)) }()
		return book.Add(records)
	})
	if bar.close(); err != nil && !errors.Is(err, ctx.Err()) {
		return failed(err)
	}
	report.Left = family.Count - book.Done()
	outputs.painters.Workers = min(batch.Pool{}.Slots(), s.StartsWithin(total))
	unwritten := outputs.write(ctx, s, book, &report)
	if report.Summary == nil {
		return failed(unwritten)
	}
	if err := errors.Join(failed(unwritten), report.print(f.json, f.cluster.used(), outputs.ledger)); err != nil || ctx.Err() == nil {
		return err
	}
	return errInterrupted
}
