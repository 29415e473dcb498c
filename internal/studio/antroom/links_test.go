package antroom_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/studio/roomtest"
	"github.com/formic-lab/formic/internal/studio/stage"
)

// Links that people have kept must go on giving the same command and picture. A link may gain only what the release left out.
func TestReleasedLinks(t *testing.T) {
	for _, want := range []struct{ opened, link, command string }{
		{"", "", "convoluted --steps 40000"},
		{"gallery langton", "rule=RL speed=6 steps=11000", "RL --steps 11000"},
		{"rule hex-spiral steps 500", "lattice=hex rule=L1L2NUL2L1R2 speed=11 steps=500", "hex-spiral --steps 500"},
		{
			"lattice hex rule L1R2 steps -300",
			"lattice=hex rule=L1R2 steps=-300",
			"L1R2 --lattice hex --reverse --steps 300",
		},
		{
			"lattice cube size 8x9x10 world torus steps 90",
			"lattice=cube rule=LLRRRLRLRLLR size=8x9x10 steps=90 world=torus",
			"LLRRRLRLRLLR --lattice cube --size 8x9x10 --steps 90 --world torus",
		},
		{"rule RL world field steps 100", "rule=RL steps=100 world=field", "RL --steps 100 --world field"},
		{"rule RL world field size 20", "rule=RL size=20 steps=891 world=field", "RL --size 20 --steps 891"},
		{"size 30 seed 5 steps 10", "seed=5 size=30 steps=10", "convoluted --steps 10"},
		{
			"world torus size 40x30 soup 30% seed moss steps 50",
			"seed=11390547634583405638 size=40x30 soup=0.3 steps=50 world=torus",
			"convoluted --seed 11390547634583405638 --size 40x30 --soup 0.3 --steps 50 --world torus",
		},
		{
			"soup 0.00001 size 12 ants 3 collide bounce steps 1k",
			"ants=3 collide=bounce size=12 soup=0.00001 steps=1000",
			"convoluted --ants 3 --collide bounce --seed 1 --size 12 --soup 0.00001 --steps 1000 --world plane",
		},
		{
			"world walls ants 8 collide duel steps 2e3",
			"ants=8 collide=duel steps=2000 world=walls",
			"convoluted --ants 8 --collide duel --seed 1 --steps 2000 --world walls",
		},
		{
			"size 50x50 lattice cube rule RLUDD world cylinder steps 900",
			"lattice=cube rule=RLUDD steps=900 world=cylinder",
			"RLUDD --lattice cube --steps 900 --world cylinder",
		},
		{
			"rule RL steps 1e12 speed 3 palette #FFFFFF,#004488",
			"palette=#ffffff,#004488 rule=RL speed=3 steps=1e12",
			"RL --palette '#ffffff,#004488' --steps 1e12",
		},
		{
			"rule RL steps 700 reverse on colour age palette dusk",
			"colour=age palette=dusk reverse=on rule=RL steps=700",
			"RL --colour age --palette dusk --steps 700",
		},
		{
			"rule RL steps 500 follow on",
			"follow=on rule=RL steps=500 view=0,0,0,-4,-4,8:1",
			"RL --steps 500 --window ant:61x41",
		},
		{
			"rule RL steps 500 fit off view 3,-4,0,-2,1,6:1",
			"fit=off rule=RL steps=500 view=3,-4,0,-2,1,6:1",
			"RL --steps 500 --window -37,-31,43,22",
		},
		{
			"rule RLR edits 1OsHIwMTCxs7AxMCwhZGJhYmdgwEQAAD__w steps 200",
			"edits=1OsHIwMTCxs7AxMCwhZGJhYmdgwEQAAD__w rule=RLR steps=200",
			"--start start.formic --steps 110",
		},
		{
			"rule {{{1,8,1},{1,8,1}},{{1,2,1},{0,1,0}}} steps 40",
			"rule={{{1,8,1},{1,8,1}},{{1,2,1},{0,1,0}}} steps=40",
			"fibonacci --steps 40",
		},
		{
			"soup 0.5 seed -3 size 9 steps 5",
			"seed=7015443938674044802 size=9 soup=0.5 steps=5",
			"convoluted --seed 7015443938674044802 --size 9 --soup 0.5 --steps 5 --world plane",
		},
		{"lattice cube lattice square steps 5", "steps=5", "convoluted --steps 5"},
	} {
		v := roomtest.Open(t, unproved, strings.Fields("gallery convoluted "+want.opened)...)
		link := linkOf(want.link)
		if want.link == "" { // the bare address has a new meaning
			link = linkOf("steps=40000")
		}
		followed := roomtest.Follow(t, unproved, link)
		for _, gained := range linkOf("rule=LLRRRLRLRLLR speed=8") {
			if !slices.ContainsFunc(link, func(s stage.Setting) bool { return s.Name == gained.Name }) {
				link = append(link, gained)
			}
		}
		for _, v := range []*roomtest.Visit{v, followed} {
			command, err := v.Command("ants.png")
			check(t, err)
			flags := strings.Split(strings.TrimSuffix(command.String(), " -o ants.png"), " --")
			slices.Sort(flags[1:])
			gotCommand := strings.TrimPrefix(strings.Join(flags, " --"), "formic ant run ")
			if textOf(v.Link()) != textOf(link) || gotCommand != want.command {
				t.Errorf("got {\n%q,\n%q,\n%q,\n},", want.opened, textOf(v.Link()), gotCommand)
			}
		}
		v.Check()
	}
}

func linkOf(text string) (link stage.List) {
	for pair := range strings.FieldsSeq(text) {
		name, value, _ := strings.Cut(pair, "=")
		link.Add(name, value)
	}
	return link
}

func textOf(link stage.List) string {
	var pairs []string
	for _, s := range link {
		pairs = append(pairs, s.Name+"="+s.Value)
	}
	slices.Sort(pairs)
	return strings.Join(pairs, " ")
}

// The release's links had no step while they played, and left out the rule that it opened on.
func TestOnlyTheBareAddressIsLangtons(t *testing.T) {
	for link, want := range map[string]string{
		"":             "rule=RL speed=6 steps=11000",
		"palette=dusk": "palette=dusk rule=LLRRRLRLRLLR speed=8 steps=40000",
		"rule=RL":      "rule=RL speed=8 steps=40000",
		"ants=100":     "ants=100 rule=LLRRRLRLRLLR speed=8 steps=10000",

		"rule=RL speed=6 steps=5 playing=on": "rule=RL speed=6 steps=5", // for someone who wants less motion
	} {
		if got := textOf(roomtest.Follow(t, unproved, linkOf(link)).Link()); got != want {
			t.Errorf("%q opens as %q, want %q", link, got, want)
		}
	}
}
