package cli

import (
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/formic-lab/formic/internal/filename"
	"github.com/formic-lab/formic/internal/parse"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/level/export"
)

// tilesetFlags choose the tiles of a level.
type tilesetFlags struct {
	file        value[string]
	tileSize    value[[]int64]
	tiles       value[string]
	set         *export.Tileset // with paths from the working folder
	cleared     *image.NRGBA    // its picture for LDtk, if a colour of it is transparent
	clearedName string
}

func (f *tilesetFlags) register(flags *pflag.FlagSet) {
	flags.Var(f.file.as("FILE", parse.Path), "tileset", "use your tiles: a picture, or Tiled's .tsx or .tsj; formic draws .png with ours")
	flags.Var(f.tileSize.as("SIZE", parse.Size), "tile-size", "pixels of a tile in a --tileset picture (default 16)")
	flags.Var(f.tiles.as("LIST", func(text string) (string, error) { return text, pickTiles(export.PlainTileset(), text) }),
		"tiles", "which of your tiles to use, as in floor=0,wall=1,start=2,exit=3; or edges, if they lie as ours do")
}

func pickTiles(t *export.Tileset, list string) error {
	for part := range strings.SplitSeq(strings.ToLower(list), ",") {
		name, number, _ := strings.Cut(part, "=")
		kind := slices.Index(export.KindNames[:], strings.TrimSpace(name))
		if tile, err := parse.Count(0, 1<<26)(strings.TrimSpace(number)); kind >= 0 && err == nil {
			t.Use(kind, int(tile))
		} else if strings.TrimSpace(list) == part && part == "edges" {
			t.UseEdges()
		} else {
			return errors.New("write edges, or tiles numbered from 0 as in floor=0,wall=1,start=2,exit=3, up to 67,108,864")
		}
	}
	return nil
}

func (f *tilesetFlags) builtin() bool { return f.file.or("formic") == "formic" }

func readLevelFile[T any](path string, read func(io.Reader) (T, error)) (result T, err error) {
	file, err := safefile.Open(path)
	if err == nil {
		defer file.Close()
		result, err = read(file)
	}
	if err != nil {
		err = failed(fmt.Errorf("%s: %w", path, err))
	}
	return result, err
}

func (f *tilesetFlags) load() (err error) {
	if f.builtin() {
		if f.set = export.Builtin(); f.tiles.given || f.tileSize.given {
			return errors.New("--tiles and --tile-size describe your own tiles: add --tileset FILE")
		}
		return nil
	}
	path, extension := f.file.v, filepath.Ext(f.file.v)
	t := export.PlainTileset()
	t.Name, t.ImagePath = strings.TrimSuffix(filepath.Base(path), extension), path
	if slices.Contains([]string{".tsx", ".tsj", ".xml", ".json"}, strings.ToLower(extension)) {
		if f.tileSize.given {
			return fmt.Errorf("%s has its own tile size: leave out --tile-size", path)
		} else if t, err = readLevelFile(path, export.ReadTileset); err != nil {
			return err
		}
		if t.Source = path; !filepath.IsAbs(t.ImagePath) {
			t.ImagePath = filepath.Join(filepath.Dir(path), strings.ReplaceAll(t.ImagePath, `\`, "/"))
		}
	} else if sides := f.tileSize.v; len(sides) > 2 {
		return errors.New("--tile-size: write one side or two, as in 32 or 16x24")
	} else if f.tileSize.given {
		t.Tile = image.Pt(int(sides[0]), int(sides[len(sides)-1]))
	}
	if t.Image, err = readLevelFile(t.ImagePath, export.ReadImage); err != nil {
		return err
	}
	if f.tiles.given {
		err = pickTiles(t, f.tiles.v)
	}
	if err := errors.Join(err, t.Check()); err != nil {
		return fmt.Errorf("%s: %w; see --tile-size and --tiles", path, err)
	}
	f.set, f.cleared = t, t.Cleared()
	if f.cleared != nil {
		// The name follows the pixels, so that a copy from an earlier run is never stale.
		f.clearedName = fmt.Sprintf("formic-clear-%08x.png", crc32.ChecksumIEEE(f.cleared.Pix))
	}
	return nil
}

// uses reports whether a file that is to be written is the picture of the tileset.
func (f *tilesetFlags) uses(name string) bool {
	if f.builtin() {
		return filepath.Base(name) == export.BuiltinImage
	}
	return filename.SameFile(name, f.set.ImagePath, f.set.Source)
}

// seenFrom returns the tileset with its paths as a level's file must give them.
func (f *tilesetFlags) seenFrom(level string) *export.Tileset {
	t := *f.set
	if name, picture := f.supplied(level); picture != nil {
		t.ImagePath = name
		return &t
	}
	folder, _ := filepath.Abs(filepath.Dir(level))
	for _, path := range []*string{&t.ImagePath, &t.Source} {
		if whole, err := filepath.Abs(*path); *path != "" && err == nil {
			if *path, err = filepath.Rel(folder, whole); err != nil {
				*path = whole // it is on another drive
			}
			*path = filepath.ToSlash(*path)
		}
	}
	return &t
}

// supplied returns the picture that must be put beside a level's file, or nil.
func (f *tilesetFlags) supplied(level string) (name string, picture image.Image) {
	switch {
	case f.builtin():
		return export.BuiltinImage, f.set.Image
	case f.cleared != nil && filename.Extension(level) == ".ldtk":
		return f.clearedName, f.cleared
	}
	return "", nil
}

// supply puts that picture there. One that is there stays, as the user may have painted over it.
func (f *tilesetFlags) supply(level string) (written []string, err error) {
	name, picture := f.supplied(level)
	path := filepath.Join(filepath.Dir(level), name)
	if picture == nil || safefile.Taken(path) {
		return nil, nil
	}
	if err := safefile.Write(path, func(w io.Writer) error { return png.Encode(w, picture) }); err != nil {
		return nil, err
	}
	return []string{path}, nil
}
