package browsertest

import (
	"bytes"
	"crypto/sha256"
	"encoding/xml"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/formic-lab/formic/internal/testkit/needs"
)

// A mainPath is a short piece of work in a room.
type mainPath struct {
	room, settings string
	byKey          func(b *tab)
	byPointer      func(b *tab)
	// more tries what only this room asks of a browser.
	more func(b *tab)
}

var mainPaths = []mainPath{
	{
		room: "ants", settings: "rule=RL&steps=3000",
		byKey:     func(b *tab) { b.set("rule", "RLR") },
		byPointer: func(b *tab) { b.set("tool", "paint"); b.drag(0.3, 0.3, 0.6, 0.4, 0.5, 0.7) },
	},
	{
		room: "live", settings: "preset=highway-on-cue&size=640x360",
		byKey:     func(b *tab) { b.tabTo(control("gap")); b.keys(kb.End) },
		byPointer: func(b *tab) { b.click(control("palette") + " label:nth-child(2)") },
		more:      openMedia,
	},
	{
		room: "colony", settings: "brain=wanderer&against=forager&rounds=600&round=300",
		byKey:     func(b *tab) { b.set("seed", "150") },
		byPointer: func(b *tab) { b.click(control("colour") + " [value=black]") },
		more:      editBrain,
	},
	{
		room: "life", settings: "size=40x30&steps=5",
		byKey:     func(b *tab) { b.set("rule", "B36/S23") },
		byPointer: func(b *tab) { b.set("tool", "paint"); b.drag(0.3, 0.3, 0.6, 0.4, 0.5, 0.7) },
	},
	{
		room: "levels", settings: "width=40&height=30",
		byKey:     func(b *tab) { b.set("seed", "150") },
		byPointer: func(b *tab) { b.dragOn(control("width"), 0.1, 0.5, 0.2, 0.5, 0.3, 0.5) },
	},
	{
		room: "shape", settings: "problem=cantilever&size=24&iterations=15",
		byKey:     func(b *tab) { b.tabTo(control("volume")); b.keys(kb.ArrowRight) },
		byPointer: func(b *tab) { b.set("tool", "load"); b.drag(0.5, 0.45, 0.5, 0.5, 0.51, 0.6) },
	},
	{
		room: "music", settings: "preset=ambient&bars=2&tempo=240",
		byKey:     func(b *tab) { b.set("seed", "150") },
		byPointer: func(b *tab) { b.drag(0.1, 0.3, 0.3, 0.5) },
		more:      playToTheEnd,
	},
}

func TestFirefox(t *testing.T) {
	needs.Slow(t)
	needs.Program(t, "firefox-esr")
	first := newFirefox(t, "")
	for _, form := range []string{"served", "static"} {
		for _, path := range mainPaths {
			t.Run(form+"/"+path.room, func(t *testing.T) {
				b := &tab{t: t, downloads: first.downloads, firefox: first.firefox, static: form == "static"}
				b.firefox.t = t
				if b.static {
					b.site = must(t, static)
				} else {
					b.site = must(t, served)
				}
				path.walk(b)
			})
		}
	}
}

func (p mainPath) walk(b *tab) {
	b.firefox.navigate("about:blank")
	b.firefox.navigate(b.site + "#" + p.room + "?" + p.settings)
	b.rest()
	b.shoot(p.room)
	if said := b.text("#toast"); said != "" {
		b.t.Errorf("the link gave %q", said)
	}
	look := func(after string, other image.Image, same bool) image.Image {
		b.t.Helper()
		b.rest()
		now := b.picture()
		if samePicture(now, other) != same {
			b.t.Fatalf("after %s the picture is wrong, at %s\n%s", after, b.address(), b.text("body"))
		}
		return now
	}
	opened := b.picture()
	p.byKey(b)
	typed := look("the keys", opened, false)
	earlier := b.address()
	p.byPointer(b)
	drawn := look("the pointer", typed, false)
	b.keys("z", kb.ModifierCtrl)
	look("Undo", typed, true)
	b.click("#redo")
	look("Redo", drawn, true)
	// A reload that meets the address's rewriting leaves it so, which must not undo the last step.
	b.address()
	eval[bool](b, `(history.replaceState(history.state, "", %s), true)`, earlier)
	b.reload()
	look("a reload", drawn, true)
	// No link holds the steps, so these come from the store.
	b.click("#undo")
	look("Undo of a stored step", typed, true)

	name, data := b.save("#download")
	want, err := os.ReadFile(filepath.Join(b.typeCommand(b.value("#format")), name))
	b.check(err)
	// WebAssembly may round a structure otherwise than this processor.
	if b.static && p.room == "shape" {
		var outline struct {
			XMLName xml.Name `xml:"svg"`
		}
		b.check(xml.Unmarshal(data, &outline))
	} else if !bytes.Equal(data, want) {
		b.t.Errorf("the download of %s differs from the result of %s", name, b.text("#command"))
	}
	if p.more != nil {
		p.more(b)
	}
}

func openMedia(b *tab) {
	b.hand("clip", "logo.png", liveLogo(b))
	b.hand("sound", "beats.wav", liveBeats(b))
	b.until(`document.querySelector("#command").textContent.includes("--audio")`)
	b.checkLiveStill()
	b.press("play")
	b.untilOnsets(2)
	// Firefox's own stand-ins give a tone and a changing colour.
	b.press("microphone")
	b.until(`document.querySelector("#control-microphone").matches(":disabled")`)
	b.press("camera")
	b.until(`document.querySelector("#control-camera").matches(":disabled")`)
}

func editBrain(b *tab) {
	b.typeBrain("proc half() {\rmvoe\r}")
	draft := b.brain()
	if !strings.HasSuffix(draft, "proc half() {\n    mvoe\n}") {
		b.t.Errorf("typing gave %q", draft[len(draft)-40:])
	}
	b.until(`document.querySelector(".editor .faulty")`)
	b.shoot("colony-fault")
	b.keys(kb.Home + kb.Tab)
	indented := b.brain()
	b.keys("z", kb.ModifierCtrl)
	if !strings.HasSuffix(indented, "\n    }") || b.brain() != draft {
		b.t.Errorf("Tab gave %q, and Undo %q", indented[len(indented)-20:], b.brain()[len(draft)-20:])
	}
}

func playToTheEnd(b *tab) {
	eval[bool](b, overhear)
	b.press("play")
	b.until(`played.length > 0`)
	b.rest()
	_, samples, _ := bytes.Cut(b.export("music.wav"), []byte("data"))
	if eval[string](b, overheard) != fmt.Sprintf("%x", sha256.Sum256(samples[4:])) {
		b.t.Error("the samples that were played are not the export's")
	}
}
