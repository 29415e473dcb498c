package browsertest

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp/kb"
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
	b := servedTab(t)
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

func TestAFullStoreIsNamed(t *testing.T) {
	b := servedTab(t)
	origin := strings.TrimSuffix(b.site, "/")
	call(b, storage.OverrideQuotaForOrigin, storage.OverrideQuotaForOriginParams{Origin: origin, QuotaSize: new(1.0)})
	b.revisit("#music")
	b.set("bars", "8")
	b.until(`document.querySelector("#unstored").innerText.includes("store is full")`)
	b.shoot("work-full")

	call(b, storage.OverrideQuotaForOrigin, storage.OverrideQuotaForOriginParams{Origin: origin})
	b.set("seed", "150")
	b.until(`document.querySelector("#unstored").hidden`)
	b.reload()
	b.click("#undo")
	b.shows("seed", "1")
	b.shows("bars", "8")
}

// shows waits for a control to have a value.
func (b *tab) shows(name, value string) {
	b.t.Helper()
	b.until(`document.querySelector(%s)?.value === %s`, control(name), value)
}

func TestTwoTabsKeepTheirOwnWork(t *testing.T) {
	first := servedTab(t)
	first.visit("#music")
	first.set("seed", "11")
	first.until(`!document.querySelector("main[data-storing]")`)

	second := first.another()
	second.revisit("#music")
	second.shows("seed", "11")
	second.set("seed", "22")
	second.reload()
	second.shows("seed", "22")

	first.reload()
	first.shows("seed", "11")
	first.click("#undo")
	first.shows("seed", "1")
	second.reload()
	second.shows("seed", "22")
}

func TestASlidersDragIsOneStep(t *testing.T) {
	b := servedTab(t)
	b.visit("#music")
	usual := b.value(control("tempo"))
	b.dragOn(control("tempo"), 0.4, 0.5, 0.5, 0.5, 0.6, 0.5, 0.7, 0.5)
	dragged := b.value(control("tempo"))
	b.dragOn(control("tempo"), 0.7, 0.5, 0.8, 0.5, 0.9, 0.5)
	if last := b.value(control("tempo")); dragged == usual || last == dragged {
		t.Fatalf("the tempo went from %s to %s and %s", usual, dragged, last)
	}
	for _, want := range []string{dragged, usual} {
		b.keys("z", kb.ModifierCtrl)
		if b.heard(); b.value(control("tempo")) != want {
			t.Errorf("Undo gave a tempo of %s, not %s", b.value(control("tempo")), want)
		}
	}
	if len(b.enabled("#undo")) > 0 {
		t.Error("two drags made more than two steps")
	}
}
