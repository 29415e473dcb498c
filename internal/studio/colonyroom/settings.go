package colonyroom

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
)

const (
	maxRounds = 1_000_000
	maxSpeed  = 15_000
	// While the match plays, its link moves on only in steps of this many rounds.
	linkStride = 1000
)

var errOmitted = errors.New("a brain or a world was too large for a link, so ask for its file")

// Set implements [stage.Room].
func (r *room) Set(name, value string) error { return r.table().Set(name, value) }

// Settings implements [stage.Room].
func (r *room) Settings() []stage.Setting { return stage.LinkOf(r.table(), r.usual) }

// table is all the room's settings, in the order of a link.
func (r *room) table() setting.Table {
	match := r.matchTable()
	return slices.Concat(
		setting.Table{
			setting.Of(&r.colour, "colour", setting.Enum[colony.Colour]("red", "black"), ""),
			setting.Custom("world", r.world.linked, r.setLinkedWorld),
		},
		match.Without("markers"), r.playTable(), setting.Table{*match.Find("markers")}, r.followTable(), r.textTable(),
	)
}

// matchTable is the tool's settings, within the room's limits.
func (r *room) matchTable() setting.Table {
	t := r.settings.Table().Labelled().Within("board", 0, math.MaxInt64).Within("rounds", 1, maxRounds)
	board, rounds := t.Find("board"), t.Find("rounds")
	*board = board.Then(func() { r.world, r.worldName, r.board = nil, "", nil })
	if r.world != nil {
		board.Get = func() string { return "" }
	}
	*rounds = rounds.Then(func() { r.round = min(r.round, r.settings.Rounds) })
	// Spaces round a seed count in a link, unlike in a flag.
	t.Find("seed").Set = func(text string) error {
		if len(text) > 200 {
			return errors.New("a seed has at most 200 characters")
		}
		_, err := parse.GameSeed(text)
		if err == nil {
			r.settings.Seed = text
		}
		return err
	}
	return t
}

// playTable is where the match is, and how fast it plays. "from" leaves it playing.
func (r *room) playTable() setting.Table {
	from := r.round / linkStride * linkStride
	moved := r.round != openingRound || !r.host.View().Calm
	stop := func() { r.stopAt(r.round) }
	round := setting.Of(&r.round, "", setting.Whole(0, r.settings.Rounds), "").Set
	return setting.Table{
		stage.Linked("from", r.playing && from != openingRound, from, round),
		stage.Linked("round", !r.playing && moved, r.round, round).Then(stop),
		setting.Custom("go", nil, round).Then(stop),
		setting.Of(&r.speed, "speed", setting.Whole(1, maxSpeed), "").Then(func() { r.unslowed = 0 }),
	}
}

func (r *room) followTable() setting.Table {
	picked := r.watch.ant != colony.NoAnt
	moved := r.camera.String() != camera{}.String()
	return setting.Table{
		stage.Linked("ant", picked, r.watch.ant, r.setAnt),
		stage.Linked("follow", picked && !r.camera.following, "off", parse.Using(parse.OnOff, r.follow)),
		// Picking an ant zooms in, so even the whole board is then worth saying.
		stage.Linked("look", picked || moved, r.camera, r.camera.set),
	}
}

// textTable is the brains and the libraries. It first says whether any text is too long for a link.
func (r *room) textTable() setting.Table {
	omitted := r.world != nil && r.world.linked() == ""
	text := func(name string, wanted bool, p *packed, use func(source)) setting.Setting {
		set := parse.Using(unpack, func(p *packed) { use(sourceOf(p)) })
		if !wanted {
			return setting.Custom(name, nil, set)
		}
		omitted = omitted || p.linked() == ""
		return setting.Custom(name, p.linked, set)
	}
	// A side has the brain that plays, and then any later text that does not compile.
	side := func(s *side, byName, good, edit string) setting.Table {
		choose := parse.Using(parse.OneOf(brains.Names()...), func(name string) { s.choose(builtIn(name)) })
		return setting.Table{
			stage.Linked(byName, true, s.good.builtIn, choose),
			text(good, s.good.builtIn == "", s.good.packed, s.choose),
			text(edit, s.wanted.text != s.good.text, s.wanted.packed, s.edit),
		}
	}
	announce := func() { r.announce = &document{Title: cmp.Or(r.mine.wanted.builtIn, "a link's brain")} }
	t := side(&r.rival, "against", "rival", "rival-edit")
	t = append(t, side(&r.mine, "brain", "source", "edit").Then(announce)...)
	for _, name := range r.libraryNames() {
		link := r.libraries[name].linked()
		omitted = omitted || link == ""
		t = append(t, stage.Linked("library", link != "", name+":"+link, r.setLinkedLibrary))
	}
	refuse := func(string) error { return errOmitted }
	keepDraft := func(string) error {
		r.announce = nil // the editor keeps its text, and is about to feed it
		return nil
	}
	t = append(t, setting.Custom("library", nil, r.setLinkedLibrary), setting.Custom("draft", nil, keepDraft))
	return slices.Insert(t, 0, stage.Linked("omitted", omitted, "on", refuse))
}

func (r *room) setLinkedLibrary(value string) error {
	name, value, _ := strings.Cut(value, ":")
	p, err := unpack(value)
	if err != nil {
		return err
	}
	return r.addLibrary(name, p)
}

func (r *room) setLinkedWorld(value string) error {
	p, err := unpack(value)
	if err != nil {
		return err
	}
	return r.setWorld(worldFile, p)
}
