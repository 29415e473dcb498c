package browsertest

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestTypingARule(t *testing.T) {
	bothForms(t, func(t *testing.T, b *tab) {
		runs := func(rule string) {
			t.Helper()
			b.until(`document.querySelector("#command").textContent.includes(%s)`, "run "+rule+" ")
		}
		b.visit("#ants")
		before := b.picture()
		b.tabTo(control("rule"))
		b.keys("LLRX" + kb.Backspace + "R" + kb.Tab)
		if b.focused(control("rule")) || !b.focused("#sections *") {
			t.Error("Tab does not go on to the next control")
		}
		runs("LLRR")
		if b.rest(); samePicture(before, b.picture()) {
			t.Error("the picture is still the old rule's")
		}

		// A pause in the typing is enough.
		b.keys(kb.Tab, kb.ModifierShift)
		b.keys(kb.End + kb.ArrowLeft + "L")
		runs("LLRLR")
	})
}

// enabled lists the ids of what can be used, of all that a selector matches.
func (b *tab) enabled(selector string) []string {
	b.t.Helper()
	return eval[[]string](b, `[...document.querySelectorAll(%s)].map(e => "#" + e.id)`, selector+":enabled")
}

func TestEveryFieldTakesKeys(t *testing.T) {
	// Each is some room's shortcut.
	const typed = "frz ,.0+-anup"
	b := servedTab(t)
	for _, room := range []string{"ants", "live", "colony", "life", "levels", "shape", "music"} {
		b.visit("#" + room)
		b.unfold()
		fields := b.enabled("input[type=text]")
		if len(fields) == 0 {
			t.Errorf("%s has no fields", room)
		}
		for _, field := range fields {
			b.retype(field, typed)
			b.keys("a", kb.ModifierCtrl)
			b.keys(kb.Backspace + kb.Tab)
			if b.heard(); b.focused(field) {
				t.Errorf("%s: Tab does not leave %s", room, field)
			}
		}
		if strings.Contains(b.text(control("play")), "Pause") {
			t.Errorf("%s took a typed space as its shortcut", room)
		}
	}
}

func TestSpacePlaysAfterAChoice(t *testing.T) {
	b := servedTab(t)
	b.visit("#ants")
	b.set("gallery", "convoluted")
	b.keys(" ")
	if b.heard(); b.text(control("play")) != "Pause" {
		t.Error("the chosen card keeps the space")
	}
}

func TestSpacePlaysAfterAClickOnAButton(t *testing.T) {
	b := servedTab(t)
	b.visit("#music")
	b.press("sow")
	b.keys(" ")
	if b.heard(); b.text(control("play")) != "Pause" || b.fact("Edits") != "1" {
		t.Errorf("the room offers %s, and has %s edits", b.text(control("play")), b.fact("Edits"))
	}

	// A button that was reached by key is still the space's to press.
	b.keys(" ")
	b.tabTo(control("clear"))
	b.keys(" ")
	if b.heard(); b.text(control("play")) != "Play" || b.fact("Edits") != "2" {
		t.Errorf("by key, the room offers %s, and has %s edits", b.text(control("play")), b.fact("Edits"))
	}
}
