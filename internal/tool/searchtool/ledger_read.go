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
	"github.com/formic-lab/formic/internal/textfile"
	"github.com/formic-lab/formic/internal/words"
)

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

// ByNumber is the family's order.
func ByNumber(a, b search.Record) int { return a.N - b.N }

// sound reports whether r could be a result in a family of so many cases.
func sound(r search.Record, count int) bool {
	return r.Sound() && r.N <= count
}
