//go:build plugin && linux

package plugin_test

import (
	"debug/macho"
	"encoding/xml"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/plugin/dist"
)

// Nothing here can run the build, so this checks only its form.
func TestMacOSBuildIsWellFormed(t *testing.T) {
	if testing.Short() {
		t.Skip("builds for another system")
	}
	needs.Program(t, "zig")
	dir := t.TempDir()
	must(t, dist.Build(t.Context(), dist.Options{Dir: dir, System: "darwin"}))
	universalExports(t, filepath.Join(dir, dist.SelfTest("darwin")))
	for _, name := range []string{"formic", "formic_over"} {
		if read(t, filepath.Join(dir, "frei0r", name+".dylib")) != read(t, filepath.Join(dir, "frei0r", name+".so")) {
			t.Errorf("ffmpeg's %s.dylib is not MLT's %[1]s.so", name)
		}
	}
	identifiers := map[string]bool{}
	for _, api := range dist.APIs() {
		for _, v := range []live.Variant{live.Source, live.Over} {
			path := filepath.Join(dir, dist.Path("darwin", api, v))
			shim, core := universalExports(t, path), universalExports(t, filepath.Join(filepath.Dir(path), dist.CoreFile))
			for i := range shim {
				wantExports(t, api, shim[i], core[i])
			}
			if api == dist.Frei0r {
				continue
			}
			info := readPlist(t, filepath.Join(path, "../../Info.plist"))
			if info["CFBundleExecutable"] != filepath.Base(path) || info["CFBundlePackageType"] != "BNDL" {
				t.Errorf("%s is described as %v", path, info)
			}
			identifiers[info["CFBundleIdentifier"]] = true
		}
	}
	if len(identifiers) != 4 {
		t.Errorf("four bundles have the identifiers %v", identifiers)
	}
}

// universalExports returns what a file exports for Intel and for Apple silicon.
func universalExports(t *testing.T, path string) (names [2][]string) {
	t.Helper()
	file, err := macho.OpenFat(path)
	must(t, err)
	defer file.Close()
	if len(file.Arches) != 2 || file.Arches[0].File.Cpu != macho.CpuAmd64 || file.Arches[1].File.Cpu != macho.CpuArm64 {
		t.Fatalf("%s is not for both processors", path)
	}
	const codeSignature = 0x1d
	if !slices.ContainsFunc(file.Arches[1].Loads, func(l macho.Load) bool { return l.Raw()[0] == codeSignature }) {
		t.Errorf("%s has no signature, which Apple silicon demands", path)
	}
	for i, arch := range file.Arches {
		libraries, err := arch.ImportedLibraries()
		must(t, err)
		for _, library := range libraries {
			if !strings.HasPrefix(library, "/usr/lib/") && !strings.HasPrefix(library, "/System/") {
				t.Errorf("%s needs %s, which macOS lacks", path, library)
			}
		}
		for _, symbol := range arch.Symtab.Syms[arch.Dysymtab.Iextdefsym:][:arch.Dysymtab.Nextdefsym] {
			names[i] = append(names[i], strings.TrimPrefix(symbol.Name, "_"))
		}
	}
	return names
}

func readPlist(t *testing.T, path string) map[string]string {
	t.Helper()
	var plist struct {
		Keys   []string `xml:"dict>key"`
		Values []string `xml:"dict>string"`
	}
	must(t, xml.Unmarshal([]byte(read(t, path)), &plist))
	info := map[string]string{}
	for i, key := range plist.Keys {
		info[key] = plist.Values[i]
	}
	return info
}
