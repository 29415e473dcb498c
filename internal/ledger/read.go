package ledger

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/internal/textfile"
	"github.com/formic-lab/formic/internal/words"
)

// Read returns what a results file holds, in the family's order, if that is at most
// so many records. The search need not have finished.
func Read(ctx context.Context, data []byte, most int) (search.Spec, []search.Record, error) {
	data, err := textfile.ReadAll(textfile.Decode(bytes.NewReader(data)))
	if err != nil {
		return search.Spec{}, nil, err
	}
	text := bytes.TrimLeft(data, " \t\r\n")
	first, rest, _ := bytes.Cut(bytes.TrimSpace(text), []byte("\n"))
	var h header
	if err := json.Unmarshal(first, &h); h.Format == stamp.Format && h.Version > stamp.Version {
		return h.Spec, nil, fmt.Errorf("it is of version %d, and this formic reads %d: use a newer formic", h.Version, stamp.Version)
	} else if err != nil || h.Stamp != stamp {
		return h.Spec, nil, errors.New("it holds no search: use the file from formic ant search -o found.jsonl")
	}
	records, number := map[int]search.Record{}, 1+bytes.Count(data[:len(data)-len(text)], []byte("\n"))
	for line := range bytes.Lines(rest) {
		var r search.Record
		switch number++; {
		case number%256 == 0 && ctx.Err() != nil:
			return h.Spec, nil, ctx.Err()
		case json.Unmarshal(line, &r) == nil && sound(r, h.Count):
			records[r.N] = r
		case len(bytes.TrimSpace(line)) > 0 && (bytes.HasSuffix(line, []byte("\n")) || json.Valid(line)): // a last line may be torn
			return h.Spec, nil, fmt.Errorf("line %d is no result of this search: delete that line", number)
		}
		if len(records) > most {
			return h.Spec, nil, fmt.Errorf("it has over %s: keep its first line and those that matter", words.Count(int64(most), "result"))
		}
	}
	return h.Spec, slices.SortedFunc(maps.Values(records), func(a, b search.Record) int { return a.N - b.N }), nil
}

// sound reports whether r could be a result in a family of so many cases.
func sound(r search.Record, count int) bool {
	return r.Sound() && r.N <= count
}
