// Package matchrecord plays a match of the ant game, and writes what happened:
// pictures, films, charts, tables and dumps.
package matchrecord

import (
	"path/filepath"
	"strings"

	"github.com/formic-lab/formic/internal/filename"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/video"
)

// Formats names the kinds of output, for help and messages.
const Formats = ".png .svg; .gif .mp4 .webm .mov .mpg frame%04d.png; x.chart.png x.chart.svg .csv (food over time)"

// Outputs are file names, by kind.
type Outputs struct {
	Stills, Charts, Films, Tables []string
	Dump                          string // - is standard output
}

// SortOutputs tells each name's kind from its extension.
func SortOutputs(paths []string) (o Outputs, err error) {
	for i, path := range paths {
		picture := safefile.Extension(path) == ".png" || safefile.Extension(path) == ".svg"
		switch {
		case filename.Among(paths[:i], path):
		case video.IsFilm(path):
			o.Films = append(o.Films, path)
		case picture && safefile.Extension("."+filepath.Base(strings.TrimSuffix(path, filepath.Ext(path)))) == ".chart":
			o.Charts = append(o.Charts, path)
		case picture:
			o.Stills = append(o.Stills, path)
		case safefile.Extension(path) == ".csv":
			o.Tables = append(o.Tables, path)
		default:
			return o, filename.UnknownFormat(path, Formats)
		}
	}
	return o, nil
}
