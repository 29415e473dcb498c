// Package textfile turns a file's bytes into text, up to a limit: the first step of
// every reader.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrTooLarge is matched by the error for input past its limit.
var ErrTooLarge = errors.New("the most that is read")

// Read returns the text of a file of at most so many bytes, as UTF-8.
func Read(r io.Reader, most int64) ([]byte, error) { return ReadAll(Decode(Limit(r, most))) }

// Decode drops a byte-order mark, and turns UTF-16 that has one into UTF-8.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// ReadAll is [io.ReadAll], but does not copy what it has read only to report an error.
func ReadAll(r io.Reader) ([]byte, error) {
	var pieces [][]byte
	for size := 4 << 10; ; size = min(2*size, 4<<20) {
		piece := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		n, err := piece.ReadFrom(io.LimitReader(r, int64(size)))
		if err != nil {
			return nil, err
		}
		pieces = append(pieces, piece.Bytes())
		if n < int64(size) {
			return bytes.Join(pieces, nil), nil
		}
	}
}

// Limit returns a reader that fails past so many bytes, where [io.LimitReader] would
// cut a file short in silence. A plain file that is too large is not read at all.
func Limit(r io.Reader, most int64) io.Reader {
	return &limited{r: r, most: most, over: Size(r) > most}
}

// Size returns the size of a plain file, and 0 for any other reader.
func Size(r io.Reader) int64 {
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return 0
}

type limited struct {
	r          io.Reader
	seen, most int64
	over       bool
}

func (l *limited) Read(p []byte) (n int, err error) {
	if !l.over {
		n, err = l.r.Read(p)
		l.seen += int64(n)
	}
	l.over = l.over || l.seen > l.most
	if l.over {
		return 0, fmt.Errorf("it is larger than %s, %w", Amount(l.most), ErrTooLarge)
	}
	return n, err
}

// Amount writes a number of bytes in the largest unit that keeps it whole.
func Amount(n int64) string {
	units := []string{"bytes", "KiB", "MiB", "GiB"}
	for ; n >= 1024 && n%1024 == 0 && len(units) > 1; n /= 1024 {
		units = units[1:]
	}
	return fmt.Sprint(n, " ", units[0])
}
