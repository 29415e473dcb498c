package export

import (
	"bufio"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"image"
	"maps"
	"math"
	"strconv"
	"strings"
)

// The uids in a project. An entity's is uidEntities plus its kind.
const (
	uidLevel = iota
	uidTileset
	uidGround
	uidMarkers
	uidEntities
	uidFields = uidEntities + len(KindNames)
	uidRules  = uidFields + 3
)

var none = []any{}

type ldtkTile struct {
	Place  [2]int `json:"px"`
	Source [2]int `json:"src"`
	Flips  int    `json:"f"`
	Tile   int    `json:"t"`
	Origin [2]int `json:"d"` // the rule and the cell
	Alpha  int    `json:"a"`
}

// with returns a copy of an object with more fields.
func with(base, more object) object {
	all := maps.Clone(base)
	maps.Copy(all, more)
	return all
}

// writeLDtk writes a project of one level: walls in an IntGrid, with the rules that
// tile it again as it is edited, and entities for the ends.
func writeLDtk(w *bufio.Writer, l Level, o Options) error {
	t, size := o.Tileset, o.Tileset.Tile.X
	title, corner := ldtkPlace(l, size)
	identity := l.String() + strconv.FormatUint(l.Seed, 10)
	if l.Chunk != nil {
		identity += title
	}
	digest := sha256.Sum256([]byte(identity))
	iid := func(name string) string {
		h := sha256.Sum256(append(digest[:], name...))
		h[6], h[8] = h[6]&0x0f|0x80, h[8]&0x3f|0x80 // a UUID of version 8
		return fmt.Sprintf("%x-%x-%x-%x-%x", h[:4], h[4:6], h[6:8], h[8:10], h[10:16])
	}
	rules := newLDtkRules(l, t)
	fields, values := ldtkFields(l.properties(), uidFields)
	kinds, areas := ldtkAreas(l, t, rules, iid)
	return json.NewEncoder(w).Encode(object{
		"__header__": object{
			"fileType": "LDtk Project JSON", "app": "LDtk", "appVersion": "1.5.3",
			"doc": "https://ldtk.io/json", "schema": "https://ldtk.io/files/JSON_SCHEMA.json", "url": "https://ldtk.io",
		},
		"iid": iid("project"), "dummyWorldIid": iid("world"), "jsonVersion": "1.5.3", "appBuildId": 0,
		"nextUid": rules.nextUID, "identifierStyle": "Capitalize", "toc": none, "worlds": none, //nolint:misspell // LDtk spells it so
		"worldLayout": "Free", "worldGridWidth": 256, "worldGridHeight": 256,
		"defaultLevelWidth": l.Width * size, "defaultLevelHeight": l.Height * size, "defaultGridSize": size,
		"defaultPivotX": 0, "defaultPivotY": 0, "defaultEntityWidth": size, "defaultEntityHeight": size,
		"bgColor": "#40465B", "defaultLevelBgColor": hex(floor), "minifyJson": false, "externalLevels": false,
		"exportTiled": false, "simplifiedExport": false, "imageExportMode": "None", "exportLevelBg": true,
		"pngFilePattern": nil, "backupOnSave": false, "backupLimit": 10, "backupRelPath": nil,
		"levelNamePattern": "Level_%idx", "tutorialDesc": nil, "customCommands": none, "flags": none,
		"defs": ldtkDefinitions(l, t, rules, fields, kinds),
		"levels": []object{{
			"identifier": title, "iid": iid("level"), "uid": uidLevel,
			"worldX": corner.X, "worldY": corner.Y, "worldDepth": 0,
			"pxWid": l.Width * size, "pxHei": l.Height * size, "__bgColor": hex(floor), "bgColor": nil,
			"useAutoIdentifier": l.Chunk == nil,
			"bgRelPath":         nil, "bgPos": nil, "bgPivotX": 0.5, "bgPivotY": 0.5, "__bgPos": nil,
			"__smartColor": hex(floor), "externalRelPath": nil, "fieldInstances": values, "__neighbours": none,
			"layerInstances": ldtkLayers(l, t, rules, iid, areas),
		}},
	})
}

func ldtkLayers(l Level, t *Tileset, rules *ldtkRules, iid func(string) string, areas []object) []object {
	size := t.Tile.X
	entities := []object{}
	for _, e := range l.ends() {
		entities = append(entities, object{
			"__identifier": e.name, "iid": iid(e.name), "defUid": uidEntities + e.kind, "__grid": []int{e.X, e.Y},
			"px": []int{e.X * size, e.Y * size}, "__worldX": e.X * size, "__worldY": e.Y * size, "width": size, "height": size,
			"__pivot": []int{0, 0}, "__tags": none, "__tile": ldtkRect(l, t, e.kind),
			"__smartColor": hex(e.kind), "fieldInstances": none,
		})
	}
	entities = append(entities, areas...)
	layer := object{
		"__cWid": l.Width, "__cHei": l.Height, "__gridSize": size, "__opacity": 1, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0,
		"__tilesetDefUid": nil, "__tilesetRelPath": nil, "levelId": uidLevel, "pxOffsetX": 0, "pxOffsetY": 0, "visible": true,
		"optionalRules": none, "intGridCsv": none, "autoLayerTiles": none, "seed": 1, "overrideTilesetUid": nil,
		"gridTiles": none, "entityInstances": none,
	}
	return append([]object{
		with(layer, object{"__identifier": "Markers", "__type": "Entities", "iid": iid("markers"), "layerDefUid": uidMarkers, "entityInstances": entities}),
	}, rules.instances(l, layer, iid)...)
}

func ldtkRect(l Level, t *Tileset, kind int) any {
	if t.Kinds[kind] == NoTile {
		return nil
	}
	r := t.rect(t.endTile(l, kind))
	return object{"tilesetUid": uidTileset, "x": r.Min.X, "y": r.Min.Y, "w": r.Dx(), "h": r.Dy()}
}

func ldtkDefinitions(l Level, t *Tileset, rules *ldtkRules, fields, kinds []object) object {
	layer := object{
		"doc": nil, "uiColor": nil, "gridSize": t.Tile.X, "guideGridWid": 0, "guideGridHei": 0, "displayOpacity": 1,
		"inactiveOpacity": 1, "hideInList": false, "hideFieldsWhenInactive": false, "canSelectWhenInactive": true,
		"renderInWorldView": true, "pxOffsetX": 0, "pxOffsetY": 0, "parallaxFactorX": 0, "parallaxFactorY": 0,
		"parallaxScaling": true, "requiredTags": none, "excludedTags": none, "autoTilesKilledByOtherLayerUid": nil,
		"uiFilterTags": none, "useAsyncRender": false, "intGridValues": none, "intGridValuesGroups": none,
		"autoRuleGroups": none, "autoSourceLayerDefUid": nil, "tilesetDefUid": nil, "tilePivotX": 0, "tilePivotY": 0, "biomeFieldUid": nil,
	}
	columns, rows := t.ldtkGrid()
	return object{
		"enums": none, "externalEnums": none, "levelFields": fields,
		"entities": append([]object{ldtkEntity(l, t, "Start", start), ldtkEntity(l, t, "Exit", exit)}, kinds...),
		"layers": append([]object{
			with(layer, object{"identifier": "Markers", "__type": "Entities", "type": "Entities", "uid": uidMarkers}),
		}, rules.definitions(layer)...),
		"tilesets": []object{{
			"identifier": "Tiles", "uid": uidTileset, "relPath": t.ImagePath, "embedAtlas": nil, "__cWid": columns, "__cHei": rows,
			"pxWid": t.Image.Bounds().Dx(), "pxHei": t.Image.Bounds().Dy(), "tileGridSize": t.Tile.X, "spacing": t.Spacing,
			"padding": t.Margin, "tags": none, "tagsSourceEnumUid": nil, "enumTags": none, "customData": none,
			"savedSelections": none, "cachedPixelData": nil,
		}},
	}
}

func ldtkEntity(l Level, t *Tileset, name string, kind int) object {
	entity := object{
		"identifier": name, "uid": uidEntities + kind, "tags": none, "exportToToc": false, "allowOutOfBounds": false, "doc": nil,
		"width": t.Tile.X, "height": t.Tile.Y, "resizableX": false, "resizableY": false, "keepAspectRatio": false,
		"minWidth": nil, "maxWidth": nil, "minHeight": nil, "maxHeight": nil,
		"tileOpacity": 1, "fillOpacity": 0.3, "lineOpacity": 1, "hollow": false, "color": hex(kind), "renderMode": "Rectangle",
		"showName": true, "tilesetId": nil, "tileRenderMode": "FitInside",
		"tileRect": ldtkRect(l, t, kind), "uiTileRect": nil,
		"nineSliceBorders": none, "maxCount": 1, "limitScope": "PerLevel", "limitBehavior": "MoveLastOne",
		"pivotX": 0, "pivotY": 0, "fieldDefs": none,
	}
	if t.Kinds[kind] != NoTile {
		entity["renderMode"], entity["tilesetId"] = "Tile", uidTileset
	}
	return entity
}

// ldtkPlace returns a level's name, and its top left corner in the world. LDtk and its
// loaders count pixels in 32 bits, so a chunk that lies farther out is put at the origin.
func ldtkPlace(l Level, size int) (name string, corner image.Point) {
	if l.Chunk == nil {
		return "Level_0", corner
	}
	name = strings.ReplaceAll(fmt.Sprintf("Chunk_%d_%d", l.Chunk.X, l.Chunk.Y), "-", "m")
	width, height := l.Width*size, l.Height*size
	fits := func(n int64, side int) bool { return max(n, -n) < int64(math.MaxInt32/side) }
	if fits(l.Chunk.X, width) && fits(l.Chunk.Y, height) {
		corner = image.Pt(int(l.Chunk.X)*width, int(l.Chunk.Y)*height)
	}
	return name, corner
}

// ldtkFields returns the definitions and the values of some properties, whose uids count up.
func ldtkFields(properties [][2]string, uid int) (definitions, values []object) {
	for i, p := range properties {
		definitions = append(definitions, object{
			"identifier": p[0], "uid": uid + i, "__type": "String", "type": "F_String", "isArray": false,
			"canBeNull": true, "allowOutOfLevelRef": true, "allowedRefTags": none, "allowedRefs": "OnlySame",
			"autoChainRef": true, "symmetricalRef": false, "editorAlwaysShow": false, "editorCutLongValues": true,
			"editorDisplayMode": "Hidden", "editorDisplayPos": "Above", "editorDisplayScale": 1,
			"editorLinkStyle": "StraightArrow", "editorShowInWorld": true, "exportToToc": false, "searchable": false,
			"useForSmartColor": false,
		})
		values = append(values, object{
			"__identifier": p[0], "defUid": uid + i, "__type": "String", "__value": p[1], "__tile": nil,
			"realEditorValues": []object{{"id": "V_String", "params": []string{p[1]}}},
		})
	}
	return definitions, values
}
