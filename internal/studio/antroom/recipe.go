package antroom

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/golly"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/ants"
	"github.com/formic-lab/formic/internal/tool/anttool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/pattern"
	"github.com/formic-lab/formic/seed"
)

// The limits of a start, which keep building one to a moment.
const (
	maxSide      = 1024
	maxCubeSide  = 128
	maxAnts      = 1000
	maxFileCells = 1 << 22
	maxFileBytes = 16 << 20
)

var errTooManyAnts = errors.New("a world has at most " + words.Count(maxAnts, "ant") + " here")

// A recipe decides the world at its start. It keeps settings that do nothing at present, such as
// the size of an empty plane, for when they will.
type recipe struct {
	anttool.Settings
	rule *ant.Rule
	file *stage.Handed // a start, or nil
}

func plainRecipe(rule *ant.Rule) recipe {
	c := recipe{rule: rule, Settings: anttool.Settings{
		Topology: setting.Given(ant.Plane), Collide: setting.Given(ant.Share), Soup: setting.Given(0.0),
		Seed: "1", AntCount: 1,
	}}
	c.setRule(rule)
	return c
}

// recipeOf returns the start of a search's case, which may have come from anyone's file.
func recipeOf(found search.Case, l grid.Lattice) (recipe, error) {
	rule, err := ant.ParseRule(l, found.Rule)
	if err != nil {
		return recipe{}, err
	}
	c := plainRecipe(rule)
	if found.Soup != (search.Soup{}) {
		c.Seed = fmt.Sprint(found.Seed)
		err = cmp.Or(c.table().Set("size", found.Size), c.table().Set("soup", fmt.Sprint(found.Density)))
	}
	return c, err
}

func (c recipe) hasSnapshot() bool {
	return c.hasFile() && bytes.HasPrefix(c.file.Data, []byte(ant.SnapshotMagic))
}

func (c recipe) hasFile() bool  { return c.file != nil }
func (c recipe) usesSize() bool { return c.Topology.Value != ant.Plane || c.Soup.Value > 0 }
func (c recipe) usesSeed() bool { return c.Soup.Value > 0 || c.Collide.Value == ant.Duel }

// table is in an order in which each setting is sound without the later ones.
func (c *recipe) table() setting.Table {
	rows := c.Table().Labelled().Within("ants", 1, maxAnts).Clearable("size")
	return append(setting.Table{
		rows.Find("lattice").Then(c.followLattice),
		setting.Custom("rule", c.rule.String, c.parseRule).Labelled("Turns", letterHints[c.rule.Lattice()]),
	}, rows.Without("lattice")...)
}

// with returns the recipe with one setting changed.
func (c recipe) with(name, value string) (recipe, error) {
	if c.hasSnapshot() {
		c.file = nil
	}
	err := c.table().Set(name, value)
	c.Seed = fmt.Sprint(seed.Of(c.Seed)) // a link holds the number, however long the text
	return c, err
}

// followLattice keeps the rule's letters if the lattice has such turns, or else takes its first example.
func (c *recipe) followLattice() {
	rule, err := ant.ParseRule(c.Lattice.Value, c.rule.String())
	if err != nil {
		rule = findExample(func(e example) bool { return e.rule.Lattice() == c.Lattice.Value }).rule
	}
	c.setRule(rule)
}

func (c *recipe) parseRule(text string) error {
	l := c.rule.Lattice()
	if named, ok := ant.LookUp(text); ok {
		l = named.Lattice
	}
	rule, err := ant.ParseRule(l, text)
	if err == nil {
		c.setRule(rule)
	}
	return err
}

// setRule drops a size that does not suit the rule's lattice.
func (c *recipe) setRule(rule *ant.Rule) {
	if (rule.Lattice() == grid.Cube) != (c.rule.Lattice() == grid.Cube) {
		c.Size = nil
	}
	c.rule = rule
	c.Rule = setting.Given(rule.String())
	c.Lattice = setting.Given(rule.Lattice())
}

// onFile starts from a file, and keeps the settings unless that is a snapshot.
func (c recipe) onFile(file *stage.Handed) (recipe, error) {
	if len(file.Data) == 0 || len(file.Data) > maxFileBytes {
		return c, fmt.Errorf("a start has from 1 byte to %s here: use formic ant run --start for a larger one",
			ant.Bytes(maxFileBytes))
	}
	c.file = file
	if c.hasSnapshot() {
		return c.fromSnapshot()
	}
	return c, nil
}

// withFile starts from a file, and takes over what that says of the rule and the world.
func (c recipe) withFile(file *stage.Handed) (recipe, error) {
	c, err := c.onFile(file)
	if err != nil || c.hasSnapshot() {
		return c, err
	}
	p, err := pattern.Read(bytes.NewReader(file.Data), file.Title, pattern.Options{MaxCells: maxFileCells})
	if err != nil {
		return c, err
	}
	start, err := golly.Decode(p, c.rule)
	if err == nil {
		err = anttool.CheckFileRule(p, start)
	}
	if err != nil {
		return c, fmt.Errorf("%s: %w", file.Title, err)
	}
	if start.Rule != nil {
		c.setRule(start.Rule)
		c.AntCount = 1
		c.Soup.Value = 0
		c.Topology.Value, c.Size = ant.Plane, nil
	}
	if start.Bounded {
		c.Topology.Value, c.Size = start.Topology, []int64{start.Size.X, start.Size.Y}
	}
	return c, nil
}

// fromSnapshot returns the recipe with the settings that its snapshot was made with.
func (c recipe) fromSnapshot() (recipe, error) {
	w, err := c.build()
	if err != nil {
		return c, err
	}
	s := w.Setup()
	held := plainRecipe(s.Ants[0].Rule)
	held.file = c.file
	held.Topology.Value = s.Topology
	held.Collide.Value = s.Collide
	held.Seed = fmt.Sprint(s.Seed)
	held.AntCount = len(s.Ants)
	return held, nil
}

// inUse returns the settings without those that do nothing, which the tool would refuse.
func (c recipe) inUse() anttool.Settings {
	s := c.Settings
	s.Soup.Given = s.Soup.Value > 0
	if !c.usesSize() {
		s.Size = nil
	}
	if !c.usesSeed() {
		s.Seed = ""
	}
	if s.AntCount == 1 {
		s.AntCount = 0
	}
	return s
}

// same reports whether two recipes have the same settings.
func (c recipe) same(other recipe) bool {
	return c.file == other.file && slices.Equal(c.table().Args(), other.table().Args())
}

func (c recipe) build() (*ant.World, error) { return c.buildWithSoup(c.Soup.Value) }

// sketch returns the world without its soup, which takes longer.
func (c recipe) sketch() (*ant.World, error) { return c.buildWithSoup(0) }

func (c recipe) buildWithSoup(density float64) (*ant.World, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	var s anttool.Settings
	if !c.hasSnapshot() {
		s = c.inUse()
		s.Soup.Value = density
	}
	s.Memory = stage.MaxMemory
	var file *anttool.File
	if c.hasFile() {
		file = &anttool.File{
			Name: c.file.Title, In: bytes.NewReader(c.file.Data), IsSnapshot: c.hasSnapshot(), MaxCells: maxFileCells,
		}
	}
	w, err := s.Build(file, true)
	if err == nil && w.Now.AntCount() > maxAnts {
		err = errTooManyAnts
	}
	return w.Now, err
}

func (c recipe) check() error {
	longest := int64(maxSide)
	if c.rule.Lattice() == grid.Cube {
		longest = maxCubeSide
	}
	_, err := ants.SizeOn(c.rule.Lattice(), c.Size)
	switch {
	case err != nil:
		return err
	case c.Size != nil && slices.Max(c.Size) > longest:
		return fmt.Errorf("a side has at most %s here: use the plane for more", words.Count(longest, "cell"))
	case c.Soup.Value > 0 && c.rule.Colours() < 2:
		return errors.New("a soup needs a rule of two colours or more")
	}
	return nil
}
