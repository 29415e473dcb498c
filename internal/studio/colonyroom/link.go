package colonyroom

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/internal/studio/stage"
)

// A link is settings that are being listed.
type link struct {
	settings stage.List
	omitted  bool
}

func (l *link) add(name string, value, usual any) {
	l.settings.AddIf(value != usual, name, fmt.Sprint(value))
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
