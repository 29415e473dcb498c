package colonytool

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/output"
)

const buildHelp = `Compile a .brain file or a built-in brain to a contest file, or shrink a .ant
file without changing how it plays. With no -o, the result is NAME.ant (or
NAME.shrunk.ant) in this folder. A source map goes beside it, as NAME.ant.map.
With -o NAME.brain, it writes the source of a built-in brain, to read or change.

Built in: %s.
To learn the language, see docs/colony-build.md and docs/language.md.`

const buildExamples = `  formic colony build forager
  formic colony build wanderer -o mine.brain
  formic colony build examples/keen.brain --set stride=20 -o keen.ant
  formic colony build examples/assembler.brain -o -
  formic colony build keen.ant --check --json`

type buildCommand struct {
	paths  []string
	values map[string]int // of --set
	check  bool

	brain   string // the argument
	source  *lang.Source
	program *lang.Program
}

// NewBuild returns formic colony build.
func NewBuild() tool.Tool {
	c := &buildCommand{values: map[string]int{}}
	set := setting.Custom("set", nil, c.setValues)
	set.Arg, set.Help, set.Repeated = "NAME=N", "give a parameter another value, as NAME=N (repeatable)", true
	return tool.Tool{
		Name: "colony build", Arguments: "BRAIN", Short: "Compile a brain to a contest file, or shrink one",
		Long: fmt.Sprintf(buildHelp, strings.Join(brains.Names(), ", ")), Examples: buildExamples,
		Complete: CompleteBrain, Prepare: c.prepare,
		Settings: setting.Table{
			tool.Output(&c.paths, c.formats()),
			set,
			setting.Of(&c.check, "check", setting.OnOff(), "only report, and write no file"),
		},
	}
}

// setValues reads NAME=N, or several with commas between.
func (c *buildCommand) setValues(text string) error {
	for pair := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
		name, number, _ := strings.Cut(pair, "=")
		n, err := parse.Int(-1e9, 1e9)(number)
		if err != nil {
			return errors.New("write a parameter and a whole number, such as stride=20, within ±1e9")
		}
		c.values[strings.TrimSpace(name)] = n
	}
	return nil
}

func (c *buildCommand) formats() output.Formats[*lang.Program] {
	contestFile := AntFormat(func(p *lang.Program) *lang.Program { return p })
	// A name that nobody asked for may replace only an earlier build.
	contestFile.MayReplace = func(path string) bool { return c.paths != nil || isEarlierBuild(path) }
	source := output.Format[*lang.Program]{
		Ext: lang.Extension, About: "the source of a built-in brain",
		Check: func(string) error {
			if brains.Has(c.brain) && len(c.values) == 0 {
				return nil
			}
			return errors.New("only a built-in brain, without --set, is written as source; " +
				"a contest file's name ends in .ant")
		},
		MayReplace: func(string) bool { return false }, // it may be a person's own work
		Write: func(_ *lang.Program, f *output.File) error {
			_, err := f.WriteString(brains.Text(c.brain))
			return err
		},
	}
	piped := output.Format[*lang.Program]{Ext: output.Standard, About: "standard output", Write: contestFile.Write}
	return output.Formats[*lang.Program]{contestFile, source, piped}
}

// isEarlierBuild reports whether a contest file has its own source map beside it.
func isEarlierBuild(path string) bool {
	var files output.Plan // not the run's, which would keep both from being replaced
	defer files.Close()
	old, err := output.Read(&files, path, func(r io.Reader) (*lang.Program, error) { return lang.ReadAnt(r, path) })
	return err == nil && readSourceMap(&files, old, path) == nil
}

func (c *buildCommand) prepare(env *tool.Env) (job tool.Job, err error) {
	if len(env.Args) != 1 {
		return nil, fmt.Errorf("name one brain: a .brain file, a .ant file, %s", words.List(brains.Names(), "or"))
	}
	if c.check && c.paths != nil {
		return nil, errors.New("--check writes no file: leave out one of --check and -o")
	}
	c.brain = env.Args[0]
	c.source, c.program, err = ReadBrain(env, c.brain)
	if err != nil {
		return nil, err
	}
	if err := c.compile(); err != nil {
		return nil, err
	}
	outputs, err := output.Prepare(env.Files, c.formats(), output.Request{Paths: c.outputPaths()})
	return func(ctx context.Context) (tool.Report, error) {
		if err := outputs.Write(ctx, c.program); err != nil {
			return nil, err
		}
		return c.report(env), nil
	}, err
}

// compile makes the program of a source, or else shrinks that of a contest file.
func (c *buildCommand) compile() (err error) {
	if c.source == nil && len(c.values) > 0 {
		return errors.New("--set needs a .brain file or a built-in brain: a contest file has no parameters")
	}
	if c.source == nil {
		c.program = c.program.Shrunk()
		return nil
	}
	if err := c.source.CheckValues(c.values); err != nil {
		return fmt.Errorf("--set: %w", err)
	}
	c.program, err = c.source.Compile(c.values)
	return tool.Failed(err)
}

// outputPaths returns those of -o, or else the usual one.
func (c *buildCommand) outputPaths() []string {
	stem := strings.TrimSuffix(filepath.Base(c.brain), filepath.Ext(c.brain))
	switch {
	case c.paths != nil || c.check:
		return c.paths
	case c.brain == output.Standard:
		return []string{output.Standard}
	case c.source == nil:
		stem += ".shrunk"
	}
	return []string{stem + AntExtension}
}
