//nolint:misspell // Golly spells its keywords so.
package rulefile

import (
	"errors"
	"fmt"
	"strings"

	"github.com/formic-lab/formic/ant/golly"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/life"
)

// A tree is a rule whose diagram is whole from the start.
type tree struct {
	name  string
	order []grid.Point
	diagram
}

func (t *tree) String() string { return t.name }
func (t *tree) Range() int     { return 1 }

func (t *tree) Next(at func(dx, dy int) uint8) uint8 {
	node := t.root
	for _, p := range t.order {
		node = t.links[node+uint32(at(int(p.X), int(p.Y)))]
	}
	return uint8(node - 1)
}

func (t *tree) NewKernel() life.Kernel { return newKernel(&t.diagram, t.order, nil) }

// askingOrder returns the cells that a diagram asks about: the neighbours, and last the cell itself.
func askingOrder(neighbours int) []grid.Point {
	return append(golly.TreeOrder(neighbours), grid.Point{})
}

type treeReader struct {
	states, neighbours, nodes int
	depths                    []uint8 // of the nodes so far
	links                     []uint32
}

func readTree(name string, s section) (life.Rule, error) {
	var r treeReader
	if err := s.each(r.read); err != nil {
		return life.Rule{}, err
	}
	switch n := len(r.depths); {
	case n == 0:
		return life.Rule{}, s.lacks("nodes")
	case n != r.nodes:
		return life.Rule{}, fmt.Errorf("line %d: the @TREE has %d nodes, but num_nodes is %d", s.line, n, r.nodes)
	case int(r.depths[n-1]) != r.neighbours+1:
		return life.Rule{}, s.lacks(fmt.Sprintf("root: its last node must have depth %d", r.neighbours+1))
	}
	t := &tree{name, askingOrder(r.neighbours), diagram{links: r.links, root: uint32(len(r.links) - r.states)}}
	return life.Rule{States: r.states, Definition: t}, nil
}

func (r *treeReader) read(line string) (err error) {
	key, value, isSetting := strings.Cut(line, "=")
	key = strings.TrimSpace(key)
	switch {
	case !isSetting:
		return r.readNode(strings.Fields(line))
	case len(r.depths) > 0:
		return errors.New("settings go before the first node")
	case key == "num_states":
		r.states, err = number(key, value, 2, life.MaxStates)
	case key == "num_nodes":
		r.nodes, err = number(key, value, 1, MaxBytes)
	case key == "num_neighbors":
		r.neighbours, _ = number(key, value, 4, 8)
		if r.neighbours != 4 && r.neighbours != 8 {
			return errors.New("num_neighbors must be 4 or 8")
		}
	default:
		return fmt.Errorf("%.30q is no setting: use num_states, num_neighbors and num_nodes", key)
	}
	return err
}

func (r *treeReader) readNode(fields []string) error {
	if r.states == 0 || r.neighbours == 0 || r.nodes == 0 {
		return errors.New("give num_states, num_neighbors and num_nodes before the first node")
	}
	if len(fields) != 1+r.states {
		return fmt.Errorf("a node is its depth and %d numbers, but this has %d", r.states, len(fields)-1)
	}
	depth, err := number("the depth", fields[0], 1, r.neighbours+1)
	if err != nil {
		return err
	}
	for _, field := range fields[1:] {
		link, err := r.link(field, depth)
		if err != nil {
			return err
		}
		r.links = append(r.links, uint32(link))
	}
	r.depths = append(r.depths, uint8(depth))
	return nil
}

func (r *treeReader) link(field string, depth int) (int, error) {
	if depth == 1 {
		state, err := number("a state", field, 0, r.states-1)
		return state + 1, err
	}
	node, err := number("", field, 0, len(r.depths)-1)
	if err != nil || int(r.depths[node]) != depth-1 {
		return 0, fmt.Errorf("%.30q is not an earlier node of depth %d", field, depth-1)
	}
	return node * r.states, nil
}
