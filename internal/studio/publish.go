package studio

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/studio/modules"
	"github.com/formic-lab/formic/internal/textfile"
)

const (
	manifestName    = "formic-site.json"
	manifestFormat  = "formic-site"
	manifestVersion = 1

	maxManifestBytes = 1 << 20
)

// A manifest lists an export's files, so that the next knows which it may replace.
type manifest struct {
	Format  string            `json:"format"`
	Version int               `json:"version"`
	Files   map[string]string `json:"files"` // the SHA-256 of each
}

func checksum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// isPlainFile is false of a link, which an export never makes, and must not write through.
func isPlainFile(root *os.Root, name string) bool {
	info, err := root.Lstat(name)
	return err == nil && fs.ValidPath(name) && info.Mode().IsRegular()
}

func isUnchanged(root *os.Root, name, sum string) bool {
	if !isPlainFile(root, name) {
		return false
	}
	data, err := root.ReadFile(name)
	return err == nil && checksum(data) == sum
}

// readManifest reports whether the folder has a manifest.
func readManifest(root *os.Root) (m manifest, ok bool) {
	if !isPlainFile(root, manifestName) {
		return m, false
	}
	file, err := root.Open(manifestName)
	if err != nil {
		return m, false
	}
	defer file.Close()
	text, err := textfile.Read(file, maxManifestBytes)
	ok = err == nil && json.Unmarshal(text, &m) == nil && m.Format == manifestFormat
	return m, ok
}

// survey returns the files of an earlier export that are as it left them, and refuses a folder
// in which anything else has one of the new files' names.
func survey(folder string, files modules.Files) (ours []string, err error) {
	info, err := os.Stat(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file: name a folder", folder)
	}
	// Through a root, so that neither a link nor a manifest leads out of the folder.
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, safefile.Explain(folder, err)
	}
	defer root.Close()
	if earlier, ok := readManifest(root); ok {
		if earlier.Version > manifestVersion {
			return nil, fmt.Errorf("a newer formic exported %s: use that, or choose another folder", folder)
		}
		ours = append(ours, manifestName)
		for name, sum := range earlier.Files {
			if isUnchanged(root, name, sum) {
				ours = append(ours, name)
			}
		}
	}
	for _, name := range append(slices.Sorted(maps.Keys(files)), manifestName) {
		path := filepath.Join(folder, name)
		_, err := root.Lstat(name)
		if errors.Is(err, fs.ErrNotExist) || slices.Contains(ours, name) {
			continue
		}
		if err != nil {
			return nil, safefile.Explain(path, err)
		}
		const advice = "move it, or choose another folder"
		return nil, fmt.Errorf("%s would be replaced, and is not as an export left it: %s", path, advice)
	}
	return ours, nil
}

// publish swaps an earlier export for these files, or else changes nothing.
func publish(folder string, files modules.Files) error {
	ours, err := survey(folder, files)
	if err != nil {
		return err
	}
	files = withManifest(files)
	var made newFolders
	if err := writeTogether(folder, files, &made); err != nil {
		for _, path := range slices.Backward(made) {
			_ = os.Remove(path) // nothing more could be done about it
		}
		return safefile.Explain(folder, err)
	}
	for _, name := range ours {
		if _, replaced := files[name]; !replaced {
			_ = os.Remove(filepath.Join(folder, name)) // the new site is whole, whether this stays or not
		}
		for dir := filepath.Dir(name); dir != "."; dir = filepath.Dir(dir) {
			if info, err := os.Lstat(filepath.Join(folder, dir)); err == nil && info.IsDir() {
				_ = os.Remove(filepath.Join(folder, dir)) // only if it is empty
			}
		}
	}
	return nil
}

func withManifest(files modules.Files) modules.Files {
	m := manifest{manifestFormat, manifestVersion, map[string]string{}}
	for name, data := range files {
		m.Files[name] = checksum(data)
	}
	files = maps.Clone(files)
	files[manifestName], _ = json.MarshalIndent(m, "", "\t") // text always can be
	return files
}

func writeTogether(folder string, files modules.Files, made *newFolders) error {
	var written []*safefile.File
	var paths []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(folder, name)
		if err := made.add(filepath.Dir(path)); err != nil {
			return err
		}
		file, err := safefile.Create(path)
		if err != nil {
			return err
		}
		defer file.Discard()
		if _, err := file.Write(files[name]); err != nil {
			return err
		}
		written = append(written, file)
		paths = append(paths, path)
	}
	return safefile.CommitTogether(written, paths)
}

// newFolders are those that were made, each before what is in it.
type newFolders []string

// add makes a folder and its parents, where they are missing.
func (made *newFolders) add(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) || filepath.Dir(path) == path {
		return err
	}
	if err := made.add(filepath.Dir(path)); err != nil {
		return err
	}
	*made = append(*made, path)
	return os.Mkdir(path, 0o777)
}
