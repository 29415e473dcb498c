package browsertest

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"
)

// patience only ends a test that hangs.
const patience = 2 * time.Minute

// A tab is a new person's browser. It prefers reduced motion, so rooms open at rest, and
// anything on its console fails the test.
type tab struct {
	t         testing.TB
	ctx       context.Context
	firefox   *firefox // nil in Chromium
	site      string
	static    bool
	downloads string
	tolerated string // text of a console message that the test expects
	lock      sync.Mutex
}

func newTab(t testing.TB, site string) *tab {
	return openTab(must(t, chromium), t, site, chromedp.WithNewBrowserContext())
}

// another opens a second tab of the same person's browser.
func (b *tab) another() *tab { return openTab(b.ctx, b.t, b.site) }

func openTab(parent context.Context, t testing.TB, site string, options ...chromedp.ContextOption) *tab {
	ctx, closeTab := chromedp.NewContext(parent, append(options, chromedp.WithNewWindow(true))...)
	b := &tab{t: t, ctx: ctx, site: site, downloads: t.TempDir()}
	console, read := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(read)
		for message, err := range console {
			if err != nil {
				return
			}
			b.lock.Lock()
			if (message.Type == "error" || message.Type == "warning" || message.Type == chromedp.ConsoleException) && (b.tolerated == "" || !strings.Contains(message.Text, b.tolerated)) {
				t.Errorf("on the console: %s (%s:%d)", message.Text, message.URL, message.Line+1)
			}
			b.lock.Unlock()
		}
	}()
	t.Cleanup(func() { closeTab(); <-read })
	_, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: "allow", DownloadPath: b.downloads, BrowserContextID: chromedp.FromContext(ctx).BrowserContextID,
	})
	b.check(err)
	b.do(chromedp.EmulateViewport(1280, 800))
	b.prefer("light", "reduce")
	return b
}

func (b *tab) check(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, stop := context.WithTimeout(b.ctx, patience)
	defer stop()
	b.check(chromedp.Do(ctx, steps...))
}

func (b *tab) tolerate(text string) {
	b.lock.Lock()
	defer b.lock.Unlock()
	b.tolerated = text
}

// prefer sets the scheme (light or dark) and the motion (reduce or no-preference).
func (b *tab) prefer(scheme, motion string) {
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: motion},
	}})
	b.check(err)
}

// script fills each %s of format with an argument as JSON.
func script(format string, args ...any) string {
	quoted := make([]any, len(args))
	for i, arg := range args {
		quoted[i], _ = json.Marshal(arg)
	}
	return fmt.Sprintf(format, quoted...)
}

// eval returns the value of a [script], once any promise has resolved.
func eval[T any](b *tab, format string, args ...any) T {
	b.t.Helper()
	if b.firefox != nil {
		var v T
		b.firefox.evaluate(script(format, args...), &v)
		return v
	}
	ctx, stop := context.WithTimeout(b.ctx, patience)
	defer stop()
	v, err := chromedp.Run(ctx, chromedp.Evaluate[T](script(format, args...), chromedp.EvalAwaitPromise))
	b.check(err)
	return v
}

// until waits for a [script] to be true.
func (b *tab) until(format string, args ...any) {
	b.t.Helper()
	for began := time.Now(); !eval[bool](b, "Boolean("+format+")", args...); time.Sleep(20 * time.Millisecond) {
		if time.Since(began) > patience || b.t.Failed() {
			b.t.Fatalf("never true: %s\n%s", script(format, args...), b.text("body"))
		}
	}
}

// heard waits until the page shows all that it has asked for.
func (b *tab) heard() {
	b.t.Helper()
	b.until(`document.querySelector("main[data-shown=all]")`)
}

// rest waits until the room has finished its work too.
func (b *tab) rest() {
	b.t.Helper()
	b.until(`document.querySelector("main[data-shown=all][aria-busy=false]")`)
	// A panel may resize the view, which the engine then hears of.
	b.twoFrames()
	b.until(`document.querySelector("main[data-shown=all][aria-busy=false]")`)
}

func (b *tab) twoFrames() {
	b.t.Helper()
	eval[bool](b, `new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))`)
}

// visit loads the page afresh at an address such as "#ants?rule=RLR", with no stored work, and waits for rest.
func (b *tab) visit(address string) {
	b.t.Helper()
	b.forget()
	b.revisit(address)
}

// forget leaves the page, and clears its stored work.
func (b *tab) forget() {
	b.t.Helper()
	b.do(chromedp.Navigate("about:blank"))
	site, err := url.Parse(b.site)
	b.check(err)
	call(b, storage.ClearDataForOrigin, storage.ClearDataForOriginParams{Origin: "http://" + site.Host, StorageTypes: "indexeddb"})
}

// revisit is visit, but with any work that is stored.
func (b *tab) revisit(address string) {
	b.t.Helper()
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(b.site+address))
	b.rest()
}

// reload loads the page again, once all its work is stored.
func (b *tab) reload() {
	b.t.Helper()
	b.until(`!document.querySelector("main[data-storing]")`)
	if b.firefox != nil {
		b.firefox.reload()
	} else {
		b.do(chromedp.Reload())
	}
	b.heard()
}

// address returns the link that the page gives for what it shows.
func (b *tab) address() string {
	b.t.Helper()
	return eval[string](b, `import("./address.js").then(m => (m.flushAddress(), location.hash))`)
}

func control(name string) string { return "#control-" + name }

func (b *tab) text(selector string) string {
	b.t.Helper()
	return eval[string](b, `document.querySelector(%s).innerText`, selector)
}

// fact returns the figure with that label, or "".
func (b *tab) fact(label string) string {
	b.t.Helper()
	return eval[string](b, `[...document.querySelectorAll("dt")].find(e => e.textContent === %s)?.nextSibling.textContent ?? ""`, label)
}

// wantFact waits for rest, and checks a figure.
func (b *tab) wantFact(label, want string) {
	b.t.Helper()
	if b.rest(); b.fact(label) != want {
		b.t.Fatalf("%s is %q, not %q", label, b.fact(label), want)
	}
}

// picture returns the canvas's pixels.
func (b *tab) picture() image.Image {
	b.t.Helper()
	// A copy, since reading a canvas often earns a warning.
	text := eval[string](b, `(c => { const d = c.cloneNode(); d.getContext("2d").drawImage(c, 0, 0); return d.toDataURL().split(",")[1] })(document.querySelector("canvas"))`)
	img, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(text)))
	b.check(err)
	return img
}

// save clicks something, and returns what is then downloaded.
func (b *tab) save(selector string) (name string, data []byte) {
	b.t.Helper()
	b.click(selector)
	return b.downloaded()
}

// downloaded waits for a file, and takes it away.
func (b *tab) downloaded() (name string, data []byte) {
	b.t.Helper()
	for began := time.Now(); time.Since(began) < patience && !b.t.Failed(); time.Sleep(20 * time.Millisecond) {
		if files, _ := os.ReadDir(b.downloads); len(files) == 1 && b.arrived(files[0]) {
			path := filepath.Join(b.downloads, files[0].Name())
			data, err := os.ReadFile(path)
			b.check(err)
			b.check(os.Remove(path))
			return files[0].Name(), data
		} else if problem := b.text("#export-problem"); problem != "" {
			b.t.Fatal(problem)
		}
	}
	b.t.Fatalf("nothing was downloaded, and the button says %q", b.text("#download"))
	return "", nil
}

// arrived tells a download from what a browser writes on the way: Firefox holds its place with an empty file.
func (b *tab) arrived(file os.DirEntry) bool {
	extension := filepath.Ext(file.Name())
	if extension == ".crdownload" || extension == ".part" || file.Name()[0] == '.' {
		return false
	}
	info, err := file.Info()
	return err == nil && (info.Size() > 0 || b.firefox == nil)
}

// export returns the download of one of the room's exports.
func (b *tab) export(file string) []byte {
	b.t.Helper()
	b.enter("#format", file)
	_, data := b.save("#download")
	return data
}

// typeCommand does as a person would with the command that the page shows for an export:
// saves its inputs, and gives it to a shell. It returns the folder.
func (b *tab) typeCommand(file string) string {
	b.t.Helper()
	b.enter("#format", file)
	folder := b.t.TempDir()
	for i := range eval[int](b, `document.querySelectorAll("#inputs button").length`) {
		name, data := b.save(fmt.Sprintf("#inputs button:nth-of-type(%d)", i+1))
		b.check(os.WriteFile(filepath.Join(folder, name), data, 0o600))
	}
	line := b.text("#command")
	cmd := exec.Command("sh", "-c", `formic() { "$0" "$@"; }; `+line, must(b.t, program))
	cmd.Dir = folder
	if said, err := cmd.CombinedOutput(); err != nil {
		b.t.Fatalf("%s: %v\n%s", line, err, said)
	}
	return folder
}

// checkExport holds an export equal to what the command that the page shows writes, and returns it.
func (b *tab) checkExport(file string) []byte {
	b.t.Helper()
	got := b.export(file)
	want, err := os.ReadFile(filepath.Join(b.typeCommand(file), file))
	if b.check(err); !bytes.Equal(got, want) {
		b.t.Errorf("the download of %s differs from the result of %s", file, b.text("#command"))
	}
	return got
}

// checkLink holds the picture equal to the one that the page's address opens on.
func (b *tab) checkLink() {
	b.t.Helper()
	b.rest()
	before, address := b.picture(), b.address()
	b.visit(address)
	if !samePicture(before, b.picture()) {
		b.t.Errorf("%s opens on another picture", address)
	}
}

func samePicture(a, b image.Image) bool {
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			r1, g1, b1, _ := a.At(x, y).RGBA()
			if r2, g2, b2, _ := b.At(x, y).RGBA(); r1 != r2 || g1 != g2 || b1 != b2 {
				return false
			}
		}
	}
	return a.Bounds() == b.Bounds()
}

// shoot saves screenshots, if they are asked for: on a desk in both schemes, and on a phone.
func (b *tab) shoot(name string) {
	b.t.Helper()
	folder := os.Getenv("FORMIC_SHOTS")
	if folder == "" {
		return
	}
	if b.firefox != nil {
		b.firefox.shoot(filepath.Join(folder, name))
		return
	}
	take := func(look string, shot chromedp.Action[[]byte]) {
		time.Sleep(700 * time.Millisecond)
		data, err := chromedp.Run(b.ctx, shot)
		b.check(err)
		b.check(os.WriteFile(filepath.Join(folder, name+"-"+look+".png"), data, 0o600))
	}
	take("light", chromedp.CaptureScreenshot())
	b.prefer("dark", "reduce")
	take("dark", chromedp.CaptureScreenshot())
	b.prefer("light", "reduce")
	b.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch))
	take("phone", chromedp.FullScreenshot(100))
	b.do(chromedp.EmulateViewport(1280, 800))
	time.Sleep(300 * time.Millisecond)
}
