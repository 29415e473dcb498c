//go:build unix

package main

import (
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// films times films beside ffmpeg alone, and GIFs beside that of the square ant.
func films(l *lab) {
	t := newTable("GIF\tms of processor\tMB\t× the square ant's time")
	gifs := []string{"ant run", "ant run --lattice hex", "life --seed 1", "colony match"}
	var commands [][]string
	for _, words := range gifs {
		commands = append(commands, l.formic(append(strings.Fields(words), "-o", l.path(words+".gif"))...))
	}
	times := l.leastProcessor(commands...)
	for i, words := range gifs {
		info, err := os.Stat(l.path(words + ".gif"))
		l.check(err)
		t.row("%s\t%.0f\t%.1f\t%.1f", words, 1e3*times[i], float64(info.Size())/1e6, times[i]/times[0])
	}
	t.print()

	t = newTable("film\tseconds of processor\tffmpeg alone\t× its time\tat most")
	defer t.print()
	ffmpeg, err := exec.LookPath("ffmpeg")
	if err != nil {
		t.row("ffmpeg is not installed\t\t\t\t")
		return
	}
	for _, film := range [][2]string{
		{"ant run", "a.mpg"}, {"ant run", "a.mp4"},
		{"live --size 1080p --duration 8", "a.mp4"}, {"music --seed 1 --duration 20", "a.mp4"},
	} {
		words := strings.Fields(film[0])
		ours := l.formic(append(words, "-o", l.path(film[1]))...)
		alone := l.encodingOf(ours, ffmpeg)
		if words[0] == "music" {
			l.once(l.formic(append(words, "-o", l.path("a.wav"))...))
			alone = slices.Insert(alone, slices.Index(alone, "-i")+2, "-i", l.path("a.wav"), "-c:a", "aac", "-b:a", "192k")
		}
		times := l.leastProcessor(ours, alone)
		t.row("%s -o %s\t%.2f\t%.2f\t%.2f\t1.3", film[0], film[1], times[0], times[1], times[0]/times[1])
	}
	_ = os.Remove(l.path("frames"))
}

// encodingOf returns the call of ffmpeg that a command makes, but with its frames ready in a file.
func (l *lab) encodingOf(command []string, ffmpeg string) []string {
	spy := `#!/bin/sh
case "$*" in
*pipe:0*) printf '%s\n' "$@" >"${0%/*}/arguments"; tee "${0%/*}/frames" | '` + ffmpeg + `' "$@" ;;
*) exec '` + ffmpeg + `' "$@" ;;
esac`
	l.check(os.WriteFile(l.path("ffmpeg"), []byte(spy), 0o700))
	l.once(append([]string{"env", "PATH=" + l.dir + ":" + os.Getenv("PATH")}, command...))
	text, err := os.ReadFile(l.path("arguments"))
	l.check(err)
	call := append([]string{ffmpeg}, strings.Split(strings.TrimSpace(string(text)), "\n")...)
	call[slices.Index(call, "pipe:0")], call[len(call)-1] = l.path("frames"), l.path("alone")
	return call
}

// leastProcessor runs the commands by turns, and returns the least seconds of processor that each took.
func (l *lab) leastProcessor(commands ...[]string) []float64 {
	least := slices.Repeat([]float64{math.Inf(1)}, len(commands))
	for range repeats {
		for i, command := range commands {
			least[i] = min(least[i], l.once(command).processor)
		}
	}
	return least
}
