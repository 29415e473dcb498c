// Package seed turns what people type into the seeds that the engines take.
package seed

import (
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"

	"github.com/formic-lab/formic/internal/words"
)

// Of returns the seed that --seed gives for a text: a number as it is, and a hash of anything else.
func Of(text string) uint64 {
	if n, ok := words.ParseCount(text); ok && n.IsInt() && n.Num().IsUint64() {
		return n.Num().Uint64()
	}
	sum := sha256.Sum256([]byte(text))
	return binary.BigEndian.Uint64(sum[:])
}

// Pick returns a random seed that is short enough to type.
func Pick() uint64 { return 1 + rand.Uint64N(999_999_999) }
