// Package colonytool is formic colony: the commands of the ICFP 2004 ant game.
package colonytool

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/output"
)

// LoadBrain reads a contest file or a source file, or compiles a built-in brain. Like all that read a
// brain, it returns errors that are [tool.Failed].
func LoadBrain(env *tool.Env, arg string) (*lang.Program, error) {
	source, program, err := ReadBrain(env, arg)
	if source != nil {
		program, err = source.Compile(nil)
	}
	return program, tool.Failed(err)
}

// ReadBrain returns either a source with its imports, or a contest file's program.
// The content tells which; the name only chooses the error for a file that is neither.
func ReadBrain(env *tool.Env, arg string) (*lang.Source, *lang.Program, error) {
	if brains.Has(arg) {
		source, err := lang.Load(arg, brains.Loader(nil))
		return source, nil, tool.Failed(err)
	}
	file, err := env.Files.OpenOrStandard(arg)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w%s", err, suggestBrain(arg))
	}
	if err != nil {
		return nil, nil, tool.Failed(err)
	}
	defer file.Close() //nolint:errcheck // it is only read
	kind, text := lang.Sniff(file)
	if kind == lang.SourceText || kind == lang.UnknownText && lang.IsSource(arg) {
		source, err := ReadSource(env.Files, text, arg)
		return source, nil, tool.Failed(err)
	}
	program, err := lang.ReadAnt(text, arg)
	if err != nil {
		return nil, nil, tool.Failed(err)
	}
	// The brain plays the same without its map, so a bad one stops nothing.
	err = readSourceMap(env.Files, program, arg)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, lang.ErrStaleMap) {
		env.Warn("ignoring %v", err)
	}
	return nil, program, nil
}

// suggestBrain ends the message about a file that is missing.
func suggestBrain(path string) string {
	for _, extension := range []string{lang.Extension, AntExtension} {
		if safefile.Taken(path + extension) {
			return "; did you mean " + path + extension + "?"
		}
	}
	if strings.ContainsAny(path, `./\`) {
		return ""
	}
	return "; the built-in brains are " + words.List(brains.Names(), "and")
}

// SourceName is what a [lang.Source] calls a file.
func SourceName(name string) string { return path.Clean(filepath.ToSlash(name)) }

// ReadSource reads the text of a file of that name, and the files that it imports.
func ReadSource(files *output.Plan, text io.Reader, name string) (*lang.Source, error) {
	return lang.Load(SourceName(name), func(file string) (io.ReadCloser, error) {
		if file == SourceName(name) {
			return io.NopCloser(text), nil
		}
		return brains.Loader(importsFrom(files))(file)
	})
}

func importsFrom(files *output.Plan) lang.Loader {
	return func(name string) (io.ReadCloser, error) {
		name = filepath.FromSlash(name)
		// Opening a named pipe would wait for ever.
		if info, err := os.Stat(name); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
			return nil, fmt.Errorf("%s is not a plain file", name)
		}
		return files.Open(name)
	}
}

func readSourceMap(files *output.Plan, program *lang.Program, antPath string) error {
	_, err := output.Read(files, antPath+lang.MapExtension, func(r io.Reader) (*lang.Program, error) {
		return program, program.ReadMap(r)
	})
	return err
}

// CompleteBrain offers the built-in brains, and files when none of those fits.
func CompleteBrain([]string) (names []string, files bool) { return brains.Names(), true }

// AntExtension ends the name of a contest file.
const AntExtension = ".ant"

// AntFormat is a contest file with its source map beside it, of the program that a result has.
func AntFormat[T any](programOf func(T) *lang.Program) output.Format[T] {
	return output.Format[T]{
		Ext:   AntExtension,
		Write: func(result T, f *output.File) error { return programOf(result).Brain.Write(f) },
		Beside: &output.Companion[T]{
			Name:      func(path string) string { return path + lang.MapExtension },
			Write:     func(result T, f *output.File) error { return programOf(result).WriteMap(f) },
			IsEarlier: isSourceMap,
		},
	}
}

// isSourceMap reports whether a file is the source map of any brain.
func isSourceMap(r io.Reader) bool {
	err := new(lang.Program).ReadMap(r)
	return err == nil || errors.Is(err, lang.ErrStaleMap)
}
