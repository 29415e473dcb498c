// Package plugintest builds the plugins once for all the tests of a package.
package plugintest

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/plugin/dist"
)

var scratch string

// Main is the body of TestMain. It keeps the build and the log in a temporary folder.
func Main(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "formic-plugins"); err == nil {
		err = os.Setenv("FORMIC_LOG_DIR", filepath.Join(scratch, "logs"))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	status := m.Run()
	os.RemoveAll(scratch)
	os.Exit(status)
}

// Dir returns a folder like dist/plugins: $FORMIC_PLUGINS, or else a fresh build.
func Dir(t testing.TB) string {
	t.Helper()
	if dir := os.Getenv("FORMIC_PLUGINS"); dir != "" {
		return dir
	}
	if scratch == "" {
		t.Fatal("TestMain must call plugintest.Main")
	}
	needs.Program(t, "cc")
	dir, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// Path returns the library of one plugin in [Dir].
func Path(t testing.TB, api dist.API, v live.Variant) string {
	t.Helper()
	return filepath.Join(Dir(t), dist.Path(runtime.GOOS, api, v))
}

var build = sync.OnceValues(func() (string, error) {
	root, err := dist.Root()
	if err != nil {
		return "", err
	}
	// go test knows nothing of what a compiler reads. Listing the sources here makes
	// it forget a cached result when one of them changes.
	for _, folder := range []string{"plugin", "live", "ant"} {
		err := filepath.WalkDir(filepath.Join(root, folder), func(_ string, _ fs.DirEntry, err error) error { return err })
		if err != nil {
			return "", err
		}
	}
	dir := filepath.Join(scratch, "plugins")
	return dir, dist.Build(context.Background(), dist.Options{Dir: dir})
})
