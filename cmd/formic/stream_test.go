package main

import (
	"io"
	"os/exec"
	"strings"
	"testing"
)

func TestAClosedPipeEndsTheStreamQuietly(t *testing.T) {
	var said strings.Builder
	cmd := exec.Command("formic", "live", "--size", "64x36", "--fps", "500", "-o", "-")
	cmd.Stderr = &said
	pipe, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	_, err = io.CopyN(io.Discard, pipe, 20_000)
	pipe.Close()
	if ending := cmd.Wait(); err != nil || ending != nil || said.Len() > 0 {
		t.Errorf("reading gave %v, and it ended with %v and %q", err, ending, &said)
	}
}
