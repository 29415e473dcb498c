package browsertest

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// This file drives Firefox over WebDriver BiDi. A tab hands it the few things that all its
// other helpers are made of: scripts, keys, the mouse and the wheel.

// firefoxPreferences keep Firefox from other hosts, and have rooms open at rest.
var firefoxPreferences = object{
	"network.dns.disabled":                       true, // the tests' servers have numbers
	"network.proxy.type":                         0,
	"network.trr.mode":                           5,
	"network.captive-portal-service.enabled":     false,
	"network.connectivity-service.enabled":       false,
	"app.update.disabledForTesting":              true,
	"app.normandy.enabled":                       false,
	"extensions.update.enabled":                  false,
	"extensions.systemAddon.update.enabled":      false,
	"media.gmp-manager.updateEnabled":            false,
	"datareporting.policy.dataSubmissionEnabled": false,
	"datareporting.healthreport.uploadEnabled":   false,
	"toolkit.telemetry.enabled":                  false,
	"dom.push.connection.enabled":                false,
	"browser.region.network.url":                 "",
	"browser.safebrowsing.downloads.enabled":     false,
	"browser.safebrowsing.malware.enabled":       false,
	"browser.safebrowsing.phishing.enabled":      false,
	"browser.newtabpage.enabled":                 false,
	"dom.ipc.processPrelaunch.enabled":           false,
	"browser.download.folderList":                2,
	"browser.download.alwaysOpenPanel":           false,
	"media.cubeb.force_mock_context":             true, // with no sound card, Web Audio's clock never starts
	"media.navigator.streams.fake":               true,
	"media.navigator.permission.disabled":        true,
	"general.smoothScroll":                       false,
	"ui.prefersReducedMotion":                    1,
}

type object = map[string]any

// A firefox is a browser with a new profile and one tab.
type firefox struct {
	t       testing.TB
	socket  *websocket.Conn
	context string
	serial  int
}

// newFirefox is [newTab] in Firefox.
func newFirefox(t *testing.T, site string) *tab {
	b := &tab{t: t, site: site, downloads: t.TempDir(), firefox: &firefox{t: t}}
	f := b.firefox
	socket, _, err := websocket.Dial(t.Context(), startFirefox(b)+"/session", nil) //nolint:bodyclose // Dial does
	b.check(err)
	t.Cleanup(func() { _ = socket.CloseNow() })
	socket.SetReadLimit(-1)
	f.socket = socket
	f.call("session.new", object{"capabilities": object{}}, nil)
	f.call("session.subscribe", object{"events": []string{"log.entryAdded"}}, nil)
	var made struct{ Context string }
	f.call("browsingContext.create", object{"type": "tab"}, &made)
	f.context = made.Context
	f.resize(1280, 800)
	return b
}

// startFirefox returns the address at which it listens.
func startFirefox(b *tab) string {
	home := b.t.TempDir()
	preferences := script("user_pref(%s, %s);\n", "browser.download.dir", b.downloads)
	for name, value := range firefoxPreferences {
		preferences += script("user_pref(%s, %s);\n", name, value)
	}
	b.check(os.WriteFile(filepath.Join(home, "user.js"), []byte(preferences), 0o600))
	cmd := exec.Command("firefox-esr", "--headless", "--no-remote", "--profile", home, "--remote-debugging-port", "0")
	cmd.Env = append(cmd.Environ(), "HOME="+home, "MOZ_CRASHREPORTER_DISABLE=1")
	said, err := cmd.StderrPipe()
	b.check(err)
	b.check(cmd.Start())
	hung := time.AfterFunc(patience, func() { _ = cmd.Process.Kill() })
	defer hung.Stop()
	lines := bufio.NewScanner(said)
	for lines.Scan() {
		address, found := strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on ")
		if !found {
			b.t.Log(lines.Text())
			continue
		}
		// Its processes share the pipe, so at its end none is left to write in the profile.
		var drained sync.WaitGroup
		drained.Go(func() { _, _ = io.Copy(io.Discard, said) })
		b.t.Cleanup(func() {
			_ = cmd.Process.Kill()
			drained.Wait()
			_ = cmd.Wait()
		})
		return address
	}
	b.t.Fatalf("Firefox did not start: %v", cmd.Wait())
	return ""
}

// call sends a command, and reads the console until the answer comes.
func (f *firefox) call(method string, params object, result any) {
	f.t.Helper()
	ctx, stop := context.WithTimeout(f.t.Context(), patience)
	defer stop()
	f.serial++
	err := wsjson.Write(ctx, f.socket, object{"id": f.serial, "method": method, "params": params})
	for err == nil {
		reply := struct {
			Type, Message string
			Params        struct{ Level, Text string }
			Result        any
		}{Result: result}
		err = wsjson.Read(ctx, f.socket, &reply)
		switch {
		case reply.Type == "success":
			return
		case reply.Type == "error":
			err = errors.New(reply.Message)
		case reply.Params.Level == "error", reply.Params.Level == "warn":
			f.t.Errorf("on the console: %s", reply.Params.Text)
		}
	}
	f.t.Fatalf("%s %v: %v", method, params, err)
}

// evaluate puts the value of a script in result, once any promise has resolved.
func (f *firefox) evaluate(expression string, result any) {
	f.t.Helper()
	var reply struct {
		Result           struct{ Value string }
		ExceptionDetails struct{ Text string }
	}
	f.call("script.evaluate", object{
		"expression":   "Promise.resolve((" + expression + ")).then(JSON.stringify)",
		"target":       object{"context": f.context},
		"awaitPromise": true,
	}, &reply)
	if err := json.Unmarshal([]byte(reply.Result.Value), result); err != nil {
		f.t.Fatalf("%s: %s (%v)", expression, reply.ExceptionDetails.Text, err)
	}
}

func (f *firefox) navigate(url string) {
	f.t.Helper()
	f.call("browsingContext.navigate", object{"context": f.context, "url": url, "wait": "complete"}, nil)
}

func (f *firefox) reload() {
	f.t.Helper()
	f.call("browsingContext.reload", object{"context": f.context, "wait": "complete"}, nil)
}

func (f *firefox) resize(width, height int) {
	f.t.Helper()
	size := object{"width": width, "height": height}
	f.call("browsingContext.setViewport", object{"context": f.context, "viewport": size}, nil)
}

// perform works one device: "key", "pointer" or "wheel".
func (f *firefox) perform(device string, actions ...object) {
	f.t.Helper()
	source := object{"type": device, "id": device, "actions": actions}
	f.call("input.performActions", object{"context": f.context, "actions": []object{source}}, nil)
}

// driverKeys turns package kb's names for keys into WebDriver's.
var driverKeys = strings.NewReplacer(
	kb.Backspace, "\ue003", kb.Tab, "\ue004", kb.Enter, "\ue006", kb.Escape, "\ue00c",
	kb.End, "\ue010", kb.Home, "\ue011",
	kb.ArrowLeft, "\ue012", kb.ArrowUp, "\ue013", kb.ArrowRight, "\ue014", kb.ArrowDown, "\ue015",
)

var driverModifiers = map[kb.Modifier]string{kb.ModifierShift: "\ue008", kb.ModifierCtrl: "\ue009"}

func (f *firefox) keys(keys string, held []kb.Modifier) {
	f.t.Helper()
	var actions []object
	add := func(kind, key string) { actions = append(actions, object{"type": kind, "value": key}) }
	for _, modifier := range held {
		add("keyDown", driverModifiers[modifier])
	}
	for _, key := range driverKeys.Replace(keys) {
		add("keyDown", string(key))
		add("keyUp", string(key))
	}
	for _, modifier := range held {
		add("keyUp", driverModifiers[modifier])
	}
	f.perform("key", actions...)
}

// stroke holds the mouse down through places in the window, each x then y. One place is a click.
func (f *firefox) stroke(places ...float64) {
	f.t.Helper()
	var actions []object
	for place := range slices.Chunk(places, 2) {
		actions = append(actions, object{"type": "pointerMove", "x": int(place[0]), "y": int(place[1])})
	}
	actions = slices.Insert(actions, 1, object{"type": "pointerDown", "button": 0})
	f.perform("pointer", append(actions, object{"type": "pointerUp", "button": 0})...)
}

func (f *firefox) wheel(x, y, pixels float64) {
	f.t.Helper()
	f.perform("wheel", object{"type": "scroll", "x": int(x), "y": int(y), "deltaX": 0, "deltaY": int(pixels)})
}

// pick answers a file field's chooser.
func (f *firefox) pick(selector, path string) {
	f.t.Helper()
	var found struct{ Nodes []object }
	locator := object{"type": "css", "value": selector}
	f.call("browsingContext.locateNodes", object{"context": f.context, "locator": locator}, &found)
	f.call("input.setFiles", object{"context": f.context, "element": found.Nodes[0], "files": []string{path}}, nil)
}

// shoot saves screenshots on a desk and at a phone's width.
func (f *firefox) shoot(path string) {
	f.t.Helper()
	take := func(look string) {
		time.Sleep(700 * time.Millisecond)
		var shot struct{ Data []byte }
		f.call("browsingContext.captureScreenshot", object{"context": f.context, "origin": "document"}, &shot)
		if err := os.WriteFile(path+"-firefox-"+look+".png", shot.Data, 0o600); err != nil {
			f.t.Fatal(err)
		}
	}
	take("desk")
	f.resize(390, 844)
	take("phone")
	f.resize(1280, 800)
	time.Sleep(300 * time.Millisecond)
}
