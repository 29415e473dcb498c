// Package studio is formic in a browser: a server for the page, and the same page as a static site.
package studio

import (
	"context"
	"embed"
	"io/fs"
	"net/http"

	"github.com/coder/websocket"

	"github.com/formic-lab/formic/internal/studio/stage"
)

//go:embed page
var embedded embed.FS

// Handler serves the page and its rooms. Exports run the program at that path.
func Handler(program string) http.Handler {
	page, _ := fs.Sub(embedded, "page")
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))
	mux.HandleFunc("GET /engine/{room}", func(w http.ResponseWriter, r *http.Request) {
		open := rooms[r.PathValue("room")]
		if open == nil {
			http.NotFound(w, r)
			return
		}
		conn, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		conn.SetReadLimit(stage.MaxMessage)
		err = stage.Serve(r.Context(), socket{conn}, open, process{program})
		_ = conn.Close(websocket.StatusInternalError, err.Error()[:min(len(err.Error()), 120)])
	})
	return mux
}

type socket struct{ conn *websocket.Conn }

func (s socket) Read(ctx context.Context) ([]byte, error) {
	_, message, err := s.conn.Read(ctx)
	return message, err
}

func (s socket) Write(ctx context.Context, message []byte) error {
	return s.conn.Write(ctx, websocket.MessageBinary, message)
}
