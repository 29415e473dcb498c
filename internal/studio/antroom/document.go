package antroom

import (
	"fmt"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/steer"
)

// Order implements [stage.Room].
func (r *room) Order() []string {
	return slices.Concat(
		[]string{"gallery", "long-highway"}, names(r.run.recipe.table()),
		strings.Fields("start edits long-proof look-steps steps playing speed reverse palette"),
		names(r.pictureTable()), strings.Fields("fit follow view results"),
		names(r.searcher.table()), names(r.searcher.state()),
	)
}

func names(t setting.Table) (all []string) {
	for _, s := range t {
		all = append(all, s.Name)
	}
	return all
}

// ReadLink implements [stage.LinkReader]. The first release opened on the convoluted rule, and its links
// leave out that rule, its step and its speed. Today's name all three, so whatever is missing is that rule's.
func (r *room) ReadLink(link, _ stage.List) stage.List {
	if len(link) == 0 {
		return link
	}
	return append(stage.List{{Name: "gallery", Value: "convoluted"}}, link...)
}

// Inherit implements [stage.Heir]. It saves taking every step again, if the history is the same.
func (r *room) Inherit(from stage.Room) {
	r.playing = r.wasPlaying
	earlier, ok := from.(*room)
	if !ok || earlier.stroke != nil || earlier.run.colouring != r.run.colouring || earlier.baseText() != r.baseText() {
		return
	}
	recipe, goal := r.run.recipe, r.run.goal
	r.run = earlier.run
	r.run.recipe, r.run.goal = recipe, goal
}

// Settings implements [stage.Room].
func (r *room) Settings() []stage.Setting {
	l := slices.Concat(r.runSettings(), r.viewSettings(), r.searcher.settings())
	if r.keptHolds() {
		l.AddFiles("long-proof", r.kept.file)
	}
	return l.Work("the long look for a highway", "long-proof")
}

// runSettings always has the rule, the step and the speed: see [room.ReadLink].
func (r *room) runSettings() stage.List {
	run, opening := &r.run, gallery[0]
	usual := plainRecipe(opening.rule)
	l := stage.LinkOf(run.recipe.table(), usual.table().Without("rule"))
	l.AddFiles("start", run.recipe.file)
	l.AddIf(run.edits != nil, "edits", r.drawing())
	l.Add("steps", count(run.goal))
	l.AddIf(r.playing, "playing", "on")
	l.Add("speed", fmt.Sprint(r.speed))
	l.AddIf(r.reverse, "reverse", "on")
	// What a new room has is nobody's work.
	if run.recipe.rule.String() == opening.rule.String() {
		l.Passing("rule")
	}
	if r.speed == opening.speed {
		l.Passing("speed")
	}
	if run.recipe.hasFile() { // without which they would be untrue
		l.Private("edits", "steps", "playing")
	}
	return l.Passing("steps", "playing", "reverse").Work("the drawing", "edits").Work("the start file", "start")
}

// drawing returns the edits as a link holds them. Those of a stroke wait for its end.
func (r *room) drawing() string {
	key := [2]int{r.run.version, len(r.run.edits)}
	if r.run.edits == nil {
		r.editsText = ""
	} else if r.editsText == "" || key != r.editsKey && r.stroke == nil {
		r.editsText, r.editsKey = encodeEdits(r.run.edits), key
	}
	return r.editsText
}

func (r *room) viewSettings() stage.List {
	lattice, usual := r.run.world.Lattice(), newPen()
	hand := names(usual.table(lattice))
	l := stage.LinkOf(r.pen.table(lattice), usual.table(lattice)).Private(hand...).Passing(hand...)
	l.AddIf(r.palette != "", "palette", r.palette)
	l = append(l, stage.LinkOf(r.pictureTable(), new(room).pictureTable())...)
	l.AddIf(r.lookSteps > 0, "look-steps", count(r.lookSteps))
	l.AddIf(r.lens.Aim == steer.AtNothing, "fit", "off")
	l.AddIf(r.lens.Aim == steer.AtMarker, "follow", "on")
	// In play, the fit is worked out only now and then.
	asFitted := r.lens.Aim == steer.AtPattern && !r.playing && r.lens.pose == r.lens.fitted
	l.AddIf(r.lens.pose.Valid() && !asFitted, "view", poseText(r.lens.pose))
	return l.Private("look-steps").Passing("fit", "follow", "view", "look-steps")
}

// settings are all private. A search that is run here is one step, however far it has got.
func (s *searcher) settings() stage.List {
	usual := newSearcher()
	l := stage.LinkOf(append(s.table(), s.state()...), append(usual.table(), usual.state()...))
	l.AddFiles("results", s.file)
	for i := range l {
		l[i].Private = true
	}
	if s.searched != "" {
		l.Passing("results")
	}
	l.Passing("searching", "search-page", "search-picked", "search-verdict", "search-order", "search-containing")
	return l.Work("the search's results", "results")
}
