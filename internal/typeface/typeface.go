// Package typeface is the lettering of pictures: Go Regular, compiled in.
package typeface

import (
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
)

// A sync.OnceValue here would link the font into every module of the studio, even those that letter nothing.
var (
	parsing sync.Once
	parsed  *opentype.Font
)

func regular() *opentype.Font {
	parsing.Do(func() {
		var err error
		parsed, err = opentype.Parse(goregular.TTF)
		if err != nil {
			panic(err) // the font is compiled in
		}
	})
	return parsed
}

// New returns a face of so many pixels. Goroutines cannot share one.
func New(size float64) font.Face {
	face, err := opentype.NewFace(regular(), &opentype.FaceOptions{Size: size, DPI: 72})
	if err != nil {
		panic(err) // no option that is set here can be refused
	}
	return face
}
