//go:build plugin && linux

package hosttest

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/plugin/plugintest"
)

func TestMain(m *testing.M) { plugintest.Main(m) }

// scratch is the folder that plugintest removes at the end.
func scratch() string { return filepath.Dir(os.Getenv("FORMIC_LOG_DIR")) }

var findGL = sync.OnceValue(func() error {
	return exec.Command("cc", "-E", "-include", "EGL/egl.h", "-include", "GL/glcorearb.h", "-xc", os.DevNull).Run()
})

var buildHost = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("cc", "-O1", "-Wall", "-rdynamic", "-pthread", "-o", filepath.Join(scratch(), "host"), "testdata/host.c", "-lEGL", "-lOpenGL", "-ldl").CombinedOutput()
})

// A host is one run of testdata/host.c.
type host struct {
	t          *testing.T
	in         *bufio.Writer
	out        io.Reader
	finish     func() (stderr string, err error)
	logs       string
	arena      uint64
	used       int // of the arena
	targetSize image.Point
}

const arenaSize = 1 << 21

func startHost(t *testing.T, env ...string) *host {
	t.Helper()
	h := startBareHost(t, env...)
	h.send("context", 41)
	return h
}

// startBareHost starts one without a GL context.
func startBareHost(t *testing.T, env ...string) *host {
	t.Helper()
	if needs.Program(t, "cc"); findGL() != nil {
		needs.Missing(t, "the headers of EGL and GL are not installed")
	}
	if out, err := buildHost(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	h, stderr := &host{t: t, logs: t.TempDir()}, new(bytes.Buffer)
	cmd := exec.Command(filepath.Join(scratch(), "host"))
	cmd.Env = append(os.Environ(), "LIBGL_ALWAYS_SOFTWARE=1", "LP_NUM_THREADS=0", "FORMIC_LOG_DIR="+h.logs,
		"MESA_SHADER_CACHE_DIR="+scratch(), "PATH=") // no PATH, so no browser
	cmd.Env, cmd.Stderr = append(cmd.Env, env...), stderr
	in, _ := cmd.StdinPipe()
	h.in = bufio.NewWriter(in)
	h.out, _ = cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	h.finish = sync.OnceValues(func() (string, error) {
		h.in.Flush()
		in.Close()
		err := cmd.Wait()
		return stderr.String(), err
	})
	t.Cleanup(func() {
		if stderr, err := h.finish(); err != nil {
			t.Errorf("the host stopped: %v\n%s\n%s", err, stderr, h.log())
		}
	})
	h.arena = h.ask("arena")
	return h
}

// send gives a command. They are sent in batches, when an answer is wanted.
func (h *host) send(command string, numbers ...any) {
	fmt.Fprintln(h.in, append([]any{command}, numbers...)...)
}

func (h *host) receive(size int) []byte {
	h.t.Helper()
	h.in.Flush()
	data := make([]byte, size)
	if _, err := io.ReadFull(h.out, data); err != nil {
		h.t.Fatal("the host did not answer")
	}
	return data
}

func (h *host) ask(command string, numbers ...any) uint64 {
	h.t.Helper()
	h.send(command, numbers...)
	return binary.LittleEndian.Uint64(h.receive(8))
}

// put packs values into the host's memory, and returns their address.
func (h *host) put(values ...any) uint64 {
	var data []byte
	for _, v := range values {
		if text, ok := v.(string); ok {
			v = append([]byte(text), 0)
		}
		var err error
		if data, err = binary.Append(data, binary.LittleEndian, v); err != nil {
			h.t.Fatal(err)
		}
	}
	if h.used+len(data) > arenaSize {
		h.used = 0
	}
	at := h.used
	h.used += (len(data) + 7) &^ 7
	h.send("put", at, len(data))
	_, _ = h.in.Write(data) // a host that has stopped is noticed at the next answer
	return h.arena + uint64(at)
}

// get reads the host's memory into what value points to.
func (h *host) get(address uint64, value any) {
	h.send("get", address, binary.Size(value))
	if _, err := binary.Decode(h.receive(binary.Size(value)), binary.LittleEndian, value); err != nil {
		h.t.Fatal(err)
	}
}

func (h *host) text(address uint64) string {
	text := make([]byte, h.ask("length", address))
	h.get(address, text)
	return string(text)
}

func (h *host) target(size image.Point) {
	h.targetSize = size
	h.send("target", size.X, size.Y)
}

// read returns the framebuffer, top row first.
func (h *host) read() *image.RGBA {
	h.t.Helper()
	img := image.NewRGBA(image.Rectangle{Max: h.targetSize})
	h.send("read")
	img.Pix = h.receive(len(img.Pix))
	return flipped(img)
}

func (h *host) texture(img *image.RGBA) uint32 {
	h.send("texture", img.Rect.Dx(), img.Rect.Dy())
	_, _ = h.in.Write(flipped(img).Pix)
	return uint32(binary.LittleEndian.Uint64(h.receive(8)))
}

func flipped(img *image.RGBA) *image.RGBA {
	out := image.NewRGBA(img.Rect)
	for y := range img.Rect.Dy() {
		copy(out.Pix[y*out.Stride:][:out.Stride], img.Pix[(img.Rect.Dy()-1-y)*img.Stride:])
	}
	return out
}

// log returns what the plugins have logged.
func (h *host) log() (all string) {
	files, _ := filepath.Glob(filepath.Join(h.logs, "formic-2???-??-??.log"))
	for _, file := range files {
		text, _ := os.ReadFile(file)
		all += string(text)
	}
	return all
}
