package cli

import (
	"fmt"
	"os"

	"github.com/formic-lab/formic/internal/safefile"
)

// openInput opens a file to read, or standard input for "-".
func openInput(name string) (*os.File, error) {
	if name == "-" {
		return os.Stdin, nil
	}
	file, err := safefile.Open(name)
	if err != nil {
		return nil, failed(fmt.Errorf("cannot read %s: %w", name, err))
	}
	return file, nil
}
