package licences

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestGather(t *testing.T) {
	top, files := t.TempDir(), fstest.MapFS{}
	for _, name := range []string{"go/LICENSE", "a/Licence.md", "a/NOTICE", "a/license.go", "a/used/COPYING", "a/unused/LICENSE", "b/b.go"} {
		files[name] = &fstest.MapFile{Data: []byte("text of " + name)}
	}
	if err := os.CopyFS(top, files); err != nil {
		t.Fatal(err)
	}
	line := func(module, folder string) string {
		return "x.org/" + module + "\t" + filepath.Join(top, module) + "\t" + filepath.Join(top, module, folder) + "\n"
	}
	got, err := Gather(filepath.Join(top, "go"), "\n"+line("a", "used")+line("a", ""))
	want := "\n==== Go: LICENSE ====\n\ntext of go/LICENSE\n==== x.org/a/used: COPYING ====\n\ntext of a/used/COPYING" +
		"\n==== x.org/a: Licence.md ====\n\ntext of a/Licence.md\n==== x.org/a: NOTICE ====\n\ntext of a/NOTICE"
	if err != nil || string(got) != want {
		t.Errorf("%v\n%s", err, got)
	}
	if _, err := Gather(top, line("b", "")); err == nil || !strings.Contains(err.Error(), "x.org/b has no licence") {
		t.Error(err)
	}
}
