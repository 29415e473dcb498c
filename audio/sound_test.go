package audio_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/formic-lab/formic/audio"
	"github.com/formic-lab/formic/audio/spectra"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

func chunk(name string, size uint32, body ...byte) []byte {
	return append(binary.LittleEndian.AppendUint32([]byte(name), size), body...)
}

// wav returns a file of 16-bit mono, whose data chunk claims that size.
func wav(rate, size uint32, samples ...int16) []byte {
	format, _ := binary.Append(nil, binary.LittleEndian, []uint32{1<<16 | 1, rate, 2 * rate, 16<<16 | 2})
	data, _ := binary.Append(nil, binary.LittleEndian, samples)
	return slices.Concat(chunk("RIFF", 0, []byte("WAVE")...), chunk("junk", 1, 0, 0), chunk("fmt ", 16, format...), chunk("data", size, data...))
}

func save(t *testing.T, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "x.wav")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func open(t *testing.T, path string) *audio.Sound {
	t.Helper()
	s, err := audio.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func TestWAVOfAnyClaimedSize(t *testing.T) {
	t.Setenv("PATH", "")
	for size, want := range map[uint32]int{0: 3, 4: 2, 5: 2, 6: 3, 1000: 3, math.MaxUint32: 3} {
		samples := make([]float64, 9)
		n, err := open(t, save(t, wav(8000, size, 16384, -32768, 0))).Read(samples)
		if !errors.Is(err, io.EOF) || !slices.Equal(samples[:n], []float64{0.5, -1, 0}[:want]) {
			t.Errorf("size %d: got %v, %v", size, samples[:n], err)
		}
	}
}

func TestRefusals(t *testing.T) {
	t.Setenv("PATH", "")
	for want, path := range map[string]string{
		"no such file":       "missing.wav",
		"a folder":           t.TempDir(),
		"cut short":          save(t, wav(8000, 2, 1)[:35]),
		"no samples":         save(t, wav(8000, 0)),
		"7 samples a second": save(t, wav(7, 2, 1)),
		"needs ffmpeg":       save(t, []byte("ID3")),
	} {
		if _, err := audio.Open(path); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEncodingsAgree(t *testing.T) {
	needs.Slow(t)
	ffmpeg, dir := needs.Program(t, "ffmpeg"), t.TempDir()
	plain := []string{"pcm_u8", "pcm_s16le", "pcm_s24le", "pcm_s32le", "pcm_f32le", "pcm_f64le"}
	arguments := []string{"-v", "error", "-f", "lavfi", "-i", "aevalsrc=0.8*sin(2*PI*100*t)|0.4*sin(2*PI*100*t):d=0.5:s=48000"}
	for _, codec := range append(plain, "pcm_mulaw") {
		arguments = append(arguments, "-c:a", codec, filepath.Join(dir, codec+".wav"))
	}
	if out, err := exec.Command(ffmpeg, append(arguments, filepath.Join(dir, "x.flac"))...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	check := func(name string, peak float64) {
		samples := make([]float64, 30000)
		n, _ := open(t, filepath.Join(dir, name)).Read(samples)
		if length, err := audio.Length(filepath.Join(dir, name)); n != 24000 || length != time.Second/2 {
			t.Errorf("%s has %d samples and lasts %v: %v", name, n, length, err)
		}
		if peak == 0 { // ffmpeg has its own law for mixing channels
			peak = max(0.5, slices.Max(samples))
		}
		for i, v := range samples[:n] {
			if want := peak * math.Sin(2*math.Pi*100*float64(i)/48000); math.Abs(v-want) > 0.03 {
				t.Fatalf("%s: sample %d is %v, want %v", name, i, v, want)
			}
		}
	}
	check("x.flac", 0)
	check("pcm_mulaw.wav", 0)
	t.Setenv("PATH", "")
	for _, codec := range plain {
		check(codec+".wav", 0.6)
	}
}

// At 22,050 samples a second a hop is 220½ of them.
func TestSpectraKeepTime(t *testing.T) {
	samples := make([]int16, 10*22050)
	for i := 9 * 22050; i < len(samples); i++ {
		samples[i] = int16(16384 * math.Sin(2*math.Pi*float64(i)*100/2048))
	}
	windows := spectra.New(open(t, save(t, wav(22050, 0, samples...))))
	var peaks []string
	for bands, err := windows.Next(); !errors.Is(err, io.EOF); bands, err = windows.Next() {
		peaks = append(peaks, fmt.Sprintf("%.2f at %d", slices.Max(bands), slices.Index(bands, slices.Max(bands))))
	}
	if len(peaks) != 995 || peaks[894] != "0.00 at 0" || peaks[895] == peaks[894] || peaks[900] != "0.50 at 99" {
		t.Errorf("%d spectra, with peaks %q", len(peaks), peaks[894:901])
	}
}

func FuzzWAV(f *testing.F) {
	f.Add(wav(1000, 200, make([]int16, 100)...))
	f.Add(wav(8000, 0, 1, 2, 3))
	f.Setenv("PATH", "")
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := audio.Open(save(t, data))
		if err != nil {
			if strings.Contains(err.Error(), "\n") {
				t.Errorf("%q has several lines", err)
			}
			return
		}
		defer s.Close()
		windows := spectra.New(s)
		for range len(data) {
			if _, err := windows.Next(); errors.Is(err, io.EOF) {
				return
			}
		}
		t.Error("there are more spectra than bytes")
	})
}
