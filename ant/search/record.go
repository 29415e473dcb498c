package search

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/growth"
)

// A Record is what became of one case.
type Record struct {
	Case
	analysis.Result
	// Memory is the bytes that were too few, if that cut the analysis short.
	Memory int64 `json:"memory"`
	// Name is that of a soup's highway or cycle. It is shared by all that read the same colours and
	// make the same turns, wherever they begin and whichever way they head.
	Name string `json:"name"`
}

// Sound reports whether an analysis could have made r. One from a file or a worker
// may hold anything.
func (r Record) Sound() bool {
	return r.N >= 1 && min(r.Onset, r.Period, r.Steps, r.Memory) >= 0 && len(r.Drift) <= 3 && r.soundName() &&
		slices.Contains([]analysis.Verdict{analysis.Highway, analysis.Cycle, analysis.Unresolved}, r.Verdict) &&
		slices.Contains([]string{"", "memory", "interrupted"}, r.Limit) &&
		(r.Observed == nil || r.Verdict == analysis.Unresolved && soundObserved(r.Observed))
}

func soundObserved(o *analysis.Observed) bool {
	printable := func(text string) bool { return !strings.ContainsFunc(text, unicode.IsControl) }
	return slices.Contains([]string{"mirror", "rotation", "both", "none"}, o.Symmetry) &&
		(o.Kind == "" || slices.Contains(growth.Kinds(), o.Kind)) &&
		(o.Law == nil || o.Law.Onset >= 0 && strings.HasPrefix(o.Law.Step, "t(n) = ") && printable(o.Law.Step))
}

// Kind returns the kind of an unresolved case's growth. It is "" for any other case, and in older files.
func (r Record) Kind() growth.Kind {
	if r.Observed == nil {
		return ""
	}
	return r.Observed.Kind
}

// A Budget is what each case may take.
type Budget struct {
	Steps  int64 `json:"steps"`
	Memory int64 `json:"memory"` // bytes for its cells
}

func (b Budget) check() error {
	if b.Steps < 0 || b.Steps > ant.MaxSteps || b.Memory < 1 {
		return errors.New("a search needs some memory, and from 0 to 2e18 steps")
	}
	return nil
}

// Settles reports whether analysing r's case with this budget would add nothing.
// One without a kind is analysed again, unless that would lose a deeper result.
func (b Budget) Settles(r Record) bool {
	switch {
	case r.Verdict != analysis.Unresolved:
		return true
	case r.Kind() == "":
		return r.Steps > b.Steps || r.Memory > b.Memory
	}
	return r.Steps >= b.Steps || r.Memory >= b.Memory
}
