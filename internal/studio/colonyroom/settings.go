package colonyroom

import (
	"errors"
	"math"
	"slices"

	"github.com/formic-lab/formic/colony"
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

// Set implements [stage.Room].
func (r *room) Set(name, value string) error { return r.table().Set(name, value) }

// Settings implements [stage.Room].
func (r *room) Settings() []stage.Setting {
	link := stage.LinkOf(r.table(), r.usual)
	var texts linkedTexts
	texts.addSide(&r.rival, "against", "rival", "rival-edit")
	texts.addSide(&r.mine, "brain", "source", "edit")
	for _, name := range r.libraryNames() {
		texts.add("library", name+":", r.libraries[name])
	}
	link.AddIf(texts.omitted || r.world != nil && r.world.linked() == "", "omitted", "on")
	return append(link, texts.settings...)
}

// table is all the room's settings, in the order of a link.
func (r *room) table() setting.Table {
	match := r.matchTable()
	return slices.Concat(
		setting.Table{
			setting.Of(&r.colour, "colour", setting.Enum[colony.Colour]("red", "black"), ""),
			setting.Custom("world", r.linkedWorld, r.setLinkedWorld),
		},
		match.Without("markers"), r.playTable(), setting.Table{*match.Find("markers")}, r.followTable(), r.brainTable(),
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
