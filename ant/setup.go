package ant

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/splitmix"
)

const (
	// MaxSteps bounds a world's clock, in both directions.
	MaxSteps = 2e18
	// MaxAnts is the most ants in one world.
	MaxAnts = 1 << 20
	// DefaultMemory is the bytes that a world's cells may take, unless told otherwise.
	DefaultMemory = 2 << 30
)

// A Topology says what happens at a world's edge.
type Topology uint8

// The topologies.
const (
	Plane    Topology = iota // has no edge
	Field                    // an ant that crosses the edge is gone
	Cylinder                 // wraps in X, and is otherwise a field
	Torus                    // wraps on every axis
	Walls                    // an ant that meets the edge turns round and stays
)

// A Collision says what an ant does when the cell ahead holds another.
type Collision uint8

// The collision modes.
const (
	Share  Collision = iota // it moves in
	Block                   // it stays
	Bounce                  // it turns round and stays
	Duel                    // it moves in, and one of the two dies
)

var (
	topologyNames  = []string{"plane", "field", "cylinder", "torus", "walls"}
	collisionNames = []string{"share", "block", "bounce", "duel"}
)

func (t Topology) String() string  { return topologyNames[t] }
func (c Collision) String() string { return collisionNames[c] }

// ParseTopology returns the topology of that name, in either case.
func ParseTopology(name string) (Topology, error) {
	i, err := choose("world", topologyNames, name)
	return Topology(i), err
}

// ParseCollision returns the collision mode of that name, in either case.
func ParseCollision(name string) (Collision, error) {
	i, err := choose("collision mode", collisionNames, name)
	return Collision(i), err
}

func choose(what string, names []string, name string) (int, error) {
	if i := slices.Index(names, strings.ToLower(name)); i >= 0 {
		return i, nil
	}
	last := len(names) - 1
	return 0, fmt.Errorf("no %s is called %q: use %s or %s", what, name, strings.Join(names[:last], ", "), names[last])
}

// An Ant is one turmite.
type Ant struct {
	Rule    *Rule
	At      grid.Point
	Heading Heading
	State   uint8
	// Away says that the ant takes no part for now, and Since is the clock
	// reading at which it stopped.
	Away  Absence
	Since int64
}

// An Absence is a reason why an ant takes no part.
type Absence uint8

// The absences.
const (
	Present Absence = iota
	// Gone: it has walked off, and stands just outside the edge.
	Gone
	// Awaited: it has walked off backwards, and comes in at its cell when the
	// clock is back at Since.
	Awaited
	// Dead: it has lost a duel.
	Dead
)

// A Setup describes a world, apart from its cells.
type Setup struct {
	Topology Topology
	// Size is zero for the plane, and otherwise 1 deep on a flat lattice. The
	// world is [grid.Centred], so its middle cell is the origin.
	Size    grid.Point
	Ants    []Ant // at least one; their rules share one lattice
	Collide Collision
	Seed    uint64 // decides duels
	Steps   int64  // the clock
	Memory  int64  // bytes for the cells; 0 means DefaultMemory
}

// Lone returns the setup of one ant at the origin of the plane, facing north.
func Lone(rule *Rule) Setup { return Setup{Ants: []Ant{{Rule: rule}}} }

// Lattice returns the lattice of the ants' rules.
func (s Setup) Lattice() grid.Lattice { return s.Ants[0].Rule.lattice }

// Colours returns the most colours that any ant's rule has.
func (s Setup) Colours() int {
	most := 0
	for _, a := range s.Ants {
		most = max(most, a.Rule.Colours())
	}
	return most
}

// Shape returns the shape of the world's cells.
func (s Setup) Shape() grid.Shape {
	torus := s.Topology == Torus
	return grid.Shape{
		Solid: s.Lattice() == grid.Cube,
		Box:   grid.Centred(s.Size),
		Wrap:  [3]bool{torus || s.Topology == Cylinder, torus, torus},
	}
}

// A MemoryError says that a world is too large to make.
type MemoryError struct{ Needed, Allowed float64 }

func (e *MemoryError) Error() string {
	return fmt.Sprintf("the world needs %s of memory, but only %s is allowed", Bytes(e.Needed), Bytes(e.Allowed))
}

// Bytes writes an amount of memory for people to read.
func Bytes(n float64) string {
	units := []string{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"}
	for n >= 1000 && len(units) > 1 {
		n, units = n/1024, units[1:]
	}
	return fmt.Sprintf("%.3g %s", n, units[0])
}

func (s Setup) memory() int64 {
	if s.Memory == 0 {
		return DefaultMemory
	}
	return s.Memory
}

// Check returns the first thing that is wrong with s. It allocates no cells.
func (s Setup) Check() error {
	switch {
	case len(s.Ants) == 0 || len(s.Ants) > MaxAnts:
		return fmt.Errorf("a world has 1 to %d ants, not %d", MaxAnts, len(s.Ants))
	case slices.ContainsFunc(s.Ants, func(a Ant) bool { return a.Rule == nil }):
		return errors.New("every ant needs a rule")
	case s.Topology > Walls || s.Collide > Duel:
		return errors.New("the topology or the collision mode is unknown")
	case s.Steps < -MaxSteps || s.Steps > MaxSteps:
		return fmt.Errorf("the clock is beyond %g steps", MaxSteps)
	case s.Memory < 0:
		return errors.New("the memory allowed is negative")
	}
	if err := s.checkSize(); err != nil {
		return err
	}
	return s.checkAnts()
}

func (s Setup) checkSize() error {
	size := s.Size
	switch {
	case s.Topology == Plane && size == grid.Point{}:
		return nil
	case s.Topology == Plane:
		return errors.New("the plane has no size: leave the size out, or choose another world")
	case min(size.X, size.Y, size.Z) < 1:
		return errors.New("a world with an edge needs a size of at least 1 each way")
	case size.Z > 1 && s.Lattice() != grid.Cube:
		return fmt.Errorf("the %s lattice is flat: leave the depth out, or use the cube", s.Lattice())
	}
	allowed := math.Min(float64(s.memory()), 1<<46)
	if needed := s.Shape().Bytes(); needed > allowed {
		return &MemoryError{needed, allowed}
	}
	return nil
}

func (s Setup) checkAnts() error {
	l, extent := s.Lattice(), s.Shape().Extent()
	taken := map[grid.Point]int{}
	for i, a := range s.Ants {
		switch {
		case a.Rule.lattice != l:
			return fmt.Errorf("ant %d is on the %s lattice, but ant 1 is on the %s", i+1, a.Rule.lattice, l)
		case int(a.Heading) >= Headings(l) || int(a.State) >= a.Rule.States() || a.Away > Dead:
			return fmt.Errorf("ant %d has a heading or a state that its rule lacks", i+1)
		case a.Away == Awaited && a.Since <= s.Steps, a.Away == Gone && a.Since > s.Steps, a.Since < -MaxSteps || a.Since > MaxSteps:
			return fmt.Errorf("ant %d left at a step that the clock has not passed", i+1)
		}
		cell := a.At
		if a.Away == Gone {
			if _, open := s.Shape().Enter(a.At); open || s.Topology == Walls {
				return fmt.Errorf("ant %d has left, but not over an open edge", i+1)
			}
			cell = s.lastCell(a)
		}
		if !cell.In(extent) {
			return fmt.Errorf("ant %d %w", i+1, outside(l, cell, extent))
		}
		if a.Away == Present && s.Collide != Share {
			if other, ok := taken[cell]; ok {
				return fmt.Errorf("ants %d and %d start on one cell, which %s does not allow: move one", other+1, i+1, s.Collide)
			}
			taken[cell] = i
		}
	}
	return nil
}

// lastCell returns the cell behind an ant, without wrapping.
func (s *Setup) lastCell(a Ant) grid.Point {
	return a.At.Sub(a.Heading.Ahead(s.Lattice()))
}

// Place writes a cell as x,y, or in the cube x,y,z.
func Place(l grid.Lattice, p grid.Point) string {
	if l == grid.Cube {
		return fmt.Sprintf("%d,%d,%d", p.X, p.Y, p.Z)
	}
	return fmt.Sprintf("%d,%d", p.X, p.Y)
}

func outside(l grid.Lattice, p grid.Point, extent grid.Box) error {
	return fmt.Errorf("at %s is outside the world, which runs from %s to %s around its middle cell",
		Place(l, p), Place(l, extent.Min), Place(l, extent.Max.Sub(grid.Point{X: 1, Y: 1, Z: 1})))
}

// firstWins decides a duel between two ants: a fair coin for each seed and pair.
func (s *Setup) firstWins(a, b int) bool {
	lowWins := splitmix.Next(splitmix.Next(s.Seed)^uint64(min(a, b))<<32^uint64(max(a, b)))&1 == 0
	return lowWins == (a < b)
}
