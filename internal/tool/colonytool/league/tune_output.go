package league

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/colony/tune"
	"github.com/formic-lab/formic/internal/journal"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/colonytool"
	"github.com/formic-lab/formic/output"
)

func (c *tuneCommand) formats() output.Formats[*lang.Program] {
	return output.Formats[*lang.Program]{
		{Ext: lang.Extension, Check: c.checkSource, Write: c.writeSource},
		colonytool.AntFormat(func(tuned *lang.Program) *lang.Program { return tuned }),
		{Ext: journal.Ext, About: "the matches, which a run can go on from"},
	}
}

// prepareOutputs also names the brain and the journal, where -o does not.
func (c *tuneCommand) prepareOutputs(input string) (err error) {
	files := c.env.Files
	if !brains.Has(input) {
		files.AllowUpdate(input, lang.Extension)
	}
	// From here on, an output that would replace an import is refused before it is tried.
	if err := files.Check(); err != nil {
		return err
	}
	c.outputs, c.report.Results, err = journal.Prepare(files, c.formats(), c.paths)
	if err != nil {
		return err
	}
	first := cmp.Or(c.outputs.Paths(lang.Extension, colonytool.AntExtension)...)
	named := cmp.Or(first, filepath.Base(input))
	stem := strings.TrimSuffix(named, filepath.Ext(named))
	if first == "" {
		c.unasked = stem + ".tuned"
		request := output.Request{Paths: []string{c.unasked + lang.Extension}, Unasked: true}
		c.outputs, err = output.Prepare(files, c.formats(), request)
	}
	if err != nil || c.report.Results != "" {
		return err
	}
	c.report.Results = stem + ".tune" + journal.Ext
	return files.Reserve("the results", c.report.Results)
}

// checkSource tries a name with the original values, since the matches may take hours.
func (c *tuneCommand) checkSource(name string) error {
	original, err := c.plan.Source.Compile(nil)
	if err == nil {
		_, err = c.sourceText(name, nil, original.Brain)
	}
	return tool.Failed(err)
}

func (c *tuneCommand) writeBrains(ctx context.Context) error {
	if earlier := c.findSameSource(); earlier != "" {
		c.env.Files.Record(earlier, "")
		return nil
	}
	tuned, err := c.plan.Source.Compile(c.report.Values())
	if err != nil {
		return err
	}
	return c.outputs.Write(ctx, tuned)
}

// findSameSource returns an unasked name that already holds this result, so that running again makes no copy.
func (c *tuneCommand) findSameSource() string {
	name := c.unasked + lang.Extension
	for n := 2; c.unasked != "" && safefile.Taken(name); n++ {
		text, err := c.sourceText(name, c.report.Values(), c.report.Brain)
		if err == nil && c.env.Files.Holds(name, text) {
			return name
		}
		name = fmt.Sprintf("%s-%d%s", c.unasked, n, lang.Extension)
	}
	return ""
}

func (c *tuneCommand) writeSource(_ *lang.Program, f *output.File) error {
	input, _ := os.Stat(c.report.Source) // a missing file is the same as no other
	target, _ := os.Stat(f.Path)
	isUpdate := !brains.Has(c.report.Source) && os.SameFile(input, target)
	if isUpdate && !c.env.Files.Holds(f.Path, c.plan.Source.Files()[colonytool.SourceName(c.report.Source)]) {
		return fmt.Errorf("%s was edited during the run, and is left as it is: copy the values in", f.Path)
	}
	text, err := c.sourceText(f.Path, c.report.Values(), c.report.Brain)
	if err == nil {
		_, err = f.WriteString(text)
	}
	return err
}

// sourceText returns the source with the values, for a file of that name. It has been
// compiled as if it were there, and gave the wanted brain.
func (c *tuneCommand) sourceText(name string, values map[string]int, want colony.Brain) (string, error) {
	text, err := c.plan.Source.Rewrite(values)
	if err != nil {
		return "", err
	}
	if from, to := fromHere(filepath.Dir(c.report.Source)), fromHere(filepath.Dir(name)); from != to {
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
	source, err := colonytool.ReadSource(new(output.Plan), strings.NewReader(text), name) // the run's plan has the imports
	if err == nil {
		program, err = source.Compile(nil)
	}
	if err != nil || !slices.Equal(program.Brain, want) {
		return "", fmt.Errorf("%s would not compile to the measured brain, since an import has changed "+
			"or cannot be reached from there: write it beside %s, or as a .ant file", name, c.report.Source)
	}
	return text, nil
}
