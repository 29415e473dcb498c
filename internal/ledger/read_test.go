package ledger

import (
	"testing"
)

func FuzzRead(f *testing.F) {
	f.Add([]byte(`{"format":"formic ant search","version":1,"count":2}` + "\n" + `{"n":2,"rule":"RL","verdict":"cycle"}` + "\n" + `{"n":1,"verdict":"highway"}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		spec, records, _ := Read(t.Context(), data, 3)
		for i, r := range records {
			if i >= 3 || !sound(r, spec.Count) || i > 0 && r.N <= records[i-1].N {
				t.Errorf("record %d is %+v", i, r)
			}
		}
	})
}
