package ffmpeg

import (
	"bytes"
	"io"
	"math/rand/v2"
	"os"
	"testing"
)

func TestAFrameMayChangeOnceItIsSent(t *testing.T) {
	from, to, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer from.Close()
	got := make(chan []byte)
	go func() {
		all, _ := io.ReadAll(from)
		got <- all
	}()
	random := rand.NewChaCha8([32]byte{})
	frame := make([]byte, 1<<20)
	var want []byte
	for range 12 {
		_, _ = random.Read(frame)
		part := frame[random.Uint64()%uint64(len(frame)):]
		want = append(want, part...)
		if err := Send(to, part); err != nil {
			t.Fatal(err)
		}
		clear(frame)
	}
	to.Close()
	if !bytes.Equal(<-got, want) {
		t.Error("the pipe gave other bytes than were sent")
	}
}
