// Busy is a room that never rests: it runs flat out, beside two jobs that never end.
package main

import (
	"context"
	"image"
	"time"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/studio/wasm/worker"
)

type room struct {
	host  stage.Host
	turns [3]int // of the two jobs, and of Advance
}

func main() {
	worker.Serve(func(host stage.Host) stage.Room {
		r := &room{host: host}
		for i, name := range []string{"first", "second"} {
			host.Go(name, func(ctx context.Context) func() error {
				for ctx.Err() == nil {
					r.turns[i]++
				}
				return nil
			})
		}
		return r
	}, "ant-commands")
}

func (r *room) Advance(ctx context.Context, _ time.Duration) (stage.Pace, error) {
	for r.turns[2]++; ctx.Err() == nil; {
	}
	return stage.FlatOut, nil
}

func (r *room) Act(a stage.Action) error {
	if a.Name == "fault" {
		panic("on purpose")
	}
	r.host.Emit("turns", r.turns, nil)
	return nil
}

func (*room) Set(string, string) error    { return nil }
func (*room) Settings() []stage.Setting   { return nil }
func (*room) Draw(stage.View) *image.RGBA { return nil }

func (*room) Panel() stage.Panel {
	return stage.Panel{Exports: []stage.Export{{File: "1e15"}, {File: "10"}}}
}

func (*room) Command(steps string) (stage.Command, error) {
	return stage.Command{Args: []string{"ant", "run", "RLR", "--world", "torus", "--size", "512", "--steps", steps, "-o", steps + ".png"}}, nil
}

func (*room) Order() []string { return nil }
