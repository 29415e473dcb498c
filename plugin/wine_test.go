//go:build plugin && linux

package plugin_test

import (
	"bufio"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/internal/testkit/winetest"
	"github.com/formic-lab/formic/plugin/dist"
)

func TestWindowsUnderWine(t *testing.T) {
	if testing.Short() {
		t.Skip("builds for another system")
	}
	m := machine{
		system:  "windows",
		built:   t.TempDir(),
		compile: []string{needs.Program(t, dist.MinGW), "-static"},
		runner:  []string{"wine"},
		env:     winetest.Start(t, display(t)),
	}
	must(t, dist.Build(t.Context(), dist.Options{Dir: m.built, System: m.system}))
	testTogether(t, m)
}

// display starts an X server, which Wine needs for OpenGL, and returns its name.
func display(t *testing.T) string {
	t.Helper()
	server := exec.Command(needs.Program(t, "Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "640x480x24")
	out, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	return ":" + strings.TrimSpace(number)
}
