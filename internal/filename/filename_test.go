package filename

import (
	"os"
	"testing"
)

func TestSameFileSeesThroughLinksAndNeedsTheFile(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, err := range []error{os.WriteFile("a", nil, 0o600), os.WriteFile("b", nil, 0o600), os.Link("a", "link")} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if !SameFile("a", "", "b", "./link") {
		t.Error("a link is taken for another file")
	}
	if SameFile("a", "b", "missing") || SameFile("missing", "missing") {
		t.Error("different or missing files are taken for the same")
	}
}
