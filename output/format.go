package output

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/pattern"
	"github.com/formic-lab/formic/video"
)

// A Format is a way to write a result of type T. With neither Write nor Draw, its files are left to the
// caller, who finds them with [Outputs.Paths].
type Format[T any] struct {
	// Ext is one or more extensions with their dots, as in ".mid .midi", or [Standard].
	// A format with ".png" also gives ".jpg", ".jpeg" and ".ppm", unless another has them.
	Ext string
	// About says in a few words what the file holds, for help.
	About string
	// Check refuses, before any work, what could not be written.
	Check func(path string) error
	Write func(T, *File) error
	// Draw takes the place of Write for a picture.
	Draw func(T) (image.Image, error)
	// MayReplace, unless it is nil, says whether a file that is there already may go.
	MayReplace func(path string) bool
	// Beside is a file that each of this format needs, if any. They appear together.
	Beside *Companion[T]
}

// A Companion is a file that goes with an output, such as a map's tileset. Nobody has asked for its
// name, so it replaces only an earlier one of its kind.
type Companion[T any] struct {
	// Name returns its path for that of an output, or "" if it needs none.
	Name  func(path string) string
	Write func(T, *File) error
	// IsEarlier tells one of its kind. If it is nil, any file that is there stays, and serves.
	IsEarlier func(io.Reader) bool
}

// Formats is all the ways to write a result.
type Formats[T any] []Format[T]

// FilmExt is the Ext of the format that stands for every kind of film. [Outputs.StartFilms] starts them.
const FilmExt = ".gif .mp4 .webm .mov .mpg .mpeg frame%04d.png"

var otherPictures = []string{".jpg", ".jpeg", ".ppm"}

func isStill(path string) bool {
	return video.IsFilm("%d"+safefile.Extension(path)) && !video.IsFilm("x"+safefile.Extension(path))
}

func (f Format[T]) has(extension string) bool {
	return slices.Contains(strings.Fields(f.Ext), extension)
}

// extensions returns those of one of the formats, with the pictures that follow from PNG.
func (formats Formats[T]) extensions(f Format[T]) []string {
	all := strings.Fields(f.Ext)
	for i, extension := range all {
		stem, isPNG := strings.CutSuffix(extension, ".png")
		if !isPNG || f.Ext == FilmExt {
			continue
		}
		var others []string
		for _, other := range otherPictures {
			if !slices.ContainsFunc(formats, func(g Format[T]) bool { return g.has(stem + other) }) {
				others = append(others, stem+other)
			}
		}
		return slices.Insert(all, i+1, others...)
	}
	return all
}

// Extensions lists all that the formats take.
func (formats Formats[T]) Extensions() (all []string) {
	for _, f := range formats {
		all = append(all, formats.extensions(f)...)
	}
	return slices.DeleteFunc(all, func(extension string) bool { return extension[0] != '.' })
}

// String lists the formats for people.
func (formats Formats[T]) String() string {
	text := ""
	for _, f := range formats {
		if f.Ext == FilmExt && !strings.HasSuffix(text, "; ") {
			text = strings.TrimSpace(text) + "; "
		}
		text += strings.Join(formats.extensions(f), " ")
		if f.About != "" {
			text += " (" + f.About + ")"
		}
		if f.About != "" || f.Ext == FilmExt {
			text += ";"
		}
		text += " "
	}
	return strings.Trim(text, "; ")
}

// find returns the format of a name: that with the longest extension, as of x.chart.svg.
func (formats Formats[T]) find(path string, isFilm bool) (found Format[T], ok bool) {
	longest, name := 0, strings.ToLower(filepath.Base(path))
	if strings.Contains(name, ".") {
		name = "." + name // so that chart.svg is a chart too
	}
	for _, f := range formats {
		if f.Ext == FilmExt {
			if isFilm {
				return f, true
			}
			continue
		}
		for _, extension := range formats.extensions(f) {
			fits := strings.HasSuffix(name, extension) && (extension != Standard || path == Standard)
			if fits && len(extension) > longest {
				found, longest = f, len(extension)
			}
		}
	}
	return found, longest > 0
}

func (f Format[T]) write(result T, file *File) error {
	extension := safefile.Extension(file.Path)
	if f.Draw != nil {
		img, err := f.Draw(result)
		if err != nil {
			return err
		}
		return encodePicture(file, extension, img)
	}
	if !slices.Contains(otherPictures, extension) || strings.Contains(f.Ext, extension) {
		return f.Write(result, file)
	}
	// The format knows only PNG, so that is read back.
	var data bytes.Buffer
	final := *file.Writer
	file.Reset(&data)
	err := f.Write(result, file)
	_ = file.Flush() // a buffer takes anything
	*file.Writer = final
	if err != nil {
		return err
	}
	img, err := png.Decode(&data)
	if err != nil {
		return err
	}
	return encodePicture(file, extension, img)
}

func encodePicture(w io.Writer, extension string, img image.Image) error {
	if write := pattern.PictureWriter(extension); write != nil {
		return write(w, img)
	}
	return pattern.WritePNG(w, img)
}
