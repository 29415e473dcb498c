package journal

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/textfile"
)

// longestLine holds a search's record of the largest table.
const longestLine = 2 << 20

// load reads the file, and sets the end to that of its last whole line. Places are
// those in its text, so [Journal.recode] must follow.
func (j *Journal) load(kind Kind) error {
	in := bufio.NewReaderSize(textfile.Decode(j.file), longestLine)
	headed := false
	for number := 1; ; number++ {
		line, err := in.ReadSlice('\n')
		torn := errors.Is(err, io.EOF)
		blank := len(bytes.TrimSpace(line)) == 0
		switch {
		case err != nil && !torn && !errors.Is(err, bufio.ErrBufferFull):
			return fmt.Errorf("cannot read %s: %w", j.path, err)
		case torn && headed && json.Valid(line) && j.take(kind, line):
			j.end += int64(len(line))
			j.unended = true
			return nil
		case torn && headed && kind.opens(line), torn && number == 1 && bytes.HasPrefix(j.header, line):
			return nil
		case torn && !headed:
			j.end = 0
			return kind.checkHeader(j.path, line)
		case !headed && (err != nil || !blank):
			if err := kind.checkHeader(j.path, line); err != nil {
				return err
			}
			headed = true
		case torn || !blank && !j.take(kind, line):
			return fmt.Errorf("%s: line %d is no result of this %s: "+
				"delete that line, and the %[3]s will make good what is missing", j.path, number, kind.Run)
		}
		j.end += int64(len(line))
	}
}

func (j *Journal) take(kind Kind, line []byte) bool {
	slot, belongs := kind.Take(line)
	if belongs {
		j.place(slot, j.end, line)
	}
	return belongs
}

// recode replaces a file that an editor saved with a byte-order mark by its text, to
// which lines can be added.
func (j *Journal) recode(run string) error {
	var mark [1]byte
	if n, _ := j.file.ReadAt(mark[:], 0); n == 0 || mark[0] < utf8.RuneSelf { // load has read this byte
		return nil
	}
	err := safefile.Write(j.path, func(w io.Writer) error {
		defer yieldName(j.file)
		_, err := io.Copy(w, textfile.Decode(io.NewSectionReader(j.file, 0, math.MaxInt64)))
		return err
	})
	if err != nil {
		return err
	}
	file, err := claim(j.path, run)
	if err != nil {
		return err
	}
	_ = j.file.Close() // it was only read
	j.file = file
	return nil
}

// opens reports whether a line could be a record that was cut off. A power cut may
// leave zero bytes in place of the rest.
func (k Kind) opens(line []byte) bool {
	line = bytes.Trim(line, "\x00 \t\r")
	return strings.HasPrefix(k.Opening, string(line[:min(len(line), len(k.Opening))]))
}

func (k Kind) checkHeader(path string, line []byte) error {
	// The stamp is read alone, since a later version may give other fields new types.
	var s Stamp
	switch err := json.Unmarshal(line, &s); {
	case s.Format == k.Format && s.Version > k.Version:
		return fmt.Errorf("%s is of version %d, and this formic reads %d: use a newer formic, or choose another name",
			path, s.Version, k.Version)
	case err != nil || s.Format != k.Format || s.Version < 1:
		return fmt.Errorf("%s exists, and does not start as the results of a %s do: choose another name, or remove it",
			path, k.Run)
	case k.Check != nil:
		return k.Check(line)
	}
	return nil
}
