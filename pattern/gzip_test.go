package pattern

import (
	"compress/gzip"
	"io"
	"strings"
	"testing"
)

func packed(content string) string {
	var out strings.Builder
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, content) // a builder takes anything
	_ = w.Close()
	return out.String()
}

func TestGzip(t *testing.T) {
	whole := packed("bo$2bo$3o!")
	checkSamples(t, []sample{
		{"RLE", whole, glider},
		{"macrocell", packed(macrocellSamples[0].content), glider},
		{"PNG", packed(pngOf(t, white, black)), ".1"},
	}, Options{})
	faults := []sample{
		{"twice", packed(whole), "f: this is packed twice"},
		{"checksum", whole[:len(whole)-8] + "12345678", "f: the gzip file is damaged"},
		{"a fault inside", packed("bo$\n2bz!"), "f:2:3: "},
	}
	for length := len(gzipMagic); length < len(whole); length++ {
		faults = append(faults, sample{"cut", whole[:length], "f: the gzip file is cut short"})
	}
	checkFaults(t, faults, Options{})
}

func TestTheLimitHoldsForUnpackedBytes(t *testing.T) {
	content := packed(strings.Repeat("#.\n", 1000))
	if _, err := read(strings.NewReader(content), Options{}, 2999); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v", err)
	}
	if _, err := read(strings.NewReader(content), Options{}, 3000); err != nil {
		t.Error(err)
	}
}
