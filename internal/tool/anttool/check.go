package anttool

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/output"
)

// prepareCheck is analyze --check.
func (c *analyzeCommand) prepareCheck() (tool.Job, error) {
	for _, s := range c.table().Without("check") {
		if c.env.Given(s.Name) {
			return nil, fmt.Errorf("a certificate holds its own start: leave out --%s", s.Name)
		}
	}
	file, err := c.env.Files.OpenOrStandard(c.check)
	if err != nil {
		return nil, err
	}
	proof, err := analysis.ReadCertificate(file)
	if err != nil {
		return nil, &output.ReadError{Path: c.check, Err: err}
	}
	return func(ctx context.Context) (tool.Report, error) { return c.verify(ctx, proof) }, nil
}

func (c *analyzeCommand) verify(ctx context.Context, proof *analysis.Certificate) (tool.Report, error) {
	bar := c.env.Progress("step", proof.Proof.From-proof.Start.Step)
	err := proof.Verify(ctx, bar.Set)
	bar.Close()
	if err == nil && c.Rule.Given {
		err = checkRule(proof, c.Rule.Value)
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, analysis.ErrTooLarge):
		return nil, fmt.Errorf("%s cannot be checked: %w", c.check, err)
	case err != nil:
		return nil, fmt.Errorf("%s does not hold: %w", c.check, err)
	}
	r := analysis.Result{Verdict: proof.Verdict, Period: proof.Period, Onset: proof.Onset, Drift: proof.Drift}
	text := fmt.Sprintf("%s holds. %s on the %s lattice, from %s: %s", c.check, words.Clip(proof.Rule, 60),
		proof.Lattice, words.Count(len(proof.Start.Cells), "painted cell"), describeVerdict(r))
	return verdictReport{r, tool.Text(text)}, nil
}

// checkRule says whether a certificate is about the rule that was typed.
func checkRule(proof *analysis.Certificate, typed string) error {
	l, badLattice := grid.ParseLattice(proof.Lattice)
	certified, badCertified := ant.ParseRule(l, proof.Rule)
	rule, badRule := ant.ParseRule(l, typed)
	if err := cmp.Or(badLattice, badCertified, badRule); err != nil {
		return err
	}
	if rule.String() != certified.String() {
		return errors.New("it is about another rule, " + words.Clip(proof.Rule, 60))
	}
	return nil
}
