//go:build unix

package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/chromedp/chromedp"
)

//go:embed studio.js
var probes string

// studio plays rooms at full speed in Chromium, and sets the Ants room beside the native ant.
func studio(l *lab) {
	var site struct{ Modules map[string]float64 }
	l.decode(l.once(l.formic("studio", "--export", l.path("site"), "--json")), &site)
	t := newTable("module\tMB, gzipped")
	for _, name := range slices.Sorted(maps.Keys(site.Modules)) {
		t.row("%s\t%.2f", name, site.Modules[name]/1e6)
	}
	t.print()

	path, err := exec.LookPath("chromium")
	if err != nil {
		fmt.Println("\nchromium is not installed")
		return
	}
	host := httptest.NewServer(http.FileServer(http.Dir(l.path("site"))))
	defer host.Close()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("force-prefers-reduced-motion", true), chromedp.Flag("disable-component-update", true),
		chromedp.WindowSize(1280, 800))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stop := context.WithTimeout(context.Background(), 10*time.Minute)
	defer stop()
	ctx, release := chromedp.NewExecAllocator(ctx, options...)
	defer release()
	ctx, closeTab := chromedp.NewContext(ctx)
	defer closeTab()
	probe := func(address, call string) map[string]float64 {
		var figures map[string]float64
		err := chromedp.Do(ctx, chromedp.Navigate(address))
		if err == nil {
			script := "{" + probes + "}" + call
			figures, err = chromedp.Run(ctx, chromedp.Evaluate[map[string]float64](script, chromedp.EvalAwaitPromise))
		}
		if err == nil {
			err = chromedp.Do(ctx, chromedp.Navigate("about:blank"))
		}
		if err != nil {
			release()
			l.fail("in Chromium: %v", err)
		}
		return figures
	}

	fmt.Println()
	// fastest returns the seconds a step and the frames a second of the best of a few plays.
	fastest := func(address string, steps, seconds float64) (step, frames float64) {
		var best map[string]float64
		for range repeats {
			got := probe(address, fmt.Sprintf("play(%g, %g)", steps, seconds))
			if best == nil || got["frames"]/got["seconds"] > best["frames"]/best["seconds"] {
				best = got
			}
		}
		return best["seconds"] / best["steps"], best["frames"] / best["seconds"]
	}
	studios := [][2]string{{"static", host.URL + "/"}, {"served", serveStudio(l)}}
	t = newTable("rule\tstudio\tnative ns\troom ns\tshare of native\tframes a second\t÷ target of 30")
	const steps = 5e8
	for _, rule := range []string{"RLR", "LLRR", "LRRRRRLLR"} {
		native := l.race(l.formic("ant", "run", rule, "--steps", fmt.Sprint(int64(steps)), "--json"))[0].seconds / steps
		for _, s := range studios {
			room, frames := fastest(s[1]+"#ants?speed=25&rule="+rule, steps, 60)
			t.row("%s\t%s\t%.2f\t%.2f\t%.2f\t%.0f\t%.2f", rule, s[0], native*1e9, room*1e9, native/room, frames, frames/30)
		}
	}
	t.print()

	fmt.Println()
	t = newTable("at full speed\tstudio\tframes a second")
	for _, room := range []string{"life?scene=star-wars&speed=1e9", "colony?speed=15000"} {
		for _, s := range studios {
			_, frames := fastest(s[1]+"#"+room, 1e18, 3)
			t.row("%s\t%s\t%.0f", room, s[0], frames)
		}
	}
	t.print()

	fmt.Println()
	t = newTable("a 1280x720 frame\tworker ms\tpage ms\tKiB sent\tshare of the whole frame")
	got := probe(host.URL+"/#ants", "changedBlocks(1280, 720)")
	t.row("the convoluted rule, playing\t%.2f\t%.2f\t%.0f\t%.3f",
		got["worker"], got["page"], got["bytes"]/1024, got["bytes"]/(4*1280*720))
	t.print()
}

// serveStudio starts formic studio, and returns its address.
func serveStudio(l *lab) string {
	command := l.formic("studio", "--listen", "0", "--no-open", "--json")
	server := exec.Command(command[0], command[1:]...)
	out, err := server.StdoutPipe()
	l.check(err)
	l.check(server.Start())
	l.atClose(func() { _ = server.Process.Kill(); _ = server.Wait() })
	var said struct{ URL string }
	l.check(json.NewDecoder(out).Decode(&said))
	return said.URL
}
