package cli

import (
	_ "embed" // for the template
	"errors"
	"fmt"
	"io"

	"github.com/formic-lab/formic/internal/safefile"
)

//go:embed shape_template.toml
var shapeTemplate string

// writeShapeTemplate starts a problem file. It replaces none, since that would be someone's work.
func writeShapeTemplate(path string, alone bool) error {
	switch {
	case !alone:
		return errors.New("--template only writes a problem to edit: give it alone")
	case safefile.Extension(path) != ".toml":
		return fmt.Errorf("--template %.200q: end the name with .toml", path)
	case safefile.Taken(path):
		return failed(fmt.Errorf("%s already exists: choose another name", path))
	}
	err := safefile.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, shapeTemplate)
		return err
	})
	if err == nil {
		_, err = fmt.Fprintf(stdout, "Wrote %s (edit it, then give it to formic shape).\n", path)
	}
	return failed(err)
}
