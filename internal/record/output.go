// Package record sorts outputs and finishes films, for the commands that are not tools.
package record

import (
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/filename"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/video"
)

// Formats names the kinds of output, for help and messages.
const Formats = ".png .svg .ppm .pgm .pbm .txt .rle; .gif .mp4 .webm .mov .mpg frame%04d.png; .obj .vox; .csv (each step); .formic (a snapshot)"

const (
	traceExtension  = ".csv"
	stillExtensions = ".png .ppm .svg .pbm .pgm .txt .obj .vox .formic .rle"
)

// Outputs are file names, sorted by when they are written.
type Outputs struct {
	Stills []string // at the end
	Films  []string
	Traces []string
}

// SortOutputs tells each name's kind from its extension.
func SortOutputs(paths []string) (Outputs, error) {
	var o Outputs
	for i, path := range paths {
		switch {
		case filename.Among(paths[:i], path):
		case video.IsFilm(path):
			o.Films = append(o.Films, path)
		case safefile.Extension(path) == traceExtension:
			o.Traces = append(o.Traces, path)
		case slices.Contains(strings.Fields(stillExtensions), safefile.Extension(path)):
			o.Stills = append(o.Stills, path)
		default:
			return o, filename.UnknownFormat(path, Formats)
		}
	}
	return o, nil
}

// Check says whether every file can be written.
func (o Outputs) Check() error {
	for _, path := range slices.Concat(o.Stills, o.Traces) {
		if err := safefile.Check(path); err != nil {
			return err
		}
	}
	for _, path := range o.Films {
		if err := video.Check(path); err != nil {
			return err
		}
	}
	return nil
}

// HasSnapshot reports whether a snapshot is among the outputs.
func (o Outputs) HasSnapshot() bool {
	return slices.ContainsFunc(o.Stills, func(path string) bool { return safefile.Extension(path) == ".formic" })
}

// A Written is a finished file.
type Written struct {
	Path string
	Note string // such as "500 frames"
}
