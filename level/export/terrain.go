package export

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/words"
)

// A wangSet is a terrain set as Tiled stores it. Each tile has a colour, counted from 1, at each
// side and corner.
type wangSet struct {
	Name, Type string
	Colours    []struct{ Name string } `json:"colors"` //nolint:misspell // Tiled spells it so
	WangTiles  []struct {
		TileID int
		WangID []int
	}
}

// A terrain is the tiles in which wall meets floor.
type terrain struct {
	shape patch // which of a tile's sides and corners have a colour
	// rimmed is the kind whose tiles hold the rim, while the other's are plain.
	rimmed int
	tiles  map[patch][]Variant // by where the tile shows that kind
}

// Autotiles reports whether a tile depends on its neighbours.
func (t *Tileset) Autotiles() bool { return t.Edges || t.terrain != nil }

func (t *Tileset) autotiles() *terrain {
	if !t.Edges {
		return t.terrain
	}
	s := &terrain{sides | corners, wall, map[patch][]Variant{}}
	for ring, tile := range wallLooks {
		s.tiles[ring] = []Variant{{tile, 1}}
	}
	return s
}

// edgeTiles chooses from an edge set or a mixed one.
func (t *Tileset) edgeTiles(s *terrain, p patch) (known patch, tiles []Variant) {
	if p.kind() != s.rimmed {
		return centre, t.choices(p.kind())
	}
	if s.rimmed == floor {
		p = ^p
	}
	known = p.showing() & s.shape
	if p&known == s.shape {
		return centre | known, t.choices(s.rimmed)
	}
	return centre | known, s.nearest(p&known, t.choices(s.rimmed))
}

// cornerTiles chooses the tile whose top left corner lies in a place.
func (t *Tileset) cornerTiles(s *terrain, p patch) (known patch, tiles []Variant) {
	const east, southEast, south = 1 << 2, 1 << 3, 1 << 4
	known = centre | east | southEast | south
	shown := p&centre>>1 | p&east>>1 | p&southEast | p&south<<1
	if shown == 0 || shown == corners {
		return known, t.choices(p.kind())
	}
	if s.rimmed == floor {
		shown ^= corners
	}
	return known, s.nearest(shown, t.choices(s.rimmed))
}

// nearest returns the tiles that are most like those wanted, which may be the solid ones.
// Sides count for more than corners, and showing too little is worse than too much.
func (s *terrain) nearest(want patch, solid []Variant) []Variant {
	if tiles := s.tiles[want]; tiles != nil {
		return tiles
	}
	size := func(p patch) int { return 4*bits.OnesCount16(uint16(p&sides)) + bits.OnesCount16(uint16(p&corners)) }
	best, least := solid, 2*size(s.shape&^want)
	for p := range s.shape {
		if cost := 3*size(want&^p) + 2*size(p&^want); s.tiles[p] != nil && p != 0 && cost < least {
			best, least = s.tiles[p], cost
		}
	}
	return best
}

// count returns how many of the looks between solid floor and solid wall have tiles, and how many
// there are. A lone tile is left out, as Tiled cannot tell it from the ground around it.
func (s *terrain) count() (have, all int) {
	for p := patch(1); p < s.shape; p++ {
		if p&^s.shape != 0 || s.shape != corners && p&^p.showing() != 0 {
			continue
		}
		all++
		have += min(len(s.tiles[p]), 1)
	}
	return have, all
}

// HasTerrain reports whether the tileset's file has a terrain set.
func (t *Tileset) HasTerrain() bool { return t.file != nil && len(t.file.WangSets) > 0 }

// HasWallClass reports whether the tileset's file has a tile of class wall.
func (t *Tileset) HasWallClass() bool {
	return t.file != nil && slices.ContainsFunc(t.file.Tiles, func(e tileEntry) bool { return t.file.kind(e.ID) == wall })
}

// UseTerrain picks tiles by a terrain set of the tileset's file. The names, each optional, are
// those of the set, the wall's colour and the floor's. Colours that are not named are told by their
// own names, or by their tiles' classes. It returns how many edges the set lacks, for which the
// nearest tiles stand in. If the set has no plain floor or wall, that kind is left as [NoTile].
func (t *Tileset) UseTerrain(names ...string) (lacking int, err error) {
	if !t.HasTerrain() {
		return 0, errors.New("it has no terrain set")
	}
	var known []string
	for _, set := range t.file.WangSets {
		if colours, ok := t.file.colours(set, names); ok {
			return t.useTerrain(set, colours)
		}
		var list []string
		for _, c := range set.Colours {
			list = append(list, c.Name)
		}
		known = append(known, fmt.Sprintf("%q has %s", set.Name, cmp.Or(words.List(list, "and"), "no colours")))
	}
	problem := "no colour of a terrain set is known to be the wall or the floor"
	for _, name := range slices.Backward(names) {
		has := func(set wangSet) bool { return strings.EqualFold(set.Name, name) || set.colour(name) > 0 }
		if !slices.ContainsFunc(t.file.WangSets, has) {
			problem = fmt.Sprintf("no terrain set or colour is named %.40q", name)
		}
	}
	return 0, fmt.Errorf("%s (%s)", problem, words.OneLine(words.Clip(strings.Join(known, "; "), 200)))
}

// colour returns the number of the colour with a name, or 0.
func (s wangSet) colour(name string) int {
	return 1 + slices.IndexFunc(s.Colours, func(c struct{ Name string }) bool { return strings.EqualFold(c.Name, name) })
}

// colours returns those of the floor and the wall, of which one may be 0: no colour.
func (f *tilesetFile) colours(set wangSet, names []string) (colours [2]int, ok bool) {
	if len(names) > 0 && strings.EqualFold(names[0], set.Name) && (len(names) == 3 || set.colour(names[0]) == 0) {
		names = names[1:]
	}
	for i, name := range names {
		if i > 1 || set.colour(name) == 0 {
			return colours, false
		}
		colours[wall-i] = set.colour(name)
	}
	offer := func(kind, colour int) {
		if colours[kind] == 0 && colours[1-kind] != colour {
			colours[kind] = colour
		}
	}
	for _, hint := range []string{"floor", "wall", "ground", "rock", "path"} {
		kind := floor
		if hint == "wall" || hint == "rock" {
			kind = wall
		}
		for i, c := range set.Colours {
			if strings.Contains(strings.ToLower(c.Name), hint) {
				offer(kind, i+1)
			}
		}
	}
	for _, tile := range set.WangTiles {
		if kind, colour := f.kind(tile.TileID), set.solid(tile.WangID); colour > 0 && (kind == floor || kind == wall) {
			offer(kind, colour)
		}
	}
	ok = colours != [2]int{}
	for kind, colour := range colours {
		if colour > 0 && len(set.Colours) == 2 {
			offer(1-kind, 3-colour)
		}
	}
	return colours, ok
}

// settle gives a set the type that its tiles have, as a corner set may be marked as mixed.
func (s *wangSet) settle() {
	var used patch
	for _, tile := range s.WangTiles {
		used |= where(tile.WangID, 0) ^ (sides | corners)
	}
	switch {
	case s.Type == "corner" || s.Type == "edge":
	case used&sides == 0:
		s.Type = "corner"
	case used&corners == 0:
		s.Type = "edge"
	}
}

func (s wangSet) shape() patch {
	switch s.Type {
	case "corner":
		return corners
	case "edge":
		return sides
	}
	return sides | corners
}

// where returns the sides and corners of a tile that have a colour.
func where(id []int, colour int) (p patch) {
	for i, c := range id[:min(len(id), 8)] {
		if c == colour {
			p |= 1 << i
		}
	}
	return p
}

// solid returns the colour that a tile has all over, or 0.
func (s wangSet) solid(id []int) int {
	for _, colour := range id {
		if where(id, colour)&s.shape() == s.shape() && colour <= len(s.Colours) {
			return colour
		}
	}
	return 0
}

// terrain collects the tiles that hold just two colours, of which the first is the rimmed kind's.
func (f *tilesetFile) terrain(set wangSet, rimmed, colour, other int) *terrain {
	s := &terrain{set.shape(), rimmed, map[patch][]Variant{}}
	for _, tile := range set.WangTiles {
		shown := where(tile.WangID, colour) & s.shape
		if shown != 0 && shown|where(tile.WangID, other)&s.shape == s.shape {
			s.tiles[shown] = f.withVariant(s.tiles[shown], tile.TileID)
		}
	}
	return s
}

func (t *Tileset) useTerrain(set wangSet, colours [2]int) (lacking int, err error) {
	// Either kind may have been drawn as an island, in the other or in no colour.
	var best *terrain
	lacking = math.MaxInt
	for _, rimmed := range []int{wall, floor} {
		for _, other := range []int{colours[1-rimmed], 0} {
			s := t.file.terrain(set, rimmed, colours[rimmed], other)
			if have, all := s.count(); have > 0 && all-have < lacking && colours[rimmed] > 0 {
				best, lacking = s, all-have
			}
		}
	}
	if best == nil {
		return 0, fmt.Errorf("the terrain set %.40q has no tile in which its wall meets its floor", set.Name)
	}
	// Tiles of the set come first, and then those that only have a class.
	var plain [2][]Variant
	inSet := map[int]bool{}
	for _, tile := range set.WangTiles {
		inSet[tile.TileID] = where(tile.WangID, 0) != sides|corners
		kind := slices.Index(colours[:], set.solid(tile.WangID))
		switch {
		case kind < 0 || colours[kind] == 0:
		case kind != best.rimmed && t.file.kind(tile.TileID) == best.rimmed:
			inSet[tile.TileID] = false
		default:
			plain[kind] = t.file.withVariant(plain[kind], tile.TileID)
		}
	}
	for _, tile := range t.file.Tiles {
		switch kind := t.file.kind(tile.ID); {
		case inSet[tile.ID] || kind != floor && kind != wall:
		case kind == best.rimmed && best.shape != corners && plain[kind] != nil:
			best.tiles[0] = t.file.withVariant(best.tiles[0], tile.ID)
		default:
			plain[kind] = t.file.withVariant(plain[kind], tile.ID)
		}
	}
	for kind, tiles := range plain {
		t.Use(kind, NoTile)
		if tiles != nil {
			t.Kinds[kind], t.Variants[kind] = tiles[0].Tile, tiles
		}
	}
	t.terrain, t.Edges = best, false
	return lacking, nil
}

func (t *Tileset) seeThrough(tile int) bool { return !t.picture(tile, image.Pt(side, side)).Opaque() }
