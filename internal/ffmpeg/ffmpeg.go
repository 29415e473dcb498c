// Package ffmpeg runs ffmpeg and ffprobe, and words their failures.
package ffmpeg

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"

	"github.com/formic-lab/formic/internal/safefile"
)

// HowToInstall follows "install it" in a message.
const HowToInstall = "(apt install ffmpeg, brew install ffmpeg or winget install ffmpeg)"

// Command keeps the program out of reach of a terminal's Ctrl-C, so that an
// interrupted run can still finish its film. A confined run has no terminal, and is
// ended with its whole group.
func Command(program string, words *LastWords, arguments ...string) *exec.Cmd {
	cmd := exec.Command(program, arguments...)
	if safefile.ConfinedTo == "" {
		cmd.SysProcAttr = ownProcessGroup()
	}
	cmd.Stderr = words
	return cmd
}

// File stops a name from being read as an option or a protocol.
func File(path string) string { return "file:" + path }

// ErrMissing is wrapped by the error for a program that is not installed.
var ErrMissing = errors.New("which is not on the PATH: install it " + HowToInstall)

// ErrNoStream ends a [Stream] whose file lacks the sound or picture that was asked for.
var ErrNoStream = errors.New("it has no such stream")

// A Stream is what a running program prints. If the program fails, reading ends
// with its last words in place of [io.EOF].
type Stream struct {
	cmd   *exec.Cmd
	out   io.Reader
	words LastWords
	ended error
}

// Start runs ffmpeg or ffprobe quietly.
func Start(program string, arguments ...string) (s *Stream, err error) {
	s = new(Stream)
	s.cmd = Command(program, &s.words, append([]string{"-hide_banner", "-loglevel", "error"}, arguments...)...)
	if s.cmd.Err != nil {
		return nil, fmt.Errorf("it needs %s, %w", program, ErrMissing)
	}
	if s.out, err = s.cmd.StdoutPipe(); err != nil {
		return nil, err
	}
	if err := s.cmd.Start(); err != nil {
		return nil, fmt.Errorf("%s does not run (%w): reinstall it %s", program, err, HowToInstall)
	}
	return s, nil
}

func (s *Stream) Read(p []byte) (int, error) {
	if s.ended != nil {
		return 0, s.ended
	}
	n, err := s.out.Read(p)
	if err != nil {
		s.ended = cmp.Or(s.wait(), err)
	}
	return n, s.ended
}

func (s *Stream) wait() error {
	err := s.cmd.Wait()
	if err == nil {
		return nil
	}
	if s.words.said("matches no streams") {
		return ErrNoStream
	}
	return fmt.Errorf("%s failed (%s)", s.cmd.Args[0], strings.ReplaceAll(s.words.After(err), File(""), ""))
}

// Close ends the program if it is still running. How it ends is of no interest.
func (s *Stream) Close() error {
	if s.ended == nil {
		s.ended = io.ErrClosedPipe
		_ = s.cmd.Process.Kill()
		_ = s.cmd.Wait()
	}
	return nil
}
