package graph

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/formats/dot/ast"

	"github.com/formic-lab/formic/internal/lazy"
)

var (
	dotPlace    = lazy.Compile(`line=(\d+)|^(\d+):\d+`)
	dotUnescape = strings.NewReplacer(`\"`, `"`, `\\`, `\`, "\\\n", "")
)

func (b *builder) readDOT(text string) error {
	text, err := shallowDOT(text)
	if err != nil {
		return err
	}
	file, err := dot.ParseString(text + "\n")
	if err != nil {
		if m := dotPlace().FindStringSubmatch(err.Error()); m != nil {
			line, _ := strconv.Atoi(m[1] + m[2])
			return lineError{min(line, strings.Count(strings.TrimRight(text, "\n"), "\n")+1), "this is not valid DOT: close every bracket, and quote any name that is not one word"}
		}
		return fmt.Errorf("this is not valid DOT (%.80s): write edges as -- in a graph, and -> in a digraph", strings.Join(strings.Fields(err.Error()), " "))
	} else if len(file.Graphs) != 1 {
		return fmt.Errorf("there are %d graphs: keep one in a file", len(file.Graphs))
	}
	_, err = b.statements(file.Graphs[0].Stmts)
	return err
}

func unquote(id string) string {
	if len(id) >= 2 && id[0] == '"' {
		return dotUnescape.Replace(id[1 : len(id)-1])
	}
	return id
}

// statements returns the nodes that are mentioned, since an edge may end at a whole subgraph.
func (b *builder) statements(list []ast.Stmt) (nodes []int32, err error) {
	for _, statement := range list {
		var more []int32
		switch s := statement.(type) {
		case *ast.NodeStmt:
			more = []int32{b.node(unquote(s.Node.ID))}
			err = b.position(more[0], s.Attrs)
		case *ast.Subgraph:
			more, err = b.statements(s.Stmts)
		case *ast.EdgeStmt:
			more, err = b.chain(&ast.Edge{Vertex: s.From, To: s.To})
		}
		if err != nil {
			return nil, err
		}
		nodes = append(nodes, more...)
	}
	slices.Sort(nodes)
	return slices.Compact(nodes), nil
}

func (b *builder) chain(link *ast.Edge) (nodes []int32, err error) {
	var before, ends []int32
	for ; link != nil; link, before = link.To, ends {
		switch v := link.Vertex.(type) {
		case *ast.Node:
			ends = []int32{b.node(unquote(v.ID))}
		case *ast.Subgraph:
			if ends, err = b.statements(v.Stmts); err != nil {
				return nil, err
			}
		}
		if int64(len(b.edges))+int64(len(before))*int64(len(ends)) > MaxEdges {
			return nil, fmt.Errorf("there are more than %d edges: use a smaller graph", MaxEdges)
		}
		for _, from := range before {
			for _, to := range ends {
				b.edges = append(b.edges, [2]int32{from, to})
			}
		}
		nodes = append(nodes, ends...)
	}
	return nodes, nil
}

func (b *builder) position(v int32, attributes []*ast.Attr) error {
	for _, a := range attributes {
		if unquote(a.Key) == "pos" {
			parts := strings.Split(strings.Trim(unquote(a.Val), "!()[] ")+",", ",")
			x, okX := parseCoordinate(parts[0])
			y, okY := parseCoordinate(parts[1])
			if !okX || !okY {
				return fmt.Errorf(`node %.40q has pos=%.40q: write two numbers, as in pos="1,2"`, b.names[v], unquote(a.Val))
			}
			b.places[v] = Point{x, -y} // DOT's y grows upwards
		}
	}
	return nil
}
