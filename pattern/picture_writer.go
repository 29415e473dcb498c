package pattern

import (
	"image"
	"image/draw"
	"image/jpeg"
	"io"
)

// PictureWriter returns what writes a .png, .jpg, .jpeg, .ppm, .pgm or .pbm, or nil for any other extension.
func PictureWriter(extension string) func(io.Writer, image.Image) error {
	switch extension {
	case ".png":
		return WritePNG
	case ".jpg", ".jpeg":
		return WriteJPEG
	case ".ppm":
		return WritePPM
	case ".pgm":
		return WritePGM
	case ".pbm":
		return WritePBM
	}
	return nil
}

// WriteJPEG writes a picture in high quality. What is transparent shows white.
func WriteJPEG(w io.Writer, img image.Image) error {
	flat := image.NewRGBA(img.Bounds())
	draw.Draw(flat, flat.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(flat, flat.Rect, img, flat.Rect.Min, draw.Over)
	return jpeg.Encode(w, flat, &jpeg.Options{Quality: 95})
}
