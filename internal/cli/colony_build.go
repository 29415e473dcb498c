package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/internal/filename"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/words"
)

type colonyBuildFlags struct {
	outputs  []string
	settings []string
	check    bool
	json     bool
}

func colonyBuildCommand() *cobra.Command {
	var f colonyBuildFlags
	cmd := &cobra.Command{
		Use:   "build BRAIN",
		Short: "Compile a brain to a contest file, or shrink one",
		Long: `Compile a .brain file or a built-in brain to a contest file, or shrink a .ant
file without changing how it plays. With no -o, the result is NAME.ant (or
NAME.shrunk.ant) in this folder. A source map goes beside it, as NAME.ant.map.
With -o NAME.brain, it writes the source of a built-in brain, to read or change.

Built in: ` + strings.Join(brains.Names(), ", ") + `.
To learn the language, see docs/colony-build.md and docs/language.md.`,
		Example: `  formic colony build forager
  formic colony build wanderer -o mine.brain
  formic colony build examples/keen.brain --set stride=20 -o keen.ant
  formic colony build examples/assembler.brain -o -
  formic colony build keen.ant --check --json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("name one brain: a .brain file, a .ant file, %s", words.List(brains.Names(), "or"))
			}
			return nil
		},
		ValidArgsFunction: completeBrain,
		RunE:              func(_ *cobra.Command, args []string) error { return f.run(args[0]) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVarP(&f.outputs, "output", "o", nil, outputUsage+".ant; .brain (the source of a built-in brain); - is standard output")
	flags.StringSliceVar(&f.settings, "set", nil, "give a parameter another value, as `NAME=N` (repeatable)")
	flags.BoolVar(&f.check, "check", false, "only report, and write no file")
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
	return cmd
}

// parseSettings reads the arguments of --set.
func parseSettings(settings []string) (map[string]int, error) {
	values := map[string]int{}
	for _, setting := range settings {
		name, text, _ := strings.Cut(setting, "=")
		n, err := parse.Count(-1e9, 1e9)(strings.TrimSpace(text))
		if err != nil {
			return nil, fmt.Errorf("--set %.60q: write a parameter and a whole number, such as stride=20, within ±1e9", setting)
		}
		values[strings.TrimSpace(name)] = int(n)
	}
	return values, nil
}

func (f *colonyBuildFlags) run(arg string) error {
	if arg == "-" && len(f.outputs) == 0 && !f.check {
		f.outputs = []string{"-"}
	}
	if err := f.checkOutputs(arg); err != nil {
		return err
	}
	values, err := parseSettings(f.settings)
	if err != nil {
		return err
	}
	source, contest, err := readBrain(arg)
	if err != nil {
		return err
	}
	program, params, err := buildBrain(source, contest, values)
	if err != nil {
		return err
	}
	if len(f.outputs) == 0 && !f.check {
		path, err := usualAntFile(arg, source == nil)
		if err != nil {
			return err
		}
		f.outputs = []string{path}
	}
	report := buildReport{program.Name, len(program.Brain), program.Expanded, procedureCosts(program), params, append([]string{}, program.Warnings...), []string{}}
	for _, path := range f.outputs {
		if path == "-" {
			err = program.Brain.Write(os.Stdout)
		} else if lang.IsSource(path) {
			err = safefile.Write(path, func(w io.Writer) error {
				_, err := io.WriteString(w, brains.Text(arg))
				return err
			})
			report.Written = append(report.Written, path)
		} else if err = safefile.Write(path, program.Brain.Write); err == nil {
			err = safefile.Write(path+lang.MapExtension, program.WriteMap)
			report.Written = append(report.Written, path, path+lang.MapExtension)
		}
		if err != nil {
			return failed(err)
		}
	}
	if f.json {
		return printJSON(report)
	}
	for _, warning := range report.Warnings {
		fmt.Fprintln(stderr, "formic:", warning)
	}
	if slices.Contains(f.outputs, "-") {
		return nil
	}
	_, err = fmt.Fprint(stdout, report.text())
	return failed(err)
}

func (f *colonyBuildFlags) checkOutputs(arg string) error {
	for _, path := range f.outputs {
		switch {
		case f.check:
			return errors.New("--check writes no file: leave out one of --check and -o")
		case path == "-" && f.json:
			return errors.New("--json and -o - both want standard output: name a file")
		case path == "-":
		case lang.IsSource(path):
			if err := f.checkCopy(arg, path); err != nil {
				return err
			}
		case !strings.EqualFold(filepath.Ext(path), ".ant"):
			return filename.UnknownFormat(path, ".ant .brain")
		default:
			if err := cmp.Or(safefile.Check(path), safefile.Check(path+lang.MapExtension)); err != nil {
				return failed(err)
			}
		}
	}
	return nil
}

// checkCopy says whether the source of a brain can be written to path.
func (f *colonyBuildFlags) checkCopy(arg, path string) error {
	switch {
	case !brains.Has(arg) || len(f.settings) > 0:
		return fmt.Errorf("-o %.60q: only a built-in brain, without --set, is written as source; a contest file's name ends in .ant", path)
	case safefile.Taken(path):
		return failed(fmt.Errorf("%s is in the way, and may be your own work: choose another name", path))
	}
	return failed(safefile.Check(path))
}

// buildBrain compiles a source, or else shrinks a contest file. It returns the parameters
// too, with the values that were used.
func buildBrain(
	source *lang.Source, contest *lang.Program, values map[string]int,
) (*lang.Program, []lang.Param, error) {
	if source == nil {
		if len(values) > 0 {
			return nil, nil, errors.New("--set needs a .brain file or a built-in brain: a contest file has no parameters")
		}
		return contest.Shrunk(), []lang.Param{}, nil
	}
	if err := source.CheckValues(values); err != nil {
		return nil, nil, fmt.Errorf("--set: %w", err)
	}
	params := source.Params()
	for i, p := range params {
		if n, given := values[p.Name]; given {
			params[i].Value = n
		}
	}
	program, err := source.Compile(values)
	return program, params, failed(err)
}

// usualAntFile names the output when -o does not. Since nobody asked for that name,
// it may replace only a file that its source map shows to be an earlier build.
func usualAntFile(arg string, shrunk bool) (string, error) {
	path := strings.TrimSuffix(filepath.Base(arg), filepath.Ext(arg))
	if shrunk {
		path += ".shrunk"
	}
	if path += ".ant"; !safefile.Taken(path) {
		return path, nil
	}
	if file, err := os.Open(path); err == nil {
		defer file.Close() //nolint:errcheck // it is only read
		if old, err := lang.ReadAnt(file, path); err == nil && readSourceMap(old, path) == nil {
			return path, nil
		}
	}
	return "", failed(fmt.Errorf("%s is in the way, and is not an earlier build: name the output with -o", path))
}
