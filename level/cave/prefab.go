package cave

import (
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/textfile"
	"github.com/formic-lab/formic/level"
)

// The limits of hand-made rooms.
const (
	MaxPrefabs    = 256
	MaxPrefabSide = 512
)

// A Prefab is a hand-made room, from [ReadPrefab]. Its doors are the floor on its outline.
type Prefab struct {
	Name string
	// At is the place of its top left tile, or nil for the seed to pick one. In an endless cave
	// it counts from the top left of chunk 0,0, and nil puts the room in every chunk.
	At *image.Point

	tiles *level.Map // with any start and exit
	shape *level.Map // floor for each tile that is part of the room
	lines []int      // of the file, for each row
}

// ReadPrefab reads a room as text: # is wall, . or + is floor, and S and E are the start and the exit.
// Spaces that it encloses are floor. Those round it are no part of it, so it may have any outline.
// Blank lines are skipped.
func ReadPrefab(r io.Reader) (Prefab, error) {
	text, err := textfile.Read(r, 1<<20)
	if err != nil {
		return Prefab{}, err
	}
	var p Prefab
	var lines []string
	width := 0
	unix := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(string(text))
	for i, line := range strings.Split(unix, "\n") {
		line = strings.TrimRight(line, " \t")
		if line == "" {
			continue
		}
		p.lines = append(p.lines, i+1)
		for x, c := range line {
			if !strings.ContainsRune("#.+SE ", c) {
				return Prefab{}, fmt.Errorf("%s: %q is no tile: write # for wall, . for floor, S or E",
					p.where(x, len(lines)), c)
			}
		}
		lines = append(lines, line)
		width = max(width, len(line))
	}
	if width == 0 {
		return Prefab{}, errors.New("it is empty: draw a room, with # for wall and . for floor")
	}
	if max(width, len(lines)) > MaxPrefabSide {
		return Prefab{}, fmt.Errorf("a room has at most %d tiles a side", MaxPrefabSide)
	}
	if err := p.draw(lines, width); err != nil {
		return Prefab{}, err
	}
	p.floorSpaces()
	return p, p.checkOutline()
}

// where names a tile by its place in the file.
func (p Prefab) where(x, y int) string { return fmt.Sprintf("line %d, column %d", p.lines[y], x+1) }

func (p *Prefab) draw(lines []string, width int) error {
	p.tiles, p.shape = level.New(width, len(lines)), level.New(width, len(lines))
	ends := map[rune]*image.Point{'S': &p.tiles.Start, 'E': &p.tiles.Exit}
	for y, line := range lines {
		for x, c := range line {
			p.shape.Set(x, y, c == ' ')
			p.tiles.Set(x, y, c == ' ' || c == '#')
			end := ends[c]
			if end == nil {
				continue
			}
			if *end != level.Nowhere {
				return fmt.Errorf("%s: there is a second %c: keep one", p.where(x, y), c)
			}
			*end = image.Pt(x, y)
		}
	}
	return nil
}

// floorSpaces makes floor of the spaces that the room encloses: those with some of it on all four sides,
// and any that join them and lie between two parts of it, as a gap left for a door does.
func (p Prefab) floorSpaces() {
	rows, columns := make([]image.Rectangle, p.shape.Height), make([]image.Rectangle, p.shape.Width)
	for at := range floorOf(p.shape) {
		tile := image.Rect(0, 0, 1, 1).Add(at)
		rows[at.Y], columns[at.X] = rows[at.Y].Union(tile), columns[at.X].Union(tile)
	}
	between := p.tiles.Clone()
	for at := range tilesOf(p.shape.Bounds()) {
		if p.shape.Wall(at.X, at.Y) && (at.In(rows[at.Y]) || at.In(columns[at.X])) {
			between.Set(at.X, at.Y, false)
		}
	}
	parts, enclosed := between.Regions(), map[int]bool{}
	for at := range floorOf(between) {
		if p.shape.Wall(at.X, at.Y) && at.In(rows[at.Y]) && at.In(columns[at.X]) {
			enclosed[parts.At(at.X, at.Y)] = true
		}
	}
	for at := range floorOf(between) {
		if enclosed[parts.At(at.X, at.Y)] {
			p.shape.Set(at.X, at.Y, false)
			p.tiles.Set(at.X, at.Y, false)
		}
	}
}

// end returns the room's start, or else its exit, or else [level.Nowhere].
func (p Prefab) end() image.Point {
	if p.tiles.Start != level.Nowhere {
		return p.tiles.Start
	}
	return p.tiles.Exit
}

// checkOutline refuses floor that no door leads to.
func (p Prefab) checkOutline() error {
	parts, entered := p.tiles.Regions(), map[int]bool{}
	for at := range floorOf(p.tiles) {
		if p.isDoor(at) {
			entered[parts.At(at.X, at.Y)] = true
		}
	}
	if len(entered) == 0 {
		return errors.New("the room has no door: put a . in its outer wall")
	}
	for at := range floorOf(p.tiles) {
		if !entered[parts.At(at.X, at.Y)] {
			return fmt.Errorf("%s: no door leads to this floor: open a way there", p.where(at.X, at.Y))
		}
	}
	return nil
}

// isDoor reports whether a tile of floor is on the outline.
func (p Prefab) isDoor(at image.Point) bool {
	return slices.ContainsFunc(Compass[:], func(out image.Point) bool { return p.shape.Wall(at.X+out.X, at.Y+out.Y) })
}

// doorsteps returns the room's rectangle with a margin, in which only the tiles before its doors are floor.
func (p Prefab) doorsteps(margin int) *level.Map {
	steps := level.New(p.tiles.Width+2*margin, p.tiles.Height+2*margin)
	for at := range floorOf(p.tiles) {
		for _, out := range Compass {
			for n, step := 0, at.Add(out); n < margin && p.shape.Wall(step.X, step.Y); n, step = n+1, step.Add(out) {
				steps.Set(step.X+margin, step.Y+margin, false)
			}
		}
	}
	return steps
}
