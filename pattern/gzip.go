package pattern

import (
	"compress/flate"
	"compress/gzip"
	"errors"
	"io"
)

const gzipMagic = "\x1f\x8b"

// readPacked reads what is in a gzip stream, which may unpack to so many bytes.
func readPacked(r io.Reader, opts Options, maxBytes int64) (p *Pattern, err error) {
	unpacked, err := gzip.NewReader(r)
	if err == nil {
		p, err = readUnpacked(unpacked, 0, opts, maxBytes)
	}
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, fault("the gzip file is cut short; fetch or pack it again")
	case errors.Is(err, gzip.ErrChecksum), errors.Is(err, gzip.ErrHeader), errors.As(err, new(flate.CorruptInputError)):
		return nil, fault("the gzip file is damaged; fetch or pack it again")
	}
	return p, err
}
