package colonyroom

import (
	"context"
	"testing"
	"time"

	"github.com/formic-lab/formic/internal/studio/roomtest"
	"github.com/formic-lab/formic/internal/studio/stage"
)

// A compiledRoom does its work before it gives its link, since it has no command until its brains are compiled.
type compiledRoom struct {
	stage.Room
	visit *roomtest.Visit
}

func (r compiledRoom) Settings() []stage.Setting {
	r.visit.Rest()
	return r.Room.Settings()
}

// Advance lets no time pass, since a link holds the round that is being played.
func (r compiledRoom) Advance(ctx context.Context, _ time.Duration) (stage.Pace, error) {
	return r.Room.Advance(ctx, 0)
}

func TestKeptLinks(t *testing.T) {
	openCompiled := func(host stage.Host) stage.Room {
		visit := host.(*roomtest.Visit)
		visit.Looks = stage.View{Width: 64, Height: 64, Ratio: 1}
		return compiledRoom{New(host), visit}
	}
	linked := func(text string) string { return (&packed{text: text}).linked() }
	brain, world, faulty := linked(walker), linked(smallWorld), linked("proc main() { a fault }")
	importer := linked(importer)
	const usual = "formic colony match forager bananas2 "
	roomtest.CheckPins(t, openCompiled, "match.gif", []roomtest.Pin{
		{
			Link:    "",
			Back:    "",
			Command: usual + "--markers red:345 -o match.gif",
		},
		{
			Link:    "rounds=4k&from=1500&speed=60",
			Back:    "rounds=4000&from=1500&speed=60",
			Command: usual + "--rounds 4000 --markers red:345 -o match.gif",
		},
		{
			Link:    "round=900&rounds=500",
			Back:    "rounds=500&round=500",
			Command: usual + "--rounds 500 --markers red:345 -o match.gif",
		},
		{
			Link:    "rounds=50&seed=deep dark&board=7k",
			Back:    "board=7000&seed=deep dark&rounds=50&round=50",
			Command: usual + "--board 7000 --seed 2319389107 --rounds 50 --markers red:345 -o match.gif",
		},
		{
			Link:    "rounds=50&seed=2k&board=1&markers=none",
			Back:    "seed=2k&rounds=50&round=50&markers=none",
			Command: usual + "--seed 2000 --rounds 50 -o match.gif",
		},
		{
			Link:    "markers=Black:012=456123&rounds=50&seed=12345",
			Back:    "rounds=50&round=50&markers=black:012=456123",
			Command: usual + "--rounds 50 --markers black:012=456123 -o match.gif",
		},
		{
			Link:    "rounds=50&colour=Black&brain=idle&against=wanderer",
			Back:    "colour=black&rounds=50&round=50&against=wanderer&brain=idle",
			Command: "formic colony match wanderer idle --rounds 50 --markers red:345 -o match.gif",
		},
		{
			Link:    "rounds=50&round=20&ant=3",
			Back:    "rounds=50&round=20&ant=3&look=0,0,5",
			Command: usual + "--rounds 50 --markers red:345 -o match.gif",
		},
		{
			Link:    "rounds=50&ant=3&follow=off&look=100,-200,4",
			Back:    "rounds=50&round=50&ant=3&follow=off&look=100,-200,4",
			Command: usual + "--rounds 50 --markers red:345 -o match.gif",
		},
		{
			Link:    "rounds=50&board=9&world=" + world,
			Back:    "world=" + world + "&rounds=50&round=50",
			Command: usual + "--board handed.world --rounds 50 --markers red:345 -o match.gif",
		},
		{
			Link:    "rounds=50&world=" + world + "&board=9",
			Back:    "world=" + world + "&rounds=50&round=50",
			Command: usual + "--board handed.world --rounds 50 --markers red:345 -o match.gif",
		},
		{
			Link:    "rounds=50&source=" + brain + "&edit=" + faulty + "&rival=" + brain,
			Back:    "rounds=50&round=50&rival=" + brain + "&source=" + brain + "&edit=" + faulty,
			Command: "formic colony match mine.brain rival.brain --rounds 50 --markers red:345 -o match.gif",
		},
		{
			Link:    "rounds=50&source=" + importer + "&library=steps.brain:" + brain,
			Back:    "rounds=50&round=50&source=" + importer + "&library=steps.brain:" + brain,
			Command: "formic colony match mine.brain bananas2 --rounds 50 --markers red:345 -o match.gif",
		},
	})
}
