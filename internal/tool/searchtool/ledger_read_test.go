package searchtool

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestReadTakesFilesAsTheyAreSaved(t *testing.T) {
	const text = "\r\n" + `{"format":"formic ant search","version":1,"count":2}` + "\r\n\r\n" +
		`{"n":2,"rule":"RL","verdict":"cycle"}` + "\r\n" + `{"n":1,"verdict":"highway"}` + "\r\n"
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, saved := range []string{text, "\ufeff" + text, little, big} {
		if _, records, err := ReadResults(t.Context(), []byte(saved), 2); err != nil || len(records) != 2 || records[1].Rule != "RL" {
			t.Errorf("%q gives %+v, %v", saved, records, err)
		}
	}
	_, _, err := ReadResults(t.Context(), []byte(strings.Replace(text, "cycle", "?", 1)), 2)
	if err == nil || !strings.HasPrefix(err.Error(), "line 4 ") {
		t.Errorf("a fault on line 4 gives %v", err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(`{"format":"formic ant search","version":1,"count":2}` + "\n" + `{"n":2,"rule":"RL","verdict":"cycle"}` + "\n" + `{"n":1,"verdict":"highway"}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		spec, records, _ := ReadResults(t.Context(), data, 3)
		for i, r := range records {
			if i >= 3 || !sound(r, spec.Count) || i > 0 && r.N <= records[i-1].N {
				t.Errorf("record %d is %+v", i, r)
			}
		}
	})
}
