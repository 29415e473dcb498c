package pattern

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/formic-lab/formic/internal/textfile"
)

// MaxFileBytes is the size of the largest file that [Read] takes, packed or unpacked.
const MaxFileBytes = 1 << 30

// headBytes is how much is looked at before the rest of a file is loaded.
const headBytes = 512

// Read reads one pattern, and tells its format from its content. The name is
// only for messages. A fault in the content is an [*Error].
//
// Time and memory are linear in the file's unpacked size or, for a PNG, in its pixels.
func Read(r io.Reader, name string, opts Options) (*Pattern, error) {
	p, err := read(r, opts, MaxFileBytes)
	if e, ok := errors.AsType[*Error](err); ok {
		e.Name = name
		return nil, e
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return p, nil
}

func read(r io.Reader, opts Options, maxBytes int64) (_ *Pattern, err error) {
	if err := opts.check(); err != nil {
		return nil, err
	}
	defer func() {
		if errors.Is(err, textfile.ErrTooLarge) {
			err = fault("the file is longer than the limit of %s; crop it, or save it as PNG or RLE", textfile.Amount(maxBytes))
		}
	}()
	source := bufio.NewReader(textfile.Limit(r, maxBytes))
	head, err := peek(source)
	if err != nil {
		return nil, err
	}
	if strings.HasPrefix(head, gzipMagic) {
		return readPacked(source, opts, maxBytes)
	}
	return readUnpacked(source, textfile.Size(r), opts, maxBytes)
}

// readUnpacked reads a file of that size, or 0 if that is not known.
func readUnpacked(r io.Reader, size int64, opts Options, maxBytes int64) (*Pattern, error) {
	source := bufio.NewReader(textfile.Limit(r, maxBytes))
	head, err := peek(source)
	if err != nil {
		return nil, err
	}
	parse := readText
	switch {
	case strings.HasPrefix(head, pngMagic[:4]):
		parse = readPNG
	case rawNetPBMMagic().MatchString(head):
		parse = readNetPBM
	default:
		if err := checkForeign(head, foreignBinaries); err != nil {
			return nil, err
		}
		source = bufio.NewReader(transform.NewReader(source, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
		if head, err = peek(source); err != nil {
			return nil, err
		}
		if strings.Contains(head, "\x00") {
			return nil, fault("this is not PNG, NetPBM or text (it has zero bytes); save it as PNG or as UTF-8 text")
		}
	}
	content, err := load(source, size)
	if err != nil {
		return nil, err
	}
	return parse(content, opts)
}

// load reads to the end. Given the size, it holds the content only once.
func load(r io.Reader, size int64) (string, error) {
	if size == 0 {
		data, err := textfile.ReadAll(r)
		return string(data), err
	}
	var content strings.Builder
	content.Grow(int(size))
	_, err := io.Copy(&content, r)
	return content.String(), err
}

// readText reads any of the formats that can be typed.
func readText(text string, opts Options) (*Pattern, error) {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	text = strings.TrimSuffix(text, "\x1a") // DOS marks the end of a file
	head := strings.TrimSpace(text)
	head = head[:min(len(head), headBytes)]
	if err := checkForeign(head, foreignTexts); err != nil {
		return nil, err
	}
	switch {
	case hasPrefixFold(head, macrocellMagic):
		return readMacrocell(text, opts)
	case hasPrefixFold(head, lifMagic):
		return readLif(text, opts)
	case hasPrefixFold(head, mcellMagic):
		return readMCell(text, opts)
	case plainNetPBMMagic().MatchString(head):
		return readNetPBM(text, opts)
	case rawNetPBMMagic().MatchString(head):
		return nil, fault("something comes before the %s of this raw NetPBM, as if it was saved as text; write it again as binary", head[:2])
	}
	if start, ok := findRLE(text); ok {
		return readRLE(text, start, opts)
	}
	return readRows(text, opts)
}

func peek(r *bufio.Reader) (string, error) {
	head, err := r.Peek(headBytes)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return string(head), err
}
