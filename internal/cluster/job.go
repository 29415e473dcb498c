package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/internal/words"
)

var (
	errLost   = errors.New("delivered too often")
	errUnread = errors.New("its parts are not to be had")
)

// do sees one job through, and reports whether its result was stored. It calls free
// once the job needs no slot.
func (s *workLoop) do(ctx context.Context, parts *partCache, m jetstream.Msg, free func()) bool {
	alive, end := context.WithCancel(context.WithoutCancel(ctx))
	defer end()
	go func() {
		for pause(alive, s.Beat) {
			_ = m.InProgress() // there are several more before it matters
		}
	}()
	// Whatever is lost from here on, the runner's check finds the job unanswered.
	defer func() { _ = m.Ack() }()
	id, key := parts.id, keyOf(m.Subject())
	result, err := s.attempt(ctx, parts, m)
	cutShort := ctx.Err() != nil
	free()
	switch {
	case cutShort:
		if err == nil && len(result) <= s.room() {
			_ = s.nc.Publish(id.subject(kindPartial, key), result)
		}
		// A copy, since a refusal would count as one of the job's tries. The pause lets
		// the requests for jobs be withdrawn, or one of them would take it.
		time.Sleep(2 * withdrawal)
		_ = s.nc.PublishMsg(&nats.Msg{Subject: m.Subject(), Header: m.Headers(), Data: m.Data()})
		return false
	case errors.Is(err, errUnread):
		return false
	case errors.Is(err, errLost):
		_ = s.nc.Publish(id.subject(kindLost, key), nil)
		return false
	case err == nil:
		err = s.save(ctx, id, key, result)
		if !refused(err) {
			return err == nil
		}
	}
	_ = s.nc.Publish(id.subject(kindFailed, key), []byte(words.Clip(s.Name+": "+err.Error(), 400)))
	return false
}

func (s *workLoop) attempt(ctx context.Context, parts *partCache, m jetstream.Msg) (result []byte, err error) {
	if about, err := m.Metadata(); err == nil && about.NumDelivered > mostDeliveries {
		return nil, errLost
	}
	name := m.Headers().Get(taskHeader)
	i := slices.IndexFunc(s.Tasks, func(t batch.Task) bool { return t.Name() == name })
	if i < 0 {
		return nil, fmt.Errorf("it knows no task %.40q", name)
	}
	job, err := s.unpack(ctx, parts.id, keyOf(m.Subject()), m.Headers(), m.Data())
	if err == nil {
		job, err = parts.restore(ctx, m.Headers(), job)
	}
	if err != nil {
		return nil, errUnread
	}
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("panic: %v", fault)
		}
	}()
	return s.Tasks[i].Work(ctx, job)
}

// save stores a result, and waits for the server as long as the run lasts.
func (s *workLoop) save(ctx context.Context, id runID, key string, result []byte) error {
	for {
		// A result that is finished is worth a moment, even after Ctrl-C.
		try, cancel := s.whileUp(context.WithoutCancel(ctx), time.Minute)
		release := context.AfterFunc(ctx, func() { time.AfterFunc(time.Second/2, cancel) })
		m, err := s.pack(try, id, kindResult, key, result)
		if err == nil {
			_, err = s.js.PublishMsg(try, m)
		}
		release()
		cancel()
		if err == nil || refused(err) || ctx.Err() != nil {
			return err
		}
		pause(ctx, s.Beat/4)
	}
}

// printable keeps another machine's text from steering a terminal.
func printable(text string) string {
	return words.Clip(strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, text), 400)
}
