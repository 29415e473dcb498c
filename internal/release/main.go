// Release writes what a release holds beside its programs: man pages, completions and
// licences. goreleaser runs it in the module's root.
package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/formic-lab/formic/internal/cli"
	"github.com/formic-lab/formic/internal/licences"
)

func main() {
	log.SetFlags(0)
	folder := flag.String("o", "dist/parts", "the `folder` to fill")
	var e edition
	flag.StringVar(&e.version, "version", "", "the `version` at the foot of man pages")
	flag.StringVar(&e.date, "date", "", "their `date`")
	flag.Parse()
	if err := write(*folder, e); err != nil {
		log.Fatal(err)
	}
}

func write(folder string, e edition) error {
	root := cli.Root()
	parts := map[string]func(io.Writer) error{
		"completions/formic.bash": func(w io.Writer) error { return root.GenBashCompletionV2(w, true) },
		"completions/_formic":     root.GenZshCompletion,
		"completions/formic.fish": func(w io.Writer) error { return root.GenFishCompletion(w, true) },
		"completions/formic.ps1":  root.GenPowerShellCompletionWithDesc,
		"program/LICENSES.txt":    func(w io.Writer) error { return writeLicences(w, "./cmd/formic") },
		"plugins/LICENSES.txt":    func(w io.Writer) error { return writeLicences(w, "-tags=plugin", "./plugin/core") },
	}
	for name, page := range e.pages(root) {
		parts["man/man1/"+name+".1.gz"] = func(w io.Writer) error {
			packed := gzip.NewWriter(w)
			_, err := io.WriteString(packed, page)
			return errors.Join(err, packed.Close())
		}
	}
	for name, fill := range parts {
		var data bytes.Buffer
		path := filepath.Join(folder, name)
		if err := errors.Join(fill(&data), os.MkdirAll(filepath.Dir(path), 0o755)); err != nil {
			return err
		}
		if err := os.WriteFile(path, data.Bytes(), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// writeLicences covers what a package links in on any system.
func writeLicences(w io.Writer, what ...string) error {
	goRoot, err := goOutput("", "env", "GOROOT")
	if err != nil {
		return err
	}
	var listed []string
	for _, system := range []string{"linux", "darwin", "windows"} {
		packages, err := goOutput(system, append([]string{"list", "-deps", "-f", licences.Format}, what...)...)
		if err != nil {
			return err
		}
		listed = append(listed, packages)
	}
	texts, err := licences.Gather(goRoot, strings.Join(listed, "\n"))
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "formic holds code under these licences.\n%s", texts)
	return err
}

func goOutput(system string, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(cmd.Environ(), "GOOS="+system, "CGO_ENABLED=1") // the plugins' core is all cgo
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	return strings.TrimSpace(string(out)), err
}
