package pattern

import (
	"errors"
	"image/color"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
)

func TestHowTextWasSavedDoesNotMatter(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(s string) string {
			out, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(s)
			if err != nil {
				t.Fatal(err)
			}
			return out
		}
	}
	ways := map[string]func(string) string{
		"CRLF":     strings.NewReplacer("\n", "\r\n").Replace,
		"CR":       strings.NewReplacer("\n", "\r").Replace,
		"BOM":      func(s string) string { return "\ufeff" + s },
		"UTF-16LE": utf16(unicode.LittleEndian),
		"UTF-16BE": utf16(unicode.BigEndian),
		"margins":  func(s string) string { return "\n \n" + s + "\n\n" },
		"DOS":      func(s string) string { return s + "\x1a" },
	}
	for _, s := range slices.Concat(textSamples, rleSamples, macrocellSamples, lifSamples, mcellSamples, netPBMSamples[:3]) {
		want := drawn(mustRead(t, s.content, Options{}))
		for way, save := range ways {
			if got := drawn(mustRead(t, save(s.content), Options{})); got != want {
				t.Errorf("%s, %s: got %s, want %s", s.name, way, got, want)
			}
		}
	}
}

func TestOtherFormatsAreNamed(t *testing.T) {
	checkFaults(t, []sample{
		{"JPEG", "\xff\xd8\xff\xe0", "f: this is a JPEG"},
		{"UTF-16 without a mark", ".\x00#\x00", "f: this is not PNG, NetPBM or text"},
	}, Options{})
}

func TestLongFilesAreRefused(t *testing.T) {
	content := strings.Repeat("#.\n", 1000)
	file, err := fstest.MapFS{"f": {Data: []byte(content)}}.Open("f")
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range []io.Reader{file, strings.NewReader(content)} {
		if _, err := read(r, Options{}, 2999); err == nil || !strings.Contains(err.Error(), "limit of 2999 bytes") {
			t.Errorf("%T: got %v", r, err)
		}
	}
	if p, err := read(file, Options{}, 3000); err != nil || p.Population != 1000 {
		t.Errorf("the refused file should be unread, and fit its own size: got %+v, %v", p, err)
	}
}

func TestReadErrorsArePassedOn(t *testing.T) {
	broken := errors.New("broken")
	for _, length := range []int{0, 10, 10000} {
		r := io.MultiReader(strings.NewReader(strings.Repeat("#", length)), iotest.ErrReader(broken))
		if _, err := Read(r, "f", Options{}); !errors.Is(err, broken) {
			t.Errorf("after %d bytes, got %v", length, err)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for _, opts := range []Options{{Colours: -1}, {Colours: 257}, {MaxCells: -1}, {Palette: make([]color.RGBA, 257)}} {
		if _, err := Read(strings.NewReader("."), "f", opts); err == nil {
			t.Errorf("%+v was accepted", opts)
		}
	}
}
