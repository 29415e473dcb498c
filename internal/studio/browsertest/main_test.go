// Package browsertest drives the studio in Chromium, served by formic and as a static site,
// and each room's main path in Firefox too.
//
// These are slow tests, which make test-all runs. With FORMIC_SHOTS set to a folder,
// they leave screenshots there.
package browsertest

import (
	"bufio"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/formic-lab/formic/internal/testkit/needs"
)

// What all the tests share is made when it is first needed.
var (
	workshop string
	lifetime context.Context
	ending   sync.WaitGroup
)

func TestMain(m *testing.M) {
	var err error
	if workshop, err = os.MkdirTemp("", "formic-browser-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(workshop)
	ctx, end := context.WithCancel(context.Background())
	lifetime = ctx
	m.Run()
	end()
	ending.Wait()
}

func run(program string, args ...string) error {
	cmd := exec.Command(program, args...)
	cmd.Dir = "../../.." // where a formic that was built with -trimpath finds its source
	if said, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s %s: %w\n%s", program, args, err, said)
	}
	return nil
}

var program = sync.OnceValues(func() (string, error) {
	path := filepath.Join(workshop, "formic.exe") // as Windows needs, and others allow
	return path, run("go", "build", "-o", path, "github.com/formic-lab/formic/cmd/formic")
})

// serve runs formic studio until ctx ends, and returns its address.
func serve(ctx context.Context, args ...string) (string, error) {
	path, err := program()
	if err != nil {
		return "", err
	}
	cmd := exec.CommandContext(ctx, path, append([]string{"studio", "--no-open"}, args...)...)
	out, err := cmd.StdoutPipe()
	if err != nil {
		return "", err
	} else if err := cmd.Start(); err != nil {
		return "", err
	}
	line, err := bufio.NewReader(out).ReadString('\n')
	ending.Go(func() { _ = cmd.Wait() })
	return regexp.MustCompile(`http://\S+/`).FindString(line), err
}

var served = sync.OnceValues(func() (string, error) { return serve(lifetime, "--listen", "127.0.0.1:0") })

var static = sync.OnceValues(func() (string, error) {
	path, err := program()
	if err != nil {
		return "", err
	}
	// In a folder of its host, as a site often is.
	host := httptest.NewServer(http.FileServer(http.Dir(workshop)))
	context.AfterFunc(lifetime, host.Close)
	return host.URL + "/site/", run(path, "studio", "--export", filepath.Join(workshop, "site"))
})

var chromium = sync.OnceValues(func() (context.Context, error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.UserDataDir(filepath.Join(workshop, "profile")))
	for _, flag := range []string{"disable-quic", "disable-smooth-scrolling", "disable-component-update", "use-fake-device-for-media-stream", "use-fake-ui-for-media-stream"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	// After full screen, the wheel reaches only what is inside the real window.
	options = append(options, chromedp.WindowSize(1400, 1000), chromedp.Flag("screen-info", "{1400x1000}"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	path, _ := exec.LookPath("chromium")
	allocator, release := chromedp.NewExecAllocator(lifetime, append(options, chromedp.ExecPath(path))...)
	ctx, stop := chromedp.NewContext(allocator)
	ending.Go(func() { <-lifetime.Done(); stop(); release() })
	return ctx, chromedp.Do(ctx)
})

func must[T any](t testing.TB, get func() (T, error)) T {
	t.Helper()
	v, err := get()
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func needChromium(t *testing.T) {
	t.Helper()
	needs.Slow(t)
	needs.Program(t, "chromium")
}

// bothForms runs a test in a new tab on the server, and in another on the static site.
func bothForms(t *testing.T, test func(t *testing.T, b *tab)) {
	needChromium(t)
	t.Run("served", func(t *testing.T) { test(t, newTab(t, must(t, served))) })
	t.Run("static", func(t *testing.T) {
		b := newTab(t, must(t, static))
		b.static = true
		test(t, b)
	})
}
