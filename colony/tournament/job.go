package tournament

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"

	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/colony"
)

// Task plays one match, or a few. A job holds their brains and boards, so a worker needs no files.
// They are packed as bytes, since JSON would cost as much as a short match.
var Task batch.Task = task{}

type task struct{}

func (task) Name() string { return "colony.match" }

// Work returns a line for each match.
func (task) Work(ctx context.Context, job []byte) ([]byte, error) {
	keys, pieces, err := unpackJob(job)
	if err != nil {
		return nil, err
	}
	var lines [][]byte
	for _, key := range keys {
		line, err := playMatch(ctx, key, pieces)
		if err != nil && ctx.Err() != nil && len(lines) > 0 {
			break
		}
		if err != nil {
			return nil, err
		}
		lines = append(lines, line)
	}
	return bytes.Join(lines, []byte("\n")), nil
}

func playMatch(ctx context.Context, key Key, pieces map[Fingerprint][]byte) ([]byte, error) {
	if key.Rounds < 0 || key.Rounds > MaxRounds || len(pieces[key.Board]) < 4 {
		return nil, errJob
	}
	red, black := unpackBrain(pieces[key.Red]), unpackBrain(pieces[key.Black])
	game, err := colony.NewGame(unpackBoard(pieces[key.Board]), red, black, key.Seed)
	if err != nil {
		return nil, err
	}
	if err := game.Play(ctx, key.Rounds); err != nil {
		return nil, err
	}
	return json.Marshal(Result{key, game.Score()})
}

var order = binary.LittleEndian

// Packed is a brain or a board, as jobs share it. Results files hold its fingerprint, so a change to
// the packing needs a new version of them.
type Packed struct {
	Fingerprint Fingerprint
	part        batch.Part
}

func pack(data []byte) Packed { return Packed{fingerprint(data), batch.NewPart(data)} }

const instructionBytes = 12

// PackBrain makes a brain ready for a [Fixture].
func PackBrain(b colony.Brain) Packed {
	data := make([]byte, 0, len(b)*instructionBytes)
	for _, in := range b {
		data = append(data, byte(in.Op), byte(in.Place), byte(in.Condition), in.Marker)
		data = order.AppendUint16(order.AppendUint16(order.AppendUint32(data, in.Odds), in.Yes), in.No)
	}
	return pack(data)
}

func unpackBrain(data []byte) colony.Brain {
	b := make(colony.Brain, len(data)/instructionBytes)
	for i := range b {
		d := data[i*instructionBytes:]
		b[i] = colony.Instruction{
			Op: colony.Op(d[0]), Place: colony.Place(d[1]), Condition: colony.Condition(d[2]), Marker: d[3],
			Odds: order.Uint32(d[4:]), Yes: order.Uint16(d[8:]), No: order.Uint16(d[10:]),
		}
	}
	return b
}

// PackBoard makes a board ready for a [Fixture].
func PackBoard(b *colony.Board) Packed {
	data := order.AppendUint16(make([]byte, 0, 4+len(b.Terrain)), uint16(b.Width))
	data = order.AppendUint16(data, uint16(b.Height))
	for _, t := range b.Terrain {
		data = append(data, byte(t))
	}
	return pack(data)
}

func unpackBoard(data []byte) *colony.Board {
	b := &colony.Board{Width: int(order.Uint16(data)), Height: int(order.Uint16(data[2:]))}
	b.Terrain = make([]colony.Terrain, len(data)-4)
	for i, t := range data[4:] {
		b.Terrain[i] = colony.Terrain(t)
	}
	return b
}

const mostJobMatches = 32

// A jobHead is a line of JSON. The packed brains and boards follow it, each of them once.
type jobHead struct {
	Matches []Key `json:"matches"`
	Sizes   []int `json:"sizes"`
}

func packJob(fixtures []Fixture) (job batch.Job) {
	var head jobHead
	held := map[Fingerprint]bool{}
	for _, f := range fixtures {
		head.Matches = append(head.Matches, f.Key())
		for _, p := range []Packed{f.Red, f.Black, f.Board} {
			if !held[p.Fingerprint] {
				held[p.Fingerprint] = true
				head.Sizes = append(head.Sizes, len(p.part.Bytes()))
				job.Shared = append(job.Shared, p.part)
			}
		}
	}
	job.Own, _ = json.Marshal(head) // numbers and fingerprints always can be
	job.Own = append(job.Own, '\n')
	return job
}

var errJob = errors.New("the job is no match")

func unpackJob(job []byte) ([]Key, map[Fingerprint][]byte, error) {
	var head jobHead
	line, rest, _ := bytes.Cut(job, []byte("\n"))
	if json.Unmarshal(line, &head) != nil || len(head.Matches) == 0 || len(head.Matches) > mostJobMatches {
		return nil, nil, errJob
	}
	pieces := map[Fingerprint][]byte{}
	for _, size := range head.Sizes {
		if size < 0 || size > len(rest) {
			return nil, nil, errJob
		}
		pieces[fingerprint(rest[:size])] = rest[:size]
		rest = rest[size:]
	}
	return head.Matches, pieces, nil
}
