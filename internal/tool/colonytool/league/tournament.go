// Package league is formic colony tournament and formic colony tune, which play many matches. It finds and
// names their entries, keeps the files that they go on from, and writes their reports.
package league

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/internal/journal"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/colonytool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/output"
)

const tournamentHelp = `Play every pair of brains on every world, in both colours, on every core, and rank
them as the contest did: 2 points for a win and 1 for a draw.

A BRAIN is a .ant file, a source file, a built-in name or a folder of brains. With
none, forager, bananas5, siege and champion play. A broken one is named and left out.
Entries that are the same brain after shrinking are named too.

With -o x.jsonl a tournament can be stopped or killed: the same command goes on where
it stopped. After an entry is edited or added, only its matches are played.`

const tournamentExamples = `  formic colony tournament --boards 2 --rounds 2k
  formic colony tournament forager wanderer idle --rounds 2k -o cup.jsonl -o cup.html -o cup.csv
  formic colony tournament forager wanderer --boards 2 --rounds 2k --feedback feedback
  formic colony tournament forager wanderer idle --gauntlet --boards 3 --first-board 101 --seeds 2 --rounds 2k --json`

const mostSeeds = 100_000

type tournamentCommand struct {
	plan          tournament.Plan
	boards, paths []string
	firstBoard    int64
	seeds         int
	feedback      string // a folder

	finder
	outputs *output.Outputs[*Report]
	journal string
	parts   []*part
}

// NewTournament returns formic colony tournament.
func NewTournament() tool.Tool {
	c := &tournamentCommand{plan: tournament.Plan{Rounds: colony.Rounds}, firstBoard: 1, seeds: 1}
	return tool.Tool{
		Name: "colony tournament", Arguments: "[BRAIN...]",
		Short: "Play every pair of brains on many worlds, and rank them",
		Long:  tournamentHelp, Examples: tournamentExamples,
		Complete: colonytool.CompleteBrain, Clustered: true, Prepare: c.prepare,
		Settings: setting.Table{
			setting.List(&c.boards, "boards", setting.Path().As("DIR|N"),
				"play on the .world files of a folder, one such file, or N generated worlds (repeatable; default 10)"),
			setting.Of(&c.firstBoard, "first-board", setting.Whole[int64](0, math.MaxInt64),
				"the number of the first generated world"),
			setting.Of(&c.seeds, "seeds", setting.Whole(1, mostSeeds),
				"play each match with this many seeds, counting up from 12345"),
			roundsOfEach(&c.plan.Rounds),
			setting.Of(&c.plan.Gauntlet, "gauntlet", setting.OnOff(),
				"play only the first brain against each of the others"),
			setting.Of(&c.feedback, "feedback", setting.FolderPath(),
				"write each entry's feedback into this folder, as a page of its own to hand back"),
			tool.Output(&c.paths, tournamentFormats()),
		},
	}
}

func roundsOfEach(rounds *int) setting.Setting {
	const help = "play this many rounds in each match (default 100,000)"
	return setting.Of(rounds, "rounds", setting.Whole(0, colonytool.MostRounds), help)
}

func tournamentFormats() output.Formats[*Report] {
	return output.Formats[*Report]{
		{Ext: ".html .htm", Write: func(r *Report, f *output.File) error { return r.WriteHTML(f) }},
		{Ext: ".csv", Write: func(r *Report, f *output.File) error { return r.WriteCSV(f) }},
		{Ext: ".json", Write: func(r *Report, f *output.File) error { return r.WriteJSON(f, nil) }},
		{Ext: journal.Ext, About: "which a tournament can go on from"},
	}
}

func (c *tournamentCommand) prepare(env *tool.Env) (_ tool.Job, err error) {
	c.env = env
	c.plan.Seeds = tournament.Seeds(c.seeds)
	c.outputs, c.journal, err = journal.Prepare(env.Files, tournamentFormats(), c.paths)
	if err != nil {
		return nil, err
	}
	c.keepsPrograms = c.feedback != "" || c.outputs.Has(".html", ".htm")
	if err := c.addBoards(c.boards); err != nil {
		return nil, err
	}
	if err := c.addBrains(env.Args); err != nil {
		return nil, err
	}
	t, err := tournament.New(c.plan)
	if err == nil {
		err = c.reserveFeedback()
	}
	return func(ctx context.Context) (tool.Report, error) { return c.play(ctx, t) }, err
}

// openResults starts or continues a journal, and gives t the results that it holds. Each line says all that
// decided its match, so one file serves any tournament, and lines that this one does not need are kept.
func openResults(path string, t *tournament.Tournament) (*journal.Journal, error) {
	take := func(line []byte) (slot int, belongs bool) {
		r, err := tournament.ParseResult(line)
		if err != nil {
			return 0, false
		}
		if slot, planned := t.Add(r); planned {
			return slot, true
		}
		return journal.Loose, true
	}
	stamp := journal.Stamp{Format: "formic colony tournament", Version: 1}
	kind := journal.Kind{Stamp: stamp, Run: "tournament", Opening: `{"red":"`, Slots: t.Slots(), Take: take}
	return journal.Open(path, kind)
}

func (c *tournamentCommand) play(ctx context.Context, t *tournament.Tournament) (tool.Report, error) {
	results, err := openResults(c.journal, t)
	if err != nil {
		return nil, err
	}
	defer results.Close()
	resumed, left := t.Played(), t.Left()
	runner, err := c.env.Runner(ctx, c.journal != "")
	if err != nil {
		return nil, err
	}
	// The bar leaves out earlier runs, whose pace would spoil its estimate.
	bar := c.env.Progress("game", int64(left))
	err = t.Play(ctx, runner, func(slot int, r tournament.Result) error {
		bar.Set(int64(left - t.Left()))
		return results.Put(slot, r)
	})
	bar.Close()
	if err != nil && !errors.Is(err, ctx.Err()) {
		return nil, err
	}

	report := NewReport(t, c.Roster, resumed)
	unwritten := c.writeReports(ctx, report)
	err = results.Finish()
	if err == nil && c.journal != "" {
		c.env.Files.Record(c.journal, "")
	}
	err = errors.Join(unwritten, err)
	if !c.env.JSON {
		return tool.Text(report.Text(c.journal) + c.describeInterruption(report)), err
	}
	// The document may have millions of matches, so it is printed as it is made.
	paths, written := c.env.ListWritten()
	if report.Left() > 0 {
		fmt.Fprint(c.env.Stderr, c.describeInterruption(report), written)
	}
	return nil, errors.Join(err, report.WriteJSON(c.env.Data, paths))
}

func (c *tournamentCommand) writeReports(ctx context.Context, report *Report) (err error) {
	if c.parts != nil {
		bar := c.env.Progress("replay", int64(len(c.Entries)))
		err = report.giveFeedback(ctx, c.parts, bar)
		bar.Close()
	}
	return errors.Join(err, c.outputs.Write(ctx, report), c.writeFeedback(ctx))
}

func (c *tournamentCommand) describeInterruption(report *Report) string {
	if report.Left() == 0 {
		return ""
	}
	advice := "the same command goes on from here"
	if c.journal == "" && !c.env.Cluster {
		advice = "it cannot go on from here, as it could with -o results.jsonl"
	}
	return fmt.Sprintf("Interrupted with %s to go; %s.\n", words.Count(report.Left(), "match"), advice)
}
