package searchtool

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/internal/journal"
	"github.com/formic-lab/formic/internal/textfile"
	"github.com/formic-lab/formic/internal/words"
)

var stamp = journal.Stamp{Format: "formic ant search", Version: 1}

// A header is the first line. It leaves out the budget, which may grow from run to
// run: each unresolved record has its own.
type header struct {
	journal.Stamp
	search.Spec
}

// A ledger keeps the records of one family in a journal, from which the search can go on after a kill.
// Each case has its slot. It is not safe for concurrent use.
type ledger struct {
	*journal.Journal
	family  *search.Family
	budget  search.Budget
	settled []bool // for each case, whether it needs no more work at this budget
	done    int    // how many are
	unnamed int    // soups that were noted without their names
	lines   []byte // room for writing
}

// openLedger starts or continues the ledger at path, as [journal.Open] does.
func openLedger(path string, family *search.Family, budget search.Budget) (l *ledger, err error) {
	l = &ledger{family: family, budget: budget, settled: make([]bool, family.Count)}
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
	l.Journal, err = journal.Open(path, journal.Kind{
		Stamp: stamp, Run: "search", Header: header{stamp, family.Spec}, Opening: `{"n":`,
		Slots: family.Count, Take: l.take, Check: check,
	})
	return l, err
}

func (l *ledger) take(line []byte) (slot int, belongs bool) {
	r, err := search.ParseRecord(line)
	if err != nil || !sound(r, l.family.Count) || r.Case != l.family.Case(r.N-1) {
		return 0, false
	}
	l.note(r)
	return r.N - 1, true
}

func (l *ledger) note(r search.Record) {
	if r.Unnamed() {
		l.unnamed++
	}
	i := r.N - 1
	if l.settled[i] {
		l.done--
	}
	l.settled[i] = l.budget.Settles(r)
	if l.settled[i] {
		l.done++
	}
}

// Add appends records. It sorts them, so that they are read back together.
func (l *ledger) Add(records []search.Record) error {
	slices.SortFunc(records, ByNumber)
	slots := make([]int, len(records))
	l.lines = l.lines[:0]
	for i, r := range records {
		slots[i], l.lines = r.N-1, append(r.AppendJSON(l.lines), '\n')
	}
	if err := l.PutLines(slots, l.lines); err != nil {
		return err
	}
	for _, r := range records {
		l.note(r)
	}
	return nil
}

// Each visits the records in the family's order, until visit fails.
func (l *ledger) Each(visit func(search.Record) error) error {
	return l.Lines(func(line []byte) error {
		r, err := search.ParseRecord(line)
		if err != nil {
			return fmt.Errorf("another program has changed %s: run the search again", l.Path())
		}
		return visit(r)
	})
}

// ReadResults returns what a results file holds, in the family's order, if that is at most
// so many records. The search need not have finished.
func ReadResults(ctx context.Context, data []byte, most int) (search.Spec, []search.Record, error) {
	data, err := textfile.ReadAll(textfile.Decode(bytes.NewReader(data)))
	if err != nil {
		return search.Spec{}, nil, err
	}
	text := bytes.TrimLeft(data, " \t\r\n")
	first, rest, _ := bytes.Cut(bytes.TrimSpace(text), []byte("\n"))
	var h header
	err = json.Unmarshal(first, &h)
	if h.Format == stamp.Format && h.Version > stamp.Version {
		return h.Spec, nil, fmt.Errorf("it is of version %d, and this formic reads %d: use a newer formic",
			h.Version, stamp.Version)
	}
	if err != nil || h.Stamp != stamp {
		return h.Spec, nil, errors.New("it holds no search: use the file from formic ant search -o found.jsonl")
	}
	records := map[int]search.Record{}
	number := 1 + bytes.Count(data[:len(data)-len(text)], []byte("\n"))
	for line := range bytes.Lines(rest) {
		number++
		var r search.Record
		switch {
		case number%256 == 0 && ctx.Err() != nil:
			return h.Spec, nil, ctx.Err()
		case json.Unmarshal(line, &r) == nil && sound(r, h.Count):
			records[r.N] = r
		case !bytes.HasSuffix(line, []byte("\n")) && !json.Valid(line): // a last line may be torn
		case len(bytes.TrimSpace(line)) > 0:
			return h.Spec, nil, fmt.Errorf("line %d is no result of this search: delete that line", number)
		}
		if len(records) > most {
			return h.Spec, nil, fmt.Errorf("it has over %s: keep its first line and those that matter",
				words.Count(most, "result"))
		}
	}
	return h.Spec, slices.SortedFunc(maps.Values(records), ByNumber), nil
}

// FormatResults returns a file that [ReadResults] reads.
func FormatResults(spec search.Spec, records []search.Record) ([]byte, error) {
	var file bytes.Buffer
	lines := json.NewEncoder(&file)
	err := lines.Encode(header{stamp, spec})
	for _, r := range records {
		err = errors.Join(err, lines.Encode(r))
	}
	return file.Bytes(), err
}

// ByNumber is the family's order.
func ByNumber(a, b search.Record) int { return a.N - b.N }

// sound reports whether r could be a result in a family of so many cases.
func sound(r search.Record, count int) bool {
	return r.Sound() && r.N <= count
}
