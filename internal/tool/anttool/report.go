package anttool

import (
	"fmt"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/ants"
	"github.com/formic-lab/formic/internal/words"
)

// antsListed is the most ants that the summary gives a line each.
const antsListed = 8

type runReport struct {
	Steps      int64       `json:"steps"`
	Population int64       `json:"population"`
	Bounds     []int64     `json:"bounds"`
	Ants       []antReport `json:"ants"`
	Stop       string      `json:"stop"`
	Limit      string      `json:"limit,omitzero"`
	*ant.Cycle
	Survivors []int  `json:"survivors,omitzero"`
	Seed      uint64 `json:"seed,omitzero"`
	tool.Text `json:"-"`
}

type antReport struct {
	X       int64  `json:"x"`
	Y       int64  `json:"y"`
	Z       *int64 `json:"z,omitzero"`
	Heading string `json:"heading"`
	Up      string `json:"up,omitzero"`
	State   *uint8 `json:"state,omitzero"`
	Status  string `json:"status,omitzero"`
}

// A reason is why a run ended: its stop and limit in JSON, and then a phrase and any advice for people.
type reason struct{ stop, limit, phrase, advice string }

func (r *Run) reason(stop ant.Stop) reason {
	switch {
	case stop == ant.OutOfMemory:
		return reason{"cap", "memory", "the cells filled their memory", " Raise --memory to go further."}
	case stop == ant.Halted:
		return reason{"cap", "output", "the output could take no more", ""}
	case r.atOnset():
		return reason{stop: "highway", phrase: "a highway begins"}
	case stop == ant.AllLeft && r.World.AntCount() > 1:
		return reason{stop: "left", phrase: "the last ant left"}
	}
	return map[ant.Stop]reason{
		ant.Done:        {stop: "steps", phrase: "stopped"},
		ant.AllLeft:     {stop: "left", phrase: "the ant left"},
		ant.Covered:     {stop: "covered", phrase: "every cell had been visited"},
		ant.Recurred:    {stop: "recur", phrase: "the whole state recurred"},
		ant.Interrupted: {stop: "interrupted", phrase: "interrupted"},
	}[stop]
}

// DescribeStop says why the run has stopped where it is.
func (r *Run) DescribeStop(stop ant.Stop) string { return r.reason(stop).phrase }

// reason adds what the flags explain to the run's own.
func (c *runCommand) reason(stop ant.Stop) reason {
	why := c.run.reason(stop)
	ranOut := why.stop == "steps"
	if ranOut && c.capped {
		why.stop, why.limit = "cap", "steps"
	}
	switch {
	case c.run.fate.Verdict == analysis.Cycle && stop != ant.OutOfMemory:
		why.advice = " No highway will come: this is " + strings.TrimSpace(describeVerdict(c.run.fate))
	case ranOut && c.run.seeksHighway:
		why.advice = " No highway was proved to begin by then; give more --steps."
	case ranOut && c.capped:
		why.phrase, why.advice = "reached the cap", " Give --steps to go further."
	}
	return why
}

func (c *runCommand) report(stop ant.Stop) runReport {
	w, why := c.run.World, c.reason(stop)
	setup := w.Setup()
	r := runReport{Steps: w.Steps(), Population: w.Cells().Population(), Stop: why.stop, Limit: why.limit}
	r.Bounds = ants.Corners(w.Lattice(), w.Cells().Bounds())
	for _, a := range setup.Ants {
		r.Ants = append(r.Ants, reportAnt(a))
	}
	if setup.Collide == ant.Duel {
		r.Survivors = survivors(setup.Ants)
	}
	headline := fmt.Sprintf("%s: %s %s.%s\n", view.Describe(setup), why.phrase, c.run.describeSteps(), why.advice)
	if cycle := c.run.Cycle(); stop == ant.Recurred && cycle.Period > 0 {
		r.Cycle = &cycle
		headline += fmt.Sprintf("It has period %s, from step %s.\n", words.Number(r.Period), words.Number(r.Onset))
	}
	seedLine := ""
	if c.seedPicked {
		r.Seed = setup.Seed
		seedLine = tool.DescribeSeed(setup.Seed)
	}
	if !c.env.JSON {
		c.env.Thumbnail(c.run.Scene())
		r.Text = tool.Text(headline + r.describeState(setup) + seedLine)
	} else if stop == ant.OutOfMemory || stop == ant.Halted || stop == ant.Interrupted {
		fmt.Fprint(c.env.Stderr, headline, seedLine)
	}
	return r
}

func reportAnt(a ant.Ant) antReport {
	r := antReport{X: a.At.X, Y: a.At.Y, Status: a.Away.String()}
	r.Heading, r.Up, _ = strings.Cut(a.Heading.Name(a.Rule.Lattice()), "/")
	if a.Rule.Lattice() == grid.Cube {
		r.Z = &a.At.Z
	}
	if a.Rule.States() > 1 {
		r.State = &a.State
	}
	return r
}

// survivors numbers from 1 the ants that have lost no duel.
func survivors(all []ant.Ant) (numbers []int) {
	for i, a := range all {
		if a.Away != ant.Dead {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

func (r *Run) describeSteps() string {
	taken, now := words.Count(r.rounds(), "step"), r.World.Steps()
	switch {
	case now < r.began:
		return "after " + taken + " back, at step " + words.Number(now)
	case r.began != 0:
		return "after " + taken + " more, at step " + words.Number(now)
	}
	return "after " + taken
}

func (r runReport) describeState(s ant.Setup) string {
	text := "No cell is painted.\n"
	if half := len(r.Bounds) / 2; half > 0 {
		text = fmt.Sprintf("%s painted, from (%s) to (%s).\n",
			words.Count(r.Population, "cell"), joinNumbers(r.Bounds[:half], ","), joinNumbers(r.Bounds[half:], ","))
	}
	verbs := map[ant.Absence]string{ant.Gone: "left", ant.Awaited: "comes in", ant.Dead: "died"}
	for i, a := range s.Ants[:min(len(s.Ants), antsListed)] {
		lead := fmt.Sprintf("Ant %d is", i+1)
		if len(s.Ants) == 1 {
			lead = "The ant is"
		} else if a.Away != ant.Present {
			lead = fmt.Sprintf("Ant %d %s in step %s,", i+1, verbs[a.Away], words.Number(a.Since))
		}
		text += fmt.Sprintf("%s at (%s), heading %s.\n", lead, ant.Place(s.Lattice(), a.At), a.Heading.Name(s.Lattice()))
	}
	if more := len(s.Ants) - antsListed; more > 0 {
		text += "--json lists " + words.Number(more) + " more.\n"
	}
	if s.Collide == ant.Duel {
		names := words.Clip(joinNumbers(r.Survivors, ", "), 400)
		text += words.Count(len(r.Survivors), "survivor") + ": ant " + names + ".\n"
	}
	return text
}

func joinNumbers[N int | int64](numbers []N, between string) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", between)
}
