package output

import (
	"context"
	"image"
	"iter"
	"path/filepath"

	"github.com/formic-lab/formic/level/export"
	"github.com/formic-lab/formic/pattern"
	"github.com/formic-lab/formic/video"
)

// Save writes a result in the format that the path's extension picks.
func Save[T any](path string, formats Formats[T], result T) error {
	var plan Plan
	defer plan.Close()
	outputs, err := Prepare(&plan, formats, Request{Flag: "output", Paths: []string{path}})
	if err != nil {
		return err
	}
	return outputs.Write(context.Background(), result)
}

// Picture writes a .png, .jpg or .ppm.
func Picture(path string, img image.Image) error {
	draw := func(img image.Image) (image.Image, error) { return img, nil }
	return Save(path, Formats[image.Image]{{Ext: ".png", Draw: draw}}, img)
}

// Level writes a cave or a maze in any format of package [export], or as .jpg or .ppm. A map for
// Tiled or LDtk gets formic's own tiles beside it, unless they are there already.
func Level(path string, level export.Level) error {
	tiles := export.Builtin()
	beside := &Companion[export.Level]{
		Name:  func(path string) string { return filepath.Join(filepath.Dir(path), export.BuiltinImage) },
		Write: func(_ export.Level, file *File) error { return pattern.WritePNG(file, tiles.Image) },
	}
	var formats Formats[export.Level]
	for _, extension := range export.Extensions() {
		f, _ := export.FormatOf(extension)
		format, options := Format[export.Level]{Ext: extension}, export.Options{}
		if f.Tiled {
			format.Beside, options.Tileset = beside, tiles
		}
		format.Write = func(level export.Level, file *File) error { return f.Write(file, level, options) }
		formats = append(formats, format)
	}
	return Save(path, formats, level)
}

// Film writes frames at 25 a second, in any format of package [video]. An error among them leaves no file.
func Film(path string, frames iter.Seq2[image.Image, error]) error {
	film, err := video.Start(path, video.Options{})
	if err != nil {
		return err
	}
	defer film.Abort()
	for frame, err := range frames {
		if err != nil {
			return err
		}
		if err := film.Add(frame); err != nil {
			return err
		}
	}
	return film.Finish()
}
