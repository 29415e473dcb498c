//go:build !js

package cli

import (
	"fmt"
	"os"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/formic-lab/formic/internal/words"
)

// A progress is a bar on standard error. It shows only on a terminal, and only
// once the work has lasted a moment.
type progress struct {
	noun  string
	total int64 // 0 if it is not known
	began time.Time
	shown bool
	frame *mpb.Progress
	bar   *mpb.Bar
}

func newProgress(noun string, total int64) *progress {
	return &progress{noun: noun, total: total, began: time.Now(), shown: isTerminal(os.Stderr)}
}

func (p *progress) Set(done int64) {
	if p.bar == nil {
		if !p.shown || time.Since(p.began) < 400*time.Millisecond {
			return
		}
		p.open(done)
	}
	p.bar.SetCurrent(done)
}

func (p *progress) open(already int64) {
	p.frame = mpb.New(mpb.WithOutput(os.Stderr), mpb.WithWidth(24))
	opened, style := time.Now(), mpb.BarFillerBuilder(mpb.BarStyle())
	if p.total == 0 {
		style = mpb.NopStyle()
	}
	status := decor.Any(func(s decor.Statistics) string {
		text := words.Count(s.Current, p.noun)
		if p.total > 0 && s.Current > already {
			left := time.Since(opened).Seconds() * float64(p.total-s.Current) / float64(s.Current-already)
			if left > 1e7 {
				return text + ", months or more to go"
			}
			text += ", " + (time.Duration(left+1) * time.Second).String() + " to go"
		}
		return text
	})
	p.bar = p.frame.New(p.total, style, mpb.AppendDecorators(status), mpb.BarRemoveOnComplete())
}

func (p *progress) Close() {
	if p.bar != nil {
		p.bar.Abort(true)
		p.frame.Wait()
		p.bar, p.shown = nil, false
	}
}

// say prints a line on standard error, above the bar if that is showing.
func (p *progress) say(line string) {
	if p != nil && p.bar != nil {
		if _, err := fmt.Fprintln(cleanWriter{p.frame}, "formic:", line); err == nil {
			return
		}
	}
	fmt.Fprintln(stderr, "formic:", line)
}
