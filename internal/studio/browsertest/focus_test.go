package browsertest

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// A field loses the focus as the button goes down. If that moves anything, the click misses.

func TestAClickFromTheEditorLeadsToTheFault(t *testing.T) {
	b := servedTab(t)
	b.visit("#colony?rounds=100")
	b.typeBrain("mvoe")
	b.click("#brain-status button")
	b.keys("x")
	if !strings.HasSuffix(b.brain(), "\nxmvoe") {
		t.Error("the click did not put the caret at the fault")
	}
}

func TestATapFromAFieldLandsOnAPhone(t *testing.T) {
	const hex = "#control-lattice input[value=hex]"
	b := servedTab(t)
	b.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch))
	b.visit("#ants")
	b.do(chromedp.TapXY(b.reach(control("rule")).at(0.5, 0.5)))
	b.until(`document.activeElement.matches(%s)`, control("rule"))

	// The picture has made way for a keyboard, and will come back over this place.
	b.wheel(b.box(hex).Y - 200)
	b.until(`document.querySelector(%s).getBoundingClientRect().y < 210`, hex)
	b.do(chromedp.TapXY(b.box(hex).at(0.5, 0.5)))
	b.until(`document.querySelector("#view").getBoundingClientRect().y === 0`)
	if b.rest(); b.value("#control-lattice :checked") != "hex" {
		t.Error("the tap was lost")
	}
}
