//go:build !js

package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/colony/tune"
	"github.com/formic-lab/formic/internal/filename"
	"github.com/formic-lab/formic/internal/league"
	"github.com/formic-lab/formic/internal/safefile"
)

const tuneFormats = ".brain .ant; .jsonl (the matches, which a run can go on from)"

// tuneOutputs are the files of a tuning.
type tuneOutputs struct {
	input   string
	source  *lang.Source
	brains  []string
	unasked bool // nobody named the one brain, so it must replace nothing
	book    string
}

// newTuneOutputs also checks that the files can be written, since the matches may take hours.
func newTuneOutputs(paths []string, input string, source *lang.Source, opponents []string) (*tuneOutputs, error) {
	o := &tuneOutputs{input: input, source: source}
	read := slices.Concat(opponents, slices.Sorted(maps.Keys(source.Files())))
	for _, name := range paths {
		switch extension := safefile.Extension(name); {
		case extension == ".jsonl" && o.book != "":
			return nil, errors.New("a tuning goes on from one .jsonl file: name one, and copy it afterwards")
		case extension == ".jsonl":
			o.book = name
		case !slices.Contains(league.BrainExtensions, extension):
			return nil, filename.UnknownFormat(name, tuneFormats)
		case !o.isInput(name) && filename.SameFile(name, read...):
			return nil, fmt.Errorf("-o %q would replace an opponent or an import: choose another name", name)
		default:
			o.brains = append(o.brains, name)
		}
	}
	stem := strings.TrimSuffix(filepath.Base(input), filepath.Ext(input))
	if o.unasked = len(o.brains) == 0; o.unasked {
		o.brains = []string{stem + ".tuned" + lang.Extension}
	} else {
		stem = strings.TrimSuffix(o.brains[0], filepath.Ext(o.brains[0]))
	}
	o.book = cmp.Or(o.book, stem+".tune.jsonl")
	original, err := source.Compile(nil)
	for _, name := range o.brains {
		if err = cmp.Or(err, safefile.Check(name)); err != nil {
			break
		} else if !lang.IsSource(name) {
			err = safefile.Check(name + lang.MapExtension)
		} else if !o.unasked { // whose name is not settled yet
			_, err = o.text(name, nil, original.Brain)
		}
	}
	return o, failed(err)
}

func (o *tuneOutputs) isInput(name string) bool {
	return !brains.Has(o.input) && filename.SameFile(name, o.input)
}

// write writes every file that it can.
func (o *tuneOutputs) write(result tune.Result) (written []string, err error) {
	written = []string{}
	for _, name := range o.brains {
		write := o.writeContestFile
		if lang.IsSource(name) {
			write = o.writeSource
		}
		names, failure := write(name, result)
		written, err = append(written, names...), errors.Join(err, failure)
	}
	return written, err
}

func (o *tuneOutputs) writeContestFile(name string, result tune.Result) ([]string, error) {
	program, err := o.source.Compile(result.Values())
	if err != nil {
		return nil, err
	} else if err := safefile.Write(name, result.Brain.Write); err != nil {
		return nil, err
	} else if err := safefile.Write(name+lang.MapExtension, program.WriteMap); err != nil {
		return []string{name}, err
	}
	return []string{name, name + lang.MapExtension}, nil
}

func (o *tuneOutputs) writeSource(name string, result tune.Result) ([]string, error) {
	holds := func(name, text string) bool {
		data, err := os.ReadFile(name)
		return err == nil && string(data) == text
	}
	if !o.unasked && o.isInput(name) && !holds(name, o.source.Files()[sourceName(o.input)]) {
		return nil, fmt.Errorf("%s was edited during the run, and is left as it is: copy the values in", name)
	}
	// An unasked name that is taken gives way to the next, unless it holds just this text.
	for n, stem := 2, strings.TrimSuffix(name, lang.Extension); ; n++ {
		text, err := o.text(name, result.Values(), result.Brain)
		if o.unasked && safefile.Taken(name) && (err != nil || !holds(name, text)) {
			name = fmt.Sprintf("%s-%d%s", stem, n, lang.Extension)
			continue
		} else if err != nil {
			return nil, err
		}
		if err := safefile.Write(name, func(w io.Writer) error { _, err := io.WriteString(w, text); return err }); err != nil {
			return nil, err
		}
		return []string{name}, nil
	}
}

// text returns the source with the values, for a file of that name. It has been
// compiled as if it were there, and gave the wanted brain.
func (o *tuneOutputs) text(name string, values map[string]int, want colony.Brain) (string, error) {
	text, err := o.source.Rewrite(values)
	if err != nil {
		return "", err
	}
	if from, to := folderOf(o.input), folderOf(name); from != to {
		text = tune.MoveImports(text, func(imported string) string {
			if path.IsAbs(imported) {
				return imported
			}
			whole := filepath.Join(from, imported)
			relative, _ := filepath.Rel(to, whole) // on another drive there is none, and the check below fails
			return filepath.ToSlash(cmp.Or(relative, whole))
		})
	}
	var program *lang.Program
	source, err := readSource(strings.NewReader(text), name)
	if err == nil {
		program, err = source.Compile(nil)
	}
	if err != nil || !slices.Equal(program.Brain, want) {
		return "", fmt.Errorf("%s would not compile to the measured brain, since an import has changed or cannot be reached from there: write it beside %s, or as a .ant file", name, o.input)
	}
	return text, nil
}

// folderOf is absolute. It follows links only in the working folder's own path: there
// the system resolves "..", and elsewhere the compiler does, by the letter.
func folderOf(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Dir(name)
	}
	here, _ := os.Getwd() // without it, relative paths may still serve
	resolved, _ := filepath.EvalSymlinks(here)
	return filepath.Join(cmp.Or(resolved, here), filepath.Dir(name))
}
