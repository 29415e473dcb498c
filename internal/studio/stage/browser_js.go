package stage

import (
	"encoding/binary"
	"syscall/js"
	"time"
)

// backlog is how many requests may wait for the room. The listener cannot run while the room
// does, so without one a busy room would hear a single request in each slice.
const backlog = 1024

// equal is bytes.Equal for slices of one length, which WebAssembly compares a byte at a time.
func equal(a, b []byte) bool {
	word := binary.LittleEndian
	for ; len(a) >= 32 && len(b) >= 32; a, b = a[32:], b[32:] {
		x, y := (*[32]byte)(a), (*[32]byte)(b)
		if (word.Uint64(x[:])^word.Uint64(y[:]))|(word.Uint64(x[8:])^word.Uint64(y[8:]))|
			(word.Uint64(x[16:])^word.Uint64(y[16:]))|(word.Uint64(x[24:])^word.Uint64(y[24:])) != 0 {
			return false
		}
	}
	return string(a) == string(b)
}

// A worker hears nothing from the page while any goroutine can run, and none is ever
// pre-empted. So those that work all stop now and then, until a message that the
// worker sends itself has come round.
var turn struct {
	ended time.Time
	next  chan struct{} // nil unless the message is on its way
	post  js.Value
}

func init() {
	channel := js.Global().Get("MessageChannel").New()
	turn.post = channel.Get("port2")
	channel.Get("port1").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
		close(turn.next)
		turn.next = nil
		turn.ended = time.Now()
		return nil
	}))
}

// takeTurns lets the page's messages in, and other goroutines run, if a slice has gone by.
func takeTurns() {
	if turn.next == nil {
		if time.Since(turn.ended) < slice {
			return
		}
		turn.next = make(chan struct{})
		turn.post.Call("postMessage", nil)
	}
	<-turn.next
}
