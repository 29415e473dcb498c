package colonyroom

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/words"
)

var speeds = []int{2, readingSpeed, 60, usualSpeed, 1000, 4000, maxSpeed}

var layers = []stage.Choice{
	{Value: "none", Label: "None"},
	{Value: "red:012", Label: "Red's 0 to 2, as arrows"}, {Value: "red:345", Label: "Red's 3 to 5, as arrows"}, {Value: "red", Label: "All of red's, as dots"},
	{Value: "black:012", Label: "Black's 0 to 2, as arrows"}, {Value: "black:345", Label: "Black's 3 to 5, as arrows"}, {Value: "black", Label: "All of black's, as dots"},
}

var colourNames = [2]string{"Red", "Black"}

func number(n int) string { return words.Number(int64(n)) }

// including returns choices that have a value among them.
func including(choices []stage.Choice, value, label string) []stage.Choice {
	if slices.ContainsFunc(choices, func(c stage.Choice) bool { return c.Value == value }) {
		return choices
	}
	return append([]stage.Choice{{Value: value, Label: label}}, choices...)
}

// Panel implements [stage.Room].
func (r *room) Panel() stage.Panel {
	p := stage.Panel{
		Alt: "A board of hexagons, on which two colonies of ants are about to play.", Gesture: stage.Panning, Smooth: true,
		Bar: r.bar(), Exports: exports, Extra: r.extra(),
		Sections: []stage.Section{
			{Title: "Match", Controls: r.matchControls()},
			{Title: "Follow an ant", Controls: r.antControls()},
			{Title: "World", Folded: true, Controls: r.worldControls()},
			{Title: "Files", Folded: true, Controls: r.fileControls()},
		},
	}
	if r.match == nil {
		return p
	}
	game := r.match.Game
	score := game.Score()
	p.Facts = []stage.Fact{
		{Label: "Red food", Value: number(score[colony.Red].Food)}, {Label: "Black food", Value: number(score[colony.Black].Food)},
		{Label: "Red ants", Value: number(score[colony.Red].Alive)}, {Label: "Black ants", Value: number(score[colony.Black].Alive)},
		{Label: "Winner", Value: r.match.verdict()},
	}
	p.Alt = fmt.Sprintf("The board after round %s. Red has %d food on its hill, and black has %d.", number(game.Round), score[colony.Red].Food, score[colony.Black].Food)
	if !r.arrived() && r.match.result == nil {
		p.Caption = "Going to round " + number(r.round) + "…"
	}
	return p
}

func (m *match) verdict() string {
	if m.result == nil {
		return "…"
	}
	red, black := m.result[colony.Red].Food, m.result[colony.Black].Food
	return fmt.Sprintf("%s %s–%s", [...]string{"Black", "Neither", "Red"}[m.result.Points(colony.Red)], number(max(red, black)), number(min(red, black)))
}

func (r *room) bar() []stage.Control {
	var paces []stage.Choice
	for _, speed := range speeds {
		paces = append(paces, stage.Choice{Value: strconv.Itoa(speed), Label: strings.Replace(number(speed), ",000", "k", 1) + "/s"})
	}
	speed, round := strconv.Itoa(r.speed), stage.Whole("round", "Round", r.round, 0, r.rounds)
	round.Shown = number(r.round)
	return []stage.Control{
		stage.PlayButton(r.playing),
		{Kind: stage.Button, Name: "back", Label: "Back a round", Icon: "back", Key: ","},
		{Kind: stage.Button, Name: "forward", Label: "On a round", Icon: "forward", Key: "."},
		{Kind: stage.Button, Name: "restart", Label: "Back to the start", Icon: "restart", Key: "r"},
		{Kind: stage.Button, Name: "fit", Label: "Show the whole board", Icon: "fit", Key: "o"},
		{Kind: stage.Select, Name: "speed", Label: "Rounds a second", Value: speed, Choices: including(paces, speed, number(r.speed)+"/s")},
		round,
	}
}

func (s *side) chooser(name, label, other string) stage.Control {
	return stage.Control{
		Kind: stage.Select, Name: name, Label: label, Value: s.wanted.builtIn, Half: true,
		Choices: including(stage.Choices(brains.Names()...), s.wanted.builtIn, other),
	}
}

func (r *room) matchControls() []stage.Control {
	controls := []stage.Control{
		r.mine.chooser("brain", colourNames[r.colour]+", in the editor", "your own"),
		r.rival.chooser("against", colourNames[r.colour.Other()]+", its rival", cmp.Or(r.rival.handed, "from the link")),
	}
	if s := &r.rival; s.settled() && s.fault != nil {
		first, _, _ := strings.Cut(s.fault.Error(), "\n")
		controls = append(controls, stage.Control{Kind: stage.Note, Name: "rival-fault", Label: "The rival has a fault, so " + s.brain.file + " plays on", Value: words.Clip(first, 400)})
	}
	return append(controls,
		stage.Control{Kind: stage.Slot, Name: "chart"},
		stage.Control{Kind: stage.Select, Name: "markers", Label: "Markers", Value: r.markers.String(), Choices: r.layers()},
	)
}

// layers returns the usual layers, and each marker alone.
func (r *room) layers() []stage.Choice {
	all := slices.Clone(layers)
	for colour, name := range colourNames {
		for marker := range colony.Markers {
			all = append(all, stage.Choice{Value: fmt.Sprintf("%s:%d", colony.Colour(colour), marker), Label: fmt.Sprintf("%s's %d alone", name, marker)})
		}
	}
	return including(all, r.markers.String(), r.markers.String())
}

func (r *room) antControls() []stage.Control {
	controls := []stage.Control{
		{Kind: stage.Text, Name: "ant", Label: "Its number", Shown: "none", Half: true},
		{Kind: stage.Button, Name: "pick", Label: "Pick one", Icon: "ant", Key: "a", Half: true},
	}
	a := r.followed()
	if a == nil {
		return append(controls, stage.Control{Kind: stage.Note, Name: "about", Value: "Click an ant to watch it go through its source, line by line."})
	}
	controls[0].Value, controls[1].Label = strconv.Itoa(r.watch.ant), "Another"
	over := a.Dead || r.round == r.rounds
	return append(controls,
		stage.Control{Kind: stage.Button, Name: nextTurn, Label: "Next turn", Key: "n", Half: true, Disabled: over},
		stage.Control{Kind: stage.Button, Name: nextMove, Label: "Next move", Key: "m", Half: true, Disabled: over},
		stage.Control{Kind: stage.Note, Name: "about", Label: fmt.Sprintf("%s ant %d", colourNames[a.Colour], r.watch.ant), Facts: r.antFacts(*a), Value: r.knowledge(*a)},
		stage.NewToggle("follow", "Keep in view", r.camera.following).Halved(),
		stage.Control{Kind: stage.Button, Name: "release", Label: "Let it go", Half: true},
	)
}

// antFacts has as many rows whatever a living ant does, so that the page keeps still.
func (r *room) antFacts(a colony.Ant) []stage.Fact {
	place := fmt.Sprintf("%d, %d", a.At.X, a.At.Y)
	if a.Dead {
		return []stage.Fact{{Label: "Died at", Value: place}}
	}
	b, last, load := r.match.brains[a.Colour], "nothing yet", "nothing"
	if e := r.watch.last; e != nil && r.watch.traced {
		last = deed(b.Brain[e.State], e.Succeeded)
	}
	if a.HasFood {
		load = "food"
	}
	return []stage.Fact{
		{Label: "Last", Value: last},
		{Label: "Next", Value: b.Brain[a.State].String()},
		{Label: "State", Value: strconv.Itoa(int(a.State))},
		{Label: "At", Value: place + ", facing " + compass[a.Direction]},
		{Label: "Carrying", Value: load},
		{Label: "Resting", Value: words.Count(int64(a.Resting), "round")},
	}
}

// knowledge says where in its source an ant is, and what its variables hold.
func (r *room) knowledge(a colony.Ant) string {
	if a.Dead {
		return ""
	}
	o := r.match.brains[a.Colour].Origin(int(a.State))
	parts := []string{fmt.Sprintf("Line %d of %s", o.Line, o.File)}
	if o.Procedure != "" {
		parts = append(parts, "in "+o.Procedure)
	}
	for _, v := range o.Variables {
		parts = append(parts, v.Name+"\u00a0=\u00a0"+v.Value)
	}
	return words.Clip(strings.Join(parts, ", "), 400)
}

func (r *room) worldControls() []stage.Control {
	board := stage.Control{Kind: stage.Text, Name: "board", Label: "Generated world", Shown: "a number", Half: true}
	if r.world == nil {
		board.Value = strconv.FormatUint(r.number, 10)
	}
	return []stage.Control{
		board,
		{Kind: stage.Button, Name: "another", Label: "Another", Icon: "dice", Half: true},
		{Kind: stage.Text, Name: "seed", Label: "Seed", Value: r.seedText, Half: true},
		{Kind: stage.Text, Name: "rounds", Label: "Rounds", Value: strconv.Itoa(r.rounds), Half: true},
		{Kind: stage.Text, Name: "go", Label: "Go to round", Shown: "a number", Half: true},
		{Kind: stage.Button, Name: "end", Label: "The end", Icon: "end", Key: "e", Half: true},
		{Kind: stage.Segments, Name: "colour", Label: "The editor's brain plays", Value: r.colour.String(), Choices: []stage.Choice{{Value: "red", Label: "Red"}, {Value: "black", Label: "Black"}}},
	}
}

func (r *room) fileControls() []stage.Control {
	// The first has no value, so that a reconnection does not hand its file over later edits.
	controls := []stage.Control{
		{Kind: stage.File, Name: "brain-file", Label: "A brain to edit (.brain or .ant)", Accept: ".brain,.ant,.txt"},
		{Kind: stage.File, Name: "rival-file", Label: "A rival", Accept: ".brain,.ant,.txt", Value: r.rival.handed},
		{Kind: stage.File, Name: "world-file", Label: "A world", Accept: ".world", Value: r.worldName},
		{
			Kind: stage.File, Name: "library-file", Label: "A library to import", Accept: ".brain", Value: strings.Join(r.libraryNames(), ", "),
			Hint: "The link holds each file that packs into " + number(maxPacked) + " characters.",
		},
	}
	if len(r.libraries) > 0 {
		controls = append(controls, stage.Control{Kind: stage.Button, Name: "forget", Label: "Remove the libraries", Icon: "clear"})
	}
	return controls
}
