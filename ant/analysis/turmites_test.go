package analysis

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/needs"
)

func TestTurmiteCertificates(t *testing.T) {
	needs.Slow(t)
	paths, _ := filepath.Glob("../../examples/turmites/*.json")
	if len(paths) == 0 {
		t.Fatal("there are none")
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		c, err := ReadCertificate(bytes.NewReader(text))
		if err == nil && c.Onset < 1e8 { // later ones take too long
			err = verify(t.Context(), text)
		}
		if err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}
