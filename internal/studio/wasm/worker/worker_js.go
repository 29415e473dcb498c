// Package worker plays a room in a browser's worker. Its other half is page/wasm/room.js.
package worker

import (
	"context"
	"errors"
	"slices"
	"syscall/js"

	"github.com/formic-lab/formic/internal/studio/stage"
)

// Serve plays a room until it fails, and then tells the page why. The module named commands makes its exports.
func Serve(open func(stage.Host) stage.Room, commands string) {
	l := &link{arrived: make(chan struct{}, 1)}
	js.Global().Call("listen", js.FuncOf(l.take))
	err := stage.Serve(context.Background(), l, open, runner{commands})
	js.Global().Call("postMessage", err.Error())
}

// A link queues the page's messages, since a callback that waits would stop the worker.
type link struct {
	queue   [][]byte
	arrived chan struct{}
}

func (l *link) take(_ js.Value, args []js.Value) any {
	l.queue = append(l.queue, toGo(args[0]))
	select {
	case l.arrived <- struct{}{}:
	default:
	}
	return nil
}

func (l *link) Read(ctx context.Context) ([]byte, error) {
	for len(l.queue) == 0 {
		select {
		case <-l.arrived:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	message := l.queue[0]
	l.queue = slices.Delete(l.queue, 0, 1)
	return message, nil
}

func (*link) Write(_ context.Context, message []byte) error {
	buffer := toJS(message).Get("buffer")
	js.Global().Call("postMessage", buffer, []any{buffer})
	return nil
}

// A runner gives each command a worker of its own, which can be ended at any time.
type runner struct{ module string }

func (runner) HasFFmpeg() bool { return false }

func (r runner) Run(ctx context.Context, args []string, inputs []stage.Document) (stage.Document, error) {
	var words, files []any
	for _, arg := range args {
		words = append(words, arg)
	}
	for _, input := range inputs {
		files = append(files, documentToJS(input))
	}
	outcome := make(chan js.Value, 1)
	done := js.FuncOf(func(_ js.Value, args []js.Value) any {
		outcome <- args[0]
		return nil
	})
	defer done.Release()
	job := map[string]any{"module": r.module, "args": words, "inputs": files}
	stop := js.Global().Call("startCommand", job, done)
	defer stop.Invoke()
	select {
	case <-ctx.Done():
		return stage.Document{}, ctx.Err()
	case result := <-outcome:
		if result.Type() == js.TypeString {
			return stage.Document{}, errors.New(result.String())
		}
		return documentToGo(result), nil
	}
}
