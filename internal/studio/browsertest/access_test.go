package browsertest

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// faintText lists the text whose contrast with its ground is under WCAG's 4.5.
const faintText = `(() => {
	const pen = new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true});
	const light = colour => {
		pen.fillStyle = colour;
		pen.fillRect(0, 0, 1, 1);
		const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map(v => (v /= 255) <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
		return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
	};
	// Paints each ancestor's colour in turn, since some are translucent.
	const ground = e => (e.parentElement && ground(e.parentElement), light(getComputedStyle(e).backgroundColor));
	return [...document.body.querySelectorAll("*")].filter(e => {
		const {color} = getComputedStyle(e);
		if (!e.checkVisibility() || e.closest(":disabled") || color === "rgba(0, 0, 0, 0)" || ![...e.childNodes].some(n => n.data?.trim())) return false;
		const ratio = ground(e) / light(color);
		return Math.max(ratio, 1 / ratio) < 4.5;
	}).map(e => e.tagName + " " + e.textContent.slice(0, 30));
})()`

// overflowing lists what scrolls sideways, or hides a control, and should not.
const overflowing = `["html", "header", "nav", "#bar", "#sections", "#export"].filter(s => (e => e.scrollWidth > e.clientWidth + 1)(document.querySelector(s)))`

func TestEveryRoomIsAccessible(t *testing.T) {
	b := servedTab(t)
	b.visit("")
	for _, room := range eval[[]string](b, `[...document.querySelectorAll("nav a")].map(a => a.hash)`) {
		b.visit(room)
		b.unfold()
		for _, role := range unnamed(b) {
			t.Errorf("%s: a %s has no name", room, role)
		}
		for _, scheme := range []string{"dark", "light"} {
			b.prefer(scheme, "reduce")
			b.until(`document.documentElement.dataset.theme === %s`, scheme)
			if faint := eval[[]string](b, faintText); len(faint) > 0 {
				t.Errorf("%s, %s: too faint: %q", room, scheme, faint)
			}
		}
		for _, width := range []int64{360, 860, 1280} {
			b.do(chromedp.EmulateViewport(width, 740))
			if b.rest(); len(eval[[]string](b, overflowing)) > 0 {
				t.Errorf("%s at %d pixels: too wide: %q", room, width, eval[[]string](b, overflowing))
			}
		}
		for _, address := range eval[[]string](b, `performance.getEntriesByType("resource").map(r => r.name)`) {
			if !strings.HasPrefix(address, b.site) {
				t.Errorf("%s asks for %s", room, address)
			}
		}
	}
}

// unnamed returns the roles of what takes the focus, and has no name for a screen reader.
func unnamed(b *tab) (roles []string) {
	tree, err := chromedp.Call(b.ctx, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{})
	b.check(err)
	named := 0
	for _, node := range tree.Nodes {
		if !slices.ContainsFunc(node.Properties, func(p *accessibility.Property) bool { return p.Name == "focusable" }) {
			continue
		}
		if node.Name == nil || len(node.Name.Value) <= len(`""`) {
			roles = append(roles, string(node.Role.Value))
		} else {
			named++
		}
	}
	if named < 10 {
		b.t.Errorf("only %d controls were found", named)
	}
	return roles
}

func TestTabOrder(t *testing.T) {
	b := servedTab(t)
	b.visit("#ants")
	want := []string{"header", "#view", "#bar", "#export", "#sections"}
	var got []string
	for i := 0; i < 60 && !slices.Contains(got, "#sections"); i++ {
		b.keys(kb.Tab)
		if part := eval[string](b, `%s.find(s => document.activeElement.closest(s)) ?? ""`, want); part != "" {
			got = slices.Compact(append(got, part))
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("Tab goes through %v", got)
	}
}

// crowded lists the header's buttons that are too small for a finger, out of the window, or covered.
const crowded = `[...document.querySelectorAll("header button, nav a")].filter(e => {
	const r = e.getBoundingClientRect();
	const hit = x => e.contains(document.elementFromPoint(x, r.y + r.height / 2));
	return Math.min(r.width, r.height) < 32 || !hit(r.left + 2) || !hit(r.right - 2) || r.right > %s;
}).map(e => e.id || e.hash)`

func TestTheHeaderFitsAPhone(t *testing.T) {
	b := servedTab(t)
	b.visit("#music")
	for _, size := range [][2]int64{{320, 640}, {390, 844}, {420, 900}, {568, 320}, {667, 375}, {860, 900}, {1020, 800}, {1100, 800}, {1240, 800}} {
		b.do(chromedp.EmulateViewport(size[0], size[1], chromedp.EmulateMobile, chromedp.EmulateTouch))
		b.rest()
		if found := append(eval[[]string](b, crowded, size[0]), eval[[]string](b, overflowing)...); len(found) > 0 {
			t.Errorf("at %v, there is no space for %q", size, found)
		}
	}
}
