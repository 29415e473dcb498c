package live

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/formic-lab/formic/internal/textfile"
)

const (
	presetVersion  = 2 // which added sensitivity and the colours
	maxPresetBytes = 1 << 20
)

// A Preset sets some of the controls.
type Preset struct {
	Name   string // as hosts show it
	Key    string // as it is typed
	values map[ID]string
}

//go:embed presets/*.toml
var presetFiles embed.FS

// Presets returns those that are built in. Hosts store their places in the list, so
// a new one goes at the end.
func Presets() (all []Preset) {
	for _, key := range PresetKeys() {
		p, _ := FindPreset(key)
		all = append(all, p)
	}
	return all
}

// PresetKeys lists the keys of [Presets], and reads none of them: a file's name is its place and its key.
func PresetKeys() (keys []string) {
	files, _ := presetFiles.ReadDir("presets") // they are built in, and tested
	for _, file := range files {
		_, key, _ := strings.Cut(strings.TrimSuffix(file.Name(), ".toml"), "-")
		keys = append(keys, key)
	}
	return keys
}

// FindPreset returns the built-in preset of that name or key, in either case.
func FindPreset(name string) (Preset, bool) {
	i := slices.Index(PresetKeys(), looseKey.Replace(strings.ToLower(name)))
	if i < 0 {
		return Preset{}, false
	}
	files, _ := presetFiles.ReadDir("presets")
	file, _ := presetFiles.Open(path.Join("presets", files[i].Name()))
	p, err := ReadPreset(file)
	return p, err == nil
}

// ReadPreset reads TOML in which each key is a control, apart from name and version.
func ReadPreset(r io.Reader) (Preset, error) {
	text, err := textfile.Read(r, maxPresetBytes)
	if errors.Is(err, textfile.ErrTooLarge) {
		return Preset{}, errors.New("it is over 1 MiB, so it is no preset")
	} else if err != nil {
		return Preset{}, err
	}
	if err := textfile.CheckTOMLDepth(text); err != nil {
		return Preset{}, err
	}
	var fields map[string]any
	if err := toml.Unmarshal(text, &fields); err != nil {
		if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, column := bad.Position()
			return Preset{}, fmt.Errorf(`line %d, column %d: %s; write lines such as speed = 600 and palette = "heat"`, line, column, oneLine(err))
		}
		return Preset{}, errors.New(oneLine(err))
	}
	p, trial := Preset{values: map[ID]string{}}, Defaults(Over)
	if version, ok := fields["version"]; ok && !slices.Contains([]string{"1", "2"}, fmt.Sprint(version)) {
		return p, fmt.Errorf("the preset has version %.20q, and this formic reads up to %d", fmt.Sprint(version), presetVersion)
	}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		value := fmt.Sprint(fields[key])
		if _, isList := fields[key].([]any); isList && strings.HasPrefix(strings.ToLower(key), "colo") {
			value = value[1 : len(value)-1] // without its brackets
		}
		if err := p.read(&trial, key, value); err != nil {
			return p, err
		}
	}
	return p, nil
}

func oneLine(err error) string {
	return strings.Join(strings.Fields(strings.TrimPrefix(err.Error(), "toml: ")), " ")
}

func (p *Preset) read(trial *Settings, key, value string) error {
	switch strings.ToLower(key) {
	case "version":
		return nil
	case "name":
		p.Name, p.Key = value, looseKey.Replace(strings.ToLower(value))
		return nil
	}
	id, err := Find(key)
	if err != nil {
		return err
	}
	if _, twice := p.values[id]; twice {
		return fmt.Errorf("%s is set twice: keep one", table[id].Key)
	}
	if err := trial.Parse(id, value); err != nil {
		return fmt.Errorf("%s = %.60q: %w", table[id].Key, value, err)
	}
	p.values[id] = value
	return nil
}

// Sets reports whether the preset names a control.
func (p Preset) Sets(id ID) bool {
	_, named := p.values[id]
	return named
}

// Apply sets the controls that p names, as far as the variant has them and their values.
func (s *Settings) Apply(p Preset) {
	for id := range controlCount {
		if value, ok := p.values[id]; ok && (s.variant == Over || !table[id].overOnly) {
			_ = s.Parse(id, value) // only a Source can refuse it, for want of a clip
		}
	}
}

// WritePreset writes every control's value as a preset.
func (s *Settings) WritePreset(w io.Writer) error {
	text := fmt.Sprintf("version = %d\n", presetVersion)
	for _, c := range Controls(s.variant) {
		switch value := c.Format(s.values[c.ID]); {
		case c.ID == Rule:
			text += fmt.Sprintf("%s = %q\n", c.Key, strings.Join(strings.Fields(s.ruleText()), ""))
		case c.Kind == Text && c.ID != TypedRule:
			list, _ := parseColours(c.ID, s.Text(c.ID)) // a mistake gives none
			text += fmt.Sprintf("%s = %q\n", c.Key, formatColours(list))
		case c.Kind == Choice:
			text += fmt.Sprintf("%s = %q\n", c.Key, strings.ToLower(value))
		case c.Kind == Switch:
			text += fmt.Sprintf("%s = %t\n", c.Key, s.on(c.ID))
		case c.Kind == Slider || c.Kind == Whole:
			text += fmt.Sprintf("%s = %s\n", c.Key, value)
		}
	}
	_, err := io.WriteString(w, text)
	return err
}
