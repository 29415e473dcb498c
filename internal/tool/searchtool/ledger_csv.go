package searchtool

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/grid"
)

// WriteCSV writes a row for each record that the filter keeps. No cell could be taken for a date or
// a formula: the drift has a column for each axis.
func (l *ledger) WriteCSV(w io.Writer, filter kindFilter) error {
	drift, soup := []string{"dx", "dy"}, []string{}
	if l.family.Lattice == grid.Cube {
		drift = append(drift, "dz")
	}
	if l.family.Soup != (search.Soup{}) {
		soup = []string{"soup", "size", "seed"}
	}
	columns := slices.Concat([]string{"rule"}, soup, []string{"verdict", "period", "onset"}, drift,
		[]string{"steps", "limit", "growth", "returns", "watched", "symmetry", "kind", "law_onset", "law"})
	if len(soup) > 0 {
		columns = append(columns, "name")
	}
	out := csv.NewWriter(w)
	if err := out.Write(columns); err != nil {
		return err
	}
	row := make([]string, len(columns))
	err := l.Each(func(r search.Record) error {
		if !filter.keeps(r) {
			return nil
		}
		cells := cellsOf(r)
		for i, column := range columns {
			row[i] = cells[column]
		}
		return out.Write(row)
	})
	out.Flush()
	return cmp.Or(err, out.Error())
}

func cellsOf(r search.Record) map[string]string {
	whole := func(n int64) string { return strconv.FormatInt(n, 10) }
	cells := map[string]string{
		"rule": r.Rule, "soup": fmt.Sprint(r.Density), "size": r.Size, "seed": fmt.Sprint(r.Seed),
		"verdict": string(r.Verdict), "limit": r.Limit, "name": r.Name,
	}
	if r.Verdict == analysis.Unresolved {
		cells["steps"] = whole(r.Steps)
	} else {
		cells["period"], cells["onset"] = whole(r.Period), whole(r.Onset)
	}
	for i, axis := range []string{"dx", "dy", "dz"}[:min(len(r.Drift), 3)] {
		cells[axis] = whole(r.Drift[i])
	}
	if o := r.Observed; o != nil {
		cells["growth"], cells["symmetry"] = fmt.Sprint(o.Growth), o.Symmetry
		cells["returns"], cells["watched"] = whole(o.Returns), whole(o.Watched)
		cells["kind"] = string(o.Kind)
		if o.Law != nil {
			cells["law_onset"], cells["law"] = whole(o.Law.Onset), o.Law.Step
		}
	}
	return cells
}
