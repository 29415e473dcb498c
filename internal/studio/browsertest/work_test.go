package browsertest

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp/kb"

	"github.com/formic-lab/formic/internal/testkit/needs"
)

func TestWorkIsUndoneAndOutlastsThePage(t *testing.T) {
	bothForms(t, func(t *testing.T, b *tab) {
		wantSeed := func(want string) {
			t.Helper()
			b.until(`document.querySelector("#control-seed")?.value === %s`, want)
			b.rest()
		}
		b.visit("#levels")
		b.retype(control("seed"), "15")
		time.Sleep(500 * time.Millisecond) // longer than a pause in typing
		if b.rest(); strings.Contains(b.address(), "seed") {
			t.Errorf("a half-typed seed is in %s", b.address())
		}
		b.keys("0" + kb.Enter)
		b.heard()
		b.keys("z", kb.ModifierCtrl)
		wantSeed("7")
		b.click("#redo")
		wantSeed("150")
		b.shoot("work")

		b.tap(`nav a[href="#shape"]`)
		b.until(`document.querySelector("#control-volume")`)
		b.tap(`nav a[href="#levels"]`)
		wantSeed("150")
		b.reload()
		wantSeed("150")

		b.revisit("#levels?seed=other&strip=99&nothing=1")
		wantSeed("other")
		if said := b.text("#toast"); !strings.Contains(said, `"strip"`) || !strings.Contains(said, `"nothing"`) {
			t.Errorf("two bad settings gave %q", said)
		}
		b.shoot("work-notice")
		b.click("#notice button")
		wantSeed("150")
		b.click("#reset")
		wantSeed("7")
		b.click("#undo")
		wantSeed("150")
		b.click("#undo")
		wantSeed("7")
	})
}

func TestAStoreThatIsOffIsNamed(t *testing.T) {
	needs.Slow(t)
	needs.Program(t, "chromium")
	b := newTab(t, must(t, served))
	call(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: `Object.defineProperty(window, "indexedDB", { get() { throw new DOMException("", "SecurityError"); } })`,
	})
	b.visit("#levels")
	b.set("seed", "150")
	b.tap(`nav a[href="#shape"]`)
	b.until(`document.querySelector("#control-volume")`)
	b.tap(`nav a[href="#levels"]`)
	b.until(`document.querySelector("#control-seed")?.value === "150"`)
	if said := b.text("#unstored"); !strings.Contains(said, "store is off") {
		t.Errorf("the page says %q", said)
	}
}
