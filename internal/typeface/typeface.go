// Package typeface is the lettering of pictures: Go Regular, compiled in.
package typeface

import (
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
)

var regular = sync.OnceValue(func() *opentype.Font {
	f, err := opentype.Parse(goregular.TTF)
	if err != nil {
		panic(err) // the font is compiled in
	}
	return f
})

// New returns a face of so many pixels. Goroutines cannot share one.
func New(size float64) font.Face {
	face, err := opentype.NewFace(regular(), &opentype.FaceOptions{Size: size, DPI: 72})
	if err != nil {
		panic(err) // no option that is set here can be refused
	}
	return face
}
