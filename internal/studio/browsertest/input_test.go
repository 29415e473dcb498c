package browsertest

import (
	"context"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// This file is a person's hands. Scripts only find where things are: all that the page gets
// comes through the browser's own input, so a control that a person cannot use fails its test.

// call sends a command of the DevTools protocol.
func call[P, R any](b *tab, command cdp.Command[P, R], params P) R {
	b.t.Helper()
	ctx, stop := context.WithTimeout(b.ctx, patience)
	defer stop()
	result, err := chromedp.Call(ctx, command, params)
	b.check(err)
	return result
}

// keys strikes each key in turn, with the modifiers held. A character goes with its keydown, as a
// keyboard's does: chromedp's own way sends it apart, and so types even where the page cancels the key.
func (b *tab) keys(keys string, held ...kb.Modifier) {
	b.t.Helper()
	if b.firefox != nil {
		b.firefox.keys(keys, held)
		return
	}
	for _, key := range keys {
		events := kb.Encode(key)
		down := *events[0]
		down.NativeVirtualKeyCode = 0
		for _, modifier := range held {
			down.Modifiers |= int64(modifier)
		}
		up := down
		up.Type = kb.KeyUp
		if len(events) == 3 && down.Modifiers&^int64(kb.ModifierShift) == 0 {
			down.Text = events[1].Text
		}
		call(b, input.DispatchKeyEvent, down)
		call(b, input.DispatchKeyEvent, up)
	}
}

func (b *tab) focused(selector string) bool {
	b.t.Helper()
	return eval[bool](b, `document.activeElement.matches(%s)`, selector)
}

// tabTo presses Tab until an element has the focus.
func (b *tab) tabTo(selector string) {
	b.t.Helper()
	for presses := 0; !b.focused(selector); presses++ {
		if presses == 200 {
			b.t.Fatalf("Tab does not reach %s", selector)
		}
		b.keys(kb.Tab)
	}
}

// A box is a rectangle of the window.
type box struct{ X, Y, Width, Height float64 }

// at returns a place in the box, each way from 0 to 1.
func (r box) at(across, down float64) (x, y float64) {
	return r.X + across*r.Width, r.Y + down*r.Height
}

func (b *tab) box(selector string) box {
	b.t.Helper()
	const measure = `(r => ({X: r.x, Y: r.y, Width: r.width, Height: r.height}))`
	return eval[box](b, measure+`(document.querySelector(%s).getBoundingClientRect())`, selector)
}

// reach unfolds an element's section, and turns the wheel until the mouse can get at its middle.
func (b *tab) reach(selector string) box {
	b.t.Helper()
	b.until(`document.querySelector(%s)`, selector)
	if eval[bool](b, `!!document.querySelector(%s).closest("details:not([open]) > .controls")`, selector) {
		b.clickAt(b.reach("details:has("+selector+") > summary").at(0.5, 0.5))
	}
	for range 50 {
		r := b.box(selector)
		x, y := r.at(0.5, 0.5)
		if eval[bool](b, `document.querySelector(%s).contains(document.elementFromPoint(%s, %s))`, selector, x, y) {
			return r
		}
		b.wheel(y - eval[float64](b, `innerHeight`)/2)
	}
	b.t.Fatalf("the mouse cannot reach %s, at %v", selector, b.box(selector))
	return box{}
}

// wheel scrolls the settings down by some pixels.
func (b *tab) wheel(pixels float64) {
	b.t.Helper()
	x, _ := b.box("#sections").at(0.02, 0)
	y := eval[float64](b, `innerHeight`) / 2
	defer b.twoFrames()
	if b.firefox != nil {
		b.firefox.wheel(x, y, pixels)
		return
	}
	call(b, input.DispatchMouseEvent, input.DispatchMouseEventParams{
		Type: chromedp.MouseWheel, X: x, Y: y, DeltaY: pixels,
		DeltaX: 0.001, // the browser wants both, and cdproto leaves out a zero
	})
}

// unfold opens every section.
func (b *tab) unfold() {
	b.t.Helper()
	const folded = "details:not([open]) > summary"
	for eval[bool](b, `!!document.querySelector(%s)`, folded) {
		b.tap(folded)
	}
}

func (b *tab) clickAt(x, y float64) {
	b.t.Helper()
	if b.firefox != nil {
		b.firefox.stroke(x, y)
		return
	}
	b.do(chromedp.MouseEvent(chromedp.MouseMoved, x, y), chromedp.MouseClickXY(x, y))
}

// tap clicks the middle of an element, and does not wait for the room.
func (b *tab) tap(selector string) {
	b.t.Helper()
	b.clickAt(b.reach(selector).at(0.5, 0.5))
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.tap(selector)
	b.heard()
}

// press clicks a button or a toggle.
func (b *tab) press(name string) {
	b.t.Helper()
	b.click(control(name))
}

// set enters a value in a text, slider, select, segments or cards control.
func (b *tab) set(name, value string) {
	b.t.Helper()
	b.enter(control(name), value)
}

func (b *tab) enter(selector, value string) {
	b.t.Helper()
	b.until(`document.querySelector(%s)`, selector)
	switch eval[string](b, `document.querySelector(%s).type ?? "choices"`, selector) {
	case "text":
		b.retype(selector, value)
		b.keys(kb.Enter)
	case "range":
		b.slide(selector, value)
	case "select-one":
		b.choose(selector, value)
	default:
		b.tap(selector + script(" input[value=%s]", value))
	}
	b.heard()
}

func (b *tab) value(selector string) string {
	b.t.Helper()
	return eval[string](b, `document.querySelector(%s).value`, selector)
}

// retype clicks in a field, and types over its text.
func (b *tab) retype(selector, text string) {
	b.t.Helper()
	b.tap(selector)
	b.keys("a", kb.ModifierCtrl)
	b.keys(kb.Backspace + text)
	if got := b.value(selector); got != text {
		b.t.Fatalf("typing %q in %s gave %q", text, selector, got)
	}
}

// slide clicks a slider near a value, and goes the rest of the way by the arrow keys.
func (b *tab) slide(selector, value string) {
	b.t.Helper()
	const thumb = 16 // pixels across, as the page's style has it
	want, err := strconv.ParseFloat(value, 64)
	b.check(err)
	r := b.reach(selector)
	share := eval[float64](b, `(e => (%s - e.min) / (e.max - e.min))(document.querySelector(%s))`, want, selector)
	b.clickAt(r.X+thumb/2+share*(r.Width-thumb), r.Y+r.Height/2)
	for last := math.Inf(1); ; {
		b.heard()
		gap := want - eval[float64](b, `document.querySelector(%s).valueAsNumber`, selector)
		switch {
		case gap == 0:
			return
		case math.Abs(gap) >= last:
			b.t.Fatalf("%s stops at %s, short of %s", selector, b.value(selector), value)
		case gap > 0:
			b.keys(kb.ArrowRight)
		default:
			b.keys(kb.ArrowLeft)
		}
		last = math.Abs(gap)
	}
}

// choose opens a select's list with a click, and picks a value by key.
func (b *tab) choose(selector, value string) {
	b.t.Helper()
	if b.firefox != nil {
		// An open list is beyond its driver's reach, so the arrows work the closed one.
		for presses := 0; b.value(selector) != value; presses++ {
			if presses == 50 {
				b.t.Fatalf("%s does not offer %q further down", selector, value)
			}
			b.tabTo(selector)
			b.keys(kb.ArrowDown)
			b.heard()
		}
		return
	}
	b.tap(selector)
	b.until(`document.querySelector(%s).matches(":open")`, selector)
	index := eval[int](b, `[...document.querySelector(%s).options].findIndex(o => o.value === %s)`, selector, value)
	if index < 0 {
		b.t.Fatalf("%s does not offer %q", selector, value)
	}
	b.keys(kb.Home + strings.Repeat(kb.ArrowDown, index) + kb.Enter)
	b.until(`!document.querySelector(%s).matches(":open")`, selector)
}

func (b *tab) tempFile(name string, data []byte) string {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), name)
	b.check(os.WriteFile(path, data, 0o600))
	return path
}

// hand clicks a file control and picks a file in the chooser that opens. It waits until the file is in use or refused.
func (b *tab) hand(name, file string, data []byte) {
	b.t.Helper()
	if b.firefox != nil {
		b.reach(control(name))
		b.firefox.pick(control(name), b.tempFile(file, data))
	} else {
		b.pick(name, file, data)
	}
	b.until(`document.querySelector(%s).title === %s || document.querySelector(%s).textContent`,
		control(name), file, control(name)+"-problem")
}

func (b *tab) pick(name, file string, data []byte) {
	b.t.Helper()
	call(b, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
	click := chromedp.MouseClickXY(b.reach(control(name)).at(0.5, 0.5))
	ctx, stop := context.WithTimeout(b.ctx, patience)
	defer stop()
	chooser, err := chromedp.Run(ctx, chromedp.WaitEvent(page.FileChooserOpened, nil, click))
	b.check(err)
	call(b, dom.SetFileInputFiles, dom.SetFileInputFilesParams{
		Files: []string{b.tempFile(file, data)}, BackendNodeID: chooser.BackendNodeID,
	})
}

// drop drags a file from outside the browser on to an element.
func (b *tab) drop(selector, file string, data []byte) {
	b.t.Helper()
	const copying = 1
	x, y := b.reach(selector).at(0.5, 0.5)
	load := &input.DragData{
		Items: []*input.DragDataItem{}, Files: []string{b.tempFile(file, data)}, DragOperationsMask: copying,
	}
	for _, kind := range []input.DispatchDragEventType{
		input.DispatchDragEventTypeDragEnter, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDrop,
	} {
		call(b, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: x, Y: y, Data: load})
	}
}

// drag moves the mouse, held down, through places on the picture, each x then y from 0 to 1.
func (b *tab) drag(places ...float64) {
	b.t.Helper()
	b.dragOn("canvas", places...)
}

func (b *tab) dragOn(selector string, places ...float64) {
	b.t.Helper()
	r := b.reach(selector)
	defer b.heard()
	if b.firefox != nil {
		var path []float64
		for place := range slices.Chunk(places, 2) {
			x, y := r.at(place[0], place[1])
			path = append(path, x, y)
		}
		b.firefox.stroke(path...)
		return
	}
	x, y := r.at(places[0], places[1])
	b.do(chromedp.MouseEvent(chromedp.MousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	for places = places[2:]; len(places) > 0; places = places[2:] {
		x, y = r.at(places[0], places[1])
		b.do(chromedp.MouseEvent(chromedp.MouseMoved, x, y, chromedp.ButtonLeft))
	}
	b.do(chromedp.MouseEvent(chromedp.MouseReleased, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// follow enters an address such as "#ants?rule=RLR" in the browser's bar, which loads no new page.
func (b *tab) follow(address string) {
	b.t.Helper()
	call(b, page.Navigate, page.NavigateParams{URL: b.site + address})
}

// travel clicks the mouse's back or forward button.
func (b *tab) travel(button input.MouseButton) {
	b.t.Helper()
	b.do(chromedp.MouseClickXY(1, 1, chromedp.ButtonType(button)))
}
