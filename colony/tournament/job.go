package tournament

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"

	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/colony"
)

// Task plays one match. A job holds both brains and the board, so a worker needs no
// files. They are packed as bytes, since JSON would cost as much as a short match.
var Task batch.Task = task{}

// Job returns the job of [Task] for a match outside any [Plan]. [Run] plays such jobs.
func Job(red, black colony.Brain, board *colony.Board, seed uint32, rounds int) []byte {
	return packJob(seed, rounds, packBrain(red), packBrain(black), packBoard(board))
}

type task struct{}

func (task) Name() string { return "colony.match" }

func (task) Work(ctx context.Context, job []byte) ([]byte, error) {
	game, key, err := unpackJob(job)
	if err != nil {
		return nil, err
	} else if err := game.Play(ctx, key.Rounds); err != nil {
		return nil, err
	}
	return json.Marshal(Result{key, game.Score()})
}

var order = binary.LittleEndian

// packed is a brain or a board. Results files hold its fingerprint, so a change to
// the packing needs a new version of them.
type packed struct {
	data []byte
	Fingerprint
}

const instructionBytes = 12

func packBrain(b colony.Brain) packed {
	data := make([]byte, 0, len(b)*instructionBytes)
	for _, in := range b {
		data = append(data, byte(in.Op), byte(in.Place), byte(in.Condition), in.Marker)
		data = order.AppendUint16(order.AppendUint16(order.AppendUint32(data, in.Odds), in.Yes), in.No)
	}
	return packed{data, fingerprint(data)}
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

func packBoard(b *colony.Board) packed {
	data := order.AppendUint16(order.AppendUint16(make([]byte, 0, 4+len(b.Terrain)), uint16(b.Width)), uint16(b.Height))
	for _, t := range b.Terrain {
		data = append(data, byte(t))
	}
	return packed{data, fingerprint(data)}
}

func unpackBoard(data []byte) *colony.Board {
	b := &colony.Board{Width: int(order.Uint16(data)), Height: int(order.Uint16(data[2:])), Terrain: make([]colony.Terrain, len(data)-4)}
	for i, t := range data[4:] {
		b.Terrain[i] = colony.Terrain(t)
	}
	return b
}

// A job is the seed, the rounds and the states of each brain, and then the packed
// red brain, black brain and board.
const jobHeadBytes = 4 + 8 + 2 + 2

func packJob(seed uint32, rounds int, red, black, board packed) []byte {
	job := make([]byte, 0, jobHeadBytes+len(red.data)+len(black.data)+len(board.data))
	job = order.AppendUint64(order.AppendUint32(job, seed), uint64(rounds))
	job = order.AppendUint16(job, uint16(len(red.data)/instructionBytes))
	job = order.AppendUint16(job, uint16(len(black.data)/instructionBytes))
	return append(append(append(job, red.data...), black.data...), board.data...)
}

var errJob = errors.New("the job is no match")

func unpackJob(job []byte) (*colony.Game, Key, error) {
	if len(job) < jobHeadBytes {
		return nil, Key{}, errJob
	}
	seed, rounds, rest := order.Uint32(job), order.Uint64(job[4:]), job[jobHeadBytes:]
	redEnd := int(order.Uint16(job[12:])) * instructionBytes
	blackEnd := redEnd + int(order.Uint16(job[14:]))*instructionBytes
	if rounds > MaxRounds || len(rest) < blackEnd+4 {
		return nil, Key{}, errJob
	}
	red, black, board := rest[:redEnd], rest[redEnd:blackEnd], rest[blackEnd:]
	game, err := colony.NewGame(unpackBoard(board), unpackBrain(red), unpackBrain(black), seed)
	return game, Key{fingerprint(red), fingerprint(black), fingerprint(board), seed, int(rounds)}, err
}
