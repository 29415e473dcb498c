package cluster

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strconv"
	"sync"

	"github.com/nats-io/nats.go"

	"github.com/formic-lab/formic/batch"
)

// A queued job only names the parts that it shares with others. A worker that lacks one asks the runner, which
// offers the parts of every job that it awaits. So the server stores none, and a worker may come at any time.
// If a part is not to be had, the worker drops the job, and the runner sends it again if it still wants it.

const (
	mostCachedBytes = 256 << 20 // by a worker, for one run
	mostFetches     = 16        // at once, since the server drops a client that falls far behind
)

// A partName is the SHA-256 of a part, and its length.
type partName [sha256.Size + 8]byte

func nameOf(p batch.Part) partName {
	sum := p.Sum()
	return partName(binary.LittleEndian.AppendUint64(sum[:], uint64(len(p.Bytes()))))
}

func (n partName) length() uint64 { return binary.LittleEndian.Uint64(n[sha256.Size:]) }

// abridge returns a job as it is queued: its own bytes, and the names of its parts.
func abridge(job batch.Job) []byte {
	data := slices.Clip(job.Own)
	for _, part := range job.Shared {
		name := nameOf(part)
		data = append(data, name[:]...)
	}
	return data
}

// An offer is the parts that workers may ask a runner for.
type offer struct {
	mu    sync.Mutex
	parts map[partName]offeredPart
}

type offeredPart struct {
	data []byte
	jobs int
}

// count adds to the awaited jobs that hold each of the parts, and forgets a part that has none.
func (o *offer) count(parts []batch.Part, change int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, part := range parts {
		name := nameOf(part)
		o.parts[name] = offeredPart{part.Bytes(), o.parts[name].jobs + change}
		if o.parts[name].jobs == 0 {
			delete(o.parts, name)
		}
	}
}

// servePart answers a part's name and an offset with as much as fits in a message, or else with nothing.
func (r *Runner) servePart(m *nats.Msg) {
	if len(m.Data) < len(partName{}) {
		return
	}
	offset, _ := binary.Uvarint(m.Data[len(partName{}):])
	r.offer.mu.Lock()
	data := r.offer.parts[partName(m.Data)].data
	r.offer.mu.Unlock()
	data = data[min(offset, uint64(len(data))):]
	_ = m.Respond(data[:min(len(data), r.room())]) // or the request times out
}

// A partCache is the parts that a worker has fetched for one run. It goes when the worker leaves the run.
type partCache struct {
	*connection
	id      runID
	fetches chan struct{}

	mu    sync.Mutex
	parts map[partName]func() (batch.Part, error) // so that jobs wait for one fetch
	bytes uint64
}

func (l *connection) newPartCache(id runID) *partCache {
	return &partCache{
		connection: l, id: id, fetches: make(chan struct{}, mostFetches),
		parts: map[partName]func() (batch.Part, error){},
	}
}

// restore undoes abridge.
func (c *partCache) restore(ctx context.Context, header nats.Header, data []byte) ([]byte, error) {
	if header.Get(sharedHeader) == "" {
		return data, nil
	}
	own, err := strconv.Atoi(header.Get(sharedHeader))
	if err != nil || own < 0 || own > len(data) || (len(data)-own)%len(partName{}) != 0 {
		return nil, errDamaged
	}
	job := batch.Job{Own: data[:own]}
	for name := range slices.Chunk(data[own:], len(partName{})) {
		part, err := c.find(ctx, partName(name))()
		if err != nil {
			return nil, err
		}
		job.Shared = append(job.Shared, part)
	}
	return job.Bytes(), nil
}

func (c *partCache) find(ctx context.Context, name partName) func() (batch.Part, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.parts[name] != nil {
		return c.parts[name]
	}
	// Parts go at random: a tournament goes round its brains, so the oldest would be the next one wanted.
	for other := range c.parts {
		if c.bytes+name.length() <= mostCachedBytes {
			break
		}
		c.forget(other)
	}
	c.bytes += name.length()
	c.parts[name] = sync.OnceValues(func() (batch.Part, error) {
		part, err := c.fetch(ctx, name)
		if err != nil {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.forget(name)
		}
		return part, err
	})
	return c.parts[name]
}

func (c *partCache) forget(name partName) {
	if c.parts[name] != nil {
		delete(c.parts, name)
		c.bytes -= name.length()
	}
}

func (c *partCache) fetch(ctx context.Context, name partName) (batch.Part, error) {
	c.fetches <- struct{}{}
	defer func() { <-c.fetches }()
	var data []byte
	for uint64(len(data)) < name.length() {
		asking, cancel := c.whileUp(ctx, requestTimeout)
		request := binary.AppendUvarint(name[:], uint64(len(data)))
		m, err := c.nc.RequestWithContext(asking, c.id.subject(kindOwner, "part"), request)
		cancel()
		if err != nil {
			return batch.Part{}, err
		}
		if len(m.Data) == 0 {
			break
		}
		data = append(data, m.Data...)
	}
	if part := batch.NewPart(data); nameOf(part) == name {
		return part, nil
	}
	return batch.Part{}, errDamaged
}
