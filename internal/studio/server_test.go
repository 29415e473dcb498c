package studio

import (
	"context"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/formic-lab/formic/internal/studio/stage"
)

// A toy is a room with endless work beside it. Any action but a feed makes it panic.
type toy struct{ host stage.Host }

func (toy) Set(string, string) error                                   { return nil }
func (toy) Settings() []stage.Setting                                  { return nil }
func (toy) Advance(context.Context, time.Duration) (stage.Pace, error) { return stage.Idle, nil }
func (toy) Draw(stage.View) *image.RGBA                                { return nil }
func (toy) Panel() stage.Panel                                         { return stage.Panel{} }
func (toy) Command(string) (stage.Command, error)                      { return stage.Command{}, nil }
func (r toy) Act(a stage.Action) error {
	if a.Kind != stage.Feed {
		panic(strings.Repeat("é", 200))
	}
	r.host.Emit("flood", nil, make([]byte, 64<<20))
	return nil
}

type trial struct {
	*Server
	t       *testing.T
	address string
	stopped chan struct{} // gets one when a room's work has stopped
	end     func() error
}

func try(t *testing.T, adjust ...func(*Server)) *trial {
	program, _ := os.Executable()
	s, err := NewServer(program, "Desk.example")
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	tr := &trial{Server: s, t: t, address: listener.Addr().String(), stopped: make(chan struct{}, 2*maxTabs)}
	s.rooms = []room{{"toy", func(h stage.Host) stage.Room {
		begun := make(chan struct{}) // work that has not begun is dropped, not stopped
		h.Go("work", func(ctx context.Context) func() error {
			close(begun)
			<-ctx.Done()
			tr.stopped <- struct{}{}
			return nil
		})
		<-begun
		return toy{h}
	}}}
	for _, f := range adjust {
		f(s)
	}
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- s.Serve(ctx, listener) }()
	tr.end = sync.OnceValue(func() error { stop(); return <-ended })
	t.Cleanup(func() { _ = tr.end() })
	return tr
}

// get asks the server for a path, with headers' names and values in turn.
func (tr *trial) get(path string, headers ...string) (*http.Response, string) {
	tr.t.Helper()
	r, _ := http.NewRequest(http.MethodGet, "http://"+tr.address+path, nil)
	for ; len(headers) > 0; headers = headers[2:] {
		r.Header.Set(headers[0], headers[1])
	}
	r.Host = r.Header.Get("Host")
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		tr.t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return response, string(body)
}

func (tr *trial) dial(room, version, origin string) (*websocket.Conn, error) {
	options := new(websocket.DialOptions)
	if origin != "" {
		options.HTTPHeader = http.Header{"Origin": {origin}}
	}
	conn, _, err := websocket.Dial(tr.t.Context(), "ws://"+tr.address+"/engine/"+room+"?version="+version, options)
	if err == nil {
		tr.t.Cleanup(func() { _ = conn.CloseNow() })
	}
	return conn, err
}

func send(conn *websocket.Conn, header string, data int) {
	message := append(binary.LittleEndian.AppendUint32(nil, uint32(len(header))), header...)
	_ = conn.Write(context.Background(), websocket.MessageBinary, append(message, make([]byte, data)...)) // a failure shows in the next read
}

func (tr *trial) connect(version string) *websocket.Conn {
	tr.t.Helper()
	conn, err := tr.dial("toy", version, "http://"+tr.address)
	if err != nil {
		tr.t.Fatal(err)
	}
	return conn
}

// tab opens the room, and waits for its first update.
func (tr *trial) tab() *websocket.Conn {
	tr.t.Helper()
	conn := tr.connect(tr.page.version)
	send(conn, `{"kind":"start","view":{"width":64,"height":64,"ratio":1}}`, 0)
	if _, _, err := conn.Read(tr.t.Context()); err != nil {
		tr.t.Fatal(err)
	}
	return conn
}

func farewell(conn *websocket.Conn) websocket.CloseError {
	for {
		if _, _, err := conn.Read(context.Background()); err != nil {
			closed, _ := errors.AsType[websocket.CloseError](err)
			return closed
		}
	}
}

func TestHosts(t *testing.T) {
	tr := try(t)
	for host, want := range map[string]int{
		"127.0.0.1:1": 200, "[::1]:80": 200, "LocalHost": 200, "desk.example:8": 200,
		"other.example": 403, "localhost.example": 403, "127.0.0.1.example:80": 403, ":80": 403,
	} {
		if got, _ := tr.get("/", "Host", host); got.StatusCode != want {
			t.Errorf("%s: got %s, want %d", host, got.Status, want)
		}
	}
	if got, _ := tr.get("/engine/toy", "Host", "other.example", "Origin", "http://other.example"); got.StatusCode != http.StatusForbidden {
		t.Errorf("a room under another name: %s", got.Status)
	}
}

func TestOrigins(t *testing.T) {
	tr := try(t)
	for _, origin := range []string{"", "null", "http://other.example", "http://127.0.0.1:1", "https://" + tr.address} {
		if _, err := tr.dial("toy", tr.page.version, origin); err == nil || !strings.Contains(err.Error(), "403") {
			t.Errorf("%q: %v", origin, err)
		}
	}
	if _, err := tr.dial("attic", tr.page.version, "http://"+tr.address); err == nil || !strings.Contains(err.Error(), "404") {
		t.Errorf("no such room: %v", err)
	}
}

func TestOnlyThePageIsServed(t *testing.T) {
	tr := try(t)
	for path, want := range map[string]string{"/": "text/html", "/main.js": "text/javascript", "/style/theme.css": "text/css", "/icon.svg": "image/svg+xml"} {
		got, _ := tr.get(path)
		h := got.Header
		if !strings.HasPrefix(h.Get("Content-Type"), want) || h.Get("X-Content-Type-Options") != "nosniff" || h.Get("Content-Security-Policy") != "frame-ancestors 'none'" {
			t.Errorf("%s: %v", path, h)
		}
	}
	for _, path := range []string{"/style/", "/rooms", "/types.d.ts", "/../server.go", "/%2e%2e/server.go", "/page/main.js"} {
		if got, _ := tr.get(path); got.StatusCode != http.StatusNotFound {
			t.Errorf("%s: %s", path, got.Status)
		}
	}
	if got, _ := tr.get("/", "Cookie", strings.Repeat("x", 2*maxHTTPHeaders)); got.StatusCode != http.StatusRequestHeaderFieldsTooLarge {
		t.Errorf("huge headers: %s", got.Status)
	}
}

func TestVersionsDoNotMix(t *testing.T) {
	tr := try(t)
	first, page := tr.get("/")
	same, _ := tr.get("/main.js", "If-None-Match", first.Header.Get("ETag"))
	other, _ := tr.get("/main.js", "If-None-Match", `"older"`)
	if first.Header.Get("Cache-Control") != "no-cache" || same.StatusCode != 304 || other.StatusCode != 200 || !strings.Contains(page, `data-version="`+tr.page.version) {
		t.Errorf("%v, then %s and %s", first.Header, same.Status, other.Status)
	}
	if got := farewell(tr.connect("older")); got.Code != statusOutdated {
		t.Error(got)
	}
}

func TestAClosedTabStopsItsWorkAndFreesItsSeat(t *testing.T) {
	tr := try(t)
	var last *websocket.Conn
	for range maxTabs {
		last = tr.tab()
	}
	if got := farewell(tr.connect(tr.page.version)); !strings.Contains(got.Reason, "open in 16 tabs") {
		t.Error(got)
	}
	_ = last.CloseNow()
	<-tr.stopped
	tr.tabs <- struct{}{} // waits for the tab to close
	<-tr.tabs
	tr.tab()
}

func TestAPanicSparesOtherTabsAndTheEndStopsThem(t *testing.T) {
	tr := try(t)
	faulty, other := tr.tab(), tr.tab()
	send(faulty, `{"kind":"press"}`, 0)
	if got := farewell(faulty); !strings.HasPrefix(got.Reason, "a fault in formic") {
		t.Error(got)
	}
	go func() { _ = tr.end() }()
	if got := farewell(other); !strings.HasPrefix(got.Reason, "the studio has stopped") {
		t.Error(got)
	}
	if err := tr.end(); err != nil || len(tr.stopped) != 2 {
		t.Errorf("it ended with %v, and %d rooms stopped", err, len(tr.stopped))
	}
}

func TestAHugeMessageIsRefused(t *testing.T) {
	conn := try(t).tab()
	go send(conn, `{"kind":"shown"}`, stage.MaxMessage)
	if got := farewell(conn); got.Code != websocket.StatusMessageTooBig {
		t.Error(got)
	}
}

// A peer that does not read answers no ping, and takes no message.
func TestDeadPeersAreDropped(t *testing.T) {
	tr := try(t, func(s *Server) { s.timeout = time.Second })
	tr.tab()
	send(tr.tab(), `{"kind":"feed"}`, 0)
	alive := tr.tab().CloseRead(t.Context())
	<-tr.stopped
	<-tr.stopped
	if alive.Err() != nil {
		t.Error("a peer that answers is dropped too")
	}
}

func (toy) Order() []string { return nil }
