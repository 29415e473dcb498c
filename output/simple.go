package output

import (
	"context"
	"image"
	"iter"

	"github.com/formic-lab/formic/video"
)

// Save writes a result in the format that the path's extension picks.
func Save[T any](path string, formats Formats[T], result T) error {
	var plan Plan
	defer plan.Close()
	outputs, err := Prepare(&plan, formats, Request{Paths: []string{path}})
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
