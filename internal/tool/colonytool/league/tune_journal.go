package league

import (
	"bytes"
	"cmp"
	"encoding/json"

	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/colony/tune"
	"github.com/formic-lab/formic/internal/journal"
	"github.com/formic-lab/formic/internal/tool"
)

// A tuneStart is the line that lets a run go on with a seed that was picked for it.
// Every other line is a match, as a tournament writes it.
type tuneStart struct {
	Run  string  `json:"run"`
	Seed *uint64 `json:"seed"`
}

// A tuneJournal is the journal of a brain's tuning runs.
type tuneJournal struct {
	*journal.Journal
	matches []tournament.Key // by slot
	run     tuneStart        // the last start of a run like this one, if it has a seed
}

func (j *tuneJournal) add(r tournament.Result) error {
	j.matches = append(j.matches, r.Key)
	return j.Put(len(j.matches)-1, r)
}

// finish sorts the matches, so that the file does not show which of them ended first.
func (j *tuneJournal) finish() error {
	j.Sort(func(a, b int) int {
		p, q := &j.matches[a], &j.matches[b]
		return cmp.Or(cmp.Compare(p.Seed, q.Seed), bytes.Compare(p.Board[:], q.Board[:]),
			bytes.Compare(p.Red[:], q.Red[:]), bytes.Compare(p.Black[:], q.Black[:]), p.Rounds-q.Rounds)
	})
	return j.Finish()
}

// openTuneJournal gives the tuner the results that path holds.
func openTuneJournal(path string, tuner *tune.Tuner) (j *tuneJournal, err error) {
	j = &tuneJournal{run: tuneStart{Run: tuner.Identity()}}
	take := func(line []byte) (slot int, belongs bool) {
		if r, err := tournament.ParseResult(line); err == nil {
			tuner.Add(r)
			j.matches = append(j.matches, r.Key)
			return len(j.matches) - 1, true
		}
		var start tuneStart
		if json.Unmarshal(line, &start) != nil || start.Run == "" || start.Seed == nil {
			return 0, false
		}
		if start.Run == j.run.Run {
			j.run = start
		}
		return journal.Loose, true
	}
	stamp := journal.Stamp{Format: "formic colony tune", Version: 1}
	j.Journal, err = journal.Open(path, journal.Kind{Stamp: stamp, Run: "tuning", Opening: `{"r`, Take: take})
	return j, err
}

// settleSeed returns the seed that was typed, or else that of the same run before, or a new one.
func (j *tuneJournal) settleSeed(typed string) (uint64, error) {
	seed := tool.SeedOf(typed)
	if earlier := j.run.Seed; earlier != nil && (typed == "" || seed == *earlier) {
		return *earlier, nil
	}
	return seed, j.Put(journal.Loose, tuneStart{j.run.Run, &seed})
}
