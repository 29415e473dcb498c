package browsertest

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func (b *tab) brain() string { return b.value("#brain") }

// typeBrain types at the end of the editor's text, and waits for the compiler's word.
func (b *tab) typeBrain(keys string) {
	b.t.Helper()
	b.tap("#brain")
	b.keys(kb.End, kb.ModifierCtrl)
	b.keys(keys)
	b.compiled()
}

func (b *tab) compiled() {
	b.t.Helper()
	b.until(`document.querySelector("#brain-status:not(.stale) p")`)
	b.rest()
}

func TestColony(t *testing.T) {
	bothForms(t, func(t *testing.T, b *tab) {
		b.visit("#colony")
		b.shoot("colony")

		// A fault is shown in place, and the match plays on.
		food := b.fact("Red food")
		b.typeBrain("proc half() {\r" + "mvoe" + "\r}")
		draft := b.brain()
		if !strings.HasSuffix(draft, "proc half() {\n    mvoe\n}") {
			t.Errorf("typing gave %q", draft[len(draft)-40:])
		}
		if got := b.text(".editor .faulty b"); got != "63" || !strings.Contains(b.text("#brain-status"), "Line 63, column") || b.fact("Red food") != food {
			t.Errorf("line %s is marked, with %q, and red has %s food", got, b.text("#brain-status"), b.fact("Red food"))
		}
		b.shoot("colony-fault")

		// Tab indents and can be undone; after Escape it leaves.
		b.keys(kb.Home + kb.Tab)
		indented := b.brain()
		b.keys("z", kb.ModifierCtrl)
		b.keys(kb.Escape + kb.Tab)
		if !strings.HasSuffix(indented, "\n    }") || b.brain() != draft || b.focused("#brain") {
			t.Errorf("Tab gave %q, and then %q", indented[len(indented)-20:], b.brain()[len(draft)-20:])
		}

		// The draft outlasts a reload, a link, and edits to what the link opened.
		b.do(chromedp.Reload())
		if b.compiled(); b.brain() != draft {
			t.Error("a reload lost the draft")
		}
		b.visit("#colony?brain=wanderer&against=forager&rounds=4000")
		b.typeBrain("// <b>mine</b>")
		if !strings.HasPrefix(b.brain(), "// Walks at random") {
			t.Errorf("the link opened on %.30q", b.brain())
		}
		second := b.value("#drafts")
		b.enter("#drafts", eval[string](b, `document.querySelector("#drafts").options[1].value`))
		if b.brain() != draft {
			t.Error("a link lost the draft")
		}
		b.enter("#drafts", second)
		b.compiled()

		// What is typed while the connection is lost is played once it is back.
		if !b.static {
			eval[bool](b, `(send => (WebSocket.prototype.send = function () { WebSocket.prototype.send = send; this.close() }, true))(WebSocket.prototype.send)`)
			b.tap(control("fit"))
			b.until(`!document.querySelector("#lost").hidden`)
			b.tap("#brain")
			b.keys(kb.Home, kb.ModifierCtrl)
			b.keys("\r")
			b.click("#lost button")
			if b.compiled(); !strings.HasPrefix(b.brain(), "\n// Walks") {
				t.Errorf("after reconnecting, the brain is %.30q", b.brain())
			}
		}

		// Follow an ant, and hold the figures equal to the command line's.
		b.set("round", "4000")
		b.rest()
		table, err := os.ReadFile(filepath.Join(b.typeCommand("food.csv"), "food.csv"))
		b.check(err)
		if want := "\n4000," + b.fact("Red food") + "," + b.fact("Black food") + "," + b.fact("Red ants") + ","; !bytes.Contains(table, []byte(want)) {
			t.Errorf("the table has no row like %q", want)
		}
		b.set("round", "2000")
		b.press("pick")
		b.rest()
		b.press("next-move")
		if b.rest(); b.fact("Last") != "moved" || !strings.Contains(b.text("[data-name=about]"), "Line "+b.text(".editor .current b")+" of mine.brain") {
			t.Errorf("after a move: %s", b.text("[data-name=about]"))
		}
		b.checkExport("round.png")
		if name, source := b.save("#save-source"); name != "mine.brain" || string(source) != b.brain() {
			t.Errorf("the source was saved as %s: %.40q", name, source)
		}
		b.checkLink()

		// The longest contest file has only its visible lines coloured.
		long := strings.Repeat("Move 0 0 ; a < b && c\n", 10_000)
		b.drop("#brain", "long.ant", []byte(long))
		b.until(`document.querySelector("#brain-status").innerText.startsWith("10,000 states")`)
		if coloured := eval[int](b, `document.querySelectorAll(".editor .keyword").length`); coloured < 10 || coloured > 100 {
			t.Errorf("%d lines are coloured", coloured)
		}
		b.tap("#brain")
		b.keys(kb.Home, kb.ModifierCtrl)
		b.keys(kb.ArrowDown+kb.ArrowDown+kb.ArrowRight, kb.ModifierShift)
		if b.keys(kb.Tab); b.brain() != strings.Replace(long, "Move", "    Move", 3) {
			t.Errorf("indenting three lines gave %.100q", b.brain())
		}
		if b.keys("z", kb.ModifierCtrl); b.brain() != long {
			t.Errorf("undoing it gave %.100q", b.brain())
		}
	})
}
