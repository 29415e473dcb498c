package browsertest

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/pattern"
)

func TestAnts(t *testing.T) {
	bothForms(t, func(t *testing.T, b *tab) {
		b.visit("#ants")
		b.shoot("ants")
		if cells, period := b.fact("Cells"), b.fact("Period"); cells != "834" || period != "104 steps" {
			t.Errorf("Langton's ant has %s cells and a period of %s", cells, period)
		}
		b.set("steps", "1e12")
		b.rest()
		if cells := b.fact("Cells"); cells != "115,384,614,952" {
			t.Errorf("after 1e12 steps %s cells are painted", cells)
		}
		checkFiguresFitAPhone(b)

		b.press("onset")
		b.set("tool", "paint")
		b.rest()
		b.drag(.3, .3, .6, .4, .5, .7)
		b.set("tool", "ant")
		b.drag(.4, .6)
		b.set("steps", "12000")
		b.rest()
		text, err := os.ReadFile(filepath.Join(b.typeCommand("ants.txt"), "ants.txt"))
		b.check(err)
		p, err := pattern.Read(bytes.NewReader(text), "ants.txt", pattern.Options{})
		if b.check(err); words.Number(p.Population) != b.fact("Cells") || b.fact("Ants") != "2" {
			t.Errorf("the command paints %d cells, and the page's %s ants paint %s", p.Population, b.fact("Ants"), b.fact("Cells"))
		}
		b.checkExport("ants.png")
		checkCommandWraps(b)
		b.checkLink()

		b.set("search-colours", "2-4")
		b.set("search-steps", "20k")
		b.press("search")
		b.rest()
		b.set("found", "2")
		b.rest()
		if period := b.fact("Period"); period != "18 steps" {
			t.Errorf("the search's second rule has a period of %s", period)
		}
	})
}

func TestAntsLookFurther(t *testing.T) {
	bothForms(t, func(t *testing.T, b *tab) {
		b.visit("#ants")
		b.set("gallery", "fibonacci")
		if b.rest(); b.fact("Kind") != "spiral" {
			t.Errorf("the Fibonacci turmite is %q", b.fact("Kind"))
		}
		b.set("rule", "RLR")
		b.rest()
		b.set("look-steps", "1e13")
		b.press("further")
		b.until(`/Looking: [1-9]/.test(document.body.textContent)`)
		b.set("steps", "77") // the room still answers
		b.until(`document.querySelector("canvas[aria-label$='at step 77']")`)
		b.press("further")
		b.rest()
		b.until(`document.body.textContent.includes("The last look was stopped")`)

		b.set("long-highway", "RRLRLLRLLLRRRRR")
		b.rest()
		b.press("further")
		if b.rest(); b.fact("Period") != "34,911,892 steps" {
			t.Errorf("the long highway has a period of %q", b.fact("Period"))
		}
	})
}

func TestAntsKeepTheirWork(t *testing.T) {
	bothForms(t, func(t *testing.T, b *tab) {
		b.visit("#ants?steps=500") // as the release wrote it
		if rule := b.value(control("rule")); rule != "LLRRRLRLRLLR" {
			t.Errorf("an old link opens on %s", rule)
		}
		b.hand("start", "mine.txt", []byte("#.#\n.#.\n"))
		b.set("steps", "300")
		b.set("tool", "paint")
		b.rest()
		b.drag(.2, .2, .8, .3)
		b.set("collide", "block")
		b.press("back")
		b.set("search-colours", "2-4")
		b.set("search-steps", "20k")
		b.press("search")
		b.rest()
		picture, highways := b.picture(), b.fact("Highways")
		b.shoot("ants-work")
		isThere := func(after string) {
			t.Helper()
			b.until(`document.querySelector("#control-start")?.title === "mine.txt"`)
			if b.rest(); !samePicture(picture, b.picture()) || highways == "" || b.fact("Highways") != highways {
				t.Errorf("after %s the picture differs, or %q highways are %q", after, highways, b.fact("Highways"))
			}
		}

		b.set("gallery", "langton")
		if said := b.text("#notice"); !strings.Contains(said, "the start file and the drawing") {
			t.Errorf("the page says %q", said)
		}
		b.keys("z", kb.ModifierCtrl)
		isThere("Undo")
		b.tap(`nav a[href="#levels"]`)
		b.until(`document.querySelector("#control-mode")`)
		b.tap(`nav a[href="#ants"]`)
		isThere("a change of room")
		b.reload()
		isThere("a reload")
	})
}

// checkCommandWraps holds the last flag on one line with its value, however narrow the strip.
func checkCommandWraps(b *tab) {
	b.t.Helper()
	torn := eval[[]int](b, `(strip => {
		const torn = [], texts = document.createTreeWalker(strip, NodeFilter.SHOW_TEXT), range = new Range();
		while (texts.nextNode() && !texts.currentNode.data.includes("-o ants.png"));
		range.setStart(texts.currentNode, texts.currentNode.data.indexOf("-o ants.png"));
		range.setEnd(texts.currentNode, texts.currentNode.length);
		for (let width = 140; width < 500; width += 5) {
			strip.style.maxWidth = width + "px";
			if (range.getClientRects().length > 1) torn.push(width);
		}
		strip.style.maxWidth = "";
		return torn;
	})(document.querySelector("#command"))`)
	if len(torn) > 0 {
		b.t.Errorf("%s breaks inside its last flag at widths of %v", b.text("#command"), torn)
	}
}

func checkFiguresFitAPhone(b *tab) {
	b.t.Helper()
	was := eval[[]int64](b, `[innerWidth, innerHeight]`)
	b.do(chromedp.EmulateViewport(390, 740))
	b.rest()
	if eval[bool](b, `(e => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight)(document.querySelector("#facts"))`) {
		b.t.Errorf("on a phone, some of this is hidden: %s", b.text("#facts"))
	}
	b.do(chromedp.EmulateViewport(was[0], was[1]))
	b.rest()
}
