package musicroom

import (
	"testing"

	"github.com/formic-lab/formic/internal/studio/roomtest"
)

func TestKeptLinks(t *testing.T) {
	roomtest.CheckPins(t, New, "x.mid", []roomtest.Pin{
		{Link: "", Back: "", Command: "formic music --seed 1 -o x.mid"},
		{
			Link:    "seed=deep dark&bars=8",
			Back:    "seed=5269636037960733107&bars=8",
			Command: "formic music --seed 5269636037960733107 --bars 8 -o x.mid",
		},
		{
			Link:    "seed=2k&preset=Ambient",
			Back:    "preset=ambient&seed=2000",
			Command: "formic music --preset ambient --seed 2000 -o x.mid",
		},
		{
			Link:    "key=Ebm&tempo=92.5",
			Back:    "key=Eb&tempo=92.5",
			Command: "formic music --seed 1 --key Eb --tempo 92.5 -o x.mid",
		},
		{
			Link:    "mode=dorian&key=D#",
			Back:    "key=D#&mode=dorian",
			Command: "formic music --seed 1 --key 'D#' --mode dorian -o x.mid",
		},
		{
			Link:    "key=C#&mode=lydian",
			Back:    "key=Db&mode=lydian",
			Command: "formic music --seed 1 --key Db --mode lydian -o x.mid",
		},
		{Link: "key=A&mode=minor&tempo=112&bars=20", Back: "", Command: "formic music --seed 1 -o x.mid"},
		{
			Link:    "tempo=100&preset=techno",
			Back:    "preset=techno&tempo=100",
			Command: "formic music --preset techno --seed 1 --tempo 100 -o x.mid",
		},
		{
			Link:    "preset=chiptune&source=life&source=elementary",
			Back:    "preset=chiptune",
			Command: "formic music --preset chiptune --seed 1 -o x.mid",
		},
		{
			Link:    "preset=techno&source=ant&rule=llrr",
			Back:    "preset=techno&source=ant&rule=LLRR",
			Command: "formic music --preset techno --source ant --rule LLRR --seed 1 -o x.mid",
		},
		{
			Link:    "source=life&rule=b36/s23&loop=on&at=2.3",
			Back:    "preset=highway&source=life&rule=B36/S23&loop=on&at=2.3",
			Command: "formic music --preset highway --source life --rule B36/S23 --seed 1 -o x.mid",
		},
		{
			Link:    "at=3&rule=LLRR",
			Back:    "rule=LLRR&at=3",
			Command: "formic music --rule LLRR --seed 1 -o x.mid",
		},
		{
			Link:    "edit=3.1.2:rule=LLRR&at=3",
			Back:    "edit=3.1.2:rule=LLRR&at=3",
			Command: "formic music --seed 1 --edit 3.1.2:rule=LLRR -o x.mid",
		},
		{
			Link:    "edit=5:sow;2:rule=llrr&bars=4",
			Back:    "bars=4&edit=2:rule=LLRR",
			Command: "formic music --seed 1 --bars 4 --edit 2:rule=LLRR -o x.mid",
		},
		{
			Link:    "preset=quartet&edit=2:clear&source=ant",
			Back:    "preset=quartet&source=ant&edit=2:clear",
			Command: "formic music --preset quartet --source ant --seed 1 --edit 2:clear -o x.mid",
		},
		{
			Link: "edit=2.7:sow&drums=off&seamless=on&duration=20&form=aba&metre=7/8&melody=Flute",
			Back: "duration=20&metre=7/8&form=ABA&seamless=on&melody=flute&drums=none&edit=2.7:sow",
			Command: "formic music --seed 1 --duration 20 --metre 7/8 --form ABA --loop --melody flute --drums none " +
				"--edit 2.7:sow -o x.mid",
		},
		{Link: "form=AB&bars=20", Back: "bars=20&form=AB", Command: "formic music --seed 1 --bars 20 --form AB -o x.mid"},
		{
			Link:    "volume=10&tool=erase&suggested=RLR",
			Back:    "rule=RLR",
			Command: "formic music --rule RLR --seed 1 -o x.mid",
		},
	})
}
