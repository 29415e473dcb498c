package cluster

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nats-io/nats.go"
)

// These two subjects, a call and an answer are how every version of formic learns
// of every other, so they must not change.
const (
	pollSubject  = "formic.roll"
	helloSubject = "formic.hello" // a new worker asks for a call
)

// A call is a runner's sign of life.
type call struct {
	Run     runID  `json:"run"`
	Title   string `json:"title"`
	Version string `json:"version"`
	Stop    bool   `json:"stop,omitzero"`
}

// An answer is a worker's reply to a call.
type answer struct {
	Worker   string `json:"worker"`
	Version  string `json:"version"`
	Slots    int    `json:"slots"`
	Declined bool   `json:"declined,omitzero"`
	Stopped  bool   `json:"stopped,omitzero"` // it holds none of the run's jobs now
	Trouble  string `json:"trouble,omitzero"` // why its requests for jobs keep failing
}

// A runID names the streams and subjects of a run.
type runID string

// The kinds of a run's subjects, each of which ends in a job's key. A kind that
// begins with "kept." is stored with the results.
const (
	kindJob     = "job"
	kindResult  = "kept.result"
	kindPart    = "kept.part" // of a job or result that is too large for one message
	kindChoices = "kept.memo"
	kindFailed  = "failed"  // the task's error
	kindLost    = "lost"    // it was delivered too often
	kindPartial = "partial" // what was finished when the run was stopped
	kindOwner   = "owner"   // requests that only a live runner answers
)

func (id runID) subject(kind, key string) string {
	return "formic." + string(id) + "." + kind + "." + key
}

func keyOf(subject string) string { return subject[strings.LastIndexByte(subject, '.')+1:] }

const (
	taskHeader   = "Formic-Task"
	partsHeader  = "Formic-Parts"  // their number, and the digest of the whole
	sharedHeader = "Formic-Shared" // where the names of a job's shared parts begin
)

func digest(name string, data []byte) string {
	h := sha256.New()
	h.Write([]byte(name + "\x00"))
	h.Write(data)
	return hex.EncodeToString(h.Sum(nil)[:16])
}

// tell publishes a call or an answer. One that is lost is made good a beat later.
func (l *connection) tell(subject, reply string, message any) {
	if data, err := json.Marshal(message); err == nil {
		_ = l.nc.PublishMsg(&nats.Msg{Subject: subject, Reply: reply, Data: data})
	}
}

// room is the most data in one message, with space left for its headers.
func (l *connection) room() int { return max(int(min(l.nc.MaxPayload(), 1<<20))-512, 256) }

func (id runID) part(key, sum string, n int) string {
	return id.subject(kindPart, fmt.Sprintf("%s.%s.%d", key, sum, n))
}

// pack returns a message that carries data, or else names the parts that it has stored.
func (l *connection) pack(ctx context.Context, id runID, kind, key string, data []byte) (*nats.Msg, error) {
	m := nats.NewMsg(id.subject(kind, key))
	if len(data) <= l.room() {
		m.Data = data
		return m, nil
	}
	sum := digest("", data)
	n := 0
	for part := range slices.Chunk(data, l.room()) {
		if _, err := l.js.Publish(ctx, id.part(key, sum, n), part); err != nil {
			return nil, err
		}
		n++
	}
	m.Header.Set(partsHeader, fmt.Sprint(n, " ", sum))
	return m, nil
}

var errDamaged = errors.New("the parts of a message do not add up")

// unpack undoes pack.
func (l *connection) unpack(ctx context.Context, id runID, key string, header nats.Header, data []byte) ([]byte, error) {
	count, sum, parted := strings.Cut(header.Get(partsHeader), " ")
	if !parted {
		return data, nil
	}
	parts, err := strconv.Atoi(count)
	if err != nil {
		return nil, errDamaged
	}
	kept, err := l.js.Stream(ctx, id.keptStream())
	if err != nil {
		return nil, err
	}
	for n := range parts {
		part, err := kept.GetLastMsgForSubject(ctx, id.part(key, sum, n))
		if err != nil {
			return nil, err
		}
		data = append(data, part.Data...)
	}
	if digest("", data) != sum {
		return nil, errDamaged
	}
	return data, nil
}
