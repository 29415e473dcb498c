package anttool

import (
	"fmt"
	"strings"

	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/growth"
	"github.com/formic-lab/formic/internal/words"
)

// describeKind gives the lines for an ant's kind of growth, and its law.
func describeKind(o *analysis.Observed) string {
	switch {
	case o.Kind == "":
		return ""
	case o.Law == nil:
		return fmt.Sprintf("  Kind: %s, since no law was found.\n", o.Kind)
	}
	text := fmt.Sprintf("  Kind: %s, from step %s. %s:\n", o.Kind, words.Number(o.Law.Onset), DescribeRounds(o.Law))
	for _, row := range [][2]string{
		{"step", o.Law.Step}, {"population", o.Law.Population}, {"place", strings.Join(o.Law.Place, ", ")},
	} {
		if row[1] != "" {
			text += fmt.Sprintf("    %-10s  %s\n", row[0], row[1])
		}
	}
	return text
}

// DescribeRounds says which steps a law is about.
func DescribeRounds(law *growth.Law) string {
	often, way := "Each time", "towards "+law.Side
	if law.Every > 1 {
		often = fmt.Sprintf("One time in %d", law.Every)
	}
	if law.Side == "any" {
		way = "to any side"
	}
	if law.Bursts {
		way += " after a long pause"
	}
	return fmt.Sprintf("%s that the ant goes further %s", often, way)
}
