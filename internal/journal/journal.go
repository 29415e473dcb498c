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
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"

	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/output"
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
	// Slots is how many records the work needs. A later record in a slot overrides an earlier.
	Slots int
	// Take is given each record that the file holds. It reports whether that belongs, and in which slot.
	Take func(line []byte) (slot int, belongs bool)
}

// Loose is the slot of records that are all kept, in their order and ahead of the rest.
const Loose = -1

// A span is where a line lies in the file. The zero span is no line.
type span struct {
	offset       int64
	length, slot int32
}

// A Journal is an open file of records. It is not safe for concurrent use.
type Journal struct {
	path    string
	scratch bool
	header  []byte
	file    *os.File
	end     int64
	unended bool // the last record is whole, but lacks its newline

	loose, slots []span
}

// Ext ends the name of a journal.
const Ext = ".jsonl"

// Prepare is [output.Prepare] for a run that may name one journal, whose path it also returns.
func Prepare[T any](files *output.Plan, formats output.Formats[T], paths []string) (*output.Outputs[T], string, error) {
	outputs, err := output.Prepare(files, formats, output.Request{Paths: paths})
	if err != nil {
		return nil, "", err
	}
	journals := outputs.Paths(Ext)
	if len(journals) > 1 {
		return nil, "", errors.New("a run goes on from one .jsonl file: name one, and copy it afterwards")
	}
	return outputs, cmp.Or(journals...), nil
}

// Open starts or continues the journal at path, and keeps other runs out of it. It
// changes no file that it cannot read from end to end as one of its kind. With an
// empty path the records are kept only until [Journal.Close].
func Open(path string, kind Kind) (*Journal, error) {
	header, err := json.Marshal(cmp.Or[any](kind.Header, kind.Stamp))
	if err != nil {
		return nil, err
	}
	j := &Journal{path: path, scratch: path == "", header: append(header, '\n'), slots: make([]span, kind.Slots)}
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
		return j.append(j.header)
	}
	if j.unended {
		return j.append([]byte("\n"))
	}
	return nil
}

func (j *Journal) append(line []byte) error {
	if _, err := j.file.WriteAt(line, j.end); err != nil {
		return safefile.Explain(j.path, err)
	}
	j.end += int64(len(line))
	return nil
}

// place notes where a record lies.
func (j *Journal) place(slot int, offset int64, line []byte) {
	switch at := (span{offset, int32(len(line)), int32(slot)}); slot {
	case Loose:
		j.loose = append(j.loose, at)
	case len(j.slots):
		j.slots = append(j.slots, at)
	default:
		j.slots[slot] = at
	}
}

// Path returns the name of the file.
func (j *Journal) Path() string { return j.path }

// Put appends a record as a line of JSON. Its slot may be a new one, after the last.
func (j *Journal) Put(slot int, record any) error {
	line, err := json.Marshal(record)
	if err != nil {
		return err
	}
	return j.PutLines([]int{slot}, append(line, '\n'))
}

// PutLines appends records in one write. They are lines of JSON, each ended, and one for each slot.
func (j *Journal) PutLines(slots []int, lines []byte) error {
	offset := j.end
	if err := j.append(lines); err != nil {
		return err
	}
	for line := range bytes.Lines(lines) {
		j.place(slots[0], offset, line)
		slots, offset = slots[1:], offset+int64(len(line))
	}
	return nil
}

// Lines reads the records back in order and without their endings, until visit fails.
func (j *Journal) Lines(visit func(line []byte) error) error {
	for _, spans := range [][]span{j.loose, j.slots} {
		for len(spans) > 0 {
			count, length := adjoining(spans)
			text := make([]byte, length)
			if _, err := j.file.ReadAt(text, spans[0].offset); err != nil {
				return fmt.Errorf("cannot read %s back: %w", j.path, err)
			}
			for _, at := range spans[:count] {
				if at == (span{}) {
					continue
				}
				if err := visit(bytes.TrimSpace(text[:at.length:at.length])); err != nil {
					return err
				}
				text = text[at.length:]
			}
			spans = spans[count:]
		}
	}
	return nil
}

// adjoining returns how many of the first spans are worth one read, and their bytes.
func adjoining(spans []span) (count int, length int64) {
	for count < len(spans) && length < 64<<10 && spans[count].offset == spans[0].offset+length {
		count, length = count+1, length+int64(spans[count].length)
	}
	return count, length
}

// Sort puts the slots in another order. Only [Journal.Finish] may follow.
func (j *Journal) Sort(compare func(a, b int) int) {
	slices.SortStableFunc(j.slots, func(a, b span) int { return compare(int(a.slot), int(b.slot)) })
}

// Finish leaves the file in order, so that it does not show which job ended first, and
// without the lines that others override. Only [Journal.Close] may follow.
func (j *Journal) Finish() error {
	if j.scratch {
		return nil
	}
	return safefile.Write(j.path, func(w io.Writer) error {
		if _, err := w.Write(j.header); err != nil {
			return err
		}
		defer yieldName(j.file)
		return j.Lines(func(line []byte) error {
			_, err := w.Write(append(line, '\n'))
			return err
		})
	})
}

// yieldName lets a new file take the name of the open one. Windows allows that only once it is closed; if
// another run then opens it first, the renaming fails and no line is lost. Elsewhere the lock must outlast it.
func yieldName(file *os.File) {
	if runtime.GOOS == "windows" {
		_ = file.Close()
	}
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
