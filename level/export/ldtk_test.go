package export

import (
	"encoding/json"
	"image"
	"image/draw"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/level"
)

type editorRule struct {
	UID, OutOfBoundsValue              int
	XModulo, YModulo, XOffset, YOffset int
	Chance                             float64
	Pattern                            [9]int
	TileRectsIDs                       [][]int
}

// An editor is a project as LDtk reads it. The schema knows only shapes.
type editor struct {
	Defs struct {
		Layers []struct {
			AutoRuleGroups []struct{ Rules []editorRule }
		}
		Tilesets []struct{ PxWid, Padding, Spacing, TileGridSize float64 }
	}
	Levels []struct {
		PxWid, PxHei   int
		LayerInstances []struct {
			IntGridCSV      []int
			AutoLayerTiles  []ldtkTile
			EntityInstances []struct {
				Px   [2]int
				Tile image.Point `json:"__tile"`
			}
		}
	}
}

func openInEditor(t *testing.T, l Level, set *Tileset) (e editor) {
	must(t, json.Unmarshal(written(t, "x.ldtk", l, Options{Tileset: set}), &e))
	return e
}

// source returns the pixel at which the editor finds a tile.
func (e editor) source(id int) image.Point {
	s := e.Defs.Tilesets[0]
	step := s.TileGridSize + s.Spacing
	columns := int(math.Ceil((s.PxWid - 2*s.Padding) / step))
	return image.Pt(id%columns, id/columns).Mul(int(step)).Add(image.Pt(int(s.Padding), int(s.Padding)))
}

// rule returns the first rule that matches a place in a map.
func (e editor) rule(m *level.Map, x, y int) editorRule {
	matches := func(r editorRule) bool {
		for k, want := range r.Pattern {
			p := image.Pt(x+k%3-1, y+k/3-1)
			wall := m.Wall(p.X, p.Y) && (p.In(m.Bounds()) || r.OutOfBoundsValue == 1)
			if want != 0 && wall != (want == 1) {
				return false
			}
		}
		return (x-r.XOffset)%r.XModulo == 0 && (y-r.YOffset)%r.YModulo == 0
	}
	for _, group := range e.Defs.Layers[1].AutoRuleGroups {
		if i := slices.IndexFunc(group.Rules, matches); i >= 0 {
			return group.Rules[i]
		}
	}
	return editorRule{}
}

// piece cuts a chunk from a whole map.
func piece(whole *level.Map, r image.Rectangle) Level {
	return Level{Map: whole.Crop(r), Chunk: &Chunk{X: 1, Y: -1, Surround: whole.Crop(r.Inset(-1))}}
}

// This draws a project as a game would, and runs its rules as the editor would.
func TestLDtkHoldsTheLevel(t *testing.T) {
	ragged := own(t, ownTSX, "")
	ragged.Margin, ragged.Spacing = 0, 0
	for _, set := range []*Tileset{Builtin(), own(t, ownTSX, ""), ragged, sheets[3].make(t)}[:needs.Cases(3, 4)] {
		for _, l := range []Level{sample(), piece(sample().Map, image.Rect(2, 3, 60, 50))} {
			e := openInEditor(t, l, set)
			room := e.Levels[0]
			ground, img := room.LayerInstances[1], image.NewRGBA(image.Rect(0, 0, room.PxWid, room.PxHei))
			put := func(at [2]int, from image.Point) {
				draw.Draw(img, image.Rectangle{Max: set.Tile}.Add(image.Pt(at[0], at[1])), set.Image, from, draw.Over)
			}
			for i, tile := range ground.AutoLayerTiles {
				x, y, from := i%l.Width, i/l.Width, image.Pt(tile.Source[0], tile.Source[1])
				put(tile.Place, from)
				if (ground.IntGridCSV[i] == 1) != l.Wall(x, y) || e.source(tile.Tile) != from {
					t.Fatalf("the editor would take %+v for another tile", tile)
				}
				rule := e.rule(l.Map, x, y)
				if rule.TileRectsIDs[0][0] != tile.Tile || tile.Origin != [2]int{rule.UID, i} {
					t.Fatalf("the editor would replace %+v by %+v", tile, rule)
				}
			}
			for _, entity := range room.LayerInstances[0].EntityInstances {
				put(entity.Px, entity.Tile)
			}
			samePixels(t, img, tiledPicture(l, set, set.Tile))
		}
	}
}

func TestAChunkHasNoSeamsAsItIsEditedInLDtk(t *testing.T) {
	for _, set := range []*Tileset{Builtin(), sheets[0].make(t), sheets[2].make(t), sheets[4].make(t)} {
		whole, r, layers := sample(), image.Rect(2, 3, needs.Cases(20, 60), needs.Cases(16, 50)), set.layers()
		e, top := openInEditor(t, piece(whole.Map, r), set), layers[len(layers)-1]
		for round := range 3 {
			edited := whole.Crop(r)
			for i := range r.Dx() * r.Dy() {
				p := image.Pt(i%r.Dx(), i/r.Dx())
				q := p.Add(r.Min)
				if got, want := e.rule(edited, p.X, p.Y).TileRectsIDs[0][0], top.tile(&whole, q.X, q.Y); got != want {
					t.Fatalf("after %d edits, %v is tile %d, want %d", round, p, got, want)
				}
			}
			whole.Fill(r.Inset(1), round == 0)
		}
	}
}

func TestLDtkRulesKeepTheSharesOfVariants(t *testing.T) {
	text := strings.Replace(ownTSX, `<tile id="7"`, `<tile id="6" type="floor" probability="3"/><tile id="7"`, 1)
	rules := openInEditor(t, sample(), own(t, text, "")).Defs.Layers[1].AutoRuleGroups[0].Rules
	if len(rules) != 3 || rules[0].Chance != 0.25 || rules[1].Chance != 1 || rules[1].TileRectsIDs[0][0] != 6 {
		t.Errorf("the rules are %+v", rules)
	}
}

func TestLDtkRefusesTilesThatItTakesForMargin(t *testing.T) {
	set := own(t, ownTSX, "")
	set.Margin, set.Spacing, set.Kinds = 7, 0, [4]int{0, 3, NoTile, NoTile}
	format, _ := FormatOf("x.ldtk")
	if err := format.Check(9, 9, Options{Tileset: set}); err == nil || !strings.Contains(err.Error(), "margin") {
		t.Errorf("got %v", err)
	}
}
