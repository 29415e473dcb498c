package cells

import (
	"context"
	"errors"
	"fmt"

	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/video"
)

// TableExt is the extension of a table, which has a row for each step.
const TableExt = ".csv"

// A Recording is the outputs that are written during a run: films and tables.
type Recording struct {
	*output.Films
	tables  []*output.File
	rows    int64
	tabling bool
	alone   bool // there are outputs, and these are all
}

// Record starts the films, and the tables with their header.
func Record[T any](
	ctx context.Context, files *output.Plan, outputs *output.Outputs[T], rate video.Rate, header string,
) (r *Recording, err error) {
	r = &Recording{tabling: outputs.Has(TableExt)}
	r.alone = outputs.Has() && len(outputs.Paths(output.FilmExt, TableExt)) == len(outputs.Paths())
	for _, path := range outputs.Paths(TableExt) {
		table, err := files.Create(ctx, path)
		if err != nil {
			return nil, err
		}
		fmt.Fprintln(table, header)
		r.tables = append(r.tables, table)
	}
	r.Films, err = outputs.StartFilms(video.Options{Rate: rate})
	return r, err
}

// Tabling reports whether any table still takes rows.
func (r *Recording) Tabling() bool { return r.tabling }

// AllFailed reports whether every output of the run has, so that there is no use in going on.
func (r *Recording) AllFailed() bool { return r.alone && !r.tabling && !r.Rolling() }

// AddRow gives each table a line. One that fails keeps its error for Finish.
func (r *Recording) AddRow(row []byte) {
	r.rows++
	r.tabling = false
	for _, table := range r.tables {
		_, err := table.Write(row)
		r.tabling = r.tabling || err == nil
	}
}

// Finish puts every film and table that it can in place.
func (r *Recording) Finish(ctx context.Context) error {
	err := r.Films.Finish(ctx)
	for _, table := range r.tables {
		table.Note = words.Count(r.rows, "row")
		err = errors.Join(err, table.Commit())
	}
	return err
}
