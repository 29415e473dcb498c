package searchtool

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

// A ledger keeps the records of one family in a journal, from which the search can go on after a kill.
// A later record for a case overrides an earlier. It is not safe for concurrent use.
type ledger struct {
	file    *journal.Journal
	family  *search.Family
	budget  search.Budget
	lines   []journal.Span // for each case
	settled []bool
	done    int
}

// openLedger starts or continues the ledger at path, as [journal.Open] does.
func openLedger(path string, family *search.Family, budget search.Budget) (l *ledger, err error) {
	l = &ledger{
		family: family, budget: budget, lines: make([]journal.Span, family.Count), settled: make([]bool, family.Count),
	}
	check := func(line []byte) error {
		var h header
		if json.Unmarshal(line, &h) != nil {
			return fmt.Errorf("%s exists, and its first line describes no search: choose another name, or remove it",
				path)
		}
		if h.Spec != family.Spec {
			return fmt.Errorf("%s holds another search (%s): repeat that one, or choose another name", path, h.Spec)
		}
		return nil
	}
	l.file, err = journal.Open(path, journal.Kind{
		Stamp: stamp, Run: "search", Header: header{stamp, family.Spec}, Opening: `{"n":`, Take: l.take, Check: check,
	})
	return l, err
}

func (l *ledger) take(line []byte, at journal.Span) bool {
	var r search.Record
	if json.Unmarshal(line, &r) != nil || !sound(r, l.family.Count) || r.Case != l.family.Case(r.N-1) {
		return false
	}
	l.note(r, at)
	return true
}

func (l *ledger) note(r search.Record, at journal.Span) {
	i := r.N - 1
	if l.settled[i] {
		l.done--
	}
	l.lines[i] = at
	l.settled[i] = l.budget.Settles(r)
	if l.settled[i] {
		l.done++
	}
}

// Settled reports whether the case of that index needs no more work at this budget.
func (l *ledger) Settled(i int) bool { return l.settled[i] }

// Done returns the number of cases that are settled.
func (l *ledger) Done() int { return l.done }

// Add appends records.
func (l *ledger) Add(records []search.Record) error {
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
func (l *ledger) Each(visit func(search.Record) error) error {
	for _, at := range l.lines {
		if at == (journal.Span{}) {
			continue
		}
		line, err := l.file.Line(at)
		if err != nil {
			return err
		}
		var r search.Record
		if json.Unmarshal(line, &r) != nil {
			return fmt.Errorf("another program has changed %s: run the search again", l.file.Path())
		}
		if err := visit(r); err != nil {
			return err
		}
	}
	return nil
}

// Finish leaves the file with one line for each case, in the family's order. Only
// Close may follow.
func (l *ledger) Finish() error { return l.file.Finish(l.lines) }

// Close lets other runs at the file.
func (l *ledger) Close() { l.file.Close() }
