package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/internal/perform"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
)

// controlFlags are the instrument's controls, and the preset under them.
type controlFlags struct {
	preset  value[string]
	values  map[live.ID]*value[string]
	presses []cue.Cue
}

func (f *controlFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Var(f.preset.as("NAME|FILE", parse.Path).offering(cue.PresetKeys()...), "preset", "start from a TOML file, or "+words.List(cue.PresetKeys(), "or"))
	f.values = map[live.ID]*value[string]{}
	for _, c := range live.Controls(live.Over) {
		if c.Kind == live.Button {
			flags.Var(new(value[time.Duration]).as("TIME", func(text string) (time.Duration, error) {
				at, err := cue.ParseTime(text)
				f.presses = append(f.presses, cue.Cue{At: at, Action: cue.Press(c.ID)})
				return at, err
			}), c.Key, c.Help+", at this second (repeatable)")
			continue
		}
		kind := map[live.Kind]string{live.Choice: "NAME", live.Switch: "bool", live.Text: "RULE", live.Slider: "N", live.Whole: "N"}[c.Kind]
		if c.ID == live.Seed {
			kind = "SEED"
		}
		f.values[c.ID] = new(value[string]).as(kind, func(text string) (string, error) { return text, nil })
		if flag := flags.VarPF(f.values[c.ID], c.Key, "", controlHelp(c)); c.Kind == live.Switch {
			flag.NoOptDefVal = "true"
		}
		if c.ID == live.Rule || c.Kind == live.Text {
			f.values[c.ID].offering(antRuleNames()...)
		} else {
			f.values[c.ID].offering(strings.Fields(strings.ToLower(strings.Join(c.Choices, " ")))...)
		}
	}
}

func inSource(id live.ID) bool {
	return slices.ContainsFunc(live.Controls(live.Source), func(c live.Control) bool { return c.ID == id })
}

// controlHelp takes a control as Over has it.
func controlHelp(c live.Control) string {
	var notes []string
	source := c.ID.Control(live.Source)
	switch {
	case c.ID == live.Rule:
		notes = append(notes, "any letters, name or table")
	case c.Kind == live.Choice:
		notes = append(notes, words.List(c.Choices, "or"))
	case c.Kind == live.Slider || c.Kind == live.Whole:
		notes = append(notes, c.Format(c.Min)+" to "+c.Format(c.Max))
	}
	switch {
	case c.Kind == live.Switch && c.Default != 0:
		notes = append(notes, "on unless --"+c.Key+"=off")
	case source.Default != c.Default:
		notes = append(notes, "default "+c.Format(source.Default)+", or "+c.Format(c.Default)+" with --clip")
	case c.Default != 0 || c.Kind == live.Choice:
		notes = append(notes, "default "+c.Format(c.Default))
	}
	if !inSource(c.ID) {
		notes = append(notes, "needs --clip")
	}
	if len(notes) == 0 {
		return c.Help
	}
	return c.Help + " (" + strings.Join(notes, "; ") + ")"
}

// settings lays the flags over the preset, and that over the defaults.
func (f *controlFlags) settings(v live.Variant) (live.Settings, error) {
	s := live.Defaults(v)
	if f.preset.given {
		preset, err := perform.PresetsIn("")(f.preset.v)
		if err != nil {
			if err = fmt.Errorf("--preset %.200q: %w", f.preset.v, err); strings.ContainsAny(f.preset.v, `./\`) {
				err = failed(err) // the fault is in a file
			}
			return s, err
		}
		s.Apply(preset)
	}
	for _, c := range live.Controls(live.Over) {
		flag := f.values[c.ID]
		if flag == nil || !flag.given {
			continue
		} else if v == live.Source && !inSource(c.ID) {
			return s, fmt.Errorf("--%s acts on a clip: add --clip FILE, or leave it out", c.Key)
		}
		text := flag.v
		if _, number := words.ParseDecimal(text); c.ID == live.Seed && !number {
			if hash, err := parse.Seed(text); err == nil { // any text is a seed, as in other commands
				text = strconv.FormatUint(hash%uint64(c.Max+1), 10)
			}
		}
		if err := s.Parse(c.ID, text); err != nil {
			return s, fmt.Errorf("--%s %.60q: %w", c.Key, flag.v, err)
		}
	}
	return s, nil
}
