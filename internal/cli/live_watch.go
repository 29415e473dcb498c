//go:build !js

package cli

import (
	"context"
	"errors"
	"time"

	"github.com/formic-lab/formic/internal/perform"
	"github.com/formic-lab/formic/internal/player"
	"github.com/formic-lab/formic/internal/tui"
)

func watchLive(ctx context.Context, p *player.Performance, length time.Duration) (signalled bool, err error) {
	if err = perform.Watch(ctx, p, length, tui.Options{}); errors.Is(err, tui.ErrInterrupted) {
		return true, nil
	}
	return false, err
}
