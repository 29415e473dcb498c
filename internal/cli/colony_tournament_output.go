//go:build !js

package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/formic-lab/formic/internal/filename"
	"github.com/formic-lab/formic/internal/league"
	"github.com/formic-lab/formic/internal/record"
	"github.com/formic-lab/formic/internal/safefile"
)

const tournamentFormats = ".html .csv .json; .jsonl (which a tournament can go on from)"

var tournamentWriters = map[string]func(*league.Report, io.Writer) error{
	".html": (*league.Report).WriteHTML, ".htm": (*league.Report).WriteHTML,
	".csv": (*league.Report).WriteCSV, ".json": (*league.Report).WriteJSON,
}

// tournamentOutputs are the files of a tournament, by kind.
type tournamentOutputs struct {
	book    string
	reports []string
}

// sortTournamentOutputs also checks that the files can be written.
func sortTournamentOutputs(paths []string) (o tournamentOutputs, err error) {
	for _, path := range paths {
		switch extension := safefile.Extension(path); {
		case tournamentWriters[extension] != nil:
			o.reports = append(o.reports, path)
		case extension != ".jsonl":
			return o, filename.UnknownFormat(path, tournamentFormats)
		case o.book != "" && filepath.Clean(o.book) != filepath.Clean(path):
			return o, errors.New("a tournament goes on from one .jsonl file: name one, and copy it afterwards")
		default:
			o.book = path
		}
		if err := safefile.Check(path); err != nil {
			return o, failed(err)
		}
	}
	return o, nil
}

// spare refuses a report that would replace a brain or a world.
func (o tournamentOutputs) spare(roster league.Roster) error {
	for _, input := range slices.Concat(roster.Entries, roster.Worlds) {
		if i := slices.IndexFunc(o.reports, func(path string) bool { return filename.SameFile(path, input.Source) }); i >= 0 {
			return fmt.Errorf("-o %q would replace %s, which the tournament reads: choose another name", o.reports[i], input.Source)
		}
	}
	return nil
}

// write writes every file that it can.
func (o tournamentOutputs) write(report *league.Report, book *league.Book) (written []record.Written, err error) {
	note := func(path string, failure error) {
		if err = errors.Join(err, failure); failure == nil {
			written = append(written, record.Written{Path: path})
		}
	}
	for _, path := range o.reports {
		write := tournamentWriters[safefile.Extension(path)]
		// What an interrupted tournament writes must not replace what a whole one did.
		if report.Left() > 0 {
			path = safefile.Spare(path)
		}
		note(path, safefile.Write(path, func(w io.Writer) error { return write(report, w) }))
	}
	if o.book != "" {
		note(o.book, book.Finish())
	}
	return written, err
}
