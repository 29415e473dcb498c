package lang_test

import (
	"context"
	"errors"
	"testing"

	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/colony/lang"
)

// A lapsing context ends once it has been asked so many times.
type lapsing struct {
	context.Context
	looks int
}

func (l *lapsing) Err() error {
	if l.looks--; l.looks < 0 {
		return context.Canceled
	}
	return nil
}

func TestCompilingCanBeInterrupted(t *testing.T) {
	source, err := lang.Load("champion", brains.Loader(nil))
	if err != nil {
		t.Fatal(err)
	}
	if p, err := source.CompileContext(&lapsing{t.Context(), 2}, nil); p != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("it gives %v", err)
	}
}
