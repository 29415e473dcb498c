package browsertest

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/formic-lab/formic/internal/studio"
	"github.com/formic-lab/formic/internal/studio/modules"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

// exported returns the static site's folder, and that of its modules.
func exported(t *testing.T) (site, engines string) {
	needs.Slow(t)
	must(t, static)
	site = filepath.Join(workshop, "site")
	found, _ := filepath.Glob(filepath.Join(site, "wasm", "*", "wasm_exec.js"))
	if len(found) != 1 {
		t.Fatalf("the loaders are %q", found)
	}
	return site, filepath.Dir(found[0])
}

func staticTab(t *testing.T) *tab {
	needChromium(t)
	b := newTab(t, must(t, static))
	b.visit("")
	return b
}

func TestModulesAreSmall(t *testing.T) {
	_, engines := exported(t)
	for _, name := range studio.Modules() {
		limit := int64(3e6)
		if strings.HasSuffix(name, "-commands") {
			limit = 5e6
		}
		info, err := os.Stat(filepath.Join(engines, name+modules.Extension))
		if err != nil {
			t.Fatal(err)
		}
		if t.Logf("%s is %d bytes", name, info.Size()); info.Size() >= limit {
			t.Errorf("%s is not under %d bytes", name, limit)
		}
	}
	if text, _ := os.ReadFile(filepath.Join(engines, "LICENSES.txt")); !bytes.Contains(text, []byte("The Go Authors")) || !bytes.Contains(text, []byte("spf13/cobra")) {
		t.Error("licences are missing")
	}
}

func TestSiteAsksOnlyForItsOwnFiles(t *testing.T) {
	needChromium(t)
	site, _ := exported(t)
	const folder = "/a b/c/"
	var asked sync.Map
	files := http.StripPrefix(folder, http.FileServer(http.Dir(site)))
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if asked.Store(path.Base(r.URL.Path), true); !strings.HasPrefix(r.URL.Path, folder) {
			t.Errorf("the page asked for %s", r.URL)
		}
		// The page's own policy does not reach its workers. With this, any other host is an error.
		w.Header().Set("Content-Security-Policy", "default-src 'self' 'wasm-unsafe-eval' blob:")
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(host.Close)
	b := newTab(t, host.URL+folder)
	b.visit("#ants")
	for _, name := range studio.Modules() {
		if _, fetched := asked.Load(name + modules.Extension); fetched != (name == "ants") {
			t.Errorf("fetched %s: %t", name, fetched)
		}
	}
	b.checkExport(eval[string](b, `document.querySelector("#format").value`))
}

func TestSiteOnDiskAsksForAHost(t *testing.T) {
	needChromium(t)
	site, _ := exported(t)
	b := newTab(t, "")
	b.tolerate(" ") // the browser refuses each module, in several ways
	b.do(chromedp.Navigate("file://" + filepath.ToSlash(filepath.Join(site, "index.html"))))
	b.until(`document.body.innerText.includes("any web host")`)
}

// obey runs a command in its worker, and returns the files that it wrote or what it said.
func (b *tab) obey(line string, inputs map[string]string) (files modules.Files, said string) {
	b.t.Helper()
	args, module := strings.Fields(line), "ant-commands"
	if slices.Contains([]string{"life", "cave", "maze", "shape"}, args[0]) {
		module = "maker-commands"
	}
	got := eval[struct {
		Name, Said string
		Data       []byte
	}](b, `import("./site.js").then(({edition}) => new Promise(done => {
		const worker = new Worker("wasm/command.js?" + edition, {type: "module"});
		worker.onmessage = ({data}) => {
			worker.terminate();
			done(data.name ? {name: data.name, data: btoa(Array.from(data.data, b => String.fromCharCode(b)).join(""))} : {said: data});
		};
		worker.postMessage({module: %s, args: %s, inputs: Object.entries(%s ?? {}).map(([name, text]) => ({name, data: new TextEncoder().encode(text)}))});
	}))`, module, args, inputs)
	if path.Ext(got.Name) != ".zip" {
		return modules.Files{got.Name: got.Data}, got.Said
	}
	archive, err := zip.NewReader(bytes.NewReader(got.Data), int64(len(got.Data)))
	b.check(err)
	files, err = modules.Read(archive)
	b.check(err)
	return files, ""
}

func TestCommandModuleIsTheCommandLine(t *testing.T) {
	b := staticTab(t)
	inputs := map[string]string{"glider.rle": "x = 3, y = 3\nbo$2bo$3o!\n", "latin.graphml": `<?xml version="1.0" encoding="ISO-8859-1"?><graphml><graph><node id="a"/><node id="b"/><edge source="a" target="b"/></graph></graphml>`}
	for _, line := range []string{
		"ant run RLR --steps 3000 -o a.png -o a.svg -o a.rle -o a.gif",
		"ant analyze RL --certificate proof.json",
		"ant search --colours 2 --steps 20k -o found.jsonl -o found.html",
		"live --size 64x36 --duration 0.2 -o live.png",
		"colony match --rounds 50 -o match.png",
		"cave --seed 1 --size 32 -o cave.tmx -o cave.ldtk",
		"maze --seed 1 --size 8 -o maze.svg",
		"life --start glider.rle --steps 8 -o later.rle",
		"life --graph latin.graphml --seed 1 --steps 1 -o graph.svg",
		"shape --size 12x6 -o shape.png",
		"music --seed 1 --bars 1 -o tune.mid",
		"ant run --steps many",
	} {
		folder := t.TempDir()
		for name, text := range inputs {
			b.check(os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
		}
		cmd := exec.Command(must(t, program), strings.Fields(line)...)
		cmd.Dir = folder
		out, failure := cmd.CombinedOutput()
		got, said := b.obey(line, inputs)
		if (failure != nil) != strings.HasSuffix(line, "many") {
			t.Errorf("%s: %s", line, out)
		} else if failure != nil {
			if "formic: "+said+"\n" != string(out) {
				t.Errorf("%s says %q, not %q", line, said, out)
			}
			continue
		}
		b.check(fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || inputs[name] != "" {
				return err
			}
			want, err := os.ReadFile(filepath.Join(folder, name))
			if !bytes.Equal(got[name], want) {
				t.Errorf("%s: %s differs. %s", line, name, said)
			}
			delete(got, name)
			return err
		}))
		if len(got) > 0 {
			t.Errorf("%s: %d files too many", line, len(got))
		}
	}
}

func TestBusyWorkerListens(t *testing.T) {
	b := staticTab(t)
	_, engines := exported(t)
	built := filepath.Join(t.TempDir(), "busy")
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", built, "./testdata/busy")
	cmd.Env = append(cmd.Environ(), "GOOS=js", "GOARCH=wasm")
	if said, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	code, err := os.ReadFile(built)
	b.check(err)
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = w.Write(code)
	b.check(w.Close())
	b.check(os.WriteFile(filepath.Join(engines, "busy"+modules.Extension), packed.Bytes(), 0o600))

	eval[bool](b, `import("./connection.js").then(({Connection}) => {
		window.turns = [];
		window.busy = new Connection("busy", reply => {
			if (reply.name === "turns") turns.push(reply.value);
			else if (reply.kind !== "update") window.news = reply.name;
		}, why => window.lastWords = why);
		busy.send({kind: "start", view: {width: 100, height: 100, ratio: 1}, settings: []});
		return true;
	})`)
	ask := func(times int) [][3]int {
		eval[bool](b, `(turns.length = 0, Array.from({length: %s}, () => busy.send({kind: "press", name: "turns"})), true)`, times)
		b.until(`turns.length === %s`, times)
		return eval[[][3]int](b, `turns`)
	}
	ask(1)
	const burst = 300
	before, during := ask(1)[0], ask(burst)
	if taken := during[burst-1][2] - during[0][2]; taken > burst/3 {
		t.Errorf("%d messages took %d slices: those that have gathered must be taken together", burst, taken)
	}
	// However the turns fall, none of the three may be starved.
	var moved [3]bool
	for range 100 {
		for i, n := range ask(1)[0] {
			moved[i] = n > before[i]
		}
		if !slices.Contains(moved[:], false) {
			break
		}
	}
	if slices.Contains(moved[:], false) {
		t.Errorf("of the two jobs and the room, these went on: %v", moved)
	}

	// An export that would take months is cancelled, and the next is made.
	eval[int](b, `busy.send({kind: "export"})`)
	ask(1)
	ask(1)
	eval[int](b, `busy.send({kind: "cancel"})`)
	eval[int](b, `busy.send({kind: "choose", name: "10"}), busy.send({kind: "export"})`)
	b.until(`window.news`)
	if news := eval[string](b, `news`); news != "10.png" {
		t.Errorf("the next news is of %s", news)
	}

	eval[int](b, `busy.send({kind: "press", name: "fault"})`)
	b.until(`window.lastWords?.includes("on purpose")`)
}
