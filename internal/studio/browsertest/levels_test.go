package browsertest

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/formic-lab/formic/level/cave"
)

func TestLevels(t *testing.T) {
	bothForms(t, func(t *testing.T, b *tab) {
		typed := func(file string) string {
			b.rest()
			data, err := os.ReadFile(filepath.Join(b.typeCommand(file), file))
			b.check(err)
			return string(data)
		}
		b.visit("#levels")
		b.shoot("levels")

		// Every tile on the canvas is light where the command line's cave has floor.
		for _, s := range [][2]string{{"preset", "warren"}, {"width", "40"}, {"height", "30"}, {"seed", "deep dark"}} {
			b.set(s[0], s[1])
		}
		b.press("solve")
		rows, img := strings.Fields(typed("cave.txt")), b.picture()
		size := img.Bounds().Size()
		scale := min(size.X/40, size.Y/30)
		for y, row := range rows {
			for x, tile := range row {
				_, green, _, _ := img.At(size.X/2+(x-20)*scale+scale/2, size.Y/2+(y-15)*scale+scale/2).RGBA()
				if light := green > 0x7800; len(rows) != 30 || tile == '#' && light || tile == '.' && !light {
					t.Fatalf("tile %d,%d of %d rows is %c, but has green %#x", x, y, len(rows), tile, green)
				}
			}
		}
		b.checkExport("cave.png")
		// An editor's file comes with its tiles.
		download := b.export("cave.ldtk")
		folder, err := zip.NewReader(bytes.NewReader(download), int64(len(download)))
		b.check(err)
		if project, err := fs.ReadFile(folder, "cave.ldtk"); err != nil || string(project) != typed("cave.ldtk") || len(folder.File) < 2 {
			t.Errorf("the LDtk project differs, or is alone: %v", err)
		}
		b.checkLink()

		b.set("mode", "maze")
		b.set("mask", "heart")
		// A way of n cells has 2n-1 tiles, of which two are its ends.
		if way := strconv.Itoa((strings.Count(typed("maze-solved.txt"), "*") + 3) / 2); way != b.fact("Cells on the way") {
			t.Errorf("the way has %s cells, and the command's %s", b.fact("Cells on the way"), way)
		}

		b.set("mode", "walk")
		b.set("chunk", "-3,12")
		b.rest()
		before := b.fact("Tile")
		b.drag(0.55, 0.55)
		var want bytes.Buffer
		chunk, err := cave.Chunk(t.Context(), cave.Options{Width: 50, Height: 50, Seed: 7}, -3, 12)
		b.check(err)
		if b.check(chunk.WriteText(&want)); typed("chunk.txt") != want.String() || b.fact("Tile") == before {
			t.Errorf("a tap led from %s to %s, or the chunk differs", before, b.fact("Tile"))
		}
		b.checkLink()
	})
}

func TestLevelsKeepsItsWork(t *testing.T) {
	bothForms(t, func(t *testing.T, b *tab) {
		b.visit("#levels")
		if !bytes.Contains(b.checkExport("cave-solved.svg"), []byte("<polyline")) {
			t.Error("the cave's solution is not in its export")
		}

		b.set("mode", "maze")
		b.hand("graph-file", "ring.edges", []byte("a b\nb c\nc d\nd a\n"))
		b.wantFact("Cells", "4")
		b.enter("#format", "maze-solved.svg")
		b.press("solve")
		if name, _ := b.save("#download"); name != "maze.svg" {
			t.Errorf("the maze without its answer is %s", name)
		}

		b.set("mode", "walk")
		b.rest()
		tile := b.fact("Tile")
		b.keys(kb.ArrowLeft + kb.ArrowUp)
		if b.rest(); b.fact("Tile") == tile || !strings.Contains(b.address(), "mode=walk") {
			t.Errorf("the arrows led from %s to %s", tile, b.address())
		}
		tile = b.fact("Tile")
		b.shoot("levels-walk")

		b.tap(`nav a[href="#shape"]`)
		b.until(`document.querySelector("#control-volume")`)
		b.tap(`nav a[href="#levels"]`)
		b.until(`document.querySelector("#control-chunk")`)
		b.reload()
		b.wantFact("Tile", tile)
		b.set("mode", "maze")
		b.wantFact("Cells", "4")
		b.shoot("levels-maze")
	})
}
