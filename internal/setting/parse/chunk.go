package parse

import (
	"errors"
	"strings"

	"github.com/formic-lab/formic/level/cave"
)

// Chunk reads X,Y: a chunk of an endless cave.
func Chunk(text string) (chunk [2]int64, err error) {
	x, y, _ := strings.Cut(text, ",")
	for i, part := range [...]string{x, y} {
		if chunk[i], err = Count(-cave.MaxChunk, cave.MaxChunk)(strings.TrimSpace(part)); err != nil {
			return chunk, errors.New("write X,Y, each a whole number from -1e15 to 1e15")
		}
	}
	return chunk, nil
}
