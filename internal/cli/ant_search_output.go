package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/internal/filename"
	"github.com/formic-lab/formic/internal/gallery"
	"github.com/formic-lab/formic/internal/ledger"
	"github.com/formic-lab/formic/internal/record"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/words"
)

const searchFormats = ".html .csv; .jsonl (which a search can go on from)"

// The most steps that are replayed for a picture: as a rule, and after Ctrl-C.
const (
	pictureSteps = 1e9
	hurriedSteps = 20_000
)

// searchOutputs are the files of a search, by kind.
type searchOutputs struct {
	ledger        string
	tables, pages []string
	painters      batch.Pool // of a page's pictures
}

// sortSearchOutputs also checks that the files can be written, and spare the list
// of rules.
func sortSearchOutputs(paths []string, list string) (o searchOutputs, err error) {
	for _, path := range paths {
		if filename.SameFile(path, list) {
			return o, fmt.Errorf("-o %q would replace the list of rules: choose another name", path)
		}
		switch safefile.Extension(path) {
		case ".jsonl":
			if o.ledger != "" && filepath.Clean(o.ledger) != filepath.Clean(path) {
				return o, errors.New("a search goes on from one .jsonl file: name one, and copy it afterwards")
			}
			o.ledger = path
		case ".csv":
			o.tables = append(o.tables, path)
		case ".html", ".htm":
			o.pages = append(o.pages, path)
		default:
			return o, filename.UnknownFormat(path, searchFormats)
		}
		if err := safefile.Check(path); err != nil {
			return o, failed(err)
		}
	}
	return o, nil
}

// write sums up the ledger in the report, and writes every file that it can.
func (o searchOutputs) write(ctx context.Context, s search.Search, book *ledger.Ledger, report *searchReport) error {
	summary, pictures := search.NewSummary(searchLeaders), gallery.New(s.Family, s.Budget)
	err := book.Each(func(r search.Record) error {
		summary.Add(r)
		pictures.Add(r)
		return nil
	})
	if err != nil {
		return err
	}
	report.Summary = summary
	var failures []error
	note := func(path, holds string, err error) {
		if failures = append(failures, err); err == nil {
			report.written = append(report.written, record.Written{Path: path, Note: holds})
		}
	}
	// What an interrupted search writes must not replace what a whole one did.
	spare := func(path string) string {
		if ctx.Err() != nil {
			return safefile.Spare(path)
		}
		return path
	}
	rows := words.Count(summary.Total(), s.Family.Noun())
	for _, path := range o.tables {
		path = spare(path)
		note(path, rows, safefile.Write(path, book.WriteCSV))
	}
	for _, path := range o.pages {
		err := o.writeGallery(ctx, path, pictures, pictureSteps)
		if errors.Is(err, context.Canceled) {
			path = spare(path)
			err = o.writeGallery(context.WithoutCancel(ctx), path, pictures, hurriedSteps)
		}
		note(path, words.Count(int64(pictures.Cards()), "picture"), err)
	}
	if o.ledger != "" {
		note(o.ledger, rows, book.Finish())
	}
	return errors.Join(failures...)
}

func (o searchOutputs) writeGallery(ctx context.Context, path string, pictures *gallery.Gallery, steps int64) error {
	bar := newProgress("picture", int64(pictures.Cards()))
	defer bar.close()
	return safefile.Write(path, func(w io.Writer) error { return pictures.Write(ctx, w, o.painters, steps, bar.set) })
}
