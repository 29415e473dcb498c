package search

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

// plainJSON is what the fields' tags say.
func plainJSON(r Record) []byte {
	head, _ := json.Marshal(struct {
		Case
		Memory int64  `json:"memory,omitzero"`
		Name   string `json:"name,omitzero"`
	}{r.Case, r.Memory, r.Name})
	tail, _ := json.Marshal(r.Result)
	return slices.Concat(head[:len(head)-1], []byte(","), tail[1:])
}

// scramble fills most fields, so that one which the coder lacks is noticed.
func scramble(v reflect.Value, random *rand.Rand) {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for field, value := range v.Fields() {
			if field.Name != "Ants" { // a case is one ant
				scramble(value, random)
			}
		}
	case random.IntN(4) == 0:
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		scramble(v.Elem(), random)
	case kind == reflect.Slice:
		n := random.IntN(3)
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		for i := range n {
			scramble(v.Index(i), random)
		}
	case kind == reflect.String:
		texts := []string{"unresolved", "highway", "{{{1,'N',0}}}", "t(n) = 2n + 1", "a\"\\<\n", "n²"}
		v.SetString(texts[random.IntN(4+2*(random.IntN(8)/7))])
	case kind == reflect.Bool:
		v.SetBool(true)
	case v.CanFloat():
		v.SetFloat([]float64{0.5, -1.27, 1e-9, 1e30, 1}[random.IntN(5)])
	case v.CanInt():
		v.SetInt(int64(random.Uint64()) >> random.IntN(64))
	default:
		v.SetUint(random.Uint64() >> random.IntN(64))
	}
}

func checkParse(t *testing.T, text []byte) {
	var want Record
	wantErr := json.Unmarshal(text, &want)
	if got, err := ParseRecord(text); !reflect.DeepEqual(got, want) || (err == nil) != (wantErr == nil) {
		t.Fatalf("%s: got %+v and %v, want %+v and %v", text, got, err, want, wantErr)
	}
}

func TestCoderEqualsEncodingJSON(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var r Record
		scramble(reflect.ValueOf(&r).Elem(), random)
		text := r.AppendJSON(nil)
		if want := plainJSON(r); !bytes.Equal(text, want) {
			t.Fatalf("got %s, want %s", text, want)
		}
		checkParse(t, text)
		text[random.IntN(len(text))] = `0-.,"]} `[random.IntN(8)]
		checkParse(t, text)

		j := job{Cases: []Case{}}
		scramble(reflect.ValueOf(&j).Elem(), random)
		var c coder
		c.job(&j)
		if want, _ := json.Marshal(j); !bytes.Equal(c.text, want) {
			t.Fatalf("got %s, want %s", c.text, want)
		}
	}
}

func FuzzParseRecord(f *testing.F) {
	f.Add([]byte(`{"n":1,"rule":"RL","soup":0.5,"size":"8x8","seed":1,"verdict":"highway","onset":3,"drift":[2,-2]}`))
	f.Add([]byte(`{"n":1,"rule":"RLR","verdict":"unresolved","steps":9,"observed":{"law":{"onset":1,"side":"+x",` +
		`"every":1,"step":"t","place":["x"]},"growth":0.5,"returns":0,"watched":9,"symmetry":"none"}}`))
	f.Fuzz(checkParse)
}
