package lang

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/formic-lab/formic/internal/textfile"
)

// MapExtension is added to the name of a contest file to name its source map.
const MapExtension = ".map"

const (
	mapFormat   = "formic source map"
	mapVersion  = 1
	maxMapBytes = 256 << 20
)

// ErrStaleMap says that a source map was made for other instructions.
var ErrStaleMap = errors.New("the source map is of another brain")

type mapFile struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Brain   string `json:"brain"` // the SHA-256 of the contest file, as formic writes it
	sourceMap
}

func (p *Program) digest() string {
	hash := sha256.New()
	_ = p.Brain.Write(hash) // a hash never fails
	return hex.EncodeToString(hash.Sum(nil))
}

// WriteMap writes the source map as JSON. It holds the lines that it names, so it needs no other file.
func (p *Program) WriteMap(w io.Writer) error {
	out := json.NewEncoder(w)
	out.SetEscapeHTML(false)
	return out.Encode(mapFile{mapFormat, mapVersion, p.digest(), *p.source()})
}

// ReadMap replaces the program's source map. After an error, such as [ErrStaleMap], it is unchanged.
func (p *Program) ReadMap(r io.Reader) error {
	data, err := textfile.Read(r, maxMapBytes)
	if err != nil {
		return err
	}
	var f mapFile
	switch err := json.NewDecoder(bytes.NewReader(data)).Decode(&f); {
	case f.Format == mapFormat && f.Version > mapVersion:
		return fmt.Errorf("the source map is of version %d, and this formic reads up to %d", f.Version, mapVersion)
	case err != nil || f.Format != mapFormat:
		return errors.New("it is not a source map, or is cut short")
	case f.Brain != p.digest():
		return ErrStaleMap
	case !f.fits(len(p.Brain)):
		return errors.New("the source map is damaged")
	}
	p.source = func() *sourceMap { return &f.sourceMap }
	return nil
}

func (m *sourceMap) fits(count int) bool {
	for _, uses := range m.States {
		if len(uses) == 0 || slices.ContainsFunc(uses, func(u use) bool { return u.Site < 0 || u.Site >= len(m.Sites) }) {
			return false
		}
	}
	for _, states := range m.Labels {
		if slices.ContainsFunc(states, func(state int) bool { return state < 0 || state >= count }) {
			return false
		}
	}
	return len(m.States) == count
}
