//go:build !js

package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"

	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/colony/tune"
	"github.com/formic-lab/formic/internal/journal"
	"github.com/formic-lab/formic/internal/setting/parse"
)

var tuneStamp = journal.Stamp{Format: "formic colony tune", Version: 1}

// A tuneStart is the line that lets a run go on with a seed that was picked for it.
// Every other line is a match, as a tournament writes it.
type tuneStart struct {
	Run  string  `json:"run"`
	Seed *uint64 `json:"seed"`
}

// A tuneBook is the journal of a brain's tuning runs.
type tuneBook struct {
	*journal.Journal
	starts  []journal.Span
	matches []tuneLine
}

type tuneLine struct {
	tournament.Key
	at journal.Span
}

func (b *tuneBook) add(r tournament.Result) error {
	at, err := b.Add(r)
	b.matches = append(b.matches, tuneLine{r.Key, at})
	return err
}

// finish sorts the matches, so that the file does not show which of them ended first.
func (b *tuneBook) finish() error {
	slices.SortStableFunc(b.matches, func(p, q tuneLine) int {
		return cmp.Or(cmp.Compare(p.Seed, q.Seed), bytes.Compare(p.Board[:], q.Board[:]),
			bytes.Compare(p.Red[:], q.Red[:]), bytes.Compare(p.Black[:], q.Black[:]), p.Rounds-q.Rounds)
	})
	lines := b.starts
	for _, m := range b.matches {
		lines = append(lines, m.at)
	}
	return b.Finish(lines)
}

// openTuneBook gives the tuner the results that path holds, and settles the seed.
func openTuneBook(path string, tuner *tune.Tuner, asked value[uint64]) (_ *tuneBook, seed uint64, err error) {
	book, identity := &tuneBook{}, tuner.Identity()
	var earlier *uint64
	take := func(line []byte, at journal.Span) bool {
		if r, err := tournament.ParseResult(line); err == nil {
			tuner.Add(r)
			book.matches = append(book.matches, tuneLine{r.Key, at})
			return true
		}
		var start tuneStart
		if json.Unmarshal(line, &start) != nil || start.Run == "" || start.Seed == nil {
			return false
		} else if start.Run == identity {
			earlier = start.Seed
		}
		book.starts = append(book.starts, at)
		return true
	}
	book.Journal, err = journal.Open(path, journal.Kind{Stamp: tuneStamp, Run: "tuning", Header: tuneStamp, Opening: `{"r`, Take: take})
	if err != nil {
		return nil, 0, err
	} else if earlier != nil && asked.or(*earlier) == *earlier {
		return book, *earlier, nil
	}
	seed = asked.or(parse.PickSeed())
	at, err := book.Add(tuneStart{identity, &seed})
	if err != nil {
		book.Close()
		return nil, 0, err
	}
	book.starts = append(book.starts, at)
	return book, seed, nil
}
