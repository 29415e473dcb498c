package export

import (
	"image"
	"slices"
)

// ldtkRules say what [Tileset.ground] does, for LDtk to do again as a level is edited.
// The first rule that matches a place gives its tile.
//
// LDtk's rules see one value everywhere beyond a level. So in a chunk, each outermost
// wall with floor beyond it gets rules of its own, which a modulo pins to its place.
type ldtkRules struct {
	tileset      *Tileset
	border, rock []object
	uids         map[ldtkOrigin]int
	nextUID      int
}

// An ldtkOrigin tells which rule gives a tile.
type ldtkOrigin struct {
	tile  int
	wall  bool
	place image.Point // or anywhere
}

var anywhere = image.Pt(-1, -1)

func newLDtkRules(l Level, t *Tileset) *ldtkRules {
	r := &ldtkRules{tileset: t, uids: map[ldtkOrigin]int{}, nextUID: uidRules}
	r.addKind(floor, [9]int{4: -1})
	if t.Edges {
		for _, look := range edges {
			r.rock = append(r.rock, r.rule(edgeTiles[look], ldtkPattern(look, 0), anywhere))
		}
	}
	r.addKind(wall, [9]int{4: 1})
	for i := 0; t.Edges && l.Chunk != nil && i < l.Width*l.Height; i++ {
		p := image.Pt(i%l.Width, i/l.Width)
		if l.Wall(p.X, p.Y) && !p.In(l.Bounds().Inset(1)) {
			r.addBorder(l, p)
		}
	}
	return r
}

// addKind gives each variant its share of the places that those before it leave.
func (r *ldtkRules) addKind(kind int, pattern [9]int) {
	variants := r.tileset.choices(kind)
	for i, v := range variants {
		rule := r.rule(v.Tile, pattern, anywhere)
		rule["chance"] = v.Weight / totalWeight(variants[i:])
		r.rock = append(r.rock, rule)
	}
}

// addBorder adds each look that an outermost wall can take as the inner tiles are edited,
// unless the other rules give it.
func (r *ldtkRules) addBorder(l Level, p image.Point) {
	var beyond, inner uint8
	for i, d := range around {
		switch q := p.Add(d); {
		case !q.In(l.Bounds()):
			beyond |= 1 << i
		case q.In(l.Bounds().Inset(1)):
			inner |= 1 << i
		}
	}
	ring := l.ring(p.X, p.Y)
	for _, look := range edges {
		possible := (look^ring)&sidesAndCornersThatShow(look)&^inner == 0
		if possible && edgeTiles[look|beyond] != edgeTiles[look] {
			rule := r.rule(edgeTiles[look], ldtkPattern(look, beyond), p)
			r.border = append(r.border, with(rule, object{
				"xModulo": l.Width, "yModulo": l.Height, "xOffset": p.X, "yOffset": p.Y,
			}))
		}
	}
}

// ldtkPattern matches the walls with a look, whatever some neighbours are.
// In a pattern 1 is wall, -1 is not, and 0 is either.
func ldtkPattern(look, ignored uint8) [9]int {
	pattern, shown := [9]int{4: 1}, sidesAndCornersThatShow(look)&^ignored
	for i, d := range around {
		pattern[4+3*d.Y+d.X] = int(shown>>i&1) * (2*int(look>>i&1) - 1)
	}
	return pattern
}

func (r *ldtkRules) rule(tile int, pattern [9]int, place image.Point) object {
	uid := r.nextUID
	r.nextUID++
	r.uids[ldtkOrigin{tile, pattern[4] == 1, place}] = uid
	return object{
		"uid": uid, "active": true, "size": 3, "pattern": pattern, "tileRectsIds": [][]int{{r.tileset.ldtkID(tile)}},
		"outOfBoundsValue": 1, "alpha": 1, "chance": 1, "breakOnMatch": true, "flipX": false, "flipY": false,
		"xModulo": 1, "yModulo": 1, "xOffset": 0, "yOffset": 0, "tileXOffset": 0, "tileYOffset": 0,
		"tileRandomXMin": 0, "tileRandomXMax": 0, "tileRandomYMin": 0, "tileRandomYMax": 0, "checker": "None",
		"tileMode": "Single", "pivotX": 0, "pivotY": 0, "invalidated": false,
		"perlinActive": false, "perlinSeed": 1, "perlinScale": 0.2, "perlinOctaves": 2,
	}
}

// uid returns the rule that gives a place its tile.
func (r *ldtkRules) uid(tile int, wall bool, place image.Point) int {
	if uid, pinned := r.uids[ldtkOrigin{tile, wall, place}]; pinned {
		return uid
	}
	return r.uids[ldtkOrigin{tile, wall, anywhere}]
}

func (r *ldtkRules) groups() []object {
	group := object{
		"uid": uidRuleGroup, "name": "Rock", "color": nil, "icon": nil, "active": true, "isOptional": false,
		"usesWizard": false, "requiredBiomeValues": none, "biomeRequirementMode": 0, "rules": r.rock,
	}
	if len(r.border) == 0 {
		return []object{group}
	}
	return []object{with(group, object{"uid": uidBorderGroup, "name": "Border", "rules": r.border}), group}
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
	used := slices.Concat(t.choices(floor), t.choices(wall))
	for i := 0; t.Edges && i < len(edges); i++ {
		used = append(used, Variant{Tile: firstEdge + i})
	}
	return !slices.ContainsFunc(used, func(v Variant) bool { return t.ldtkID(v.Tile) == NoTile })
}
