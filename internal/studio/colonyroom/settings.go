package colonyroom

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/colony/view"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
)

const (
	maxRounds = 1_000_000
	maxSpeed  = 15_000
	// While the match plays, its link moves on only in steps of this many rounds.
	linkStride = 1000
)

// count reads a whole number, and uses it if it is in range.
func count(text string, least, most int, use func(int)) error {
	n, err := parse.Int(least, most)(strings.TrimSpace(text))
	if err == nil {
		use(n)
	}
	return err
}

// Set implements [stage.Room].
func (r *room) Set(name, value string) error {
	switch name {
	case "brain", "against":
		return r.setBuiltIn(name, value)
	case "draft": // the editor keeps its text, and is about to feed it
		r.announce = nil
	case "source", "edit", "rival", "rival-edit", "world", "library":
		return r.setLinked(name, value)
	case "omitted":
		return errors.New("a brain or a world was too large for a link, so ask for its file")
	case "colour":
		colour, err := parse.OneOf("red", "black")(value)
		if err == nil && colour != r.colour.String() {
			r.colour = r.colour.Other()
		}
		return err
	case "board":
		n, err := parse.Count(0, math.MaxInt64)(strings.TrimSpace(value))
		if err == nil {
			r.number, r.world, r.worldName, r.board = uint64(n), nil, "", nil
		}
		return err
	case "seed":
		if len(value) > 200 {
			return errors.New("a seed has at most 200 characters")
		}
		seed, err := parse.GameSeed(value)
		if err == nil {
			r.seed, r.seedText = seed, value
		}
		return err
	case "rounds":
		return count(value, 1, maxRounds, func(n int) { r.rounds, r.round = n, min(r.round, n) })
	case "round", "go":
		return count(value, 0, r.rounds, r.stopAt)
	case "from":
		return count(value, 0, r.rounds, func(n int) { r.round = n })
	case "speed":
		return count(value, 1, maxSpeed, func(n int) { r.speed, r.unslowed = n, 0 })
	case "markers":
		layer, err := view.ParseLayer(value)
		if err != nil && value != "none" {
			return err
		}
		r.markers = layer
	case "ant":
		return r.setAnt(value)
	case "follow":
		on, err := parse.OnOff(value)
		if err == nil {
			r.follow(on)
		}
		return err
	case "look":
		return r.camera.set(value)
	default:
		return stage.ErrNoSetting
	}
	return nil
}

func (r *room) setBuiltIn(setting, value string) error {
	name, err := parse.OneOf(brains.Names()...)(value)
	if err != nil {
		return err
	} else if setting == "against" {
		r.rival.choose(builtIn(name))
		return nil
	}
	r.mine.choose(builtIn(name))
	r.announce = &document{Title: name}
	return nil
}

func (r *room) libraryNames() []string { return slices.Sorted(maps.Keys(r.libraries)) }
