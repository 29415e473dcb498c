package colonyroom

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/colonytool"
	"github.com/formic-lab/formic/internal/words"
)

const (
	maxRounds = 1_000_000
	maxSpeed  = 15_000
)

var errOmitted = errors.New("a brain or a world was too large for a link, so ask for its file")

// Set implements [stage.Room].
func (r *room) Set(name, value string) error {
	return append(r.table(), r.privateTable()...).Set(name, value)
}

// Settings implements [stage.Room]. How a link holds the texts depends on what compiles, which is known only
// later. So that part is passing, and the steps are made by the private names for the texts themselves.
func (r *room) Settings() []stage.Setting {
	document := stage.LinkOf(r.table(), r.usual)
	for i, s := range document {
		document[i].Passing = !slices.Contains(lasting, s.Name)
	}
	isLong := func(p *packed) bool { return p != nil && p.linked() == "" }
	tooLong := map[string]bool{
		"mine-text":     isLong(r.mine.wanted.packed),
		"rival-text":    isLong(r.rival.wanted.packed),
		"world-text":    isLong(r.world),
		"library-texts": slices.ContainsFunc(slices.Collect(maps.Values(r.libraries)), isLong),
	}
	for _, s := range stage.LinkOf(r.privateTable(), nil) {
		s.Private, s.Spare = true, !tooLong[s.Name]
		document = append(document, s)
	}
	// A draft that is typed back into a built-in brain has not gone.
	document.Work("your brain from the editor", "draft")
	if r.mine.wanted.builtIn == "" {
		document.Work("your brain from the editor", "mine-text")
	}
	if r.rival.wanted.builtIn == "" {
		document.Work("the rival's brain", "rival-text")
	}
	document.Work("the world", "world-text").Work("the libraries", "library-texts")
	return document.Passing("mine-played", "rival-played", "draft", "playing", "unslowed")
}

// lasting are the settings of a link whose change is a step: the colour, and all that the tool has.
var lasting = func() []string {
	settings, names := colonytool.Defaults(), []string{"colour"}
	for _, s := range settings.Table() {
		names = append(names, s.Name)
	}
	return names
}()

// Order implements [stage.Room].
func (r *room) Order() []string {
	return slices.Concat(lasting, strings.Fields(`world world-text from round go playing speed unslowed ant follow look
		against rival rival-edit rival-played rival-text brain source edit mine-played mine-text draft
		library library-texts omitted`))
}

// privateTable is what no link holds: each text whole, with its file's name, and the rest of the state of play.
func (r *room) privateTable() setting.Table {
	files := func(name string, use func(title string, p *packed) error, texts ...*packed) setting.Setting {
		var ids []string
		for _, p := range texts {
			if p != nil && p.file != nil {
				ids = append(ids, p.file.ID)
			}
		}
		return stage.Linked(name, true, strings.Join(ids, " "), func(ids string) error { return r.reopen(ids, use) })
	}
	// A built-in brain goes by its name.
	brain := func(s *side, name string, text *source) setting.Setting {
		row := files(s.stem+name, func(title string, p *packed) error {
			*text, s.stale = sourceOf(r.keep(title, p)), true
			return nil
		}, text.packed)
		return stage.Linked(row.Name, text.builtIn != s.usual, cmp.Or(text.builtIn, row.Get()), func(value string) error {
			if !brains.Has(value) {
				return row.Set(value)
			}
			*text, s.stale = builtIn(value), true
			return nil
		})
	}
	var libraries []*packed
	for _, name := range r.libraryNames() {
		libraries = append(libraries, r.libraries[name])
	}
	play := func(on bool) { r.playing = on }
	unslowed := setting.Of(&r.unslowed, "", setting.Whole(1, maxSpeed), "")
	return setting.Table{
		brain(&r.rival, "-played", &r.rival.good), brain(&r.rival, "-text", &r.rival.wanted),
		brain(&r.mine, "-played", &r.mine.good), brain(&r.mine, "-text", &r.mine.wanted).Then(r.announceMine),
		files("world-text", r.setWorld, r.world), files("library-texts", r.addLibrary, libraries...),
		stage.Linked("draft", true, r.draft, func(id string) error {
			r.draft = words.Clip(id, 40)
			return nil
		}),
		// A link never starts the match for someone who prefers reduced motion, but Undo must not stop it.
		stage.Linked("playing", r.playing && r.host.View().Calm, "on", parse.Using(parse.OnOff, play)),
		stage.Linked("unslowed", r.unslowed > 0, r.unslowed, unslowed.Set),
	}
}

// reopen uses each text of a private setting.
func (r *room) reopen(ids string, use func(title string, p *packed) error) error {
	files, err := stage.Files(r.host, ids)
	for _, file := range files {
		p, err := newPacked(file.Data)
		if err == nil {
			err = use(file.Title, p)
		}
		if err != nil {
			return err
		}
	}
	return err
}

func (r *room) announceMine() {
	r.announce, r.draft = &news{Title: cmp.Or(r.mine.wanted.builtIn, "a link's brain")}, ""
}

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
	*board = board.Then(func() { r.world, r.board = nil, nil })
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
	moved := r.round != openingRound || !r.host.View().Calm
	stop := func() { r.stopAt(r.round) }
	// A link's round may be beyond its match.
	round := parse.Using(setting.Whole(0, maxRounds).Parse, func(round int) { r.round = min(round, r.settings.Rounds) })
	return setting.Table{
		stage.Linked("from", r.playing && r.round != openingRound, r.round, round),
		stage.Linked("round", !r.playing && moved, r.round, round).Then(stop),
		setting.Custom("go", nil, setting.Of(&r.round, "", setting.Whole(0, r.settings.Rounds), "").Set).Then(stop),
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
		set := parse.Using(unpack, func(p *packed) { use(sourceOf(r.keep("", p))) })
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
	t := side(&r.rival, "against", "rival", "rival-edit")
	t = append(t, side(&r.mine, "brain", "source", "edit").Then(r.announceMine)...)
	for _, name := range r.libraryNames() {
		link := r.libraries[name].linked()
		omitted = omitted || link == ""
		t = append(t, stage.Linked("library", link != "", name+":"+link, r.setLinkedLibrary))
	}
	// A document has the long texts too, and they have been set by now.
	refuse := func(string) error {
		if omitted {
			return nil
		}
		return errOmitted
	}
	t = append(t, setting.Custom("library", nil, r.setLinkedLibrary))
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
