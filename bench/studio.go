//go:build unix

package main

import (
	"context"
	_ "embed"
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

// studio sets the static site's Ants room, in Chromium, beside the native ant.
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
		chromedp.Flag("force-prefers-reduced-motion", true), chromedp.Flag("disable-component-update", true), chromedp.WindowSize(1280, 800))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stop := context.WithTimeout(context.Background(), 5*time.Minute)
	defer stop()
	ctx, release := chromedp.NewExecAllocator(ctx, options...)
	defer release()
	ctx, closeTab := chromedp.NewContext(ctx)
	defer closeTab()
	probe := func(address, call string) map[string]float64 {
		var figures map[string]float64
		err := chromedp.Do(ctx, chromedp.Navigate(host.URL+"/"+address))
		if err == nil {
			figures, err = chromedp.Run(ctx, chromedp.Evaluate[map[string]float64]("{"+probes+"}"+call, chromedp.EvalAwaitPromise))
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
	t = newTable("rule\tnative ns\troom ns\tshare of native\tframes a second")
	const steps = 5e8
	for _, rule := range []string{"RLR", "LLRR", "LRRRRRLLR"} {
		var native, room, frames float64
		for round := range repeats {
			if s := l.once(l.formic("ant", "run", rule, "--steps", fmt.Sprint(int64(steps)), "--json")).seconds; round == 0 || s < native {
				native = s
			}
			got := probe("#ants?rule="+rule, fmt.Sprintf("fullSpeed(%g)", steps))
			if s := got["seconds"] * steps / got["steps"]; round == 0 || s < room {
				room, frames = s, got["frames"]/got["seconds"]
			}
		}
		t.row("%s\t%.2f\t%.2f\t%.2f\t%.0f", rule, native*1e9/steps, room*1e9/steps, native/room, frames)
	}
	t.print()

	fmt.Println()
	t = newTable("a 1280x720 frame\tworker ms\tpage ms\tKiB sent\tshare of the whole frame")
	got := probe("#ants", "changedBlocks(1280, 720)")
	t.row("the convoluted rule, playing\t%.2f\t%.2f\t%.0f\t%.3f", got["worker"], got["page"], got["bytes"]/1024, got["bytes"]/(4*1280*720))
	t.print()
}
