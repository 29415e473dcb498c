//go:build unix

package sequencer

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/ffmpeg"
	"github.com/formic-lab/formic/music/synth"
)

func TestSpeakerPipesItsSoundAndReportsFailure(t *testing.T) {
	head, err := exec.LookPath("head")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	t.Chdir(dir)
	t.Setenv("PATH", dir)
	if _, err := OpenSpeaker(); !errors.Is(err, ffmpeg.ErrMissing) {
		t.Fatalf("with no ffplay: %v", err)
	}
	script := "#!/bin/sh\nwhile [ ! -e go ]; do :; done\n" + head + " -c 240000 >heard\necho unplugged >&2\nexit 1\n"
	if err := os.WriteFile(filepath.Join(dir, "ffplay"), []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	s, err := OpenSpeaker()
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	if err := errors.Join(s.Step([]synth.Tone{{Length: synth.Rate, Pitch: 69, Velocity: 100}}, 1), os.WriteFile("go", nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	<-s.done
	heard, _ := os.ReadFile("heard")
	if sound, ok := bytes.CutPrefix(heard, synth.StreamHeader()); !ok || len(bytes.Trim(sound, "\x00")) == 0 {
		t.Errorf("%d bytes were piped, without the header or the note", len(heard))
	}
	if err := s.Step(nil, 1); err == nil || !strings.Contains(err.Error(), "unplugged") {
		t.Errorf("after ffplay failed: %v", err)
	}
}
