package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/words"
)

// verify is analyze --check.
func (f *antAnalyzeFlags) verify(cmd *cobra.Command, args []string) (err error) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Name != "check" && flag.Name != "json" {
			err = fmt.Errorf("a certificate holds its own start: leave out --%s", flag.Name)
		}
	})
	if err != nil {
		return err
	}
	file, err := openInput(f.check.v)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // it is only read
	c, err := analysis.ReadCertificate(file)
	if err != nil {
		return failed(fmt.Errorf("%s: %w", f.check.v, err))
	}
	bar := newProgress("step", c.Proof.From-c.Start.Step)
	err = c.Verify(context.Background(), bar.set)
	if bar.close(); err == nil && len(args) > 0 {
		err = proves(c, args[0])
	}
	if errors.Is(err, analysis.ErrTooLarge) {
		return failed(fmt.Errorf("%s cannot be checked: %w", f.check.v, err))
	} else if err != nil {
		return failed(fmt.Errorf("%s does not hold: %w", f.check.v, err))
	}
	r := analysis.Result{Verdict: c.Verdict, Period: c.Period, Onset: c.Onset, Drift: c.Drift}
	if f.json {
		return printJSON(r)
	}
	_, err = fmt.Fprintf(stdout, "%s holds. %s on the %s lattice, from %s: %s",
		f.check.v, words.Clip(c.Rule, 60), c.Lattice,
		words.Count(int64(len(c.Start.Cells)), "painted cell"), describeVerdict(r))
	return failed(err)
}

// proves says whether a certificate is about the rule that was typed.
func proves(c *analysis.Certificate, typed string) error {
	l, badLattice := grid.ParseLattice(c.Lattice)
	certified, badCertified := ant.ParseRule(l, c.Rule)
	rule, badRule := ant.ParseRule(l, typed)
	if err := cmp.Or(badLattice, badCertified, badRule); err != nil {
		return err
	} else if rule.String() != certified.String() {
		return errors.New("it is about another rule, " + words.Clip(c.Rule, 60))
	}
	return nil
}
