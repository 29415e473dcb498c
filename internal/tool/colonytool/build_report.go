package colonytool

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/words"
)

type buildReport struct {
	Name       string          `json:"name"`
	States     int             `json:"states"`
	Expanded   int             `json:"expanded"`
	Procedures []procedureCost `json:"procedures"`
	Params     []lang.Param    `json:"params"`
	Warnings   []string        `json:"warnings"`
}

type procedureCost struct {
	Name   string `json:"name"`
	States int    `json:"states"`
}

// report also prints the warnings, unless it is for JSON. A brain that is piped has none.
func (c *buildCommand) report(env *tool.Env) tool.Report {
	p := c.program
	for _, warning := range p.Warnings {
		if !env.JSON {
			env.Warn("%s", warning)
		}
	}
	if env.Files.Piping() {
		return nil
	}
	params := []lang.Param{}
	if c.source != nil {
		params = c.source.Params()
	}
	for i, param := range params {
		if n, given := c.values[param.Name]; given {
			params[i].Value = n
		}
	}
	return buildReport{p.Name, len(p.Brain), p.Expanded, procedureCosts(p), params, append([]string{}, p.Warnings...)}
}

// procedureCosts counts a state that several procedures share for the first of them.
func procedureCosts(program *lang.Program) []procedureCost {
	states := map[string]int{}
	for state := range program.Brain {
		if name := program.Origin(state).Procedure; name != "" {
			states[name]++
		}
	}
	costs := []procedureCost{}
	for _, name := range slices.Sorted(maps.Keys(states)) {
		costs = append(costs, procedureCost{name, states[name]})
	}
	slices.SortStableFunc(costs, func(a, b procedureCost) int { return cmp.Compare(b.States, a.States) })
	return costs
}

func (r buildReport) String() string {
	text := fmt.Sprintf("%s: %s of %s", r.Name, words.Count(r.States, "state"), words.Number(colony.MaxStates))
	if r.Expanded > r.States {
		text += ", shrunk from " + words.Number(r.Expanded)
	}
	if len(r.Procedures) > 1 {
		var most []string
		for _, p := range r.Procedures[:min(5, len(r.Procedures))] {
			most = append(most, p.Name+" "+words.Number(p.States))
		}
		text += "\nMost are in: " + strings.Join(most, ", ")
	}
	return text + "\n"
}
