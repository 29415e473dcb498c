package league

import (
	"slices"

	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/internal/journal"
)

// Results are a tournament's journal. Each line says all that decided its match,
// so one file serves any tournament, and lines that this one does not need are kept.
type Results struct {
	file         *journal.Journal
	ours, others []journal.Span // ours by slot
}

// OpenResults starts or continues the file at path, as [journal.Open] does, and gives t
// the results that it holds.
func OpenResults(path string, t *tournament.Tournament) (f *Results, err error) {
	f = &Results{ours: make([]journal.Span, t.Slots())}
	take := func(line []byte, at journal.Span) bool {
		r, err := tournament.ParseResult(line)
		if err != nil {
			return false
		}
		if slot, planned := t.Add(r); planned {
			f.ours[slot] = at
		} else {
			f.others = append(f.others, at)
		}
		return true
	}
	stamp := journal.Stamp{Format: "formic colony tournament", Version: 1}
	f.file, err = journal.Open(path, journal.Kind{Stamp: stamp, Run: "tournament", Opening: `{"red":"`, Take: take})
	return f, err
}

// Add appends a result.
func (f *Results) Add(slot int, r tournament.Result) (err error) {
	f.ours[slot], err = f.file.Add(r)
	return err
}

// Finish puts the lines in an order that does not depend on which match ended first.
// Only [Results.Close] may follow.
func (f *Results) Finish() error { return f.file.Finish(slices.Concat(f.others, f.ours)) }

// Close lets other runs at the file.
func (f *Results) Close() { f.file.Close() }
