package sequencer

import (
	"errors"
	"fmt"
	"io"
	"os/exec"
	"sync"
	"time"

	"github.com/formic-lab/formic/internal/ffmpeg"
	"github.com/formic-lab/formic/music/synth"
)

const (
	slack   = synth.Rate / 10 // frames by which the viewer may be late with a step
	reserve = synth.Rate / 10 // frames that ffplay is given ahead of the clock
)

// A Speaker sounds steps through ffplay. It keeps its own time, so that the beat does not
// waver with the drawing, and notes die away naturally in a pause.
type Speaker struct {
	player *exec.Cmd
	pipe   io.WriteCloser
	done   chan struct{}

	mu    sync.Mutex
	mixer synth.Mixer
	next  int // frames from the mixer's present to the next step
	err   error
}

// OpenSpeaker starts ffplay. Follow it with [Speaker.Close].
func OpenSpeaker() (*Speaker, error) {
	var words ffmpeg.LastWords
	cmd := ffmpeg.Command("ffplay", &words, "-hide_banner", "-loglevel", "error", "-nodisp", "-autoexit",
		"-probesize", "32", "-max_probe_packets", "1", "-analyzeduration", "1", "-f", "wav", "pipe:0")
	if cmd.Err != nil {
		return nil, fmt.Errorf("it needs ffplay, %w", ffmpeg.ErrMissing)
	}
	pipe, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("ffplay does not run (%w): reinstall it %s", err, ffmpeg.HowToInstall)
	}
	s := &Speaker{player: cmd, pipe: pipe, done: make(chan struct{}), next: -1}
	go func() {
		defer close(s.done)
		s.feed(pipe)
		_ = cmd.Wait()
		s.mu.Lock()
		defer s.mu.Unlock()
		s.err = fmt.Errorf("ffplay stopped (%s)", words.After(errors.New("check the sound device")))
	}()
	return s, nil
}

// feed writes in step with the clock until the pipe breaks. A pipe kept full would delay
// every edit by seconds.
func (s *Speaker) feed(pipe io.Writer) {
	buffer := make([]byte, synth.Rate/2*synth.FrameBytes)
	began, sent := time.Now(), int64(-reserve)
	_, err := pipe.Write(synth.StreamHeader())
	for ; err == nil; time.Sleep(10 * time.Millisecond) {
		due := int64(time.Since(began).Seconds() * synth.Rate)
		frames := int(min(due-sent, synth.Rate/2)) // a suspended program does not catch up
		sent = due
		s.mu.Lock()
		s.mixer.Fill(buffer[:frames*synth.FrameBytes])
		s.next = max(s.next-frames, -1)
		s.mu.Unlock()
		_, err = pipe.Write(buffer[:frames*synth.FrameBytes])
	}
}

// Step queues the tones of a step that lasts so many frames. It fails once ffplay has.
func (s *Speaker) Step(tones []synth.Tone, frames int) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.err != nil {
		return s.err
	}
	if s.next < 0 {
		s.next = slack
	}
	for _, t := range tones {
		t.Delay = s.next
		s.mixer.Play(t)
	}
	s.next += frames
	return nil
}

// Close ends ffplay and waits for it.
func (s *Speaker) Close() {
	_ = s.player.Process.Kill()
	_ = s.pipe.Close()
	<-s.done
}
