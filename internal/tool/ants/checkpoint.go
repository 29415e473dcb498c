package ants

import (
	"bufio"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/journal"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/output"
)

const (
	checkpointMagic   = "formic ant checkpoint "
	checkpointVersion = 1

	// The waits between saves double from firstWait to longestWait, but
	// each is at least workPerSave times as long as the last save took.
	firstWait   = time.Second
	longestWait = time.Minute
	workPerSave = 50
)

// A Checkpoint is --checkpoint: a file from which a command goes on after a kill. The command gives it
// a state of its own. It calls Open, makes its world (with Seed), and calls Resume; then Tick as it works,
// and Finish however the work ends. Without the flag they all do nothing.
type Checkpoint struct {
	Path string

	env   *tool.Env
	file  *journal.Latest
	held  checkpointHeader // as the file had it
	state *bufio.Reader    // what follows that, until Resume; nil if the file is new
	work  checkpointHeader

	began, due time.Time
	warned     bool
}

// A checkpointHeader says whose state follows.
type checkpointHeader struct {
	Command string `json:"command"`
	About   string `json:"about"` // the rule and world, for people
	Start   string `json:"start"` // the SHA-256 of the start
	Asked   string `json:"asked"`
	Seed    string `json:"seed,omitzero"` // if it was picked
}

// Work is what a command has been asked to do. It goes on only from a checkpoint of the same work.
type Work struct {
	Start      ant.Snapshot
	SeedPicked bool
	// Asked lists the other flags that shape the state, as they are typed.
	Asked []string
}

// Row returns the setting.
func (c *Checkpoint) Row() setting.Setting {
	return setting.Of(&c.Path, "checkpoint", setting.Path(),
		"save to a file now and then, and go on from it if it is there")
}

// Open claims the file for a command, such as "ant run", and keeps other runs out until this one ends.
func (c *Checkpoint) Open(env *tool.Env, command string) error {
	if c.Path == "" {
		return nil
	}
	if c.Path == output.Standard {
		return errors.New("a checkpoint must be read back, so it cannot be standard output: name a file")
	}
	if err := env.Files.Reserve("--checkpoint", c.Path); err != nil {
		return err
	}
	file, err := journal.OpenLatest(c.Path, "run")
	if err != nil {
		return tool.Failed(err)
	}
	env.Files.OnClose(file.Close)
	c.env, c.file, c.work.Command = env, file, command
	return c.fault(c.readHeader())
}

func (c *Checkpoint) readHeader() error {
	in := bufio.NewReader(c.file.Reader())
	line, err := in.ReadSlice('\n')
	version, isOurs := strings.CutPrefix(string(line), checkpointMagic)
	version = strings.TrimSpace(version)
	switch {
	case len(line) == 0 && errors.Is(err, io.EOF):
		return nil
	case !isOurs:
		return errors.New("it is not a checkpoint, and would be lost: choose another name")
	case err == nil && version != strconv.Itoa(checkpointVersion):
		return fmt.Errorf("the checkpoint has version %.20q, and this formic reads up to %d: upgrade formic",
			version, checkpointVersion)
	}
	packed, err := gzip.NewReader(in)
	if err != nil {
		return damaged(err)
	}
	c.state = bufio.NewReader(packed)
	return damaged(ant.DecodeFields(c.state, &c.held))
}

func damaged(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, grid.ErrTooLarge) || errors.As(err, new(*ant.MemoryError)):
		return fmt.Errorf("%w: raise --memory", err)
	}
	return fmt.Errorf("the checkpoint is damaged (%w): remove it to start again", err)
}

func (c *Checkpoint) fault(err error) error {
	if err == nil {
		return nil
	}
	return &output.ReadError{Path: c.Path, Err: err}
}

// Seed returns the seed that was picked for the run that is to go on, or "".
func (c *Checkpoint) Seed() string { return c.held.Seed }

// Resume refuses a checkpoint of other work. If the file has a state, read is given it, and must read it all.
func (c *Checkpoint) Resume(work Work, read func(*bufio.Reader) error) error {
	if c.file == nil {
		return nil
	}
	c.began = time.Now()
	defer func() { c.schedule(c.began) }() // reading and hashing cost about what a save will
	if err := c.work.describe(work); err != nil || c.state == nil {
		return err
	}
	if difference := c.held.differenceFrom(c.work); difference != "" {
		return c.fault(fmt.Errorf("it is a checkpoint of %s: repeat that command, or choose another name", difference))
	}
	err := read(c.state)
	if err == nil {
		err = reachEnd(c.state)
	}
	c.state = nil
	return c.fault(damaged(err))
}

// reachEnd also tests the checksum.
func reachEnd(in *bufio.Reader) error {
	_, err := in.ReadByte()
	if err == nil {
		return errors.New("it goes on after its end")
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (h *checkpointHeader) describe(work Work) error {
	setup, hash := work.Start.Now.Setup(), sha256.New()
	for _, w := range []*ant.World{work.Start.Now, work.Start.Start} {
		if w == nil {
			continue
		}
		if err := w.Encode(hash); err != nil {
			return err
		}
	}
	h.About, h.Start, h.Asked = view.Describe(setup), hex.EncodeToString(hash.Sum(nil)), strings.Join(work.Asked, " ")
	if work.SeedPicked {
		h.Seed = strconv.FormatUint(setup.Seed, 10)
	}
	return nil
}

func (h *checkpointHeader) differenceFrom(work checkpointHeader) string {
	about := words.Clip(h.About, 200)
	switch {
	case h.Command != work.Command:
		return "formic " + words.Clip(h.Command, 40)
	case h.About != work.About:
		return about
	case h.Start != work.Start:
		return about + ", from another start"
	case h.Asked != work.Asked && h.Asked == "":
		return about + ", without " + work.Asked
	case h.Asked != work.Asked:
		return about + ", with " + words.Clip(h.Asked, 200)
	}
	return ""
}

// schedule sets the time of the next save, after one that began then.
func (c *Checkpoint) schedule(then time.Time) {
	now := time.Now()
	wait := min(max(now.Sub(c.began), firstWait), longestWait)
	c.due = now.Add(max(wait, workPerSave*now.Sub(then)))
}

// Tick saves what write writes, if it is time to. A failure, such as a full disk, gets a warning: the work goes on.
func (c *Checkpoint) Tick(write func(io.Writer) error) {
	if c.file == nil || time.Now().Before(c.due) {
		return
	}
	defer c.schedule(time.Now())
	err := c.save(write)
	if err != nil && !c.warned {
		c.env.Warn("the checkpoint is not up to date: %v", err)
	}
	c.warned = err != nil
}

// Overdue returns a context that ends once a save is well overdue, for work that cannot tell how long it will take.
func (c *Checkpoint) Overdue(ctx context.Context) (context.Context, context.CancelFunc) {
	if c.file == nil {
		return ctx, func() {}
	}
	return context.WithDeadline(ctx, c.due.Add(10*firstWait))
}

// Finish saves for the last time, even after Ctrl-C, and lists the file with the step that it holds.
func (c *Checkpoint) Finish(step int64, write func(io.Writer) error) error {
	if c.file == nil {
		return nil
	}
	err := c.save(write)
	if err == nil {
		c.env.Files.Record(c.Path, "a checkpoint at step "+words.Number(step))
	}
	return err
}

func (c *Checkpoint) save(write func(io.Writer) error) error {
	return c.file.Replace(func(w io.Writer) error {
		fmt.Fprintf(w, "%s%d\n", checkpointMagic, checkpointVersion) // the buffer keeps any error
		packed, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)          // the level is valid
		if err := ant.EncodeFields(packed, c.work); err != nil {
			return err
		}
		if err := write(packed); err != nil {
			return err
		}
		return packed.Close()
	})
}
