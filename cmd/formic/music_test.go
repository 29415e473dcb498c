//go:build unix

package main

import (
	"bytes"
	"testing"
)

func TestMusicInATerminalSaysHowToMakeItAgain(t *testing.T) {
	dir := t.TempDir()
	// What is printed on leaving goes to the screen, so the command is read back from there.
	see := terminal(t, dir, `SDL_AUDIODRIVER=dummy formic music --watch --preset ambient --tempo 300 -o played.mid &&
		eval "$(tmux capture-pane -pJ | sed -n 's/.*To make it again: //p') -o again.mid"`)
	see("B3/S23  bar", "x", "s", "r")
	see("B36/S23  bar", "q")
	see("status 0")
	if !bytes.Equal(read(t, dir, "played.mid"), read(t, dir, "again.mid")) {
		t.Error("the command that was printed makes another piece")
	}
}
