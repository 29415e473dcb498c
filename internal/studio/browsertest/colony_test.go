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

func TestColonyKeepsItsWork(t *testing.T) {
	const walker, importer = "proc main() {\n    if not move { turn left }\n}\n", `import "steps.brain"`
	bothForms(t, func(t *testing.T, b *tab) {
		wantBrain := func(text string) {
			t.Helper()
			b.until(`document.querySelector("#brain")?.value === %s`, text)
			b.compiled()
		}
		wantFault := func(want bool) {
			t.Helper()
			b.until(`(document.querySelector("#brain").ariaInvalid === "true") === %s`, want)
			b.until(`document.querySelector("#format").selectedOptions[0].text.startsWith("Older brain") === %s`, want)
		}
		// A draft of the first release opens.
		b.visit("#levels")
		eval[bool](b, `(localStorage.clear(), sessionStorage.clear(), localStorage["formic.1.colony.draft.1-2"] = %s,
			localStorage["formic.1.colony.drafts"] = '[{"id":"1-2","title":"idle","time":1}]', true)`, importer)
		b.tap(`nav a[href="#colony"]`)
		wantBrain(importer)
		wantFault(true)
		b.set("rounds", "200")
		b.hand("library-file", "steps.brain", []byte(walker))
		b.hand("rival-file", "theirs.brain", []byte(walker))
		b.hand("world-file", "small.world", []byte("5\n3\n# # # # #\n # + 5 - #\n# # # # #\n"))
		wantFault(false)

		b.typeBrain("\r// one")
		b.typeBrain("\rmvoe")
		wantFault(true)
		b.shoot("colony-older")
		b.click("#undo")
		wantBrain(importer + "\n// one")
		wantFault(false)

		// The room is left in the middle of typing.
		const typed = importer + "\n// one, two"
		b.tap("#brain")
		b.keys(kb.End, kb.ModifierCtrl)
		b.keys(", two")
		b.tap(`nav a[href="#levels"]`)
		b.until(`document.querySelector("#control-mode")`)
		b.tap(`nav a[href="#colony"]`)
		wantBrain(typed)
		b.reload()
		wantBrain(typed)
		if got := b.text("#inputs"); strings.Join(strings.Fields(got), " ") != "with mine.brain rival.brain steps.brain handed.world" {
			t.Errorf("after a reload, the command is %q", got)
		}
		b.tap("#brain")
		b.keys("z", kb.ModifierCtrl)
		wantBrain(importer + "\n// one")

		// The draft is still one, and brings its library to an empty room.
		b.click("#reset")
		b.until(`document.querySelector("#drafts").options.length === 2`)
		b.enter("#drafts", "1-2")
		wantBrain(typed)
		b.until(`document.querySelector("#inputs").innerText.includes("steps.brain")`)
	})
}

func TestColonysEditorFitsAPhone(t *testing.T) {
	b := servedTab(t)
	b.do(chromedp.EmulateViewport(390, 664, chromedp.EmulateMobile, chromedp.EmulateTouch))
	b.visit("#colony?rounds=100&ant=1")
	b.typeBrain("mvoe")
	b.do(chromedp.TapXY(b.reach(".symbols :nth-child(2)").at(0.5, 0.5)))
	b.until(`document.activeElement.value?.endsWith("mvoe{")`)
	if lines := b.box("#brain").Height / b.box(".editor .row").Height; lines < 12 {
		t.Errorf("beside a fault and an excerpt, the editor has %.0f lines", lines)
	}
}
