package colonyroom

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/colony/view"
	"github.com/formic-lab/formic/internal/parse"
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
	n, err := parse.Count(int64(least), int64(most))(strings.TrimSpace(text))
	if err == nil {
		use(int(n))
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
		on, err := parse.OneOf("on", "off")(value)
		if err == nil {
			r.follow(on == "on")
		}
		return err
	case "look":
		return r.camera.set(value)
	default:
		return errors.New("this room has no such setting")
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

func (r *room) setLinked(setting, value string) error {
	var name string
	if setting == "library" {
		name, value, _ = strings.Cut(value, ":")
	}
	p, err := unpack(value)
	if err != nil {
		return err
	}
	switch setting {
	case "source":
		r.mine.choose(sourceOf(p))
		r.announce = &document{Title: "a link's brain"}
	case "edit":
		r.mine.edit(sourceOf(p))
		r.announce = &document{Title: "a link's brain"}
	case "rival":
		r.rival.choose(sourceOf(p))
	case "rival-edit":
		r.rival.edit(sourceOf(p))
	case "world":
		return r.setWorld(worldFile, p)
	default:
		return r.addLibrary(name, p)
	}
	return nil
}

func (r *room) libraryNames() []string { return slices.Sorted(maps.Keys(r.libraries)) }

// A link is settings that are being listed.
type link struct {
	settings []stage.Setting
	omitted  bool
}

func (l *link) add(name string, value, usual any) {
	if value != usual {
		l.settings = append(l.settings, stage.Setting{Name: name, Value: fmt.Sprint(value)})
	}
}

func (l *link) addText(name, prefix string, p *packed) {
	if p.linked() == "" {
		l.omitted = true
	} else {
		l.add(name, prefix+p.linked(), "")
	}
}

// addSide lists the brain that plays, and then any later text that does not compile.
func (l *link) addSide(s *side, builtIn, good, edit string) {
	if s.good.builtIn != "" {
		l.add(builtIn, s.good.builtIn, s.usual)
	} else {
		l.addText(good, "", s.good.packed)
	}
	if s.wanted.text != s.good.text {
		l.addText(edit, "", s.wanted.packed)
	}
}

// Settings implements [stage.Room].
func (r *room) Settings() []stage.Setting {
	var l, texts link
	l.add("colour", r.colour, colony.Red)
	if r.world != nil {
		l.addText("world", "", r.world)
	} else {
		l.add("board", r.number, uint64(1))
	}
	l.add("seed", r.seedText, strconv.Itoa(colony.Seed))
	l.add("rounds", r.rounds, colony.Rounds)
	switch {
	case r.playing:
		l.add("from", r.round/linkStride*linkStride, openingRound)
	case r.round != openingRound || !r.host.View().Calm:
		l.add("round", r.round, nil)
	}
	l.add("speed", r.speed, usualSpeed)
	l.add("markers", r.markers.String(), usualMarkers)
	if l.add("ant", r.watch.ant, colony.NoAnt); r.watch.ant != colony.NoAnt {
		l.add("follow", stage.OnOff(r.camera.following), "on")
		l.add("look", r.camera.String(), nil) // since picking an ant zooms in
	} else {
		l.add("look", r.camera.String(), camera{}.String())
	}
	texts.addSide(&r.rival, "against", "rival", "rival-edit")
	texts.addSide(&r.mine, "brain", "source", "edit")
	for _, name := range r.libraryNames() {
		texts.addText("library", name+":", r.libraries[name])
	}
	l.add("omitted", stage.OnOff(l.omitted || texts.omitted), "off")
	return append(l.settings, texts.settings...)
}
