package tournament

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"math"

	"github.com/formic-lab/formic/colony"
)

// A Key is all that decides a match.
type Key struct {
	Red    Fingerprint `json:"red"`
	Black  Fingerprint `json:"black"`
	Board  Fingerprint `json:"board"`
	Seed   uint32      `json:"seed"`
	Rounds int         `json:"rounds"`
}

// A Fingerprint stands for a brain's instructions or a board's cells, however their
// file was laid out. It is the start of the SHA-256 of their packed form.
type Fingerprint [8]byte

func fingerprint(data []byte) Fingerprint {
	sum := sha256.Sum256(data)
	return Fingerprint(sum[:])
}

// OfBrain returns the fingerprint of a brain.
func OfBrain(b colony.Brain) Fingerprint { return PackBrain(b).Fingerprint }

// OfBoard returns the fingerprint of a board.
func OfBoard(b *colony.Board) Fingerprint { return PackBoard(b).Fingerprint }

// MarshalText writes 16 hexadecimal digits.
func (f Fingerprint) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, f[:]), nil }

// UnmarshalText undoes [Fingerprint.MarshalText].
func (f *Fingerprint) UnmarshalText(text []byte) error {
	if len(text) != hex.EncodedLen(len(f)) {
		return errors.New("a fingerprint has 16 hexadecimal digits")
	}
	_, err := hex.Decode(f[:], text)
	return err
}

// ParseResult reads a result's JSON, and refuses one with a part missing.
func ParseResult(data []byte) (Result, error) {
	unread := colony.Tally{Food: -1, Alive: -1, Kills: -1, Carrying: -1}
	r := struct {
		Key
		Seed  *uint32        `json:"seed"`
		Score []colony.Tally `json:"score"`
	}{Key: Key{Rounds: -1}, Score: []colony.Tally{unread, unread}}
	if err := json.Unmarshal(data, &r); err != nil {
		return Result{}, err
	}
	var none Fingerprint
	whole := r.Red != none && r.Black != none && r.Board != none && r.Seed != nil && r.Rounds >= 0
	for _, t := range r.Score {
		whole = whole && min(t.Food, t.Alive, t.Kills, t.Carrying) >= 0 && max(t.Food, t.Alive, t.Kills, t.Carrying) <= math.MaxInt32
	}
	if !whole || len(r.Score) != 2 {
		return Result{}, errors.New("a result needs its brains, board, seed, rounds and both tallies")
	}
	r.Key.Seed = *r.Seed
	return Result{r.Key, colony.Score(r.Score)}, nil
}
