package anttool

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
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
	var err error
	if c.Rule.Given {
		err = checkRule(proof, c.Rule.Value)
	}
	if err == nil {
		err = c.replay(ctx, proof)
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, analysis.ErrTooLarge) || errors.Is(err, analysis.ErrTooLong):
		return nil, fmt.Errorf("%s cannot be checked: %w", c.check, err)
	case err != nil:
		return nil, fmt.Errorf("%s does not hold: %w", c.check, err)
	}
	r := analysis.Result{Verdict: proof.Verdict, Period: proof.Period, Onset: proof.Onset, Drift: proof.Drift}
	who := words.Clip(proof.Rule, 60)
	if proof.Start.Ants != nil {
		who = words.Count(len(proof.Start.Ants), "ant")
	}
	text := fmt.Sprintf("%s holds. %s on the %s lattice, from %s: %s", c.check, who,
		proof.Lattice, words.Count(len(proof.Start.Cells), "painted cell"), describeVerdict(r))
	return verdictReport{r, tool.Text(text)}, nil
}

// replay verifies with a bar. Only a terminal shows that, so a long check also says once how long it will take.
func (c *analyzeCommand) replay(ctx context.Context, proof *analysis.Certificate) error {
	const trial, long = 3 * time.Second, time.Minute
	began, judged := time.Now(), false
	bar := c.env.Progress("step", proof.Steps())
	defer func() { bar.Close() }()
	return proof.Verify(ctx, func(steps int64) {
		bar.Set(steps)
		if judged || time.Since(began) < trial {
			return
		}
		judged = true
		if seconds := time.Since(began).Seconds() * float64(proof.Steps()) / float64(steps); seconds > long.Seconds() {
			bar.Close()
			c.env.Warn("checking %s will take about %s", words.Count(proof.Steps(), "step"), roughTime(seconds))
			bar = c.env.Progress("step", proof.Steps())
		}
	})
}

func roughTime(seconds float64) string {
	minutes := int64(seconds/60 + 0.5)
	if minutes < 120 {
		return words.Count(minutes, "minute")
	}
	return words.Count((minutes+30)/60, "hour")
}

// checkRule says whether all the ants of a certificate have the rule that was typed.
func checkRule(proof *analysis.Certificate, typed string) error {
	certified, err := proof.Ants()
	if err != nil {
		return err
	}
	rule, err := ant.ParseRule(certified[0].Rule.Lattice(), typed)
	if err != nil {
		return err
	}
	for _, a := range certified {
		if a.Rule.String() != rule.String() {
			return errors.New("it is about another rule, " + words.Clip(a.Rule.String(), 60))
		}
	}
	return nil
}
