package evolve

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/formic-lab/formic/internal/textfile"
)

const (
	fileFormat   = "formic cave rule"
	fileVersion  = 1
	maxFileBytes = 1 << 20
)

type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

type ruleFile struct {
	header
	Rule
}

// WriteRule writes a rule's file, which is JSON.
func WriteRule(w io.Writer, r Rule) error {
	e := json.NewEncoder(w)
	e.SetIndent("", "  ")
	return e.Encode(ruleFile{header{fileFormat, fileVersion}, r})
}

// ReadRule reads and checks what [WriteRule] wrote.
func ReadRule(r io.Reader) (Rule, error) {
	data, err := textfile.Read(r, maxFileBytes)
	if err != nil {
		return Rule{}, err
	}
	file := ruleFile{Rule: Rule{Fill: -1}} // so that a missing fill is not taken for 0
	if !bytes.Contains(data, []byte(fileFormat)) {
		return Rule{}, errors.New("this is not a rule: make one with formic evolve -o rule.json")
	} else if err := json.Unmarshal(data, &file.header); err != nil {
		return Rule{}, explain(data, err)
	} else if file.Version != fileVersion {
		return Rule{}, fmt.Errorf("the rule has version %d, and this formic reads version %d: update formic, or evolve it again", file.Version, fileVersion)
	}
	d := json.NewDecoder(bytes.NewReader(data))
	d.DisallowUnknownFields()
	if err := d.Decode(&file); err != nil {
		return Rule{}, explain(data, err)
	}
	return file.Rule, file.Check()
}

func explain(data []byte, err error) error {
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n")) }
	if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w; write it as JSON", line(bad.Offset), err)
	} else if bad, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf(`line %d: this %s does not belong here; write counts in quotes, as "5-8", and other numbers whole`, line(bad.Offset), bad.Value)
	} else if name, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		return fmt.Errorf("a rule has no field %.40s: check its spelling", name)
	}
	return err
}
