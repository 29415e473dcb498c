//go:build unix

package main

import (
	"os"
	"os/exec"
	"strconv"
)

// synthesis renders a minute and an hour, to show that memory is flat. FluidSynth
// does more, with recorded instruments, but is what a user would otherwise run.
func synthesis(l *lab) {
	piece := func(minutes int, output string) []string {
		return append([]string{"env", "GOMAXPROCS=1"},
			l.formic("music", "--seed", "1", "--tempo", "120", "--bars", strconv.Itoa(30*minutes), "-o", l.path(output))...)
	}
	t := newTable("WAV\tseconds\tMiB\t× real time\trequired")
	minute, hour := l.race(piece(1, "music.wav"))[0], l.once(piece(60, "music.wav"))
	if info, err := os.Stat(l.path("music.wav")); err != nil || info.Size() < 3600*44100*4 {
		l.fail("the WAV file does not last an hour: %v", err)
	}
	_ = os.Remove(l.path("music.wav"))
	t.row("formic, a minute\t%.2f\t%.0f\t%.0f\t", minute.seconds, minute.mebibytes, 60/minute.seconds)
	t.row("formic, an hour\t%.2f\t%.0f\t%.0f\t100", hour.seconds, hour.mebibytes, 3600/hour.seconds)
	brief := l.race(append([]string{"env", "GOMAXPROCS=1"}, l.formic("music", "--seed", "1", "--metre", "3/4",
		"--duration", "60", "--form", "AABA", "--loop", "--melody", "piano", "-o", l.path("music.wav"))...))[0]
	t.row("formic, a minute's loop in 3/4 as AABA\t%.2f\t%.0f\t%.0f\t", brief.seconds, brief.mebibytes, 60/brief.seconds)
	const font = "/usr/share/sounds/sf2/default-GM.sf2"
	_, missing := exec.LookPath("fluidsynth")
	if _, err := os.Stat(font); err != nil || missing != nil {
		t.row("FluidSynth or its sound font is not installed\t\t\t\t")
	} else {
		l.once(piece(1, "music.mid"))
		peer := l.race([]string{"fluidsynth", "-niq", "-R0", "-C0", "-r", "44100", "-F", l.path("music.wav"), font, l.path("music.mid")})[0]
		t.row("FluidSynth, that minute (%.1f× formic's time)\t%.2f\t%.0f\t%.0f\t", peer.seconds/minute.seconds, peer.seconds, peer.mebibytes, 60/peer.seconds)
	}
	t.print()
}
