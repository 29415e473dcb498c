package stage

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
)

const (
	savedVersion = 1
	// longValue is the length from which a value is saved as a file, so that it is sent and stored once.
	longValue = 1 << 10
)

// savedHistory is what the page stores for a room, beside its files.
type savedHistory struct {
	Version int              `json:"version"`
	Now     []savedSetting   `json:"now"`
	Undo    [][]savedSetting `json:"undo"`
	Redo    [][]savedSetting `json:"redo"`
}

type savedSetting struct {
	Setting
	Long bool `json:"long,omitempty"` // Value is the ID of a file that holds it
}

// Save returns the document and its steps, for [History.Start], and the files that they need.
// It forgets other files, and the oldest steps while there are too many bytes.
func (h *History) Save() (text []byte, files []*Handed) {
	needed, size := map[string]*Handed{}, 0
	save := func(document List) (saved []savedSetting) {
		for _, s := range document {
			long := len(s.Value) >= longValue
			if strings.HasPrefix(s.Value, idPrefix) {
				size += h.need(needed, s.Value)
			}
			if long {
				s.Value = h.longFile(s.Value).ID
				size += h.need(needed, s.Value)
			}
			saved = append(saved, savedSetting{s, long})
		}
		return saved
	}
	// The nearest steps are the last.
	saveSteps := func(steps *[]List) (saved [][]savedSetting) {
		for i := len(*steps) - 1; i >= 0 && size <= maxKeptBytes; i-- {
			saved = append(saved, save((*steps)[i]))
		}
		*steps = (*steps)[len(*steps)-len(saved):]
		slices.Reverse(saved)
		return saved
	}
	history := savedHistory{Version: savedVersion, Now: save(h.now)}
	history.Undo = saveSteps(&h.undo)
	history.Redo = saveSteps(&h.redo)
	h.files = needed
	maps.DeleteFunc(h.long, func(_ string, file *Handed) bool { return needed[file.ID] == nil })
	text, _ = json.Marshal(history) // text always can be
	for _, id := range slices.Sorted(maps.Keys(needed)) {
		files = append(files, needed[id])
	}
	return text, files
}

// need notes the files whose IDs are in a value, and returns the bytes that they add.
func (h *History) need(needed map[string]*Handed, ids string) (size int) {
	for id := range strings.FieldsSeq(ids) {
		if file := h.files[id]; file != nil && needed[id] == nil {
			needed[id] = file
			size += len(file.Data)
		}
	}
	return size
}

// longFile returns the file of a long value, which is made only once.
func (h *History) longFile(value string) *Handed {
	if h.long[value] == nil {
		h.long[value] = h.Keep("", []byte(value))
	}
	return h.long[value]
}

// load takes the steps of a saved history, and returns its document.
func (h *History) load(text []byte) (List, error) {
	var saved savedHistory
	if len(text) == 0 {
		return nil, nil
	}
	if err := json.Unmarshal(text, &saved); err != nil || saved.Version != savedVersion {
		return nil, errors.New("the work that this browser has kept is damaged, or from a newer formic")
	}
	load := func(saved []savedSetting) (document List) {
		for _, s := range saved[:min(len(saved), maxSettings)] {
			if file := h.files[s.Value]; s.Long && file != nil {
				s.Value = string(file.Data)
			}
			document = append(document, s.Setting)
		}
		return document
	}
	for _, step := range saved.Undo {
		h.undo = append(h.undo, load(step))
	}
	for _, step := range saved.Redo {
		h.redo = append(h.redo, load(step))
	}
	return load(saved.Now), nil
}
