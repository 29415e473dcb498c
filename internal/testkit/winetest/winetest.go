// Package winetest gives a test a Windows of its own, under Wine.
package winetest

import (
	_ "embed" // for the stand-in's source
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/needs"
)

//go:embed testdata/bcryptprimitives.c
var standInSource string

// Start returns what to add to the environment of wine, for a Windows that runs Go's
// programs and lasts as long as the test. The X display may be empty.
func Start(t *testing.T, display string) []string {
	t.Helper()
	prefix := t.TempDir()
	// The overrides stop Wine from fetching .NET and a browser, and from making menus.
	const overrides = "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe="
	// Debian's Wine has no preloader, so once in some thousands of starts Linux puts the C heap on a page
	// that Windows must have, and Wine exits. With this, malloc starts no such heap.
	const noHeap = "GLIBC_TUNABLES=glibc.malloc.mmap_threshold=0"
	env := []string{"WINEPREFIX=" + prefix, overrides, noHeap, "LC_ALL=C.UTF-8", "DISPLAY=" + display}
	command := func(program string, args ...string) *exec.Cmd {
		cmd := exec.Command(program, args...)
		cmd.Env = append(os.Environ(), env...)
		return cmd
	}
	server := needs.Program(t, "wineserver")
	t.Cleanup(func() {
		for _, flag := range []string{"--kill", "--wait"} {
			_ = command(server, flag).Run() // fails if the prefix's server has already gone
		}
	})
	// Otherwise Wine stops its services after each program, and starts them for the next.
	if err := command(server, "--persistent=120").Run(); err != nil {
		t.Fatal("wineserver:", err)
	}
	if err := command(needs.Program(t, "wine"), "wineboot", "--init").Run(); err != nil {
		t.Fatal("wineboot:", err)
	}
	standIn := filepath.Join(prefix, "drive_c/windows/system32/bcryptprimitives.dll")
	if _, err := os.Stat(standIn); err != nil {
		compiler := needs.Program(t, "x86_64-w64-mingw32-gcc")
		cc := command(compiler, "-shared", "-static", "-o", standIn, "-xc", "-", "-ladvapi32")
		cc.Stdin = strings.NewReader(standInSource)
		if out, err := cc.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
	}
	return env
}
