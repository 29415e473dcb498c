package perform

import (
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"slices"

	"github.com/formic-lab/formic/internal/filename"
	"github.com/formic-lab/formic/internal/player"
	"github.com/formic-lab/formic/internal/record"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/pattern"
	"github.com/formic-lab/formic/video"
)

// Formats names the kinds of output, for help and messages.
const Formats = ".gif .mp4 .webm .mov .mpg frame%04d.png; .png .jpg .ppm .pgm .pbm (the last frame); .toml (the settings)"

var stillWriters = map[string]func(io.Writer, image.Image) error{
	".png": png.Encode, ".jpg": writeJPEG, ".jpeg": writeJPEG,
	".ppm": pattern.WritePPM, ".pgm": pattern.WritePGM, ".pbm": pattern.WritePBM,
}

func writeJPEG(w io.Writer, img image.Image) error {
	return jpeg.Encode(w, img, &jpeg.Options{Quality: 95})
}

// Outputs are the files of one performance. Call [Outputs.Open], [Outputs.Render] and
// [Outputs.Finish], and [Outputs.Close] in any case.
type Outputs struct {
	Films, Stills, Presets []string

	options video.Options
	films   []*video.Film // one that has failed keeps its error for the end
	canvas  *canvas
}

// SortOutputs tells each name's kind from its extension.
func SortOutputs(paths []string) (*Outputs, error) {
	o := new(Outputs)
	for i, path := range paths {
		switch {
		case filename.Among(paths[:i], path):
		case video.IsFilm(path):
			o.Films = append(o.Films, path)
		case stillWriters[safefile.Extension(path)] != nil:
			o.Stills = append(o.Stills, path)
		case safefile.Extension(path) == ".toml":
			o.Presets = append(o.Presets, path)
		default:
			return nil, filename.UnknownFormat(path, Formats)
		}
	}
	return o, nil
}

// Open checks that every file can be written, and starts the films.
func (o *Outputs) Open(options video.Options) error {
	options.NoPause = true // a performance has its own length
	o.options = options
	for _, path := range slices.Concat(o.Stills, o.Presets) {
		if err := safefile.Check(path); err != nil {
			return err
		}
	}
	for _, path := range o.Films {
		// Numbered PNG frames take the same bytes as a still, opaque or not.
		options.Alpha = o.options.Alpha || safefile.Extension(path) == ".png"
		film, err := video.Start(path, options)
		if err != nil {
			return err
		}
		o.films = append(o.films, film)
	}
	return nil
}

// film adds the canvas to every film, and reports whether any output is still of use.
func (o *Outputs) film() (useful bool) {
	for i, film := range o.films {
		if film.Add(o.canvas.picture(video.KeepsAlpha(o.Films[i]))) == nil {
			useful = true
		}
	}
	return useful || len(o.Stills)+len(o.Presets) > 0
}

// Finish writes every output that it can. If aside is set, it replaces no file.
func (o *Outputs) Finish(p *player.Performance, aside bool) (written []record.Written, err error) {
	keep := func(w record.Written, failed error) {
		if err = errors.Join(err, failed); failed == nil {
			written = append(written, w)
		}
	}
	for i := range o.films {
		keep(o.finishFilm(i, aside))
	}
	if o.canvas == nil && len(o.Stills) > 0 {
		o.canvas = newCanvas(p.Size())
		o.canvas.lay(p.Backdrop(p.Now()))
		o.canvas.paint(p.Instrument)
	}
	for _, path := range o.Stills {
		keep(Write(path, fmt.Sprintf("%d×%d", p.Size().X, p.Size().Y), aside, func(w io.Writer) error {
			return stillWriters[safefile.Extension(path)](w, o.canvas.picture(safefile.Extension(path) == ".png"))
		}))
	}
	for _, path := range o.Presets {
		keep(Write(path, "", aside, p.Settings.WritePreset))
	}
	return written, err
}

func (o *Outputs) finishFilm(i int, aside bool) (record.Written, error) {
	path := o.Films[i]
	var remarks []string
	if o.options.Sound != "" && !video.KeepsSound(path) {
		remarks = append(remarks, "this format has no sound")
	}
	return record.FinishFilm(o.films[i], path, aside, remarks...)
}

// Write writes one file whole. If aside is set and the name is taken, it uses another.
func Write(path, note string, aside bool, write func(io.Writer) error) (record.Written, error) {
	if aside {
		path = safefile.Spare(path)
	}
	return record.Written{Path: path, Note: note}, safefile.Write(path, write)
}

// Close drops whatever has not been finished.
func (o *Outputs) Close() {
	for _, film := range o.films {
		film.Abort()
	}
}
