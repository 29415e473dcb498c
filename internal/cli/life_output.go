package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/formic-lab/formic/internal/filename"
	"github.com/formic-lab/formic/internal/record"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/life"
)

func (f *lifeFlags) sortGridOutputs() (record.Outputs, error) {
	for _, path := range f.outputs {
		if one, err := record.SortOutputs([]string{path}); err != nil || one.HasSnapshot() {
			return one, filename.UnknownFormat(path, lifeFormats)
		}
	}
	o, err := record.SortOutputs(f.outputs)
	switch steps := f.steps.or(lifeSteps); {
	case err != nil:
		return o, err
	case f.watch && len(o.Films)+len(o.Traces) > 0:
		return o, errors.New("--watch can go back and forth, so it makes no film or table: make those in a run of their own")
	case len(o.Films) > 0 && f.every.given && steps/f.every.v >= record.MaxFrames:
		return o, fmt.Errorf("a film has at most %s frames: raise --every, or leave it out", words.Number(record.MaxFrames))
	case len(o.Traces) > 0 && steps > record.MaxTraceRows:
		return o, fmt.Errorf("a table has a row for each step: ask for %s or fewer", words.Count(record.MaxTraceRows, "step"))
	}
	return o, f.length.check(len(o.Films), f.every.given, "--steps")
}

// lifeOutputs are the files of one run, on a grid or a graph.
type lifeOutputs struct {
	stills []string
	film   lifeFilm
	census lifeCensus
}

// A lifeStill prepares a file of that extension. Its checks are made before it returns.
type lifeStill func(extension string) (write func(io.Writer) error, note string, err error)

// begin makes every check that can be made before the run, and opens the files.
func (r *lifeOutputs) begin(o record.Outputs, fps int, still lifeStill) error {
	if err := o.Check(); err != nil {
		return err
	}
	for _, path := range o.Stills {
		if _, _, err := still(safefile.Extension(path)); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	if err := r.census.start(o.Traces); err != nil {
		return err
	}
	return r.film.start(o.Films, fps)
}

// pointless reports whether there were outputs, and every one has failed.
func (r *lifeOutputs) pointless() bool {
	return len(r.stills) == 0 && len(r.film.reels)+len(r.census) > 0 && !r.film.rolling() && !r.census.rolling()
}

// finish writes every output that it can. If aside is set, it replaces no file.
func (r *lifeOutputs) finish(aside bool, steps int64, still lifeStill) (written []record.Written, err error) {
	keep := func(path, note string, failure error) {
		if failure == nil {
			written = append(written, record.Written{Path: path, Note: note})
		} else if !strings.Contains(failure.Error(), path) {
			failure = fmt.Errorf("%s: %w", path, failure)
		}
		err = errors.Join(err, failure)
	}
	name := func(path string) string {
		if aside {
			return safefile.Spare(path)
		}
		return path
	}
	for _, reel := range r.film.reels {
		w, failure := record.FinishFilm(reel.film, reel.path, aside)
		keep(w.Path, w.Note, failure)
	}
	for _, t := range r.census {
		path, failure := name(t.path), t.rows.Flush()
		if failure == nil {
			failure = t.file.CommitAs(path)
		}
		keep(path, words.Count(steps+1, "row"), failure)
	}
	for _, path := range r.stills {
		write, note, failure := still(safefile.Extension(path))
		if path = name(path); failure == nil {
			failure = safefile.Write(path, write)
		}
		keep(path, note, failure)
	}
	return written, err
}

// close drops whatever has not been finished.
func (r *lifeOutputs) close() {
	for _, reel := range r.film.reels {
		reel.film.Abort()
	}
	for _, t := range r.census {
		t.file.Discard()
	}
}

// A lifeCensus writes the population at each step to CSV files.
type lifeCensus []*lifeTable

type lifeTable struct {
	path string
	file *safefile.File
	rows *bufio.Writer // which keeps its first error for Flush
	err  error
}

func (c *lifeCensus) start(paths []string) error {
	for _, path := range paths {
		file, err := safefile.Create(path)
		if err != nil {
			return err
		}
		t := &lifeTable{path: path, file: file, rows: bufio.NewWriter(file)}
		_, t.err = t.rows.WriteString("step,population\n")
		*c = append(*c, t)
	}
	return nil
}

func (c lifeCensus) rolling() bool {
	for _, t := range c {
		if t.err == nil {
			return true
		}
	}
	return false
}

func (c lifeCensus) add(w *life.World) {
	for _, t := range c {
		_, err := fmt.Fprintf(t.rows, "%d,%d\n", w.Steps(), w.Population())
		t.err = cmp.Or(t.err, err)
	}
}
