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

// readManifest reports whether the folder has a manifest.
func readManifest(root *os.Root) (m manifest, ok bool) {
	if info, err := root.Stat(manifestName); err != nil || !info.Mode().IsRegular() {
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
	if info, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err == nil && !info.IsDir() {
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
			if data, err := root.ReadFile(name); err == nil && fs.ValidPath(name) && checksum(data) == sum {
				ours = append(ours, name)
			}
		}
	}
	for _, name := range append(slices.Sorted(maps.Keys(files)), manifestName) {
		if _, err := root.Lstat(name); errors.Is(err, fs.ErrNotExist) || slices.Contains(ours, name) {
			continue
		} else if err != nil {
			return nil, safefile.Explain(filepath.Join(folder, name), err)
		}
		return nil, fmt.Errorf("%s would be replaced, and is not as an export left it: move it, or choose another folder", filepath.Join(folder, name))
	}
	return ours, nil
}

// publish swaps an earlier export for these files, or else changes nothing.
func publish(folder string, files modules.Files) (err error) {
	ours, err := survey(folder, files)
	if err != nil {
		return err
	}
	var j journey
	defer func() {
		if err != nil {
			j.goBack()
			err = safefile.Explain(folder, err)
		}
	}()
	if err := j.makeFolder(folder); err != nil {
		return err
	}
	staging, remove, err := safefile.Stage(folder)
	if err != nil {
		return err
	}
	defer remove()
	files = withManifest(files)
	names := slices.Sorted(maps.Keys(files))
	for i, name := range names {
		if err := os.WriteFile(filepath.Join(staging, fmt.Sprint("new", i)), files[name], 0o666); err != nil {
			return err
		}
	}
	if err := swap(folder, staging, ours, names); err != nil {
		return err
	}
	for _, name := range ours {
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

// swap moves the old files into staging and the new ones out of it, or else puts all back.
func swap(folder, staging string, old, names []string) (err error) {
	var j journey
	defer func() {
		if err != nil {
			j.goBack()
		}
	}()
	for i, name := range old {
		if err := j.move(filepath.Join(folder, name), filepath.Join(staging, fmt.Sprint("old", i))); err != nil {
			return err
		}
	}
	for i, name := range names {
		if err := j.move(filepath.Join(staging, fmt.Sprint("new", i)), filepath.Join(folder, name)); err != nil {
			return err
		}
	}
	return nil
}

// A journey is changes to files, each as what undoes it.
type journey []func() error

func (j *journey) makeFolder(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) || filepath.Dir(path) == path {
		return err
	} else if err := j.makeFolder(filepath.Dir(filepath.Clean(path))); err != nil {
		return err
	} else if err := os.Mkdir(path, 0o777); err != nil {
		return err
	}
	*j = append(*j, func() error { return os.Remove(path) })
	return nil
}

func (j *journey) move(from, to string) error {
	if err := j.makeFolder(filepath.Dir(to)); err != nil {
		return err
	} else if err := os.Rename(from, to); err != nil {
		return err
	}
	*j = append(*j, func() error { return os.Rename(to, from) })
	return nil
}

func (j *journey) goBack() {
	for _, undo := range slices.Backward(*j) {
		_ = undo() // nothing more could be done about it
	}
}
