package graph

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/internal/splitmix"
)

// Soup returns states of which about that share are alive. A seed always gives the same,
// and on the square tiling what it gives on a grid.
func Soup(nodes int, density float64, seed uint64) []uint8 {
	states, threshold, first := make([]uint8, nodes), uint64(density*(1<<32)), splitmix.Nth(seed)+1
	for v := range states {
		if splitmix.Nth(first+uint64(v))>>32 < threshold {
			states[v] = 1
		}
	}
	return states
}

// Finder returns a function that undoes [Graph.Name].
func (g *Graph) Finder() func(name string) (v int, ok bool) {
	if g.Names == nil {
		return func(name string) (int, bool) {
			v, err := strconv.Atoi(name)
			return v, err == nil && v >= 0 && v < g.Len()
		}
	}
	index := make(map[string]int, g.Len())
	for v, name := range g.Names {
		index[name] = v
	}
	return func(name string) (int, bool) { v, ok := index[name]; return v, ok }
}

// NameLike returns a name to suggest for one that the graph lacks: the same in another case, or else the first.
func (g *Graph) NameLike(text string) string {
	same := slices.IndexFunc(g.Names, func(name string) bool { return strings.EqualFold(name, text) })
	return g.Name(max(same, 0))
}

// ReadStates reads a table with a node's name on each line, and perhaps its state, which
// is otherwise 1. Other nodes are dead. The name is only for messages.
func ReadStates(r io.Reader, name string, g *Graph) ([]uint8, error) {
	text, err := readText(r)
	if err != nil {
		return nil, located(name, err)
	}
	rows, err := readRows(text, separator(text))
	if err != nil {
		return nil, located(name, err)
	}
	states, find := make([]uint8, g.Len()), g.Finder()
	rows = slices.DeleteFunc(rows, func(r row) bool {
		_, known := find(r.fields[0])
		return r.tagged && !known
	})
	if len(rows) == 0 {
		return nil, located(name, errors.New("there are no nodes: write a name on each line"))
	}
	firstLine := rows[0].line
	nodeColumn, stateColumn := 0, 1
	for i, r := range rows[:min(len(rows), 8)] {
		column := func(headings ...string) int {
			return slices.IndexFunc(r.fields, func(f string) bool { return slices.Contains(headings, strings.ToLower(f)) })
		}
		_, known := find(r.field(0))
		if known && column("state") != 1 {
			break // nothing below a node is a heading
		}
		if node, state := column("node", "name", "id"), column("state"); node >= 0 || state == 1 {
			if rows, nodeColumn, stateColumn = rows[i+1:], max(node, 0), state; state < 0 {
				stateColumn = nodeColumn + 1
			}
			break
		}
	}
	for _, r := range rows {
		if v, ok := find(strings.Join(r.fields, " ")); ok {
			states[v] = 1
			continue
		}
		v, ok := find(r.field(nodeColumn))
		if !ok {
			message := fmt.Sprintf("the graph has no node %.40q: use its own names, such as %.40q", r.field(nodeColumn), g.NameLike(r.field(nodeColumn)))
			if r.line == firstLine {
				message += ", or put # before a title or headings"
			}
			return nil, located(name, lineError{r.line, message})
		}
		state, err := strconv.ParseFloat(r.field(stateColumn), 64)
		if err != nil || state != float64(uint8(state)) {
			return nil, located(name, lineError{r.line, fmt.Sprintf("%.40q is not a state: write one node on a line, and a number from 0 to 255", r.field(stateColumn))})
		}
		states[v] = uint8(state)
	}
	return states, nil
}

// WriteStates lists the nodes that are not dead, for [ReadStates].
func WriteStates(w io.Writer, g *Graph, states []uint8) error {
	table := csv.NewWriter(w)
	rows := [][]string{{"node", "state"}}
	for v, state := range states {
		name := g.Name(v)
		if strings.HasPrefix(name, "#") || strings.HasPrefix(name, "%") {
			name = "\t" + name // a leading space gets it quoted, so that it is no comment
		}
		if state != 0 {
			rows = append(rows, []string{name, strconv.Itoa(int(state))})
		}
	}
	return table.WriteAll(rows)
}
