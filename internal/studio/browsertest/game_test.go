package browsertest

import (
	"encoding/json"
	"fmt"
	"image"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/formic-lab/formic/internal/testkit/needs"
)

// The sizes of the example's chunks, in tiles, and of its tiles.
const chunkSide, tileSide = 32, 16

// serveGame exports chunks as the example's user does, and returns its address.
func serveGame(t *testing.T) string {
	const packages = "../../../node_modules"
	if _, err := os.Stat(packages + "/phaser/dist/phaser.min.js"); err != nil {
		needs.Missing(t, "Phaser is not installed: run npm ci")
	}
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("../../../examples/phaser")); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("sh", "-c", `formic() { "$0" "$@"; }; REACH=2; . ./chunks.sh`, must(t, program))
	cmd.Dir = folder
	if said, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(folder)))
	mux.Handle("/node_modules/", http.StripPrefix("/node_modules", http.FileServer(http.Dir(packages))))
	host := httptest.NewServer(mux)
	t.Cleanup(host.Close)
	return host.URL
}

// A plainChunk is what a chunk's .json says, which knows nothing of tilesets.
type plainChunk struct {
	Tiles  [][]int
	Things []struct{ Places [][2]int }
}

func readChunk(t *testing.T, place string) (c plainChunk) {
	path := filepath.Join(t.TempDir(), "chunk.json")
	err := run(must(t, program), "cave", "--seed=1", "--size=32", "--spawn=coin:8,gem:2", "--chunk", place, "-o", path)
	data, _ := os.ReadFile(path)
	if err != nil || json.Unmarshal(data, &c) != nil {
		t.Fatalf("chunk %s was not made: %v", place, err)
	}
	return c
}

// walk opens the game at a tile, and holds a key until a script is true of the scene.
func (b *tab) walk(from image.Point, key, done string) {
	b.t.Helper()
	b.do(chromedp.Navigate(fmt.Sprintf("%s/?at=%d,%d", b.site, from.X, from.Y)))
	eval[bool](b, `import("./game.js").then(m => Boolean(window.cave = m.cave))`)
	b.until(`cave.body?.enable && !cave.load.isLoading()`)
	event := *kb.Encode([]rune(key)[0])[0]
	call(b, input.DispatchKeyEvent, event)
	b.until(done)
	event.Type = kb.KeyUp
	call(b, input.DispatchKeyEvent, event)
}

func TestAPhaserGameWalksTheEndlessCave(t *testing.T) {
	needChromium(t)
	b := newTab(t, serveGame(t))
	home, east := readChunk(t, "0,0"), readChunk(t, "1,0")

	// Along the first row whose floor crosses the seam, to the first wall beyond it.
	y := 0
	for home.Tiles[y][chunkSide-1] == 1 || slices.Index(east.Tiles[y], 1) < 2 {
		y++
	}
	b.walk(image.Pt(chunkSide-1, y), kb.ArrowRight, `cave.body.blocked.right`)
	b.until(`document.querySelector("output").value.startsWith("Chunk 1,0")`)
	want := [2]float64{float64(chunkSide+slices.Index(east.Tiles[y], 1)) * tileSide, (float64(y) + 0.5) * tileSide}
	if got := eval[[2]float64](b, `[cave.body.right, cave.body.center.y].map(Math.round)`); got != want {
		t.Errorf("the walker stopped at %v, and the wall is at %v", got, want)
	}
	b.shoot("game")

	coins := home.Things[0].Places
	coin := coins[slices.IndexFunc(coins, func(p [2]int) bool { return p[1] > 0 && home.Tiles[p[1]-1][p[0]] == 0 })]
	b.walk(image.Pt(coin[0], coin[1]-1), kb.ArrowDown, `document.querySelector("output").value.includes("coin")`)
}
