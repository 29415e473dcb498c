package stage

import (
	"bytes"
	"io"
	"testing"

	"pgregory.net/rapid"
)

func TestPackedDataComesBackUnlessItIsTooLong(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := rapid.SliceOf(rapid.Byte()).Draw(t, "data")
		text := Pack(data, 1<<20)
		if back, err := io.ReadAll(Unpack(text)); err != nil || !bytes.Equal(back, data) {
			t.Fatalf("%q came back as %v, %v", text, back, err)
		}
		if Pack(data, len(text)) != text || Pack(data, len(text)-1) != "" {
			t.Fatalf("the limit is not kept at %d characters", len(text))
		}
	})
}
