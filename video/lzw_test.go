package video

import (
	"bytes"
	"compress/lzw"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

func TestCompressorEqualsTheStandardOne(t *testing.T) {
	reused := new(compressor)
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		indexBits := rapid.IntRange(2, 8).Draw(t, "index bits")
		rarity := 1 << rapid.IntRange(0, 12).Draw(t, "rarity")
		indices := make([]byte, 1+random.IntN(1<<random.IntN(19)))
		reused.start(nil, indexBits)
		longest := 1 << rapid.IntRange(0, 6).Draw(t, "longest run")
		for rest := indices; len(rest) > 0; {
			index, n := byte(0), min(1+random.IntN(longest), len(rest))
			if random.IntN(rarity) == 0 {
				index = byte(random.IntN(1 << indexBits))
			}
			reused.add(index, n)
			rest = rest[copy(rest, bytes.Repeat([]byte{index}, n)):]
		}
		var want bytes.Buffer
		w := lzw.NewWriter(&want, lzw.LSB, indexBits)
		if _, err := w.Write(indices); err != nil {
			t.Fatal(err)
		}
		w.Close()
		if got := reused.finish(); !bytes.Equal(got, want.Bytes()) {
			t.Fatalf("%d indices compress differently", len(indices))
		}
	})
}
