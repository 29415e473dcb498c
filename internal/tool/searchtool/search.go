// Package searchtool is formic ant search and formic ant design.
package searchtool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/internal/journal"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/ants"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/output"
)

const searchHelp = `Analyse a whole family of rules, several that you name, or one RULE on many --soups,
on every core. With no flags it takes the rules of L and R with 2 to 8 colours.
Mirror images and repeats are visited once.

With -o x.jsonl a search can be stopped or killed: the same command goes on where
it stopped, and a larger --steps retries only the unresolved.`

const searchExamples = `  formic ant search --steps 100k -o found.jsonl -o found.html
  formic ant search --colours 2-4 --turns LRNU --steps 100k -o found.csv
  formic ant search --lattice hex --colours 3 --steps 100k
  formic ant search --states 1 --colours 3 --steps 100k --json
  formic ant search --states 1 --colours 4 --steps 100k --kind spiral -o spirals.html
  formic ant search RL LLR RRLR --steps 1M
  formic ant search RL --soups 100 --soup 0.5 --size 8`

// The most steps that are replayed for a picture: as a rule, and after Ctrl-C.
const (
	pictureSteps = 1e9
	hurriedSteps = 20_000
)

type searchCommand struct {
	family      familySettings
	search      search.Search
	totalMemory int64
	paths       []string
	filter      kindFilter

	env        *tool.Env
	outputs    *output.Outputs[*gallery]
	ledger     *ledger
	ledgerPath string // "" if the results are not to be kept
}

// NewSearch returns formic ant search.
func NewSearch() tool.Tool {
	c := &searchCommand{family: familySettings{density: 0.5, seed: "1"}}
	budget := &c.search.Budget
	*budget = search.Budget{Steps: 1e7, Memory: 256 << 20}
	return tool.Tool{
		Name: "ant search", Arguments: "[RULE...]",
		Short: "Analyse a whole family of rules, or one rule on many soups",
		Long:  searchHelp, Examples: searchExamples, Complete: ants.CompleteRule, Clustered: true, Prepare: c.prepare,
		Settings: slices.Concat(setting.Table{
			tool.Output(&c.paths, c.formats()),
			setting.Of(&budget.Steps, "steps", setting.Whole[int64](1, ant.MaxSteps),
				"the budget of each rule or soup (default 10M)"),
		}, c.family.table(), setting.Table{
			c.filter.setting(),
			setting.Of(&budget.Memory, "memory", setting.Memory(),
				"the most memory for the cells of each rule or soup (default 256M)"),
			setting.Of(&c.totalMemory, "total-memory", setting.Memory(),
				"run fewer at once to keep near this in all (default 1G, or 4 times a larger --memory)"),
		}),
	}
}

func (c *searchCommand) formats() output.Formats[*gallery] {
	return output.Formats[*gallery]{
		{Ext: ".html .htm", About: "a gallery", Write: c.writePage},
		{Ext: ".csv", About: "a table", Write: c.writeTable},
		{Ext: journal.Ext, About: "which a search can go on from"},
	}
}

func (c *searchCommand) prepare(env *tool.Env) (_ tool.Job, err error) {
	c.env = env
	c.outputs, c.ledgerPath, err = journal.Prepare(env.Files, c.formats(), c.paths)
	if err != nil {
		return nil, err
	}
	c.search.Family, err = c.family.build(env)
	if err != nil {
		return nil, err
	}
	if err := c.search.Check(); err != nil {
		return nil, fmt.Errorf("%w: use a smaller --size, or raise --memory", err)
	}
	c.totalMemory = cmp.Or(c.totalMemory, search.UsualTotal(c.search.Budget.Memory))
	// Opening a journal may change it, so the plan has its say first.
	if err := env.Files.Check(); err != nil {
		return nil, err
	}
	c.ledger, err = openLedger(c.ledgerPath, c.search.Family, c.search.Budget)
	if err != nil {
		return nil, tool.Failed(err)
	}
	env.Files.OnClose(c.ledger.Close)
	c.search.Settled = func(i int) bool { return c.ledger.settled[i] }
	return c.run, nil
}

func (c *searchCommand) run(ctx context.Context) (tool.Report, error) {
	// A search keeps little and discards much, so the collector would run every few hundred cases.
	// These bytes are never touched, but put it off by as many.
	defer runtime.KeepAlive(make([]byte, 12<<20))
	family := c.search.Family
	r := searchReport{
		Spec: family.Spec, Budget: c.search.Budget, Resumed: c.ledger.done, Repeats: c.family.repeats,
		Summary: search.NewSummary(searchLeaders), ledger: c.ledgerPath,
	}
	if err := c.analyse(ctx); err != nil {
		return nil, err
	}
	if err := c.nameSoups(ctx); err != nil {
		return nil, err
	}
	g := newGallery(family, c.search.Budget)
	g.filter = c.filter
	if len(c.filter) > 0 {
		r.Matches = []search.Record{}
	}
	err := c.ledger.Each(func(record search.Record) error {
		if r.Matches != nil && len(r.Matches) < matchesListed && c.filter.keeps(record) {
			r.Matches = append(r.Matches, record)
		}
		r.Add(record)
		g.Add(record)
		return nil
	})
	if err != nil {
		return nil, err
	}
	r.Left = family.Count - c.ledger.done
	r.Census, r.matching = g.tallies(), g.kept
	r.notes = c.notes(r)
	if c.env.JSON {
		fmt.Fprint(c.env.Stderr, r.notes)
	}
	unwritten := c.outputs.Write(ctx, g)
	err = c.ledger.Finish()
	if err == nil && c.ledgerPath != "" {
		c.env.Files.Record(c.ledgerPath, words.Count(g.summary.Total(), family.Noun()))
	}
	return r, errors.Join(unwritten, err)
}

// analyse fills the ledger, until that is done or ctx ends.
func (c *searchCommand) analyse(ctx context.Context) error {
	runner, err := c.env.Runner(ctx, c.ledgerPath != "")
	if err != nil {
		return err
	}
	// The bar leaves out earlier runs, whose pace would spoil its estimate.
	resumed := c.ledger.done
	bar := c.env.Progress(c.search.Family.Noun(), int64(c.search.Family.Count-resumed))
	defer bar.Close()
	err = c.search.RunWithin(ctx, runner, c.totalMemory, func(records []search.Record) error {
		err := c.ledger.Add(records)
		bar.Set(int64(c.ledger.done - resumed))
		return err
	})
	if errors.Is(err, ctx.Err()) {
		return nil
	}
	return err
}

// cores returns as many of this machine's as have the memory to replay a case.
func (c *searchCommand) cores() batch.Pool {
	return batch.Pool{Workers: min(batch.Pool{}.Slots(), c.search.StartsWithin(c.totalMemory))}
}

func (c *searchCommand) writeTable(g *gallery, file *output.File) error {
	file.Note = words.Count(g.kept, g.family.Noun())
	return c.ledger.WriteCSV(file, c.filter)
}

func (c *searchCommand) writePage(g *gallery, file *output.File) error {
	file.Note = words.Count(g.Cards(), "picture")
	cores := c.cores()
	bar := c.env.Progress("picture", int64(g.Cards()))
	defer bar.Close()
	markup, err := g.Page(file.Context(), cores, pictureSteps, bar.Set)
	if errors.Is(err, context.Canceled) {
		markup, err = g.Page(context.WithoutCancel(file.Context()), cores, hurriedSteps, bar.Set)
	}
	if err != nil {
		return err
	}
	_, err = file.WriteString(markup)
	return err
}
