package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/formic-lab/formic/internal/filename"
	"github.com/formic-lab/formic/internal/parse"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/level/export"
	"github.com/formic-lab/formic/picture"
	"github.com/formic-lab/formic/video"
)

// A levelOutput is the flags that send levels to files. A command registers it, calls
// prepare once it knows the size, and then calls write for each level i below total,
// whose seed is the first one plus i.
type levelOutput struct {
	paths   []string
	count   value[int64]
	scale   value[int64]
	tileset tilesetFlags
	own     []string
}

// register adds the flags. The command itself writes films, and the files with its own
// extensions, under the names that name gives.
func (o *levelOutput) register(flags *pflag.FlagSet, own ...string) {
	o.own = own
	flags.StringArrayVarP(&o.paths, "output", "o", nil, outputUsage+o.formats())
	flags.Var(o.count.as("N", parse.Count(1, 100_000)), "count", "make this many, from seeds that count up, in numbered files")
	flags.Var(o.scale.as("N", parse.Count(1, picture.MaxScale)), "scale", "pixels a tile in pictures")
	o.tileset.register(flags)
}

func (o *levelOutput) formats() string {
	return strings.Join(append(export.Extensions(), o.own...), " ") + "; " + filmFormats
}

// total returns how many levels to make.
func (o *levelOutput) total() int { return int(o.count.or(1)) }

// isFilm reports whether path names a film. With --count, the number in frame%04d.png is the level's.
func (o *levelOutput) isFilm(path string) bool {
	return video.IsFilm(path) && (filename.Extension(path) != ".png" || !o.count.given)
}

// name returns the file for level i, from 0.
func (o *levelOutput) name(path string, i int) string {
	if o.isFilm(path) && filename.Extension(path) == ".png" {
		return path
	}
	return numberedName(path, i, o.total())
}

var numberPlace = regexp.MustCompile(`%\d{0,2}d`)

// numberedName names file i of a set, counting from 1: in place of a %d or %03d, or else,
// if there are several, before the extension.
func numberedName(path string, i, total int) string {
	folder, name := filepath.Split(path)
	if at := numberPlace.FindStringIndex(name); at != nil {
		return folder + name[:at[0]] + fmt.Sprintf(name[at[0]:at[1]], i+1) + name[at[1]:]
	} else if total == 1 {
		return path
	}
	extension := filepath.Ext(path)
	return fmt.Sprintf("%s-%0*d%s", strings.TrimSuffix(path, extension), len(strconv.Itoa(total)), i+1, extension)
}

// prepare refuses, before any work, what could not be written for levels of so many tiles.
func (o *levelOutput) prepare(width, height int) error {
	if err := o.tileset.load(); err != nil {
		return err
	}
	tiled := false
	for _, path := range o.paths {
		if format, ok := export.FormatOf(path); ok && !o.isFilm(path) {
			if err := format.Check(width, height, o.options(format, path)); err != nil {
				return fmt.Errorf("-o %s: %w", path, err)
			} else if o.tileset.uses(o.name(path, 0)) {
				return fmt.Errorf("-o %s would replace the tileset: use another name", path)
			}
			tiled = tiled || format.Tiled || format.Extension == ".png"
		} else if !o.isFilm(path) && !slices.Contains(o.own, filename.Extension(path)) {
			return filename.UnknownFormat(path, o.formats())
		}
		if err := safefile.Check(o.name(path, 0)); err != nil {
			return failed(err)
		}
	}
	if o.tileset.file.given && !tiled {
		return errors.New("--tileset is for .tmx, .tmj, .ldtk and .png: add one with -o")
	}
	return nil
}

func (o *levelOutput) options(format export.Format, path string) export.Options {
	options := export.Options{Scale: int(o.scale.v)}
	if format.Tiled || o.tileset.file.given {
		options.Tileset = o.tileset.seenFrom(path)
	}
	return options
}

// autotiles reports whether any file picks a wall's tile by its neighbours.
func (o *levelOutput) autotiles() bool {
	return o.tileset.set.Edges && slices.ContainsFunc(o.paths, func(path string) bool {
		format, ok := export.FormatOf(path)
		return ok && !o.isFilm(path) && (format.Tiled || format.Extension == ".png" && o.tileset.file.given)
	})
}

// write writes level i to every path that is not the command's own, and returns the
// files that it made. If ctx ends, so does the file in hand, with the context's error.
func (o *levelOutput) write(ctx context.Context, i int, l export.Level) (written []string, err error) {
	for _, path := range o.paths {
		format, ok := export.FormatOf(path)
		if !ok || o.isFilm(path) {
			continue
		}
		name := o.name(path, i)
		err := safefile.Write(name, func(w io.Writer) error { return format.Write(untilDone{ctx, w}, l, o.options(format, path)) })
		if err != nil && ctx.Err() != nil {
			return written, ctx.Err()
		} else if err != nil {
			return written, failed(err)
		}
		if written = append(written, name); format.Tiled {
			supplied, err := o.tileset.supply(path)
			if written = append(written, supplied...); err != nil {
				return written, failed(err)
			}
		}
	}
	return written, nil
}

// untilDone is a writer that fails once a context has ended.
type untilDone struct {
	ctx context.Context
	w   io.Writer
}

func (u untilDone) Write(p []byte) (int, error) {
	if err := u.ctx.Err(); err != nil {
		return 0, err
	}
	return u.w.Write(p)
}
