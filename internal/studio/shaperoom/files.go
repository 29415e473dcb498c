package shaperoom

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"path"
	"strings"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/shapetool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/plan"
)

var errDamaged = errors.New("it is damaged: copy the whole link again")

// reading returns the problem of a file, which may go with the present painting.
func (p problem) reading(text io.Reader) (problem, error) {
	read, err := plan.Read(text)
	if err != nil {
		return p, err
	}
	q := problem{edited: true, Problem: shapetool.Problem{Plan: *read}, volume: cmp.Or(float64(read.Volume), 0.5)}
	q.Plan.Volume = 0
	if read.Picture != "" {
		q.Plan.Picture, q.Painting = paintingFile, p.Painting
		q.png, q.picture = p.png, p.picture
	} else if w, h, _, err := read.Mesh(nil, 0); err == nil && w*h > maxCells {
		q.size.Width = int(float64(w) * math.Sqrt(maxCells/2/float64(w*h)))
	}
	return q, shape.Options{Volume: q.volume}.Check()
}

// painted returns the problem of a painting, which may be the one that the present problem lacks.
func (p problem) painted(png []byte) (_ problem, err error) {
	if len(png) > maxPainting {
		return p, errors.New("the studio takes a painting of up to 1 MiB: save it smaller")
	}
	if !errors.Is(p.obstacle, errNoPainting) {
		p = problem{edited: true, Problem: shapetool.Problem{Plan: plan.Plan{Picture: paintingFile}}, volume: 0.5}
	}
	p.png = bytes.Clone(png)
	p.Painting, err = plan.ReadPainting(bytes.NewReader(png))
	return p, err
}

// opening returns the problem of a file that a person has handed over.
func (p problem) opening(file *stage.Handed) (q problem, err error) {
	name := file.Title
	if strings.EqualFold(path.Ext(name), ".png") {
		q, err = p.painted(file.Data)
		q.picture = file
	} else {
		q, err = p.reading(bytes.NewReader(file.Data))
	}
	q.file = name
	if err == nil {
		err = q.lay()
	}
	if err != nil {
		return p, fmt.Errorf("%s: %w", words.Clip(name, 60), err)
	}
	return q, nil
}

// repainted returns the problem with the painting of a link or a document.
func (p problem) repainted(png []byte, file *stage.Handed) (problem, error) {
	q, err := p.painted(png)
	q.card, q.volume, q.picture = p.card, p.volume, file
	return q, err
}

// unpacking returns the problem of a link's drawing.
func (p problem) unpacking(link string) (problem, error) {
	text, err := io.ReadAll(io.LimitReader(stage.Unpack(link), 1<<17))
	if err != nil {
		return p, errDamaged
	}
	q, err := p.reading(bytes.NewReader(text))
	q.card, q.volume = p.card, p.volume
	return q, err
}
