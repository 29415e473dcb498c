//go:build install && linux

package installtest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/studio/modules"
	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/internal/testkit/winetest"
)

// A machine runs one build of formic.
type machine struct {
	formic    []string
	env       []string
	separator string // in paths
}

func (r trial) testElsewhere(t *testing.T) {
	compare(t, filepath.Join(r.unpack(t, "formic", "linux_amd64"), "formic"),
		filepath.Join(r.unpack(t, "formic", "linux_arm64"), "formic"),
		filepath.Join(r.unpack(t, "formic", "windows_amd64"), "formic.exe"))
}

func compare(t *testing.T, native, arm64, windows string) {
	want := machine{formic: []string{native}, separator: "/"}.play(t)
	t.Run("arm64", func(t *testing.T) {
		t.Parallel()
		wantSame(t, machine{formic: []string{needs.Program(t, "qemu-aarch64"), arm64}, separator: "/"}.play(t), want)
	})
	t.Run("windows", func(t *testing.T) {
		t.Parallel()
		m := machine{[]string{"wine", windows}, append(winetest.Start(t, ""), "WINEDEBUG=-all"), `\`}
		wantSame(t, m.play(t), want)
		_, said, _ := try(t, t.TempDir(), m.env, "wine", windows, "maze", "-o", "why?.png")
		wantIn(t, said, "cannot write why?.png: ", ": choose a short name without <")
	})
}

// play runs the commands of testdata/session.txt in one folder, and returns the files that
// they leave and what each prints.
func (m machine) play(t *testing.T) modules.Files {
	// No single legacy code page can spell this.
	folder := filepath.Join(t.TempDir(), "Zoë's 蟻 Муравьи")
	must(t, os.CopyFS(filepath.Join(folder, "examples"), os.DirFS("../../../examples")))
	must(t, os.Mkdir(filepath.Join(folder, "蟻"), 0o755))
	printed := modules.Files{}
	for i, line := range strings.Split(read(t, "testdata/session.txt"), "\n") {
		if line == "" || line[0] == '#' {
			continue
		}
		command, refused := strings.CutPrefix(line, "! ")
		args := strings.Fields(strings.ReplaceAll(command, `\`, m.separator))
		out, said, err := try(t, folder, m.env, slices.Concat(m.formic, args)...)
		if (err != nil) != refused {
			t.Errorf("%s: %v\n%s", line, err, said)
		}
		if refused {
			out = said
		}
		printed[fmt.Sprintf("line %d, %s", i+1, line)] = []byte(strings.ReplaceAll(out, `\`, "/"))
	}
	files, err := modules.Read(os.DirFS(folder))
	must(t, err)
	if hidden, _ := filepath.Glob(filepath.Join(folder, ".*")); len(hidden) > 0 {
		t.Error("unfinished files are left:", hidden)
	}
	for name, data := range files {
		printed[name] = data
	}
	return printed
}

func wantSame(t *testing.T, got, want modules.Files) {
	t.Helper()
	for name, w := range want {
		if g, made := got[name]; !made {
			t.Errorf("%s is missing", name)
		} else if !slices.Equal(g, w) {
			at := 0
			for at < min(len(g), len(w)) && g[at] == w[at] {
				at++
			}
			from := max(at-40, 0)
			t.Errorf("%s differs at byte %d:\n got %.100q\nwant %.100q", name, at, g[from:], w[from:])
		}
	}
	if len(got) != len(want) {
		t.Errorf("there are %d results, want %d", len(got), len(want))
	}
}
