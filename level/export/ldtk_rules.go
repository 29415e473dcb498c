package export

import (
	"image"
	"slices"
	"strings"
)

// ldtkRules say what the layers do, for LDtk to do again as a level is edited.
// The first rule that matches a place gives its tile.
//
// LDtk's rules see one value everywhere beyond a level. So in a chunk, each outermost
// place with floor beyond it gets rules of its own, which a modulo pins to its place.
type ldtkRules struct {
	tileset *Tileset
	layers  []ldtkLayer // highest first
	uids    map[ldtkOrigin]int
	nextUID int
}

type ldtkLayer struct {
	*layer
	uid    int
	groups []object
}

// An ldtkOrigin tells which rule gives a tile.
type ldtkOrigin struct {
	look  *look
	tile  int
	place image.Point // or anywhere
}

var anywhere = image.Pt(-1, -1)

func newLDtkRules(l Level, t *Tileset) *ldtkRules {
	r := &ldtkRules{tileset: t, uids: map[ldtkOrigin]int{}, nextUID: uidRules}
	for _, a := range slices.Backward(t.layers()) {
		var border, rock []object
		for i := range a.looks {
			rock = append(rock, r.rules(&a.looks[i], 0, anywhere)...)
		}
		for i := 0; l.Chunk != nil && i < l.Width*l.Height; i++ {
			if p := image.Pt(i%l.Width, i/l.Width); !p.In(l.Bounds().Inset(1)) {
				border = append(border, r.border(l, a, p)...)
			}
		}
		made := ldtkLayer{a, uidGround, slices.Concat(r.group("Border", border), r.group("Rock", rock))}
		if a.name != ground {
			made.uid = r.newUID()
		}
		r.layers = append(r.layers, made)
	}
	return r
}

func (r *ldtkRules) newUID() int {
	r.nextUID++
	return r.nextUID - 1
}

// border gives each look that an outermost place can take as the inner tiles are edited,
// unless the other rules give it.
func (r *ldtkRules) border(l Level, a *layer, p image.Point) (rules []object) {
	var beyond, inner patch
	for i, d := range around {
		switch q := p.Add(d); {
		case !q.In(l.Bounds()):
			beyond |= 1 << i
		case q.In(l.Bounds().Inset(1)):
			inner |= 1 << i
		}
	}
	now := l.patch(p.X, p.Y)
	for i, k := range a.looks {
		if (k.walls^now)&k.known&^inner != 0 || k.known&beyond&^k.walls == 0 {
			continue
		}
		for _, rule := range r.rules(&a.looks[i], beyond, p) {
			rules = append(rules, with(rule, object{
				"xModulo": l.Width, "yModulo": l.Height, "xOffset": p.X, "yOffset": p.Y,
			}))
		}
	}
	return rules
}

// rules match a look, whatever some neighbours are. Each variant has its share of the places
// that those before it leave.
func (r *ldtkRules) rules(k *look, ignored patch, place image.Point) (rules []object) {
	var pattern [9]int // 1 is wall, -1 is not, and 0 is either
	for i, d := range around {
		pattern[4+3*d.Y+d.X] = int(k.known&^ignored>>i&1) * (2*int(k.walls>>i&1) - 1)
	}
	for i, v := range k.tiles {
		uid := r.newUID()
		r.uids[ldtkOrigin{k, v.Tile, place}] = uid
		rules = append(rules, object{
			"uid": uid, "active": true, "size": 3, "pattern": pattern, "tileRectsIds": [][]int{{r.tileset.ldtkID(v.Tile)}},
			"chance":           v.Weight / totalWeight(k.tiles[i:]),
			"outOfBoundsValue": 1, "alpha": 1, "breakOnMatch": true, "flipX": false, "flipY": false,
			"xModulo": 1, "yModulo": 1, "xOffset": 0, "yOffset": 0, "tileXOffset": 0, "tileYOffset": 0,
			"tileRandomXMin": 0, "tileRandomXMax": 0, "tileRandomYMin": 0, "tileRandomYMax": 0, "checker": "None",
			"tileMode": "Single", "pivotX": 0, "pivotY": 0, "invalidated": false,
			"perlinActive": false, "perlinSeed": 1, "perlinScale": 0.2, "perlinOctaves": 2,
		})
	}
	return rules
}

// group returns a list of one group, or none if there are no rules.
func (r *ldtkRules) group(name string, rules []object) []object {
	if rules == nil {
		return nil
	}
	return []object{{
		"uid": r.newUID(), "name": name, "color": nil, "icon": nil, "active": true, "isOptional": false,
		"usesWizard": false, "requiredBiomeValues": none, "biomeRequirementMode": 0, "rules": rules,
	}}
}

// tiles returns what the rules make of a layer.
func (r *ldtkRules) tiles(l Level, a *layer) []ldtkTile {
	t, tiles := r.tileset, make([]ldtkTile, l.Width*l.Height)
	for i := range tiles {
		p := image.Pt(i%l.Width, i/l.Width)
		k := a.lookAt(&l, p.X, p.Y)
		tile := pick(l, k.tiles, p)
		uid, pinned := r.uids[ldtkOrigin{k, tile, p}]
		if !pinned {
			uid = r.uids[ldtkOrigin{k, tile, anywhere}]
		}
		at, from := p.Mul(t.Tile.X), t.rect(tile).Min
		tiles[i] = ldtkTile{[2]int{at.X, at.Y}, [2]int{from.X, from.Y}, 0, t.ldtkID(tile), [2]int{uid, i}, 1}
	}
	return tiles
}

// instances returns the layers of tiles in a level.
func (r *ldtkRules) instances(l Level, base object, iid func(string) string) (layers []object) {
	for _, a := range r.layers {
		at := a.offset(r.tileset.Tile)
		layer := with(base, object{
			"__identifier": a.name, "__type": "AutoLayer", "iid": iid(strings.ToLower(a.name)), "layerDefUid": a.uid,
			"__tilesetDefUid": uidTileset, "__tilesetRelPath": r.tileset.ImagePath, "autoLayerTiles": r.tiles(l, a.layer),
			"__pxTotalOffsetX": at.X, "__pxTotalOffsetY": at.Y,
		})
		if a.name == ground {
			walls := make([]int, l.Width*l.Height)
			for i := range walls {
				if l.Wall(i%l.Width, i/l.Width) {
					walls[i] = 1
				}
			}
			layer["__type"], layer["intGridCsv"] = "IntGrid", walls
		}
		layers = append(layers, layer)
	}
	return layers
}

// definitions returns those of the layers of tiles. The ground holds the walls that all follow.
func (r *ldtkRules) definitions(base object) (layers []object) {
	for _, a := range r.layers {
		at := a.offset(r.tileset.Tile)
		own := object{"__type": "AutoLayer", "type": "AutoLayer", "autoSourceLayerDefUid": uidGround}
		if a.name == ground {
			value := object{"value": 1, "identifier": "Wall", "color": hex(wall), "tile": nil, "groupUid": 0}
			own = object{"__type": "IntGrid", "type": "IntGrid", "intGridValues": []object{value}}
		}
		layers = append(layers, with(with(base, own), object{
			"identifier": a.name, "uid": a.uid, "tilesetDefUid": uidTileset, "autoRuleGroups": a.groups,
			"pxOffsetX": at.X, "pxOffsetY": at.Y,
		}))
	}
	return layers
}

// ldtkGrid counts columns and rows as LDtk does: a part of a tile counts as one.
func (t *Tileset) ldtkGrid() (columns, rows int) {
	size, step := t.Image.Bounds().Size(), t.Tile.X+t.Spacing
	return (size.X - 2*t.Margin + step - 1) / step, (size.Y - 2*t.Margin + step - 1) / step
}

// ldtkID returns LDtk's number for a tile, or NoTile if it takes the tile for margin.
func (t *Tileset) ldtkID(tile int) int {
	ours, _ := t.grid()
	columns, rows := t.ldtkGrid()
	if tile%ours >= columns || tile/ours >= rows {
		return NoTile
	}
	return tile/ours*columns + tile%ours
}

// fitsLDtk reports whether LDtk has a number for every tile that a rule may name.
func (t *Tileset) fitsLDtk() bool {
	return !slices.ContainsFunc(t.layers(), func(a *layer) bool {
		return slices.ContainsFunc(a.used(0), func(tile int) bool { return t.ldtkID(tile) == NoTile })
	})
}
