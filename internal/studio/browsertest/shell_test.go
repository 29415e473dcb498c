package browsertest

import (
	"context"
	"net"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// The shell is the same in both forms, so these tests use the quicker.
func servedTab(t *testing.T) *tab {
	needChromium(t)
	return newTab(t, must(t, served))
}

const markup = `<img src=x id=planted>`

func problemFile(b *tab) []byte {
	data, err := os.ReadFile("../../../examples/bracket.toml")
	b.check(err)
	return data
}

func TestReconnecting(t *testing.T) {
	needChromium(t)
	ctx, kill := context.WithCancel(t.Context())
	defer kill()
	b := newTab(t, must(t, func() (string, error) { return serve(ctx, "--listen", "0") }))
	host := strings.Trim(strings.TrimPrefix(b.site, "http:"), "/")
	b.visit("#shape")
	b.hand("file", "mine.toml", problemFile(b))
	b.set("show", "stress")
	b.rest()
	before, address := b.picture(), b.address()
	b.hand("file", "refused.toml", []byte("?"))

	b.tolerate("WebSocket")
	kill()
	b.until(`!document.querySelector("#lost").hidden`)
	if got := b.text("#lost"); !strings.Contains(got, "connection to formic is lost") {
		t.Errorf("the page says %q", got)
	}
	// The port is free once the first server has wholly gone.
	for began := time.Now(); time.Since(began) < patience; time.Sleep(20 * time.Millisecond) {
		if listener, err := net.Listen("tcp", host); err == nil {
			b.check(listener.Close())
			break
		}
	}
	must(t, func() (string, error) { return serve(t.Context(), "--listen", host) })
	eval[bool](b, `import("./picture.js").then(m => (m.clearPicture(), true))`)
	b.click("#lost button")
	b.until(`document.querySelector("#lost").hidden && document.querySelector("canvas").width && document.querySelector("#control-file").title === "mine.toml"`)
	if b.rest(); b.address() != address || !samePicture(before, b.picture()) {
		t.Errorf("%s came back as %s, or with another picture", address, b.address())
	}

	b.click("#reset")
	b.until(`document.querySelector("#control-file").title === ""`)
	b.click("#undo")
	b.until(`document.querySelector("#control-file").title === "mine.toml"`)
	// These steps were taken with the first server.
	for len(b.enabled("#undo")) > 0 {
		b.click("#undo")
	}
	if b.address() != "#shape" || b.text(".well") == "mine.toml" {
		t.Errorf("undoing all gave %s, with %q", b.address(), b.text(".well"))
	}
}

func TestADoubleClickExports(t *testing.T) {
	b := servedTab(t)
	b.visit("#music?bars=32")
	b.enter("#format", "music.wav")
	eval[bool](b, `(e => (new MutationObserver(() => window.offered ||= e.textContent === "Cancel").observe(e, {childList: true, characterData: true, subtree: true}), true))(document.querySelector("#download"))`)
	x, y := b.reach("#download").at(0.5, 0.5)
	b.clickAt(x, y)
	b.until(`window.offered`)
	b.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	if name, _ := b.downloaded(); name != "music.wav" {
		t.Errorf("the download is %s", name)
	}
}

func TestTextStaysTextAndBadLinksOpen(t *testing.T) {
	b := servedTab(t)
	shows := func(selector, want string) {
		t.Helper()
		b.until(`(%s === "#toast" ? toasts : document.querySelector(%[1]s).textContent).includes(%s)`, selector, want)
		if eval[bool](b, `!!document.querySelector("#planted")`) {
			t.Fatalf("text became markup in %s", selector)
		}
	}
	b.visit("")
	// A toast may have gone by the time that the test looks.
	eval[bool](b, `(e => (window.toasts = "", new MutationObserver(() => toasts += e.textContent).observe(e, {childList: true}), true))(document.querySelector("#toast"))`)
	b.follow("#ants?" + url.QueryEscape(markup) + "=1&rule=RLR&%zz")
	shows("#toast", `The link's "`+markup+`" is left out`)
	shows("#command", "RLR")
	b.set("rule", markup)
	shows(control("rule")+"-problem", "<")
	b.follow("#<b>attic")
	shows("#toast", "There is no room called")
	shows("title", "Ants")
	b.follow("#shape?size=" + strings.Repeat("9", 1e6))
	shows("#toast", "The link is over 1 MB")
	b.rest()
	b.hand("file", markup+".toml", problemFile(b))
	shows(".well", markup)
}

func TestBackAndForward(t *testing.T) {
	b := servedTab(t)
	at := func(room, command string) {
		t.Helper()
		b.until(`document.querySelector("main").dataset.room === %s && document.querySelector("nav [aria-current]").hash.startsWith("#" + %[1]s) &&
			document.querySelector("#command").textContent.includes(%s)`, room, command)
	}
	b.visit("#ants")
	b.set("rule", "LLRR")
	b.click(`nav a[href^="#music"]`)
	at("music", "formic music")
	b.travel(input.MouseButtonBack)
	at("ants", "LLRR")
	b.travel(input.MouseButtonForward)
	at("music", "formic music")
	b.click(`nav a[href^="#ants"]`)
	at("ants", "LLRR")

	// A room's last word on its address may come after the person has gone on.
	eval[bool](b, `import("./address.js").then(m => (m.flushAddress(), location.hash = "#music", m.writeAddress("#ants?rule=RLR"), true))`)
	at("music", "formic music")
}

func TestThemeAndMotion(t *testing.T) {
	b := servedTab(t)
	is := func(scheme string) {
		t.Helper()
		b.until(`getComputedStyle(document.documentElement).colorScheme === %s && document.querySelector("#theme").ariaPressed === String(%[1]s === "dark")`, scheme)
	}
	b.visit("#ants")
	if is("light"); b.text(control("play")) != "Play" {
		t.Error("the room plays for someone who wants less motion")
	}
	b.click("#theme")
	is("dark")
	b.visit("#ants")
	is("dark")
	b.click("#theme")
	is("light")
	b.prefer("dark", "no-preference")
	is("dark")

	b.forget()
	b.do(chromedp.Navigate(b.site))
	b.heard()
	if b.text(control("play")) != "Pause" {
		t.Error("the room does not play by itself")
	}
	b.keys(" ")
	b.until(`document.querySelector("#control-play").textContent === "Play"`)
}

func TestAPageOfAnotherVersionReloads(t *testing.T) {
	b := servedTab(t)
	b.visit("#ants")
	ctx, stop := context.WithTimeout(b.ctx, patience)
	defer stop()
	outdate := chromedp.Evaluate[bool](`(document.documentElement.dataset.version = "older", location.hash = "#ants?rule=LLRR", true)`)
	_, err := chromedp.Run(ctx, chromedp.WaitEvent(page.LoadEventFired, nil, outdate))
	b.check(err)
	if b.rest(); !strings.Contains(b.text("#command"), "LLRR") {
		t.Errorf("it came back as %s", b.text("#command"))
	}
}

func TestCopiedLinkGivesAnotherPersonThePicture(t *testing.T) {
	b := servedTab(t)
	b.visit("#ants?steps=3000")
	b.set("rule", "RLR")
	b.rest()
	_, err := chromedp.CallBrowser(b.ctx, browser.SetPermission, browser.SetPermissionParams{
		Permission: &browser.PermissionDescriptor{Name: "clipboard-read"}, Setting: "granted",
		BrowserContextID: chromedp.FromContext(b.ctx).BrowserContextID,
	})
	b.check(err)
	b.click("#share")
	b.until(`document.querySelector("#toast").textContent === "The link is copied."`)
	link, want := eval[string](b, `navigator.clipboard.readText()`), b.picture()

	other := servedTab(t)
	other.visit(strings.TrimPrefix(link, b.site))
	if !samePicture(other.picture(), want) {
		t.Errorf("%s gives another picture", link)
	}
}
