package export

import (
	"image"
	"slices"

	"github.com/formic-lab/formic/internal/splitmix"
)

// A Variant is one of several tiles for the same thing.
type Variant struct {
	Tile   int
	Weight float64 // above 0
}

// Use makes one tile stand for one of [KindNames].
func (t *Tileset) Use(kind, tile int) { t.Kinds[kind], t.Variants[kind] = tile, nil }

// UseEdges takes the tiles to lie as in [Builtin]. Variants that lie after those are kept.
func (t *Tileset) UseEdges() {
	t.Edges = true
	for kind, variants := range t.Variants {
		t.Kinds[kind] = kind
		t.Variants[kind] = slices.DeleteFunc(slices.Clone(variants), func(v Variant) bool {
			return v.Tile != kind && v.Tile < builtinTiles
		})
		if !slices.ContainsFunc(variants, func(v Variant) bool { return v.Tile == kind }) {
			t.Variants[kind] = nil
		}
	}
}

// choices returns the tiles that may stand for a kind.
func (t *Tileset) choices(kind int) []Variant {
	if len(t.Variants[kind]) == 0 {
		return []Variant{{t.Kinds[kind], 1}}
	}
	return t.Variants[kind]
}

func totalWeight(variants []Variant) (total float64) {
	for _, v := range variants {
		total += v.Weight
	}
	return total
}

// pick returns the variant for a place. A chunk counts its places from the
// origin of its cave, so that chunks do not repeat one pattern.
func pick(l Level, variants []Variant, p image.Point) int {
	x, y := int64(p.X), int64(p.Y)
	if l.Chunk != nil {
		x += l.Chunk.X * int64(l.Width)
		y += l.Chunk.Y * int64(l.Height)
	}
	random := splitmix.Next(splitmix.Next(splitmix.Scramble(l.Seed)+uint64(x)) + uint64(y))
	// The conversion forbids fused arithmetic, which only some processors have.
	left := float64(float64(random>>11) / (1 << 53) * totalWeight(variants))
	for _, v := range variants {
		left -= v.Weight
		if left < 0 {
			return v.Tile
		}
	}
	return variants[0].Tile
}

// endTile returns the tile of the start or the exit, or NoTile.
func (t *Tileset) endTile(l Level, kind int) int { return pick(l, t.choices(kind), image.Pt(-kind, 0)) }
