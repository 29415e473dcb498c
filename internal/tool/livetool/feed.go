package livetool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"runtime"
	"syscall"
	"time"

	"github.com/formic-lab/formic/audio"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/video"
)

// A feed is the stream on standard output.
type feed struct {
	stream   *video.Stream
	out      *output.File
	realTime bool
	began    time.Time
}

// errReaderGone is the usual end of a feed.
var errReaderGone = errors.New("the pipe is closed")

func (c *command) openFeed() error {
	if !c.env.Streaming {
		return nil
	}
	var track video.Track
	if c.audio != "" {
		sound, err := audio.OpenStereo(c.audio)
		if err != nil {
			return tool.Failed(err)
		}
		c.env.Files.OnClose(func() { sound.Close() })
		track = sound
	}
	out, err := c.env.Files.Create(context.Background(), output.Standard)
	if err != nil {
		return err
	}
	c.feed = &feed{out: out, realTime: !c.duration.Given}
	c.feed.stream, err = video.NewStream(out, c.Size, c.Rate, track)
	return err
}

// send writes a frame, in real time no sooner than it is due. It drops none, so a slow reader sets the pace.
// Once ctx has ended it does not wait for the reader, and must not be called again.
func (f *feed) send(ctx context.Context, frame *image.RGBA, due time.Duration) error {
	if due == 0 {
		f.began = time.Now()
	}
	sent := make(chan error, 1)
	var wait time.Duration
	if f.realTime {
		wait = due - time.Since(f.began)
	}
	defer time.AfterFunc(wait, func() { sent <- cmp.Or(f.stream.Add(frame), f.out.Flush()) }).Stop()
	select {
	case <-ctx.Done():
		return nil
	case err := <-sent:
		if isClosedPipe(err) {
			return errReaderGone
		} else if err != nil {
			return fmt.Errorf("the stream stopped: %w", err)
		}
		return nil
	}
}

func isClosedPipe(err error) bool {
	if runtime.GOOS == "windows" {
		const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232)
		return errors.Is(err, brokenPipe) || errors.Is(err, noData)
	}
	return errors.Is(err, syscall.EPIPE)
}
