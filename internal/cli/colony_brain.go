package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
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
	source, program, err := readBrain(arg)
	if source != nil {
		program, err = source.Compile(nil)
	}
	return program, failed(err)
}

// readBrain returns either a source with its imports, or a contest file's program.
// The content tells which; the name only chooses the error for a file that is neither.
func readBrain(arg string) (*lang.Source, *lang.Program, error) {
	if brains.Has(arg) {
		source, err := lang.Load(arg, brains.Loader(nil))
		return source, nil, failed(err)
	}
	file, err := openBrain(arg)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close() //nolint:errcheck // it is only read
	kind, text := lang.Sniff(file)
	if kind == lang.SourceText || kind == lang.UnknownText && lang.IsSource(arg) {
		source, err := readSource(text, arg)
		return source, nil, failed(err)
	}
	program, err := readContestFile(text, arg)
	return nil, program, failed(err)
}

func openBrain(path string) (*os.File, error) {
	file, err := openInput(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return file, err
	}
	if whole := withBrainExtension(path); whole != "" {
		return nil, failed(fmt.Errorf("%w; did you mean %s?", err, whole))
	}
	if !strings.ContainsAny(path, `./\`) {
		return nil, failed(fmt.Errorf("%w; the built-in brains are %s", err, words.List(brains.Names(), "and")))
	}
	return nil, err
}

// sourceName is what a [lang.Source] calls a file.
func sourceName(name string) string { return path.Clean(filepath.ToSlash(name)) }

// readSource reads the text of a file of that name, and the files that it imports.
func readSource(text io.Reader, name string) (*lang.Source, error) {
	imports := brains.Loader(openImport)
	return lang.Load(sourceName(name), func(file string) (io.ReadCloser, error) {
		if file == sourceName(name) {
			return io.NopCloser(text), nil
		}
		return imports(file)
	})
}

func openImport(name string) (io.ReadCloser, error) {
	name = filepath.FromSlash(name)
	// Opening a named pipe would wait for ever.
	if info, err := os.Stat(name); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a plain file", name)
	}
	return openInput(name)
}

func readContestFile(text io.Reader, path string) (*lang.Program, error) {
	program, err := lang.ReadAnt(text, path)
	if err != nil {
		return nil, err
	}
	// The brain plays the same without its map, so a bad one stops nothing.
	err = readSourceMap(program, path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, lang.ErrStaleMap) {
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
