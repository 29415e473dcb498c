package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/words"
)

// loadBrain reads a contest file or a source file, or compiles a built-in brain.
func loadBrain(arg string) (*lang.Program, error) {
	if !isBrainSource(arg) {
		return loadContestFile(arg)
	}
	source, err := loadSource(arg)
	if err != nil {
		return nil, err
	}
	program, err := source.Compile(nil)
	return program, failed(err)
}

func isBrainSource(arg string) bool { return brains.Has(arg) || lang.IsSource(arg) }

// loadSource reads a source file or a built-in brain, with its imports.
func loadSource(arg string) (*lang.Source, error) {
	source, err := lang.Load(filepath.ToSlash(arg), brains.Loader(func(name string) (io.ReadCloser, error) {
		return openInput(filepath.FromSlash(name))
	}))
	return source, failed(err)
}

func loadContestFile(path string) (*lang.Program, error) {
	file, err := openInput(path)
	if whole := withBrainExtension(path); errors.Is(err, fs.ErrNotExist) && whole != "" {
		return nil, failed(fmt.Errorf("%w; did you mean %s?", err, whole))
	} else if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(path, `./\`) {
		return nil, failed(fmt.Errorf("%w; the built-in brains are %s", err, words.List(brains.Names(), "and")))
	} else if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it is only read
	program, err := lang.ReadAnt(file, path)
	if err != nil {
		return nil, failed(err)
	}
	// The brain plays the same without its map, so a bad one stops nothing.
	if err := readSourceMap(program, path); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, lang.ErrStaleMap) {
		fmt.Fprintf(stderr, "formic: ignoring %s%s: %v\n", path, lang.MapExtension, err)
	}
	return program, nil
}

// withBrainExtension returns the file that a name lacking its extension stands for, or "".
func withBrainExtension(path string) string {
	for _, extension := range []string{lang.Extension, ".ant"} {
		if safefile.Taken(path + extension) {
			return path + extension
		}
	}
	return ""
}

func readSourceMap(program *lang.Program, path string) error {
	file, err := safefile.Open(path + lang.MapExtension)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // it is only read
	return program.ReadMap(file)
}

// completeBrain offers the built-in brains, and files when none of those fits.
func completeBrain(_ *cobra.Command, _ []string, typed string) (names []string, _ cobra.ShellCompDirective) {
	for _, name := range brains.Names() {
		if strings.HasPrefix(name, typed) {
			names = append(names, name)
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}
