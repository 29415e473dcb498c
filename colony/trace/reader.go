package trace

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/internal/lazy"
	"github.com/formic-lab/formic/internal/textfile"
)

const longestLine = 1 << 20

// These match lines that have been squeezed.
var (
	seedLine  = lazy.Compile(`^randomseed:?(.*)`)
	roundLine = lazy.Compile(`^afterround(\d+)[.:…]*$`)
	antID     = lazy.Compile(`antofid(\d+)`)
)

// maxIdleBytes is the most between two cells. A dump may be of any length, so this is
// what ends a stream of something else.
const maxIdleBytes = 64 << 20

// A Dump is another simulator's account of a match, read a line at a time.
type Dump struct {
	Seed    uint32
	HasSeed bool

	name    string
	lines   *bufio.Scanner
	number  int
	line    []byte // nil at the end
	skipped int
	idle    int // bytes since the last cell
}

// OpenDump reads a dump, plain or gzipped, as far as its first round.
func OpenDump(r io.Reader, name string) (*Dump, error) {
	buffered := bufio.NewReaderSize(r, 64<<10)
	r = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		var err error
		if r, err = gzip.NewReader(r); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	d := &Dump{name: name, lines: bufio.NewScanner(textfile.Decode(r))}
	d.lines.Buffer(make([]byte, 64<<10), longestLine)
	d.lines.Split(splitLines)
	for d.next(); d.line != nil && !d.atRound() && !d.atCell(); d.next() {
		match := seedLine().FindSubmatch(squeezed(d.line))
		if match == nil {
			d.skipped++
			continue
		}
		// Some languages have only signed numbers, and the generator wraps at 32 bits.
		seed, err := strconv.ParseInt(string(match[1]), 10, 64)
		if err != nil {
			return nil, d.fault("the seed is not a number: write it as in \"random seed: 12345\"")
		}
		d.Seed, d.HasSeed = uint32(seed), true
	}
	if d.line == nil {
		return nil, d.cutShort("it has no round: a dump has \"After round 0...\" and then a line for each cell")
	}
	return d, nil
}

// splitLines ends lines at LF, CRLF or CR.
func splitLines(data []byte, atEOF bool) (int, []byte, error) {
	for i, c := range data {
		switch {
		case c > '\r':
		case c == '\r' && i+1 == len(data) && !atEOF:
			return 0, nil, nil
		case c == '\r' && i+1 < len(data) && data[i+1] == '\n':
			return i + 2, data[:i], nil
		case c == '\r' || c == '\n':
			return i + 1, data[:i], nil
		}
	}
	return bufio.ScanLines(data, atEOF)
}

// next goes to the next line that is not blank.
func (d *Dump) next() {
	for d.line = nil; d.line == nil && d.idle <= maxIdleBytes && d.lines.Scan(); d.number++ {
		d.idle += len(d.lines.Bytes()) + 1
		if line := bytes.TrimSpace(d.lines.Bytes()); len(line) > 0 {
			d.line = line
		}
	}
	if d.atCell() {
		d.idle = 0
	}
}

// skip passes over what is neither a round nor a cell, such as a simulator's own messages.
func (d *Dump) skip() {
	for ; d.line != nil && !d.atCell() && !d.atRound(); d.next() {
		d.skipped++
	}
}

func (d *Dump) atCell() bool {
	return bytes.HasPrefix(d.line, []byte("cell (")) || bytes.HasPrefix(squeezed(d.line), []byte("cell("))
}

// atRound is true of a heading that has been cut off too.
func (d *Dump) atRound() bool {
	line, heading := squeezed(d.line), []byte("afterround")
	return bytes.HasPrefix(line, heading) || len(line) > 0 && bytes.HasPrefix(heading, line)
}

// squeezed returns a line without what simulators vary harmlessly: spaces, case and a last semicolon.
func squeezed(line []byte) []byte {
	return bytes.TrimSuffix(bytes.ToLower(bytes.Join(bytes.Fields(line), nil)), []byte(";"))
}

// fault blames the present line, unless that is only what a failed read left of it.
func (d *Dump) fault(format string, args ...any) error {
	if err := d.readError(); err != nil {
		return err
	}
	return &colony.Error{Name: d.name, Line: d.number, Message: fmt.Sprintf(format, args...)}
}

func (d *Dump) cutShort(format string, args ...any) error {
	if err := d.readError(); err != nil {
		return err
	}
	return &colony.Error{Name: d.name, Message: fmt.Sprintf(format, args...)}
}

func (d *Dump) readError() error {
	switch err := d.lines.Err(); {
	case d.idle > maxIdleBytes:
		return &colony.Error{Name: d.name, Line: d.number, Message: "there is no cell in the " + textfile.Amount(maxIdleBytes) + " up to here: leave other output out of the dump"}
	case err == nil:
		return nil
	case errors.Is(err, bufio.ErrTooLong):
		return &colony.Error{Name: d.name, Line: d.number + 1, Message: "the line is too long for a dump, which has one cell a line"}
	case errors.Is(err, io.ErrUnexpectedEOF):
		return &colony.Error{Name: d.name, Message: "the compressed data is cut short: write the dump again"}
	default:
		return fmt.Errorf("%s: %w", d.name, err)
	}
}
