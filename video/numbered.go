package video

import (
	"bufio"
	"image"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/pattern"
)

// stillWriter returns what writes a frame of that name, or nil.
func stillWriter(path string) func(io.Writer, image.Image) error {
	return pattern.PictureWriter(safefile.Extension(path))
}

// A numbering names a set of files, one for each frame, counted from 0.
type numbering struct{ safefile.Numbering }

func parseNumbering(path string) (numbering, bool) {
	names, ok := safefile.ParseNumbering(path)
	return numbering{names}, ok && stillWriter(path) != nil
}

func (n numbering) check(string, Options) error { return safefile.Check(n.Name(0)) }

func (numbering) checkSize(image.Point) error { return nil }

func (n numbering) start(path string, opts Options) (encoder, error) {
	folder, _ := filepath.Split(path)
	if folder == "" {
		folder = "."
	}
	stage, remove, err := safefile.Stage(folder)
	if err != nil {
		return nil, err
	}
	return &numberedEncoder{path: path, names: n, straight: opts.Alpha, stage: stage, remove: remove, out: bufio.NewWriterSize(nil, 64<<10)}, nil
}

// A numberedEncoder keeps the frames in a hidden folder until all are written.
type numberedEncoder struct {
	path     string
	names    numbering
	straight bool
	stage    string
	remove   func()
	frames   int
	out      *bufio.Writer
}

func (e *numberedEncoder) staged(frame int) string {
	return e.stage + string(os.PathSeparator) + strconv.Itoa(frame)
}

func (e *numberedEncoder) add(update Update) error {
	frame := update.RGBA
	// An obstacle is better met now than at the end of a long run.
	if err := checkIfTaken(e.names.Name(e.frames)); err != nil {
		return err
	}
	file, err := os.Create(e.staged(e.frames))
	if err != nil {
		return err
	}
	defer file.Close()
	e.out.Reset(file)
	img := image.Image(frame)
	if e.straight {
		img = (*image.NRGBA)(frame)
	}
	if err := stillWriter(e.path)(e.out, img); err != nil {
		return err
	}
	if err := e.out.Flush(); err != nil {
		return err
	}
	e.frames++
	return file.Close()
}

func checkIfTaken(path string) error {
	if !safefile.Taken(path) {
		return nil
	}
	return safefile.Check(path)
}

func (e *numberedEncoder) finish(aside bool) (string, error) {
	path := e.path
	if aside {
		path = safefile.SpareFunc(path, e.anyTaken)
	}
	names, _ := parseNumbering(path)
	// No file is replaced unless all of them can be.
	for frame := range e.frames {
		if err := checkIfTaken(names.Name(frame)); err != nil {
			return "", err
		}
	}
	for frame := range e.frames {
		if err := safefile.Move(e.staged(frame), names.Name(frame)); err != nil {
			return "", err
		}
	}
	return path, nil
}

func (e *numberedEncoder) anyTaken(path string) bool {
	names, _ := parseNumbering(path)
	for frame := range e.frames {
		if safefile.Taken(names.Name(frame)) {
			return true
		}
	}
	return false
}

func (e *numberedEncoder) discard() { e.remove() }

// Leftover returns the name that would follow so many numbered frames, if a file
// has it, as one does after an earlier and longer film. Otherwise it returns "".
func Leftover(path string, frames int) string {
	if names, ok := parseNumbering(path); ok && safefile.Taken(names.Name(frames)) {
		return names.Name(frames)
	}
	return ""
}
