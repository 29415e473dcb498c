package colonyroom

import (
	"errors"
	"strings"

	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
)

// linkedTexts are the brains and libraries of a link.
type linkedTexts struct {
	settings stage.List
	omitted  bool // one was too long
}

func (l *linkedTexts) add(name, prefix string, p *packed) {
	l.omitted = l.omitted || p.linked() == ""
	l.settings.AddIf(p.linked() != "", name, prefix+p.linked())
}

// addSide lists the brain that plays, and then any later text that does not compile.
func (l *linkedTexts) addSide(s *side, builtIn, good, edit string) {
	if s.good.builtIn != "" {
		l.settings.AddIf(s.good.builtIn != s.usual, builtIn, s.good.builtIn)
	} else {
		l.add(good, "", s.good.packed)
	}
	if s.wanted.text != s.good.text {
		l.add(edit, "", s.wanted.packed)
	}
}

// brainTable reads what [linkedTexts] lists.
func (r *room) brainTable() setting.Table {
	byName := func(name string, s *side) setting.Setting {
		choose := func(chosen string) { s.choose(builtIn(chosen)) }
		return setting.Custom(name, nil, parse.Using(parse.OneOf(brains.Names()...), choose))
	}
	byText := func(name string, use func(source)) setting.Setting {
		return setting.Custom(name, nil, parse.Using(unpack, func(p *packed) { use(sourceOf(p)) }))
	}
	announceText := func() { r.announce = &document{Title: "a link's brain"} }
	return setting.Table{
		byName("brain", &r.mine).Then(func() { r.announce = &document{Title: r.mine.wanted.builtIn} }),
		byText("source", r.mine.choose).Then(announceText),
		byText("edit", r.mine.edit).Then(announceText),
		byName("against", &r.rival),
		byText("rival", r.rival.choose),
		byText("rival-edit", r.rival.edit),
		setting.Custom("library", nil, r.setLinkedLibrary),
		setting.Custom("draft", nil, func(string) error {
			r.announce = nil // the editor keeps its text, and is about to feed it
			return nil
		}),
		setting.Custom("omitted", nil, func(string) error {
			return errors.New("a brain or a world was too large for a link, so ask for its file")
		}),
	}
}

func (r *room) setLinkedLibrary(value string) error {
	name, value, _ := strings.Cut(value, ":")
	p, err := unpack(value)
	if err != nil {
		return err
	}
	return r.addLibrary(name, p)
}

func (r *room) linkedWorld() string {
	if r.world == nil {
		return ""
	}
	return r.world.linked()
}

func (r *room) setLinkedWorld(value string) error {
	p, err := unpack(value)
	if err != nil {
		return err
	}
	return r.setWorld(worldFile, p)
}
