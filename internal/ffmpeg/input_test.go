package ffmpeg

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/needs"
)

func run(t *testing.T, arguments ...string) []byte {
	t.Helper()
	var said strings.Builder
	needs.Slow(t)
	cmd := exec.Command(needs.Program(t, "ffmpeg"), append([]string{"-v", "error", "-nostdin"}, arguments...)...)
	cmd.Stderr = &said
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %s", err, &said)
	}
	return out
}

func TestInputReadsCommonFormats(t *testing.T) {
	t.Chdir(t.TempDir())
	films := strings.Fields("a.mp4 a.mov a.mkv a.webm a.avi a.gif a.apng a.ts a.mpg a.flv a.wmv a.webp a.tiff a.bmp a.tga a%03d.png")
	sounds := strings.Fields("a.mp3 a.m4a a.aac a.flac a.ogg a.opus a.aiff a.wma a.caf")
	making := strings.Fields("-f lavfi -i testsrc=s=64x48:d=0.4 -f lavfi -i sine=d=0.4")
	for _, name := range films {
		making = append(making, "-frames:v", "1", name)
	}
	for _, name := range sounds {
		making = append(making, "-vn", name)
	}
	run(t, making...)
	var reading []string
	names := slices.Concat(films, sounds)
	for _, name := range names {
		reading = append(reading, Input(name)...)
	}
	for i := range names {
		reading = append(reading, "-map", fmt.Sprintf("%d:0", i))
	}
	sums := run(t, append(reading, "-f", "streamhash", "-")...)
	if got := bytes.Count(sums, []byte("\n")); got != len(names) {
		t.Errorf("%d of %d files were read", got, len(names))
	}
}

func TestInputReadsAnSVGButNotWhatItNames(t *testing.T) {
	if !bytes.Contains(run(t, "-decoders"), []byte("librsvg")) {
		t.Skip("this ffmpeg draws no SVG")
	}
	folder := t.TempDir()
	t.Chdir(folder)
	run(t, "-f", "lavfi", "-i", "color=white:s=8x8", "-frames:v", "1", "white.png")
	drawing := `<?xml version="1.0"?>
<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><rect width="8" height="8" fill="red"/>
<image width="8" height="8" href="white.png"/>
<image width="8" height="8" href="file://` + filepath.ToSlash(folder) + `/white.png"/></svg>`
	if err := os.WriteFile("logo.svg", []byte(drawing), 0o600); err != nil {
		t.Fatal(err)
	}
	got := run(t, append(Input("logo.svg"), "-pix_fmt", "rgb24", "-f", "rawvideo", "-")...)
	if !bytes.Equal(got, bytes.Repeat([]byte{255, 0, 0}, 8*8)) {
		t.Errorf("the pixels are not all red: %v", got)
	}
}
