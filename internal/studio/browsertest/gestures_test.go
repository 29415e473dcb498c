package browsertest

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// TestGestures gives the picture real input, and listens beside the room to hear what it becomes.
func TestGestures(t *testing.T) {
	b := servedTab(t)
	b.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch))
	b.visit("#ants")
	middle := eval[[]float64](b, `(r => [r.x + r.width / 2, r.y + r.height / 2])(document.querySelector("canvas").getBoundingClientRect())`)
	// touch takes the fingers' places at each moment, in pixels right of the middle.
	touch := func(moments ...[]float64) func() {
		return func() {
			points := make([][]*input.TouchPoint, len(moments))
			for k, fingers := range moments {
				for i, x := range fingers {
					points[k] = append(points[k], &input.TouchPoint{X: middle[0] + x, Y: middle[1], ID: new(float64(i))})
				}
			}
			b.touch(points...)
		}
	}
	keys := func(keys string, held ...kb.Modifier) func() {
		return func() { b.keys(keys, held...) }
	}
	eval[bool](b, `Promise.all([import("./pointers.js"), import("./keys.js")]).then(([pointers, keys]) => {
		const hear = r => heard.push(r.kind + (["pan", "stride", "zoom"].includes(r.kind) ? Math.sign(r.steps ?? r.x) : ""));
		pointers.watchPointers(() => gesture, hear);
		keys.watchKeys(() => gesture, hear);
		window.gesture = "";
		return true;
	})`)
	b.tabTo("canvas")
	tap, swipe, pinch := touch([]float64{0}), touch([]float64{0}, []float64{40}), touch([]float64{-30, 30}, []float64{-30, 70})
	for _, c := range []struct {
		gesture string
		do      func()
		want    string
	}{
		{"pan", tap, "tap"},
		{"pan", swipe, "pan-1"},
		{"pan", pinch, "pan-1 zoom1"},
		{"draw", tap, "down up"},
		{"draw", swipe, "down drag up"},
		{"draw", pinch, "pan-1 zoom1"},
		{"walk", swipe, "stride1"},
		{"pan", keys(kb.ArrowRight + "-" + kb.Enter), "pan1 zoom-1 tap"},
		{"walk", keys(kb.ArrowLeft + "+"), "stride-1"},
		{"sketch", keys(kb.ArrowRight + "+" + kb.Enter), "down up"},
		{"draw", keys(kb.ArrowDown+kb.Tab, kb.ModifierShift), "down drag up"},
	} {
		eval[bool](b, `(window.heard = [], window.gesture = %s, true)`, c.gesture)
		c.do()
		b.twoFrames()
		if got := eval[string](b, `heard.join(" ")`); got != c.want {
			t.Errorf("%s: got %q, want %q", c.gesture, got, c.want)
		}
	}
}

// touch puts fingers down, moves them through each later moment's places, and lifts them.
func (b *tab) touch(moments ...[]*input.TouchPoint) {
	b.t.Helper()
	kind := input.DispatchTouchEventTypeTouchStart
	for _, points := range moments {
		call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
		kind = input.DispatchTouchEventTypeTouchMove
	}
	lift := input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}}
	call(b, input.DispatchTouchEvent, lift)
}

func TestAFingerThatScrollsLeavesASliderAlone(t *testing.T) {
	b := servedTab(t)
	b.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch))
	b.visit("#music")
	for _, c := range []struct {
		name                string
		across, right, down float64
		changes             bool
	}{{"a tap", 0.6, 0, 0, true}, {"a drag", 0.2, 12, 1, true}, {"a scroll", 0.9, 1, -12, false}} {
		x, y := b.reach(control("tempo")).at(c.across, 0.5)
		before := b.value(control("tempo"))
		var moments [][]*input.TouchPoint
		for i := range 6 {
			moments = append(moments, []*input.TouchPoint{{X: x + float64(i)*c.right, Y: y + float64(i)*c.down}})
		}
		b.touch(moments...)
		b.twoFrames()
		b.rest()
		after := b.value(control("tempo"))
		if (after != before) != c.changes || !strings.Contains(b.address(), "tempo="+after) {
			t.Errorf("%s took the tempo from %s to %s, at %s", c.name, before, after, b.address())
		}
	}
}
