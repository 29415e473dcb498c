package ant

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/formic-lab/formic/grid"
)

// SnapshotMagic starts every snapshot. The version and a newline follow.
const SnapshotMagic = "formic ant snapshot "

const (
	snapshotVersion = 1
	maxHeaderBytes  = 256 << 20
)

// A Snapshot is the whole state of a run. docs/files.md gives the file's format.
type Snapshot struct {
	Now *World
	// Start is the state that Now came from, or nil. Endings and ages that depend
	// on the past are worked out from it.
	Start *World
}

type storedWorld struct {
	Lattice string      `json:"lattice"`
	World   string      `json:"world"`
	Size    [3]int64    `json:"size"`
	Collide string      `json:"collide"`
	Seed    uint64      `json:"seed"`
	Steps   int64       `json:"steps"`
	Rules   []string    `json:"rules"`
	Ants    []storedAnt `json:"ants"`
}

type storedAnt struct {
	Rule    int      `json:"rule"`
	At      [3]int64 `json:"at"`
	Heading string   `json:"heading"`
	State   uint8    `json:"state,omitempty"`
	Away    string   `json:"away,omitempty"`
	Since   int64    `json:"since,omitempty"`
}

var absenceNames = []string{"", "left", "awaited", "dead"}

// String returns "left", "awaited" or "dead", and "" for an ant that is present.
func (a Absence) String() string { return absenceNames[a] }

// Write writes the snapshot.
func (s Snapshot) Write(w io.Writer) error {
	if _, err := fmt.Fprintf(w, "%s%d\n", SnapshotMagic, snapshotVersion); err != nil {
		return err
	}
	packed, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // the level is valid
	for _, world := range []*World{s.Now, s.Start} {
		if world == nil {
			continue
		}
		if err := world.write(packed); err != nil {
			return err
		}
	}
	return packed.Close()
}

func (w *World) write(out io.Writer) error {
	if err := EncodeFields(out, store(w.setup)); err != nil {
		return err
	}
	return w.cells.Encode(out)
}

func store(s Setup) storedWorld {
	l := s.Lattice()
	stored := storedWorld{
		Lattice: l.String(), World: s.Topology.String(), Size: [3]int64{s.Size.X, s.Size.Y, s.Size.Z},
		Collide: s.Collide.String(), Seed: s.Seed, Steps: s.Steps,
	}
	numbers := map[string]int{}
	for _, a := range s.Ants {
		if _, ok := numbers[a.Rule.text]; !ok {
			numbers[a.Rule.text], stored.Rules = len(stored.Rules), append(stored.Rules, a.Rule.text)
		}
		stored.Ants = append(stored.Ants, storedAnt{
			numbers[a.Rule.text], [3]int64{a.At.X, a.At.Y, a.At.Z}, a.Heading.Name(l), a.State, a.Away.String(), a.Since,
		})
	}
	return stored
}

// ReadSnapshot reads a snapshot into worlds that may each take that much memory,
// or with 0 [DefaultMemory].
func ReadSnapshot(r io.Reader, memory int64) (Snapshot, error) {
	in := bufio.NewReader(r)
	line, _ := in.ReadSlice('\n')
	version, ok := strings.CutPrefix(string(line), SnapshotMagic)
	switch {
	case !ok:
		return Snapshot{}, errors.New("it is not a formic snapshot")
	case strings.HasSuffix(version, "\r\n"):
		return Snapshot{}, errors.New("the snapshot was damaged by being copied as text: copy it again, as binary")
	case strings.HasSuffix(version, "\n") && version != fmt.Sprintln(snapshotVersion):
		return Snapshot{}, fmt.Errorf("the snapshot has version %.20q, and this formic reads up to %d: upgrade formic", strings.TrimSpace(version), snapshotVersion)
	}
	s, err := readWorlds(in, memory)
	var tooLarge *MemoryError
	switch {
	case err == nil || errors.Is(err, grid.ErrTooLarge) || errors.As(err, &tooLarge):
		return s, err
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return s, errors.New("the snapshot is cut short: copy it again")
	}
	return s, fmt.Errorf("the snapshot is damaged: %w", err)
}

func readWorlds(r io.Reader, memory int64) (Snapshot, error) {
	packed, err := gzip.NewReader(r)
	if err != nil {
		return Snapshot{}, err
	}
	in := bufio.NewReader(packed)
	var s Snapshot
	for _, world := range []**World{&s.Now, &s.Start} {
		if *world, err = readWorld(in, memory); err != nil {
			return Snapshot{}, err
		}
		// Reaching the end also tests the checksum.
		if _, err := in.Peek(1); errors.Is(err, io.EOF) {
			return s, s.checkStart()
		} else if err != nil {
			return Snapshot{}, err
		}
	}
	return Snapshot{}, errors.New("it goes on after its end")
}

func (s Snapshot) checkStart() error {
	if s.Start == nil {
		return nil
	}
	a, b := s.Now.setup, s.Start.setup
	sameRule := func(x, y Ant) bool { return x.Rule.text == y.Rule.text }
	if a.Topology != b.Topology || a.Shape() != b.Shape() || a.Collide != b.Collide || !slices.EqualFunc(a.Ants, b.Ants, sameRule) {
		return errors.New("its start belongs to another world")
	}
	return nil
}

func readWorld(in *bufio.Reader, memory int64) (*World, error) {
	var stored storedWorld
	if err := DecodeFields(in, &stored); err != nil {
		return nil, err
	}
	s, err := stored.setup()
	if err != nil {
		return nil, err
	}
	s.Memory = memory
	if err := s.Check(); err != nil {
		return nil, err
	}
	cells, err := grid.Decode(in, s.Shape(), s.Colours(), s.roomToDecode())
	if err != nil {
		return nil, err
	}
	return adopt(s, cells)
}

func (s Setup) roomToDecode() int64 { return max(s.memory(), 2*int64(s.Shape().Bytes())) }

func (stored storedWorld) setup() (Setup, error) {
	point := func(v [3]int64) grid.Point { return grid.Point{X: v[0], Y: v[1], Z: v[2]} }
	l, badLattice := grid.ParseLattice(stored.Lattice)
	topology, badWorld := ParseTopology(stored.World)
	collide, badCollide := ParseCollision(stored.Collide)
	s := Setup{Topology: topology, Size: point(stored.Size), Collide: collide, Seed: stored.Seed, Steps: stored.Steps}
	err := cmp.Or(badLattice, badWorld, badCollide)
	rules := make([]*Rule, len(stored.Rules))
	for i := 0; i < len(rules) && err == nil; i++ {
		rules[i], err = ParseRule(l, stored.Rules[i])
	}
	if err != nil {
		return s, err
	}
	for i, a := range stored.Ants {
		heading, err := ParseHeading(l, a.Heading)
		away := slices.Index(absenceNames, a.Away)
		if err != nil || away < 0 || a.Rule < 0 || a.Rule >= len(rules) {
			return s, fmt.Errorf("ant %d makes no sense", i+1)
		}
		s.Ants = append(s.Ants, Ant{rules[a.Rule], point(a.At), heading, a.State, Absence(away), a.Since})
	}
	return s, nil
}
