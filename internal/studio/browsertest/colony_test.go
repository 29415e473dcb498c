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

func (b *tab) brain() string { return eval[string](b, `document.querySelector("#brain").value`) }

// typeBrain types at the end of the editor's text, and waits for the compiler's word.
func (b *tab) typeBrain(keys string) {
	b.t.Helper()
	eval[bool](b, `(e => (e.focus(), e.setSelectionRange(1e9, 1e9), true))(document.querySelector("#brain"))`)
	b.do(chromedp.KeyEvent(keys))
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
		b.do(chromedp.KeyEvent(kb.Home + kb.Tab))
		indented := b.brain()
		eval[bool](b, `document.execCommand("undo")`)
		b.do(chromedp.KeyEvent(kb.Escape + kb.Tab))
		if !strings.HasSuffix(indented, "\n    }") || b.brain() != draft || eval[bool](b, `document.activeElement.id === "brain"`) {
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
		second := eval[string](b, `document.querySelector("#drafts").value`)
		b.enter("#drafts", eval[string](b, `document.querySelector("#drafts").options[1].value`))
		if b.brain() != draft {
			t.Error("a link lost the draft")
		}
		b.enter("#drafts", second)
		b.compiled()

		// What is typed while the connection is lost is played once it is back.
		if !b.static {
			eval[bool](b, `(send => (WebSocket.prototype.send = function () { WebSocket.prototype.send = send; this.close() }, true))(WebSocket.prototype.send)`)
			eval[bool](b, `(document.querySelector("#control-fit").click(), true)`)
			b.until(`!document.querySelector("#lost").hidden`)
			eval[bool](b, `(e => (e.focus(), e.setSelectionRange(0, 0), true))(document.querySelector("#brain"))`)
			b.do(chromedp.KeyEvent("\r"))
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
		path := filepath.Join(t.TempDir(), "long.ant")
		b.check(os.WriteFile(path, []byte(long), 0o600))
		b.reveal(control("brain-file"))
		b.do(chromedp.SetUploadFiles(chromedp.CSS(control("brain-file")), []string{path}))
		b.until(`document.querySelector("#brain-status").innerText.startsWith("10,000 states")`)
		if coloured := eval[int](b, `document.querySelectorAll(".editor .keyword").length`); coloured < 10 || coloured > 100 {
			t.Errorf("%d lines are coloured", coloured)
		}
		eval[bool](b, `(e => (e.focus(), e.setSelectionRange(0, 50), true))(document.querySelector("#brain"))`)
		if b.do(chromedp.KeyEvent(kb.F2 + kb.Tab)); b.brain() != strings.Replace(long, "Move", "    Move", 3) {
			t.Errorf("indenting three lines gave %.100q", b.brain())
		}
		if eval[bool](b, `document.execCommand("undo")`); b.brain() != long {
			t.Errorf("undoing it gave %.100q", b.brain())
		}
	})
}
