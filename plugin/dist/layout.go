// Package dist builds the plugins, and lays them out as hosts expect.
package dist

import (
	"path/filepath"
	"runtime"

	"github.com/formic-lab/formic/live"
)

// An API is a kind of plugin. It names a folder of sources, and one of results.
type API string

// The APIs.
const (
	FFGL   API = "ffgl"
	Frei0r API = "frei0r"
	OFX    API = "ofx"
)

// CoreFile is the name of the core, which lies beside each shim.
const CoreFile = "formic-core.bin"

// APIs lists them all.
func APIs() []API { return []API{FFGL, Frei0r, OFX} }

// Path returns where a plugin's library is, within a build for a system.
func Path(system string, api API, v live.Variant) string {
	name, extension := fileName(api, v), ".so"
	if system == "windows" {
		extension = ".dll"
	}
	switch {
	case api == OFX:
		return filepath.Join(bundle(system, api, v), "Contents", ofxFolder(system), name+".ofx")
	case api == FFGL && system == "darwin":
		return filepath.Join(bundle(system, api, v), "Contents", "MacOS", name)
	}
	return filepath.Join(string(api), name+extension)
}

// Paths returns every name of a plugin's library, with [Path] first.
func Paths(system string, api API, v live.Variant) []string {
	paths := []string{Path(system, api, v)}
	if api == Frei0r && system == "darwin" {
		// There MLT looks only for .so, and ffmpeg only for .dylib.
		paths = append(paths, filepath.Join(string(api), fileName(api, v)+".dylib"))
	}
	return paths
}

// bundle returns the folder that holds all of a plugin, or "" if it has none.
func bundle(system string, api API, v live.Variant) string {
	switch {
	case api == OFX:
		return filepath.Join(string(api), fileName(api, v)+".ofx.bundle")
	case api == FFGL && system == "darwin":
		return filepath.Join(string(api), fileName(api, v)+".bundle")
	}
	return ""
}

func fileName(api API, v live.Variant) string {
	if api == Frei0r {
		return [...]string{live.Source: "formic", live.Over: "formic_over"}[v]
	}
	return [...]string{live.Source: "Formic", live.Over: "FormicOver"}[v]
}

func ofxFolder(system string) string {
	switch {
	case system == "windows":
		return "Win64"
	case system == "darwin":
		return "MacOS"
	case runtime.GOARCH == "arm64":
		return "Linux-aarch64"
	}
	return "Linux-x86-64"
}

// SelfTest returns the name of the self-test, at the top of a build for a system.
func SelfTest(system string) string {
	if system == "windows" {
		return "formic-selftest.exe"
	}
	return "formic-selftest"
}
