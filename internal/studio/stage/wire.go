package stage

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
)

// The limits of a message from the page.
const (
	MaxMessage = 64 << 20
	maxHeader  = 1 << 20
	maxPlace   = 1 << 20 // of an action's X and Y
	maxZoom    = 8
)

// A Link carries whole messages to and from a page. Each is the length of a JSON
// header, in four bytes with the low one first, then the header, then any data.
type Link interface {
	Read(ctx context.Context) ([]byte, error)
	// Write keeps nothing of message once it has returned.
	Write(ctx context.Context, message []byte) error
}

// The kinds of request that are the session's own, and not actions.
const (
	kindFile   = "file"  // before the start: a file that the page has kept, called Value
	kindStart  = "start" // View; Settings, if there is a link to follow; the data is any saved history
	kindView   = "view"  // View has changed
	kindSet    = "set"   // Name and Value
	kindSlide  = "slide" // the same, as part of the last
	kindUndo   = "undo"
	kindRedo   = "redo"
	kindReset  = "reset"
	kindLeave  = "leave"  // save, and answer "left"
	kindShown  = "shown"  // the last update is on the screen
	kindChoose = "choose" // show the command for the export called Name
	kindExport = "export" // make the chosen export; with a Name, send that input of its command
	kindCancel = "cancel" // abandon the export
)

// A request is a message from the page.
type request struct {
	Action
	Serial   int  `json:"serial"` // counts up
	View     View `json:"view"`
	Settings List `json:"settings"`
}

// A reply is the header of a message to the page.
type reply struct {
	Kind  string `json:"kind"`
	Name  string `json:"name,omitempty"`
	Value any    `json:"value,omitempty"`
}

// An update is the value of the reply that the page answers with "shown".
type update struct {
	Serial int             `json:"serial"` // of the last request that it takes into account
	Busy   bool            `json:"busy"`
	Width  int             `json:"width"`
	Height int             `json:"height"`
	Blocks []int           `json:"blocks"` // x, y, width and height of each; the data is their pixels
	State  json.RawMessage `json:"state,omitempty"`
}

func decode(message []byte) (r request, err error) {
	if len(message) < 4 {
		return r, errors.New("a message has no header")
	}
	size := int64(binary.LittleEndian.Uint32(message))
	if size > maxHeader || size > int64(len(message)-4) {
		return r, errors.New("a message's header is too long")
	}
	if err := json.Unmarshal(message[4:4+size], &r); err != nil {
		return r, fmt.Errorf("a message cannot be read: %w", err)
	}
	r.Data = message[4+size:]
	r.X, r.Y = min(max(r.X, -maxPlace), maxPlace), min(max(r.Y, -maxPlace), maxPlace)
	r.Steps = min(max(r.Steps, -maxZoom), maxZoom)
	if r.Kind == Stride {
		r.X, r.Y = min(max(r.X, -1), 1), min(max(r.Y, -1), 1)
	}
	return r, nil
}

// appendHeader starts a message.
func appendHeader(message []byte, header any) ([]byte, error) {
	text, err := json.Marshal(header)
	return append(binary.LittleEndian.AppendUint32(message, uint32(len(text))), text...), err
}
