//go:build !js

package cli

import (
	"encoding/json"

	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/colony/tune"
	"github.com/formic-lab/formic/internal/journal"
	"github.com/formic-lab/formic/internal/parse"
)

var tuneStamp = journal.Stamp{Format: "formic colony tune", Version: 1}

// A tuneStart is the line that lets a run go on with a seed that was picked for it.
// Every other line is a match, as a tournament writes it.
type tuneStart struct {
	Run  string  `json:"run"`
	Seed *uint64 `json:"seed"`
}

// openTuneBook gives the tuner the results that path holds, and settles the seed.
func openTuneBook(path string, tuner *tune.Tuner, asked value[uint64]) (*journal.Journal, uint64, error) {
	identity := tuner.Identity()
	var earlier *uint64
	take := func(line []byte, _ journal.Span) bool {
		if r, err := tournament.ParseResult(line); err == nil {
			tuner.Add(r)
			return true
		}
		var start tuneStart
		if json.Unmarshal(line, &start) != nil || start.Run == "" || start.Seed == nil {
			return false
		} else if start.Run == identity {
			earlier = start.Seed
		}
		return true
	}
	book, err := journal.Open(path, journal.Kind{Stamp: tuneStamp, Run: "tuning", Header: tuneStamp, Opening: `{"r`, Take: take})
	if err != nil {
		return nil, 0, err
	} else if earlier != nil && asked.or(*earlier) == *earlier {
		return book, *earlier, nil
	}
	seed := asked.or(parse.PickSeed())
	if _, err := book.Add(tuneStart{identity, &seed}); err != nil {
		book.Close()
		return nil, 0, err
	}
	return book, seed, nil
}
