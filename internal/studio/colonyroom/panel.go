package colonyroom

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/colony/trace"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/colonytool"
	"github.com/formic-lab/formic/internal/words"
)

var speeds = []int{2, readingSpeed, 60, usualSpeed, 1000, 4000, maxSpeed}

var colourNames = [2]string{"Red", "Black"}

// Panel implements [stage.Room].
func (r *room) Panel() stage.Panel {
	controls := stage.ControlsOf(r.matchTable())
	p := stage.Panel{
		Alt:     "A board of hexagons, on which two colonies of ants are about to play.",
		Gesture: stage.Panning, Smooth: true, Bar: r.bar(), Exports: r.offers(), Extra: r.extra(),
		Sections: []stage.Section{
			{Title: "Match", Controls: r.matchControls(controls)},
			{Title: "Follow an ant", Controls: r.antControls()},
			{Title: "World", Folded: true, Controls: r.worldControls(controls)},
			{Title: "Files", Folded: true, Controls: r.fileControls()},
		},
	}
	if r.match == nil {
		return p
	}
	score := r.match.Game.Score()
	red, black := score[colony.Red], score[colony.Black]
	p.Facts = []stage.Fact{
		stage.Count("Red food", red.Food), stage.Count("Black food", black.Food),
		stage.Count("Red ants", red.Alive), stage.Count("Black ants", black.Alive),
		{Label: "Winner", Value: r.match.verdict()},
	}
	p.Alt = fmt.Sprintf("The board after round %s. Red has %d food on its hill, and black has %d.",
		words.Number(r.match.Game.Round), red.Food, black.Food)
	switch {
	case r.mine.behind():
		p.Caption = "Your text has a fault: an older brain plays"
	case r.rival.behind():
		p.Caption = "The rival has a fault: an older brain plays"
	case !r.arrived() && r.match.result == nil:
		p.Caption = "Going to round " + words.Number(r.round) + "…"
	}
	return p
}

func (m *match) verdict() string {
	if m.result == nil {
		return "…"
	}
	red, black := m.result[colony.Red].Food, m.result[colony.Black].Food
	winner := [...]string{"Black", "Neither", "Red"}[m.result.Points(colony.Red)]
	return fmt.Sprintf("%s %s–%s", winner, words.Number(max(red, black)), words.Number(min(red, black)))
}

func (r *room) bar() []stage.Control {
	var paces []stage.Choice
	for _, speed := range speeds {
		label := strings.Replace(words.Number(speed), ",000", "k", 1) + "/s"
		paces = append(paces, stage.Choice{Value: strconv.Itoa(speed), Label: label})
	}
	speed := stage.Select.Of("speed", "Rounds a second", strconv.Itoa(r.speed), paces...)
	return []stage.Control{
		stage.PlayButton(r.playing),
		stage.NewButton("back", "Back a round", "back", ","),
		stage.NewButton("forward", "On a round", "forward", "."),
		stage.NewButton("restart", "Back to the start", "restart", "r"),
		stage.NewButton("fit", "Show the whole board", "fit", "o"),
		speed.Including(speed.Value, words.Number(r.speed)+"/s"),
		stage.Whole("round", "Round", r.round, 0, r.settings.Rounds).Showing(words.Number(r.round)),
	}
}

func (s *side) chooser(name, label, other string) stage.Control {
	c := stage.Select.Of(name, label, s.wanted.builtIn, stage.Choices(brains.Names()...)...)
	return c.Including(c.Value, other).Halved()
}

func (r *room) matchControls(rows *stage.Controls) []stage.Control {
	handed := cmp.Or(r.rival.wanted.title(), "from the link")
	controls := []stage.Control{
		r.mine.chooser("brain", colourNames[r.colour]+", in the editor", "your own"),
		r.rival.chooser("against", colourNames[r.colour.Other()]+", its rival", handed),
	}
	if s := &r.rival; s.settled() && s.fault != nil {
		first, _, _ := strings.Cut(s.fault.Error(), "\n")
		label := "The rival has a fault, so " + s.brain.file + " plays on"
		controls = append(controls, stage.NewNote("rival-fault", label, words.Clip(first, 400)))
	}
	markers := rows.Take("markers").As(stage.Select, layers()...)
	chart := stage.Control{Kind: stage.Slot, Name: "chart"}
	return append(controls, chart, markers.Including(markers.Value, markers.Value))
}

// layers returns the usual layers, and then each marker alone.
func layers() []stage.Choice {
	usual := []stage.Choice{{Value: "none", Label: "None"}}
	var alone []stage.Choice
	for _, name := range colourNames {
		colour := strings.ToLower(name)
		usual = append(usual,
			stage.Choice{Value: colour + ":012", Label: name + "'s 0 to 2, as arrows"},
			stage.Choice{Value: colour + ":345", Label: name + "'s 3 to 5, as arrows"},
			stage.Choice{Value: colour, Label: "All of " + colour + "'s, as dots"})
		for marker := range colony.Markers {
			digit := strconv.Itoa(marker)
			alone = append(alone, stage.Choice{Value: colour + ":" + digit, Label: name + "'s " + digit + " alone"})
		}
	}
	return append(usual, alone...)
}

func (r *room) antControls() []stage.Control {
	controls := []stage.Control{
		stage.NewText("ant", "Its number", "", "none").Halved(),
		stage.NewButton("pick", "Pick one", "ant", "a").Halved(),
	}
	a := r.followed()
	if a == nil {
		return append(controls, stage.NewNote("about", "", "Click an ant to watch it go through its source, line by line."))
	}
	controls[0].Value, controls[1].Label = strconv.Itoa(r.watch.ant), "Another"
	over := a.Dead || r.round == r.settings.Rounds
	return append(controls,
		stage.NewButton(nextTurn, "Next turn", "", "n").DisabledIf(over).Halved(),
		stage.NewButton(nextMove, "Next move", "", "m").DisabledIf(over).Halved(),
		stage.NewNote("about", fmt.Sprint(colourNames[a.Colour], " ant ", r.watch.ant), r.knowledge(*a), r.antFacts(*a)...),
		stage.NewToggle("follow", "Keep in view", r.camera.following).Halved(),
		stage.NewButton("release", "Let it go", "", "").Halved(),
	)
}

// antFacts has as many rows whatever a living ant does, so that the page keeps still.
func (r *room) antFacts(a colony.Ant) []stage.Fact {
	place := fmt.Sprintf("%d, %d", a.At.X, a.At.Y)
	if a.Dead {
		return []stage.Fact{{Label: "Died at", Value: place}}
	}
	b := r.match.brains[a.Colour]
	last, load := "nothing yet", "nothing"
	if e := r.watch.last; e != nil && r.watch.traced {
		last = trace.Deed{Succeeded: e.Succeeded}.Describe(b.Brain[e.State])
	}
	if a.HasFood {
		load = "food"
	}
	return []stage.Fact{
		{Label: "Last", Value: last},
		{Label: "Next", Value: b.Brain[a.State].String()},
		{Label: "State", Value: strconv.Itoa(int(a.State))},
		{Label: "At", Value: place + ", facing " + colonytool.Compass[a.Direction]},
		{Label: "Carrying", Value: load},
		{Label: "Resting", Value: words.Count(int(a.Resting), "round")},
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

func (r *room) worldControls(rows *stage.Controls) []stage.Control {
	return append([]stage.Control{
		rows.Take("board").Showing("a number").Halved(), stage.NewButton("another", "Another", "dice", "").Halved(),
		rows.Take("seed").Halved(), rows.Take("rounds").As(stage.Text).Halved(),
		stage.NewText("go", "Go to round", "", "a number").Halved(),
		stage.NewButton("end", "The end", "end", "e").Halved(),
		stage.Segments.Of("colour", "The editor's brain plays", r.colour.String(), stage.Titled("red", "black")...),
	}, rows.Rest()...)
}

func (r *room) fileControls() []stage.Control {
	controls := []stage.Control{
		stage.NewFile("brain-file", "A brain to edit (.brain or .ant)", "", ".brain,.ant,.txt"),
		stage.NewFile("rival-file", "A rival", r.rival.wanted.title(), ".brain,.ant,.txt"),
		stage.NewFile("world-file", "A world", r.world.title(), ".world"),
		stage.NewFile("library-file", "A library to import", strings.Join(r.libraryNames(), ", "), ".brain").
			Hinted("The link holds each file that packs into " + words.Number(maxPacked) + " characters."),
	}
	if len(r.libraries) > 0 {
		controls = append(controls, stage.NewButton("forget", "Remove the libraries", "clear", ""))
	}
	return controls
}
