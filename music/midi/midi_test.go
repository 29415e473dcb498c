package midi

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/music"
)

func written(t *testing.T, o music.Options) (p *music.Piece, path string) {
	t.Helper()
	p, err := music.Compose(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	path = filepath.Join(t.TempDir(), "piece.mid")
	if err := Write(&file, p); err != nil {
		t.Fatal(err)
	} else if err := os.WriteFile(path, file.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	return p, path
}

func TestTheKeyAndTempoAreAsGiven(t *testing.T) {
	o := music.Presets()[0].Options
	o.Scale, _ = music.ParseScale("Ebm")
	o.FineTempo, o.Bars = 92.5, 1
	_, path := written(t, o)
	out, err := exec.CommandContext(t.Context(), needs.Program(t, "midicsv"), path).Output()
	for _, want := range []string{`Key_signature, -6, "minor"`, "Tempo, 648649"} {
		if err != nil || !bytes.Contains(out, []byte(want)) {
			t.Errorf("%.300s lacks %s: %v", out, want, err)
		}
	}
}

func TestAnotherReaderFindsTheSameNotes(t *testing.T) {
	for _, preset := range music.Presets() {
		p, path := written(t, preset.Options)
		out, err := exec.CommandContext(t.Context(), needs.Program(t, "midicsv"), path).Output()
		if err != nil {
			t.Fatal(err)
		}
		var notes []music.Note
		open := map[[2]int]int{}
		for line := range strings.Lines(string(out)) {
			fields := strings.Split(strings.TrimSpace(line), ", ")
			number := func(i int) int { n, _ := strconv.Atoi(fields[i]); return n }
			switch voice, step := number(0)-2, number(1)/ticksPerStep; fields[2] {
			case "Note_on_c":
				if (number(3) == 9) != (p.Voices[voice].Role == music.Drums) {
					t.Fatalf("wrong channel: %s", line)
				}
				open[[2]int{voice, number(4)}] = len(notes)
				notes = append(notes, music.Note{Voice: voice, Start: step, Pitch: number(4), Velocity: number(5)})
			case "Note_off_c":
				n := &notes[open[[2]int{voice, number(4)}]]
				n.Length = step - n.Start
			case "Tempo":
				if tempo := 6e7 / float64(number(3)); math.Abs(tempo-float64(p.Tempo)) > 0.001 {
					t.Errorf("%s has tempo %g", preset.Name, tempo)
				}
			}
		}
		slices.SortStableFunc(notes, func(a, b music.Note) int { return a.Start - b.Start })
		if !slices.Equal(notes, p.Notes) {
			t.Errorf("%s reads back as other notes", preset.Name)
		}
		for i, v := range p.Voices {
			if !bytes.Contains(out, fmt.Appendf(nil, "%d, 0, Title_t, %q", i+2, v.Name)) {
				t.Errorf("%s has no track named %s", preset.Name, v.Name)
			}
		}
	}
}

func TestFluidSynthPlaysEveryBar(t *testing.T) {
	const font, rate = "/usr/share/sounds/sf2/TimGM6mb.sf2", 22050
	needs.Slow(t)
	program := needs.Program(t, "fluidsynth")
	if _, err := os.Stat(font); err != nil {
		needs.Missing(t, "the sound font of timgm6mb-soundfont is not installed")
	}
	o := music.Presets()[0].Options
	o.Bars = 4
	p, path := written(t, o)
	out, err := exec.CommandContext(t.Context(), program, "-niq", "-r", strconv.Itoa(rate), "-T", "raw", "-O", "s16", "-E", "little", "-F", path+".raw", font, path).CombinedOutput()
	if err != nil || bytes.Contains(out, []byte("error")) {
		t.Fatalf("%v: %s", err, out)
	}
	sound, err := os.ReadFile(path + ".raw")
	barBytes := 4 * int(rate*p.Seconds(music.StepsPerBar))
	if err != nil || len(sound) < o.Bars*barBytes {
		t.Fatalf("%d bytes of sound: %v", len(sound), err)
	}
	for bar := range o.Bars {
		var peak int16
		for sample := range slices.Chunk(sound[bar*barBytes:][:barBytes], 2) {
			peak = max(peak, int16(binary.LittleEndian.Uint16(sample)))
		}
		if peak < 300 {
			t.Errorf("bar %d peaks at %d", bar+1, peak)
		}
	}
}

func TestBadNotesAreRefused(t *testing.T) {
	for _, n := range []music.Note{{Length: 1, Pitch: 128, Velocity: 1}, {Length: 1}, {Length: 17, Velocity: 1}, {Voice: 1, Length: 1, Velocity: 1}} {
		if Write(io.Discard, &music.Piece{Tempo: 120, Steps: 16, Voices: make([]music.Voice, 1), Notes: []music.Note{n}}) == nil {
			t.Errorf("wrote %+v", n)
		}
	}
}
