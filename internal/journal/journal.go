// Package journal keeps results in a file of JSON lines, from which long work can
// go on after a kill.
//
// The first line names the format and its version. Records are only ever appended,
// so whatever a kill leaves is a true file, with at worst a torn last line. A
// finished file is put in order by writing a new one and renaming it.
package journal

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/formic-lab/formic/internal/safefile"
)

// A Stamp is the part of a header that every journal has.
type Stamp struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// A Kind describes the journal of one piece of work.
type Kind struct {
	Stamp
	Run     string // what messages call the work, such as "search"
	Header  any    // the first line: a struct that embeds the stamp, or nil for the stamp alone
	Opening string // what the line of every record starts with
	// Check, unless it is nil, refuses the header of other work in the same format.
	Check func(header []byte) error
	// Take is given each record that the file holds, and reports whether it belongs.
	Take func(line []byte, at Span) bool
}

// A Span is where a line lies in the file. The zero Span is no line.
type Span struct {
	Offset int64
	Length int32
}

// A Journal is an open file of records. It is not safe for concurrent use.
type Journal struct {
	path    string
	scratch bool
	header  []byte
	file    *os.File
	end     int64
	unended bool // the last record is whole, but lacks its newline
}

// Open starts or continues the journal at path, and keeps other runs out of it. It
// changes no file that it cannot read from end to end as one of its kind. With an
// empty path the records are kept only until [Journal.Close].
func Open(path string, kind Kind) (*Journal, error) {
	header, err := json.Marshal(cmp.Or[any](kind.Header, kind.Stamp))
	if err != nil {
		return nil, err
	}
	j := &Journal{path: path, scratch: path == "", header: append(header, '\n')}
	if err := j.openFile(kind.Run); err != nil {
		return nil, err
	}
	if err := j.resume(kind); err != nil {
		j.Close()
		return nil, err
	}
	return j, nil
}

func (j *Journal) openFile(run string) (err error) {
	if !j.scratch {
		j.file, err = claim(j.path, run)
		return err
	}
	j.file, err = os.CreateTemp("", "formic-"+run+"-")
	if err != nil {
		return safefile.Explain("a file in "+os.TempDir(), err)
	}
	j.path = j.file.Name()
	_ = os.Remove(j.path) // so that a kill leaves nothing; where that is refused, Close does it
	return nil
}

// resume reads the records. Then it drops a torn last line, ends a whole one, or heads a new file.
func (j *Journal) resume(kind Kind) (err error) {
	if err := j.load(kind); err != nil {
		return err
	}
	if err := j.recode(kind.Run); err != nil {
		return err
	}
	if err := j.file.Truncate(j.end); err != nil {
		return safefile.Explain(j.path, err)
	}
	if j.end == 0 {
		_, err = j.append(j.header)
	} else if j.unended {
		_, err = j.append([]byte("\n"))
	}
	return err
}

func (j *Journal) append(line []byte) (Span, error) {
	at := Span{j.end, int32(len(line))}
	if _, err := j.file.WriteAt(line, j.end); err != nil {
		return Span{}, safefile.Explain(j.path, err)
	}
	j.end += int64(len(line))
	return at, nil
}

// Path returns the name of the file.
func (j *Journal) Path() string { return j.path }

// Add appends a record as a line of JSON.
func (j *Journal) Add(record any) (Span, error) {
	line, err := json.Marshal(record)
	if err != nil {
		return Span{}, err
	}
	return j.append(append(line, '\n'))
}

// Line reads a line back, without its ending.
func (j *Journal) Line(at Span) ([]byte, error) {
	line := make([]byte, at.Length)
	if _, err := j.file.ReadAt(line, at.Offset); err != nil {
		return nil, fmt.Errorf("cannot read %s back: %w", j.path, err)
	}
	return bytes.TrimSpace(line), nil
}

// Finish leaves the file with just these lines, in this order; zero spans are passed
// over. Only [Journal.Close] may follow.
func (j *Journal) Finish(lines []Span) error {
	if j.scratch {
		return nil
	}
	return safefile.Write(j.path, func(w io.Writer) error {
		if _, err := w.Write(j.header); err != nil {
			return err
		}
		defer yieldName(j.file)
		for _, at := range lines {
			if at == (Span{}) {
				continue
			}
			line, err := j.Line(at)
			if err == nil {
				_, err = w.Write(append(line, '\n'))
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Close lets other runs at the file.
func (j *Journal) Close() {
	// Every write has been checked, and a line that is lost now is only made again.
	if !j.scratch {
		_ = j.file.Sync()
	}
	_ = j.file.Close()
	if j.scratch {
		_ = os.Remove(j.path)
	}
}
