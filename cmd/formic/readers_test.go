//go:build linux

package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

// A reader is one way in which a file gets into formic.
type reader struct {
	file    string // its name, which the command uses
	row     string // what docs/limits.md calls it, if its length has a limit
	command string
	text    string // the clean file, or else
	maker   string // a command that writes it, or the example of that name

	binary   bool
	caseless bool   // it reads the same in capitals
	huge     string // a header that claims a huge size
	accepts  string // bad inputs that are sound files of this kind
	optional bool   // without it, the command warns and goes on
	stops    string // what the command says instead of going on, given the clean file
	needs    string // a program
}

const (
	antStart  = "ant run --steps 50 --json -o out.rle --start "
	lifeStart = "life --steps 3 --json -o out.rle --start "
	onGraph   = "life B1/S1 --steps 1 --json -o out.txt --cell 1 --graph "
	perform   = "live --size 32x18 --duration 0.2 --json -o out.png "
	match     = "colony match --rounds 2 --json --board fixtures/small.world "

	glider     = "x = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n"
	hugeRLE    = "x = 2000000000, y = 2000000000\n2000000000o$2000000000o!\n"
	hugePBM    = "P4\n2000000000 2000000000\n\xff"
	smallWorld = "5\n5\n# # # # #\n # + . 3 #\n# . . . #\n # 2 . - #\n# # # # #\n"
	anew       = "missing, empty, cut short" // a results file starts again, or goes on
)

var readers = []reader{
	{file: "start.png", row: "Starts and masks", command: antStart + "start.png", maker: "ant run --steps 500 --scale 1 -o start.png", binary: true, huge: hugePNG()},
	{file: "start.pbm", row: "Starts and masks", command: antStart + "start.pbm", maker: "ant run --steps 500 -o start.pbm", binary: true, huge: hugePBM},
	{file: "plain.pgm", row: "Starts and masks", command: antStart + "plain.pgm", text: "P2\n3 3\n9\n0 9 0\n9 9 0\n0 0 9\n", huge: "P2\n2000000000 2000000000\n9\n0\n"},
	{file: "start.rle", row: "Starts and masks", command: lifeStart + "start.rle", text: glider, caseless: true, huge: hugeRLE},
	{file: "start.mc", row: "Starts and masks", command: lifeStart + "start.mc", maker: "life --seed 1 --steps 9 -o start.mc"},
	{file: "start.mc.gz", row: "Starts and masks", command: lifeStart + "start.mc.gz", maker: "life --seed 1 --steps 9 -o start.mc.gz", binary: true},
	{file: "My.rule", row: "Golly's `.rule` files", command: "life --steps 3 --cell 0,0 --json -o out.rle My.rule",
		text: "@RULE My\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,1\n", //nolint:misspell // Golly's keyword
		huge: "@RULE My\n@TREE\nnum_nodes=99999999999999999999\n"},
	{file: "start.txt", row: "Starts and masks", command: antStart + "start.txt", text: ".#.\n..#\n###\n", accepts: "cut short"},
	{file: "start.formic", command: antStart + "start.formic", maker: "ant run --steps 500 -o start.formic", binary: true},
	{file: "run.save", command: "ant run --steps 500 --json -o out.rle --checkpoint run.save", binary: true, accepts: "missing, empty"},
	{file: "proof.json", row: "Certificates", command: "ant analyze --json --check proof.json", maker: "ant analyze --certificate proof.json"},
	{file: "rules.txt", row: "Rule lists", command: "ant search --steps 100 -o out.jsonl --rules rules.txt", text: "RL\nRRLL\nRLR\n", caseless: true, accepts: "cut short"},
	{file: "search.jsonl", command: "ant search --colours 3 --steps 100 -o out.csv -o search.jsonl", accepts: anew},
	{file: "cup.jsonl", command: "colony tournament idle fixtures/turn.ant --boards fixtures/small.world --rounds 2 -o out.csv -o cup.jsonl", accepts: anew},
	{file: "tune.jsonl", command: "colony tune fixtures/tunable.brain --against idle --budget 56 --rounds 1 --seed 1 -o out.brain -o tune.jsonl", accepts: anew},
	{file: "embers.toml", row: "Presets", command: perform + "--preset embers.toml", maker: "example", accepts: "empty, cut short"},
	{file: "show.cues", row: "Cues", command: perform + "--cues show.cues", text: "version 1\n0 speed 1000\n0.1 palette heat\n", caseless: true},
	{file: "show.csv", row: "Cues", command: perform + "--cues show.csv", text: "time,control,value\n0,speed,1000\n0.1,palette,heat\n", caseless: true, accepts: "cut short"},
	{file: "clip.png", command: perform + "--clip clip.png", maker: "ant run --steps 500 -o clip.png", binary: true, huge: hugePNG(), needs: "ffmpeg"},
	{file: "sound.wav", command: perform + "--audio sound.wav", text: wav(8000, 4000), binary: true, huge: wav(1<<32-1, 4000), accepts: "cut short", needs: "ffmpeg"},
	{file: "red.ant", row: "Contest brains and worlds", command: match + "red.ant idle", text: "Sense Ahead 1 2 Food\nMove 2 0\nTurn Left 0\n", caseless: true, huge: "Move 99999999999999999999 0\n"},
	{file: "red.brain", row: "Brain sources", command: "colony build red.brain -o -", text: tunable},
	{file: "steps.brain", row: "Brain sources", command: "colony build fixtures/importer.brain -o -", text: "proc step() {\n    turn left\n}\n", accepts: "empty"},
	{file: "fixtures/built.ant.map", row: "Source maps", command: match + "fixtures/built.ant idle --profile", maker: "colony build fixtures/tunable.brain -o fixtures/built.ant", optional: true, accepts: "missing"},
	{file: "small.world", row: "Contest brains and worlds", command: "colony match idle idle --rounds 2 --json --dump out.txt --board small.world", text: smallWorld, huge: "2000000000\n2000000000\n# #\n"},
	{file: "dump.txt", command: match + "idle idle --compare dump.txt", maker: match + "idle idle --dump dump.txt", caseless: true, huge: "After round 99999999999999999999...\ncell (2000000000, 2000000000): rock\n"},
	{file: "edges.txt", row: "Graphs and node lists", command: onGraph + "edges.txt", text: "1 2\n2 3\n3 4\n", accepts: "cut short"},
	{file: "ring.dot", row: "Graphs and node lists", command: onGraph + "ring.dot", text: "graph {\n1 -- 2 -- 3\n3 -- 1\n}\n", caseless: true},
	{file: "pair.graphml", row: "Graphs and node lists", command: onGraph + "pair.graphml", text: "<graphml>\n<graph>\n<node id=\"1\"/>\n<node id=\"2\"/>\n<edge source=\"1\" target=\"2\"/>\n</graph>\n</graphml>\n"},
	{file: "nodes.csv", row: "Graphs and node lists", command: "life B1/S1 --steps 1 --json -o out.txt --graph hex --size 4 --start nodes.csv", text: "node,state\n1,1\n5,1\n", caseless: true, huge: "node,state\n99999999999999999999,1\n", accepts: "cut short"},
	{file: "mask.txt", row: "Starts and masks", command: "maze --seed 1 --size 8 --json -o out.txt --mask mask.txt", text: ".##.\n####\n.##.\n", huge: hugeRLE, accepts: "cut short"},
	{file: "room.txt", row: "Prefabs", command: "cave --seed 1 --size 16 -o out.txt --prefab room.txt", text: "##.##\n#...#\n#####\n", accepts: "cut short"},
	{file: "tiles.png", command: "cave --seed 1 --size 8 -o out.png --tileset tiles.png", maker: "cave --seed 1 --size 8 --scale 8 -o tiles.png", binary: true, huge: hugePNG()},
	{file: "set.tsx", row: "Tiled tilesets", command: "cave --seed 1 --size 8 -o out.png --tiles wall=1 --tileset set.tsx", text: tileset(16), huge: tileset(1 << 62)},
	{file: "set.tsj", row: "Tiled tilesets", command: "cave --seed 1 --size 8 -o out.png --tiles wall=1 --tileset set.tsj", text: "{\n\"tilewidth\": 16, \"tileheight\": 16,\n\"image\": \"fixtures/tiles.png\"\n}\n"},
	{file: "branching.json", row: "Evolved rules", command: "cave --seed 1 --size 16 -o out.txt --rule branching.json", maker: "example"},
	{file: "beam.toml", row: "Problem files", command: "shape --iterations 2 -o out.png beam.toml", text: beam(12), huge: beam(2e9)},
	// Building a site is slow, so the sign of a manifest that was read is that it stops the export.
	{file: "formic-site.json", command: "studio --export .", text: "{\n\"format\": \"formic-site\",\n\"version\": 99\n}\n", stops: "a newer formic"},
	{file: "viaduct.png", command: "shape --iterations 1 -o out.png viaduct.png", maker: "example", binary: true, huge: hugePNG()},
}

const tunable = "param n = 2 in 1..3\nproc main() {\n    loop {\n        if chance(n, 4) { turn left } else { turn right }\n    }\n}\n"

func tileset(side int) string {
	return fmt.Sprintf("<tileset name=\"set\" tilewidth=\"%d\" tileheight=\"%[1]d\">\n<image source=\"fixtures/tiles.png\"/>\n</tileset>\n", side)
}

func beam(side int) string {
	return fmt.Sprintf("version = 1\nwidth = %d\nheight = %[1]d\ncell = 1\n[[support]]\nedge = \"left\"\n[[load]]\nedge = \"right\"\nforce = [0, 1]\n", side)
}

func hugePNG() string {
	chunk := []byte("IHDR\x00\x10\x00\x00\x00\x10\x00\x00\x08\x06\x00\x00\x00")
	return "\x89PNG\r\n\x1a\n\x00\x00\x00\x0d" + string(binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk))) + "\x00\x00\x00\x02IDAT\x78\x9c"
}

// wav returns so many 8-bit samples.
func wav(rate, samples uint32) string {
	n := func(v uint32) string { return string(binary.LittleEndian.AppendUint32(nil, v)) }
	return "RIFF" + n(36+samples) + "WAVEfmt " + n(16) + "\x01\x00\x01\x00" + n(rate) + n(rate) + "\x01\x00\x08\x00data" + n(samples) + strings.Repeat("\x40\xc0", int(samples/2))
}

// savings returns a text as editors and other programs might save it.
func (r reader) savings(text string) map[string]string {
	if r.binary {
		return nil
	}
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf) // any text can be
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
	all := map[string]string{
		"CRLF": crlf, "byte-order mark": "\ufeff" + text, "UTF-16LE": little, "UTF-16BE": big,
		"blank lines":      "\n" + strings.ReplaceAll(text, "\n", "\n\n"),
		"trailing spaces":  strings.ReplaceAll(text, "\n", "  \n"),
		"no final newline": strings.TrimRight(text, "\n"),
	}
	if r.caseless {
		all["capitals"], all["small letters"] = strings.ToUpper(text), strings.ToLower(text)
	}
	return all
}

// A placing puts something at a path, and returns what standard input is to give.
type placing func(path string) (io.Reader, error)

func content(data string) placing {
	return func(path string) (io.Reader, error) { return nil, os.WriteFile(path, []byte(data), 0o600) }
}

func nothing(string) (io.Reader, error) { return nil, nil }

type endless string

func (e endless) Read(p []byte) (int, error) { return copy(p, e), nil }

const tooLong = "past the limit"

// badInputs returns what no reader should take.
func (r reader) badInputs(clean string, limit int64) map[string]placing {
	noise := make([]byte, 4096)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // it never fails
	other := wav(8000, 100)
	if r.binary {
		other = beam(12)
	}
	all := map[string]placing{
		"missing":               nothing,
		"a folder":              func(path string) (io.Reader, error) { return nil, os.Mkdir(path, 0o700) },
		"empty":                 content(""),
		"cut short":             content(clean[:len(clean)*3/5]),
		"random bytes":          content(string(noise)),
		"another reader's file": content(other),
		"another reader's text": content("{\"format\": \"formic other\", \"version\": 1, \"files\": {}}\n"),
		"one enormous line":     content(strings.Repeat("qz", 3<<20)),
		"endless zeros":         func(path string) (io.Reader, error) { return nil, os.Symlink("/dev/zero", path) },
		tooLong: func(path string) (io.Reader, error) {
			_, _ = content("")(path) // Truncate reports a failure
			return nil, os.Truncate(path, cmp.Or(limit, 8<<30)+1)
		},
	}
	if !r.binary && (r.row == "" || limit <= 128<<20) { // more takes too long to send
		all["endless blank lines"] = func(path string) (io.Reader, error) {
			return endless(strings.Repeat(strings.Repeat(" ", 1023)+"\n", 32)), os.Symlink("/dev/stdin", path)
		}
	}
	if r.stops != "" {
		delete(all, "missing")
	}
	if r.huge != "" {
		all["a huge header"] = content(r.huge)
	}
	return all
}

// An outcome is what a run printed, and the files that it added.
type outcome struct {
	status         int
	stdout, stderr string
	files          []string // each with its checksum
}

// capped runs formic with 1 GiB of memory. The minute of CPU time only ends a hang.
func capped(t *testing.T, dir string, stdin io.Reader, args ...string) outcome {
	t.Helper()
	before, _ := filepath.Glob(filepath.Join(dir, "*")) // the pattern is sound
	cmd := exec.Command("sh", append([]string{"-c", `ulimit -d 1048576 && ulimit -t 60 && exec formic "$@"`, "sh"}, args...)...)
	var stdout, stderr bytes.Buffer
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = dir, stdin, &stdout, &stderr
	cmd.Env = append(cmd.Environ(), "GOMAXPROCS=2") // threads' stacks count as memory
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	o := outcome{status: cmd.ProcessState.ExitCode(), stdout: stdout.String(), stderr: stderr.String()}
	after, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, path := range after {
		if !slices.Contains(before, path) {
			o.files = append(o.files, fmt.Sprintf("%s %.6x", filepath.Base(path), sha256.Sum256(read(t, path))))
		}
	}
	return o
}

// oneLine lets the compiler quote the line at fault.
var oneLine = regexp.MustCompile(`^formic: [^\x00-\x1f]{10,400}\n(    [^\x00-\x1f]{0,200}\n +\^\n)?$`)

// refused reports whether the run failed with one line, and left nothing.
func (o outcome) refused() bool {
	return (o.status == 1 || o.status == 2) && oneLine.MatchString(o.stderr) && len(o.files) == 0
}

func (o outcome) String() string {
	return fmt.Sprintf("status %d, files %v, output %.300q, errors %.500q", o.status, o.files, o.stdout, o.stderr)
}

// A workbench gives each run a folder of its own, beside the files that commands share.
type workbench struct{ fixtures string }

func newWorkbench(t *testing.T) workbench {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"small.world": smallWorld, "turn.ant": "Turn Left 0\n", "tunable.brain": tunable,
		"importer.brain": "import \"../steps.brain\"\nproc main() {\n    loop { wait }\n}\n",
	} {
		if _, err := content(text)(filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	formic(t, dir, "cave", "--seed", "1", "--size", "8", "--scale", "8", "-o", "tiles.png")
	formic(t, dir, "colony", "build", "tunable.brain", "-o", "built.ant")
	if err := os.Remove(filepath.Join(dir, "built.ant.map")); err != nil {
		t.Fatal(err)
	}
	return workbench{dir}
}

func (w workbench) run(t *testing.T, command, file string, place placing) (o outcome, dir string) {
	t.Helper()
	dir = t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "fixtures"), os.DirFS(w.fixtures)); err != nil {
		t.Fatal(err)
	}
	stdin, err := place(filepath.Join(dir, file))
	if err != nil {
		t.Fatal(err)
	}
	return capped(t, dir, stdin, strings.Fields(command)...), dir
}

func (w workbench) sample(t *testing.T, r reader) string {
	switch {
	case r.text != "":
		return r.text
	case r.maker == "example":
		return string(read(t, "..", "..", "examples", r.file))
	case r.maker == "": // results are written by the command that reads them
		r.maker = r.command
	}
	o, dir := w.run(t, r.maker, r.file, nothing)
	if o.status != 0 {
		t.Fatal(o)
	}
	return string(read(t, dir, r.file))
}

// A quick run gives each reader one saving and one bad input.
func TestEveryReader(t *testing.T) {
	w, limits := newWorkbench(t), map[string]string{}
	for _, row := range limitRows(t, "Files read") {
		limits[row.what] = strings.TrimRight(strings.Join(strings.Fields(row.limit)[:2], " "), ",;") // without any note
		if !slices.ContainsFunc(readers, func(r reader) bool { return r.row == row.what }) {
			t.Errorf("no reader of %s is tested", row.what)
		}
	}
	for _, r := range readers {
		t.Run(r.file, func(t *testing.T) {
			t.Parallel()
			if r.needs != "" {
				needs.Slow(t)
				needs.Program(t, r.needs)
			}
			clean := w.sample(t, r)
			want, _ := w.run(t, r.command, r.file, content(clean))
			if (want.status != 0) != (r.stops != "") || !strings.Contains(want.stderr, r.stops) {
				t.Fatalf("the clean file: %v", want)
			}
			for name, saved := range r.savings(clean) {
				if name != "CRLF" && !needs.All() {
					continue
				}
				got, _ := w.run(t, r.command, r.file, content(saved))
				if got.status != want.status || !slices.Equal(got.files, want.files) || got.stdout != want.stdout || got.stderr != want.stderr {
					t.Errorf("%s:\n got %v\nwant %v", name, got, want)
				}
			}
			limit, _ := parse.Memory(limits[r.row]) // 0 if there is none
			if kibibytes, ok := strings.CutSuffix(limits[r.row], " KiB"); ok {
				limit = numbersIn(kibibytes)[0].Num().Int64() << 10
			}
			for name, place := range r.badInputs(clean, limit) {
				if name != "random bytes" && !needs.All() {
					continue
				}
				got, _ := w.run(t, r.command, r.file, place)
				warned := r.optional && got.status == 0 && oneLine.MatchString(got.stderr)
				switch {
				case got.status == 0 && strings.Contains(r.accepts, name):
				case !got.refused() && !warned || !strings.Contains(got.stderr, r.file):
					t.Errorf("%s: %v", name, got)
				case name == tooLong && !strings.Contains(got.stderr, limits[r.row]):
					t.Errorf("the limit is not %s: %v", limits[r.row], got)
				}
			}
		})
	}
}
