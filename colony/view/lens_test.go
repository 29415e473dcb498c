package view_test

import (
	"bytes"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/view"
	"github.com/formic-lab/formic/colony/worldgen"
)

func TestALensThatRemembersDrawsAsANewOne(t *testing.T) {
	brain := colony.Brain{{Op: colony.Move, Yes: 1, No: 2}, {Op: colony.Mark}, {Op: colony.Turn, Place: colony.LeftAhead}}
	g, err := colony.NewGame(worldgen.Generate(1), brain, brain, 1)
	if err != nil {
		t.Fatal(err)
	}
	var lens view.Lens
	random, shot := rand.New(rand.NewPCG(1, 2)), view.Shot{Size: image.Pt(90, 70), Width: 20}
	for range 60 {
		g.Step(nil)
		switch random.IntN(5) {
		case 0:
			shot.Width = 0.5 + 60*random.Float64()
		case 1:
			shot.Middle = view.Gliding(g.Ants[random.IntN(len(g.Ants))])
		case 2:
			shot.Dark, shot.Size.X = !shot.Dark, 80+random.IntN(2)
		}
		scene := view.Scene{Markers: view.Layer{Markers: []uint8{0}}, Ringed: random.IntN(len(g.Ants)), Glide: true}
		if img := lens.Draw(g, shot, scene); !img.Opaque() || !bytes.Equal(img.Pix, new(view.Lens).Draw(g, shot, scene).Pix) {
			t.Fatalf("%+v differs in round %d", shot, g.Round)
		}
	}
	for _, a := range []colony.Ant{g.Ants[0], g.Ants[len(g.Ants)-1]} {
		shot = view.Shot{Size: image.Pt(90, 70), Width: 60, Middle: view.SpotOf(a.At)}
		ink := lens.Draw(g, shot, view.Scene{Ringed: colony.NoAnt}).RGBAAt(45, 35)
		if ink.G > 50 || ink.R > 128 != (a.Colour == colony.Red) {
			t.Errorf("a %s ant is %v", a.Colour, ink)
		}
	}
}
