package levelfiles

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/level/export"
	"github.com/formic-lab/formic/output"
)

// A tileset is the settings that choose a level's tiles, and what they give.
type tileset struct {
	Tileset  string
	tileSize setting.Optional[image.Point]
	tiles    string
	terrain  string
	embed    setting.Optional[bool]

	set         *export.Tileset // with paths from the working folder
	cleared     *image.NRGBA    // its picture for LDtk, if a colour of it is transparent
	clearedName string
}

func pickTiles(t *export.Tileset, list string) error {
	if strings.EqualFold(list, "edges") {
		t.UseEdges()
		return nil
	}
	for part := range strings.SplitSeq(strings.ToLower(list), ",") {
		name, number, _ := strings.Cut(part, "=")
		kind := slices.Index(export.KindNames[:], strings.TrimSpace(name))
		tile, err := parse.Int(0, 1<<26)(strings.TrimSpace(number))
		if kind < 0 || err != nil {
			return errors.New("write edges, or tiles numbered from 0 as in floor=0,wall=1,start=2,exit=3, up to 67,108,864")
		}
		t.Use(kind, tile)
	}
	return nil
}

func (t *tileset) builtin() bool { return t.Tileset == "" || t.Tileset == "formic" }

func (t *tileset) load(env *tool.Env) (err error) {
	files := env.Files
	if t.builtin() {
		t.set = export.Builtin()
		if t.tiles != "" || t.terrain != "" || t.tileSize.Given {
			return errors.New("--tiles, --terrain and --tile-size describe your own tiles: add --tileset FILE")
		}
		return nil
	}
	if t.set, err = t.describe(files); err != nil {
		return err
	}
	if t.set.Image, err = output.Read(files, t.set.ImagePath, export.ReadImage); err != nil {
		if t.set.Source != "" {
			return fmt.Errorf("the picture of %s: %w", t.Tileset, err)
		}
		return err
	}
	warning, err := t.useTerrain()
	if err != nil {
		return err
	}
	if t.tiles != "" {
		err = pickTiles(t.set, t.tiles)
	}
	if err := errors.Join(err, t.set.Check()); err != nil {
		return fmt.Errorf("%s: %w; see --tile-size and --tiles", t.Tileset, err)
	}
	if warning != "" {
		env.Warn("%s: %s", t.Tileset, warning)
	}
	t.cleared = t.set.Cleared()
	if t.cleared != nil {
		// The name follows the pixels, so that a copy from an earlier run is never stale.
		t.clearedName = fmt.Sprintf("formic-clear-%08x.png", crc32.ChecksumIEEE(t.cleared.Pix))
	}
	return nil
}

// useTerrain autotiles by the tileset's terrain set, unless the walls' tiles are named.
func (t *tileset) useTerrain() (warning string, err error) {
	var names []string
	for name := range strings.FieldsFuncSeq(t.terrain, func(r rune) bool { return r == ',' }) {
		names = append(names, strings.TrimSpace(name))
	}
	tiles := strings.ToLower(t.tiles)
	if tiles == "edges" && names != nil && t.terrain != "none" {
		return "", errors.New("--tiles edges and --terrain each pick the walls' tiles: leave one out")
	}
	named := tiles == "edges" || strings.Contains(tiles, "wall")
	plain := t.terrain == "none" || names == nil && (named || !t.set.HasTerrain())
	if plain && !named && t.set.Source != "" && !t.set.HasWallClass() {
		return "with no terrain set and no tile of class wall, walls are tile 1: add --tiles floor=N,wall=N", nil
	}
	if plain {
		return "", nil
	}
	lacking, err := t.set.UseTerrain(names...)
	switch {
	case err != nil && names == nil && t.set.HasWallClass():
		warning = err.Error() + ", so walls have no edges: see --terrain"
	case err != nil:
		return "", fmt.Errorf("%s: %w: write --terrain WALL,FLOOR with a set's colours, or --terrain none", t.Tileset, err)
	case lacking > 0:
		warning = "the terrain set lacks " + words.Count(lacking, "edge") + ", so the nearest tiles stand in"
	}
	return warning, nil
}

// describe returns the user's tileset, without its picture.
func (t *tileset) describe(files *output.Plan) (*export.Tileset, error) {
	path := t.Tileset
	if !slices.Contains([]string{".tsx", ".tsj", ".xml", ".json"}, safefile.Extension(path)) {
		set := export.PlainTileset()
		set.Name, set.ImagePath = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), path
		set.Tile = t.tileSize.Or(set.Tile)
		return set, nil
	}
	if t.tileSize.Given {
		return nil, fmt.Errorf("%s has its own tile size: leave out --tile-size", path)
	}
	set, err := output.Read(files, path, export.ReadTileset)
	if err != nil {
		return nil, err
	}
	set.Source = path
	onDrive := strings.Index(set.ImagePath, ":") == 1 // as saved on Windows
	if !filepath.IsAbs(set.ImagePath) && !onDrive {
		set.ImagePath = filepath.Join(filepath.Dir(path), strings.ReplaceAll(set.ImagePath, `\`, "/"))
	}
	return set, nil
}

// seenFrom returns the tileset with its paths as a level's file must give them.
func (t *tileset) seenFrom(level string) *export.Tileset {
	set := *t.set
	set.Embed = t.embed.Or(safefile.Extension(level) == ".tmj")
	if companion := t.companion(level); companion != "" {
		set.ImagePath = filepath.Base(companion)
		return &set
	}
	set.ImagePath = relativeTo(level, set.ImagePath)
	if set.Source != "" {
		set.Source = relativeTo(level, set.Source)
	}
	return &set
}

func relativeTo(level, path string) string {
	folder, _ := filepath.Abs(filepath.Dir(level))
	whole, _ := filepath.Abs(path)
	relative, _ := filepath.Rel(folder, whole) // on another drive there is none
	return filepath.ToSlash(cmp.Or(relative, whole, path))
}

// companion names the picture that must be put beside a level's file, if any. One that is there
// stays, as the user may have painted over it.
func (t *tileset) companion(level string) string {
	switch {
	case t.builtin():
		return filepath.Join(filepath.Dir(level), export.BuiltinImage)
	case t.cleared != nil && safefile.Extension(level) == ".ldtk":
		return filepath.Join(filepath.Dir(level), t.clearedName)
	}
	return ""
}

func (t *tileset) supplied() image.Image {
	if t.cleared != nil {
		return t.cleared
	}
	return t.set.Image
}
