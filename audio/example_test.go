package audio_test

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"

	"github.com/formic-lab/formic/audio"
)

func ExampleOpen() {
	folder, err := os.MkdirTemp("", "example")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)

	// Three 16-bit samples in one channel, at 8000 a second.
	const header = "RIFF\x2a\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x80\x3e\x00\x00\x02\x00\x10\x00data\x06\x00\x00\x00"
	wav, _ := binary.Append([]byte(header), binary.LittleEndian, []int16{0, 16384, -32768})
	path := filepath.Join(folder, "click.wav")
	if err := os.WriteFile(path, wav, 0o600); err != nil {
		panic(err)
	}

	sound, err := audio.Open(path)
	if err != nil {
		panic(err)
	}
	defer sound.Close()
	samples := make([]float64, 8)
	n, err := sound.Read(samples)
	fmt.Println(sound.Rate(), samples[:n], err)
	// Output: 8000 [0 0.5 -1] EOF
}
