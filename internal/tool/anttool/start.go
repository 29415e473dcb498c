package anttool

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"io"
	"runtime/debug"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/golly"
	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/ants"
	"github.com/formic-lab/formic/internal/tool/cells"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/life/rle"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/pattern"
	"github.com/formic-lab/formic/picture"
)

// A File is a start: a pattern or a snapshot.
type File struct {
	Name       string
	In         io.Reader
	IsSnapshot bool
	MaxCells   int64 // of a pattern; 0 is the reader's own limit
}

func (f *File) fault(err error) error { return &output.ReadError{Path: f.Name, Err: err} }

// readCells reads a pattern in the colours of the ants that were typed. With no file it is blank.
func (s Settings) readCells(file *File) (*golly.Start, error) {
	var rule *ant.Rule
	colours := ant.MaxColours
	typed, err := s.placeAnts(grid.Point{X: 1, Y: 1, Z: 1})
	if err == nil {
		rule = typed[0].Rule
		colours = ant.Setup{Ants: typed}.Colours()
	} else if file == nil { // a pattern may yet supply the lattice for the rule
		return nil, err
	}
	palette, err := picture.NewPalette(s.Palette, colours)
	if err != nil || file == nil {
		return &golly.Start{}, err
	}
	read, err := pattern.Read(file.In, file.Name, pattern.Options{
		Colours: colours, Palette: palette.Colours, Shades: palette.WithOwners().Colours[colours:],
		Markers: []color.RGBA{palette.Marker}, MaxCells: file.MaxCells,
	})
	if err != nil {
		return nil, tool.Failed(err)
	}
	start, err := golly.Decode(read, rule)
	if err != nil {
		return nil, file.fault(err)
	}
	// Ants that were placed with rules of their own do not fall back on the usual one.
	isUsual := func(a ant.Ant) bool { return a.Rule.String() == ants.UsualRule }
	if !s.Rule.Given && slices.ContainsFunc(typed, isUsual) {
		if err := CheckFileRule(read, start); err != nil {
			return nil, file.fault(fmt.Errorf("%w; to put an ant on its cells, type the ant's rule, such as RL", err))
		}
	}
	if read.Format == pattern.RLE { // whose size is only a hint
		start.Box = grid.BoundsOf(start.Runs)
		for _, a := range start.Ants {
			start.Box = start.Box.Union(grid.BoxAt(a.At))
		}
	}
	return start, nil
}

// CheckFileRule refuses a pattern whose own rule formic cannot run, so that no ant's
// result is taken for that rule's. A Life pattern is plainly no ant's, and passes.
func CheckFileRule(p *pattern.Pattern, start *golly.Start) error {
	name := rle.RuleOf(p)
	if _, notLife := life.ParseRule(name); name == "" || start.Rule != nil || notLife == nil {
		return nil
	}
	return fmt.Errorf("formic cannot run its rule, %.60q", name)
}

func (f *File) paint(w *ant.World, start *golly.Start) error {
	if start.Box.Size().Z > 1 && w.Lattice() != grid.Cube {
		return fmt.Errorf("%s has layers: add --lattice cube", f.Name)
	}
	err := w.PaintRuns(start.Runs)
	if err == nil {
		return nil
	}
	if !grid.BoundsOf(start.Runs).Within(w.Cells().Shape().Extent()) {
		err = fmt.Errorf("%w: give a larger --size, or none", err)
	}
	return f.fault(err)
}

// resume reads a snapshot. Flags may repeat what it holds, but not change it.
func (s Settings) resume(file *File) (ant.Snapshot, error) {
	snapshot, err := ant.ReadSnapshot(file.In, s.Memory)
	if err != nil {
		return snapshot, file.fault(err)
	}
	held := snapshot.Now.Setup()
	size, badSize := ants.SizeOn(held.Lattice(), s.Size)
	rule, badRule := ant.ParseRule(held.Lattice(), s.Rule.Value)
	for _, c := range []struct {
		flag    string
		differs bool
	}{
		{"the rule", s.Rule.Given && (badRule != nil || rule.String() != held.Ants[0].Rule.String())},
		{"--lattice", s.Lattice.Given && s.Lattice.Value != held.Lattice()},
		{"--world", s.Topology.Given && s.Topology.Value != held.Topology},
		{"--size", s.Size != nil && (badSize != nil || size != held.Size)},
		{"--ants", s.AntCount > 0 && s.AntCount != len(held.Ants)},
		{"--collide", s.Collide.Given && s.Collide.Value != held.Collide},
		{"--seed", s.Seed != "" && tool.SeedOf(s.Seed) != held.Seed},
		{"--ant", len(s.Ants) > 0},
		{"--soup", s.Soup.Given},
	} {
		if c.differs {
			return snapshot, fmt.Errorf("%s is a snapshot of %s, and holds the whole state: leave out %s",
				file.Name, view.Describe(held), c.flag)
		}
	}
	return snapshot, nil
}

// open is Build for a command, whose start is a file that it may name.
func (s Settings) open(files *output.Plan, endless bool) (World, error) {
	// The collector would otherwise let garbage grow as large as the cells.
	debug.SetGCPercent(25)
	file, err := openStart(files, s.Start)
	if err != nil {
		return World{}, err
	}
	w, err := s.Build(file, endless)
	if errors.Is(err, grid.ErrTooLarge) {
		return w, fmt.Errorf("%w: raise --memory", err)
	}
	if errors.As(err, new(*ant.MemoryError)) {
		return w, fmt.Errorf("%w: use a smaller world or the plane, or raise --memory", err)
	}
	return w, err
}

// openAgain is open for a command with a checkpoint, which remembers a seed that was picked.
func (s Settings) openAgain(env *tool.Env, endless bool, from *ants.Checkpoint) (World, error) {
	recalled := s.Seed == "" && s.needsSeed() && from.Seed() != ""
	if recalled {
		s.Seed = from.Seed()
	}
	w, err := s.open(env.Files, endless)
	w.SeedPicked = w.SeedPicked || recalled
	if err == nil && s.Seed != "" && !s.needsSeed() && s.Start == "" {
		env.Warn("--seed changes nothing without --soup or --collide duel")
	}
	return w, err
}

// openStart returns nil if there is no name. A snapshot may be replaced by a later one.
func openStart(files *output.Plan, name string) (*File, error) {
	if name == "" {
		return nil, nil
	}
	in, head, err := cells.Open(files, name)
	file := &File{Name: name, In: in, IsSnapshot: bytes.HasPrefix(head, []byte(ant.SnapshotMagic))}
	if file.IsSnapshot {
		files.AllowUpdate(name, snapshotExt)
	}
	return file, err
}
