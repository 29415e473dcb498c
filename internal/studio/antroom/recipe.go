package antroom

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/golly"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/ants"
	"github.com/formic-lab/formic/internal/tool/anttool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/pattern"
)

// The limits of a start, which keep building one to a moment.
const (
	maxSide      = 1024
	maxCubeSide  = 128
	maxAnts      = 1000
	maxFileCells = 1 << 22
	maxFileBytes = 16 << 20
)

// A recipe is the settings that decide the world at its start.
type recipe struct {
	rule    *ant.Rule
	world   ant.Topology
	size    []int64 // nil for the command's default
	soup    float64
	seed    uint64
	ants    int
	collide ant.Collision
	file    stage.Document // a start, if it has data
}

func plainRecipe(rule *ant.Rule) recipe { return recipe{rule: rule, seed: 1, ants: 1} }

func (c recipe) lattice() grid.Lattice { return c.rule.Lattice() }
func (c recipe) hasFile() bool         { return c.file.Data != nil }
func (c recipe) hasSnapshot() bool     { return bytes.HasPrefix(c.file.Data, []byte(ant.SnapshotMagic)) }
func (c recipe) usesSize() bool        { return c.world != ant.Plane || c.soup > 0 }
func (c recipe) usesSeed() bool        { return c.soup > 0 || c.collide == ant.Duel }

// with returns the recipe with one setting changed.
func (c recipe) with(name, value string) (_ recipe, err error) {
	if c.hasSnapshot() {
		c.file = stage.Document{}
	}
	switch name {
	case "rule":
		return c.withRule(value)
	case "lattice":
		l, err := grid.ParseLattice(value)
		if err != nil {
			return c, err
		}
		rule, err := ant.ParseRule(l, c.rule.String())
		if err != nil {
			rule = gallery[slices.IndexFunc(gallery, func(e exhibit) bool { return e.rule.Lattice() == l })].rule
		}
		return c.on(rule), nil
	case "world":
		c.world, err = ant.ParseTopology(value)
	case "collide":
		c.collide, err = ant.ParseCollision(value)
	case "size":
		if c.size = nil; value != "" {
			c.size, err = parse.Size(value)
		}
	case "soup":
		c.soup, err = parse.Share(value)
	case "seed":
		c.seed, err = parse.Seed(value)
	case "ants":
		var n int64
		n, err = parse.Count(1, maxAnts)(value)
		c.ants = int(n)
	default:
		err = stage.ErrNoSetting
	}
	return c, err
}

func (c recipe) withRule(text string) (recipe, error) {
	l := c.lattice()
	if named, ok := ant.LookUp(text); ok {
		l = named.Lattice
	}
	rule, err := ant.ParseRule(l, text)
	if err != nil {
		return c, err
	}
	return c.on(rule), nil
}

// on changes the rule, and drops a size that does not suit its lattice.
func (c recipe) on(rule *ant.Rule) recipe {
	if (rule.Lattice() == grid.Cube) != (c.lattice() == grid.Cube) {
		c.size = nil
	}
	c.rule = rule
	return c
}

// withFile starts from a file, and takes over what that says of the rule and the world.
func (c recipe) withFile(file stage.Document) (recipe, error) {
	if len(file.Data) == 0 || len(file.Data) > maxFileBytes {
		return c, fmt.Errorf("a start has from 1 byte to %s here: use formic ant run --start for a larger one", ant.Bytes(maxFileBytes))
	}
	if c.file = file; c.hasSnapshot() {
		w, err := c.build()
		if err != nil {
			return c, err
		}
		s := w.Setup()
		return recipe{rule: s.Ants[0].Rule, world: s.Topology, seed: s.Seed, ants: len(s.Ants), collide: s.Collide, file: file}, nil
	}
	p, err := pattern.Read(bytes.NewReader(file.Data), file.Name, pattern.Options{MaxCells: maxFileCells})
	if err != nil {
		return c, err
	}
	start, err := golly.Decode(p, c.rule)
	if err == nil {
		err = anttool.CheckFileRule(p, start)
	}
	if err != nil {
		return c, fmt.Errorf("%s: %w", file.Name, err)
	}
	if start.Rule != nil {
		c = c.on(start.Rule)
		c.ants, c.soup, c.world, c.size = 1, 0, ant.Plane, nil
	}
	if start.Bounded {
		c.world, c.size = start.Topology, []int64{start.Size.X, start.Size.Y}
	}
	return c, nil
}

// sketch checks the recipe, and returns its world without the soup, which takes longer.
func (c recipe) sketch() (*ant.World, error) {
	longest := int64(maxSide)
	if c.lattice() == grid.Cube {
		longest = maxCubeSide
	}
	if _, err := ants.SizeOn(c.lattice(), c.size); err != nil {
		return nil, err
	} else if c.size != nil && slices.Max(c.size) > longest {
		return nil, fmt.Errorf("a side has at most %s here: use the plane for more", words.Count(longest, "cell"))
	} else if c.soup > 0 && c.rule.Colours() < 2 {
		return nil, errors.New("a soup needs a rule of two colours or more")
	}
	return c.made(0)
}

func (c recipe) build() (*ant.World, error) { return c.made(c.soup) }

func (c recipe) made(density float64) (*ant.World, error) {
	plan := anttool.Settings{Memory: stage.MaxMemory}
	var file *anttool.File
	if c.hasFile() {
		file = &anttool.File{Name: c.file.Name, In: bytes.NewReader(c.file.Data), IsSnapshot: c.hasSnapshot(), MaxCells: maxFileCells}
	}
	if !c.hasSnapshot() {
		plan.Rule, plan.Lattice = setting.Given(c.rule.String()), setting.Given(c.lattice())
		plan.Topology, plan.Collide = setting.Given(c.world), setting.Given(c.collide)
		plan.Soup = setting.Optional[float64]{Value: density, Given: c.soup > 0}
		if c.usesSeed() {
			plan.Seed = fmt.Sprint(c.seed)
		}
		if c.usesSize() {
			plan.Size = c.size
		}
		if c.ants > 1 {
			plan.AntCount = c.ants
		}
	}
	s, err := plan.Build(file, true)
	if err == nil && s.Now.AntCount() > maxAnts {
		err = fmt.Errorf("a world has at most %s here", words.Count(maxAnts, "ant"))
	}
	return s.Now, err
}
