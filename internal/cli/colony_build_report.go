package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/internal/words"
)

type buildReport struct {
	Name       string          `json:"name"`
	States     int             `json:"states"`
	Expanded   int             `json:"expanded"`
	Procedures []procedureCost `json:"procedures"`
	Params     []lang.Param    `json:"params"`
	Warnings   []string        `json:"warnings"`
	Written    []string        `json:"files"`
}

type procedureCost struct {
	Name   string `json:"name"`
	States int    `json:"states"`
}

// procedureCosts counts a state that several procedures share for the first of them.
func procedureCosts(program *lang.Program) []procedureCost {
	states, costs := map[string]int{}, []procedureCost{}
	for state := range program.Brain {
		if name := program.Origin(state).Procedure; name != "" {
			states[name]++
		}
	}
	for _, name := range slices.Sorted(maps.Keys(states)) {
		costs = append(costs, procedureCost{name, states[name]})
	}
	slices.SortStableFunc(costs, func(a, b procedureCost) int { return cmp.Compare(b.States, a.States) })
	return costs
}

func (r buildReport) text() string {
	text := fmt.Sprintf("%s: %s of %s", r.Name, words.Count(int64(r.States), "state"), words.Number(colony.MaxStates))
	if r.Expanded > r.States {
		text += ", shrunk from " + words.Number(int64(r.Expanded))
	}
	if len(r.Procedures) > 1 {
		var most []string
		for _, p := range r.Procedures[:min(5, len(r.Procedures))] {
			most = append(most, p.Name+" "+words.Number(int64(p.States)))
		}
		text += "\nMost are in: " + strings.Join(most, ", ")
	}
	return text + "\n" + describePaths(r.Written)
}
