// Package ledger keeps the results of a search in a journal, from which the search
// can go on after a kill. A later record for a case overrides an earlier.
package ledger

import (
	"encoding/json"
	"fmt"

	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/internal/journal"
)

var stamp = journal.Stamp{Format: "formic ant search", Version: 1}

// A header is the first line. It leaves out the budget, which may grow from run to
// run: each unresolved record has its own.
type header struct {
	journal.Stamp
	search.Spec
}

// A Ledger holds the records of one family. It is not safe for concurrent use.
type Ledger struct {
	file    *journal.Journal
	family  *search.Family
	budget  search.Budget
	lines   []journal.Span // for each case
	settled []bool
	done    int
}

// Open starts or continues the ledger at path, as [journal.Open] does.
func Open(path string, family *search.Family, budget search.Budget) (l *Ledger, err error) {
	l = &Ledger{family: family, budget: budget, lines: make([]journal.Span, family.Count), settled: make([]bool, family.Count)}
	l.file, err = journal.Open(path, journal.Kind{
		Stamp: stamp, Run: "search", Header: header{stamp, family.Spec}, Opening: `{"n":`, Take: l.take,
		Check: func(line []byte) error {
			var h header
			if json.Unmarshal(line, &h) != nil {
				return fmt.Errorf("%s exists, and its first line describes no search: choose another name, or remove it", path)
			} else if h.Spec != family.Spec {
				return fmt.Errorf("%s holds another search (%s): repeat that one, or choose another name", path, h.Spec)
			}
			return nil
		},
	})
	if err != nil {
		return nil, err
	}
	return l, nil
}

func (l *Ledger) take(line []byte, at journal.Span) bool {
	var r search.Record
	if json.Unmarshal(line, &r) != nil || !sound(r, l.family.Count) || r.Case != l.family.Case(r.N-1) {
		return false
	}
	l.note(r, at)
	return true
}

func (l *Ledger) note(r search.Record, at journal.Span) {
	i := r.N - 1
	if l.settled[i] {
		l.done--
	}
	if l.lines[i], l.settled[i] = at, l.budget.Settles(r); l.settled[i] {
		l.done++
	}
}

// Settled reports whether the case of that index needs no more work at this budget.
func (l *Ledger) Settled(i int) bool { return l.settled[i] }

// Done returns the number of cases that are settled.
func (l *Ledger) Done() int { return l.done }

// Add appends records.
func (l *Ledger) Add(records []search.Record) error {
	for _, r := range records {
		at, err := l.file.Add(r)
		if err != nil {
			return err
		}
		l.note(r, at)
	}
	return nil
}

// Each visits the records in the family's order, until visit fails.
func (l *Ledger) Each(visit func(search.Record) error) error {
	for _, at := range l.lines {
		if at == (journal.Span{}) {
			continue
		}
		var r search.Record
		if line, err := l.file.Line(at); err != nil {
			return err
		} else if json.Unmarshal(line, &r) != nil {
			return fmt.Errorf("another program has changed %s: run the search again", l.file.Path())
		} else if err := visit(r); err != nil {
			return err
		}
	}
	return nil
}

// Finish leaves the file with one line for each case, in the family's order. Only
// [Ledger.Close] may follow.
func (l *Ledger) Finish() error { return l.file.Finish(l.lines) }

// Close lets other runs at the file.
func (l *Ledger) Close() { l.file.Close() }
