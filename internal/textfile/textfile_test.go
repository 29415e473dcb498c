package textfile

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
)

// The limit counts the file's bytes, so text that shrinks when decoded is not cut short.
func TestLimitInEveryEncoding(t *testing.T) {
	for _, saved := range []string{"aé", "\ufeffaé", "\xff\xfea\x00\xe9\x00", "\xfe\xff\x00a\x00\xe9"} {
		size := int64(len(saved))
		if text, err := Read(strings.NewReader(saved), size); err != nil || string(text) != "aé" {
			t.Errorf("%q at its limit: %q, %v", saved, text, err)
		}
		if text, err := Read(iotest.OneByteReader(strings.NewReader(saved)), size-1); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%q past its limit: %q, %v", saved, text, err)
		}
	}
}

func TestEndlessStream(t *testing.T) {
	_, err := Read(rand.Reader, 64<<10)
	if err == nil || err.Error() != "it is larger than 64 KiB, the most that is read" {
		t.Error(err)
	}
}

func TestLargeFileIsNotRead(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "large"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := file.Truncate(1001); err != nil {
		t.Fatal(err)
	}
	_, err = Read(file, 1000)
	if at, _ := file.Seek(0, io.SeekCurrent); at != 0 || !errors.Is(err, ErrTooLarge) {
		t.Errorf("it read %d bytes: %v", at, err)
	}
}

func TestReadAllAcrossPieces(t *testing.T) {
	data := []byte(strings.Repeat("0123456", 5000))
	for _, n := range []int{0, 1, 4095, 4096, 4097, 12288, len(data)} {
		if got, err := ReadAll(iotest.HalfReader(bytes.NewReader(data[:n]))); err != nil || !bytes.Equal(got, data[:n]) {
			t.Errorf("%d bytes gave %d: %v", n, len(got), err)
		}
	}
	cut := io.MultiReader(bytes.NewReader(data), iotest.ErrReader(io.ErrUnexpectedEOF))
	if _, err := ReadAll(cut); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a failed read gave %v", err)
	}
}
