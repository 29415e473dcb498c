package studio

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/studio/modules"
)

func TestEveryRoomHasItsEntryPointAndNoOtherDoes(t *testing.T) {
	folders, err := os.ReadDir("wasm")
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, folder := range folders {
		if folder.Name() != "worker" {
			found = append(found, folder.Name())
		}
	}
	if want := slices.Sorted(slices.Values(Modules())); !slices.Equal(found, want) {
		t.Errorf("wasm holds the entry points %q, and not %q", found, want)
	}
}

func TestThePageIsToldOfTheRooms(t *testing.T) {
	served := newServedPage().files
	for _, page := range []modules.Files{served, assemble(readPage(), nil)} {
		const want = `rooms = [{ name: "ants", hasScript: false }, { name: "live", hasScript: true }, `
		if got := string(page["site.js"]); !strings.Contains(got, want) {
			t.Errorf("site.js is:\n%s", got)
		}
	}
}
