package search

import (
	"bytes"
	"encoding/json"
	"math"
	"strconv"

	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/growth"
)

// At a small budget, encoding/json would take longer than the analysis. So a record's fields are listed
// here once, for a coder that either writes or reads them. It reads only the very text that it would
// write, and leaves any other to encoding/json.

// AppendJSON appends r as one flat object.
func (r Record) AppendJSON(text []byte) []byte {
	c := coder{text: text}
	c.record(&r)
	return c.text
}

// MarshalJSON is [Record.AppendJSON]. The method of the embedded result would leave out all the rest.
func (r Record) MarshalJSON() ([]byte, error) { return r.AppendJSON(nil), nil }

// ParseRecord is [json.Unmarshal] for a record.
func ParseRecord(text []byte) (Record, error) { return decode(text, (*coder).record) }

func decode[T any](text []byte, code func(*coder, *T)) (T, error) {
	var v T
	c := &coder{text: text, reading: true}
	code(c, &v)
	*c = coder{text: make([]byte, 0, len(text))}
	if code(c, &v); bytes.Equal(c.text, text) {
		return v, nil
	}
	v = *new(T)
	err := json.Unmarshal(text, &v)
	return v, err
}

type coder struct {
	text    []byte // written so far, or left to read
	reading bool
}

func (c *coder) records(rs *[]Record) { list(c, rs, (*coder).record) }

func (c *coder) job(j *job) {
	c.mark(`{"lattice":`)
	whole(c, &j.Lattice)
	c.mark(`,"budget":{"steps":`)
	whole(c, &j.Budget.Steps)
	c.mark(`,"memory":`)
	whole(c, &j.Budget.Memory)
	c.mark(`},"cases":`)
	list(c, &j.Cases, func(c *coder, k *Case) {
		c.caseFields(k)
		c.mark("}")
	})
	c.mark("}")
}

func (c *coder) caseFields(k *Case) {
	c.mark(`{"n":`)
	whole(c, &k.N)
	c.mark(`,"rule":`)
	quoted(c, &k.Rule)
	if c.has(`,"soup":`, k.Density != 0) {
		c.fraction(&k.Density)
	}
	optionalText(c, `,"size":`, &k.Size)
	optionalWhole(c, `,"seed":`, &k.Seed)
}

func (c *coder) record(r *Record) {
	c.caseFields(&r.Case)
	optionalWhole(c, `,"memory":`, &r.Memory)
	optionalText(c, `,"name":`, &r.Name)
	c.mark(`,"verdict":`)
	quoted(c, &r.Verdict)
	optionalWhole(c, `,"period":`, &r.Period)
	if c.has(`,"onset":`, r.Verdict != analysis.Unresolved) {
		whole(c, &r.Onset)
	}
	if c.has(`,"drift":`, r.Drift != nil) {
		list(c, &r.Drift, whole)
	}
	optionalWhole(c, `,"steps":`, &r.Steps)
	optionalText(c, `,"limit":`, &r.Limit)
	if c.has(`,"observed":{`, r.Observed != nil) {
		c.observed(made(&r.Observed))
	}
	c.mark("}")
}

func (c *coder) observed(o *analysis.Observed) {
	if c.has(`"kind":`, o.Kind != "") {
		quoted(c, &o.Kind)
		c.mark(",")
	}
	if c.has(`"law":`, o.Law != nil) {
		c.law(made(&o.Law))
		c.mark(",")
	}
	c.mark(`"growth":`)
	c.fraction(&o.Growth)
	c.mark(`,"returns":`)
	whole(c, &o.Returns)
	c.mark(`,"watched":`)
	whole(c, &o.Watched)
	c.mark(`,"symmetry":`)
	quoted(c, &o.Symmetry)
	c.mark("}")
}

func (c *coder) law(l *growth.Law) {
	c.mark(`{"onset":`)
	whole(c, &l.Onset)
	c.mark(`,"side":`)
	quoted(c, &l.Side)
	c.mark(`,"every":`)
	whole(c, &l.Every)
	if c.has(`,"bursts":true`, l.Bursts) && c.reading {
		l.Bursts = true
	}
	c.mark(`,"step":`)
	quoted(c, &l.Step)
	optionalText(c, `,"population":`, &l.Population)
	if c.has(`,"place":`, l.Place != nil) {
		list(c, &l.Place, quoted)
	}
	c.mark("}")
}

// has writes a mark if it is wanted, or reads it if it comes next. It reports whether it did.
func (c *coder) has(mark string, wanted bool) bool {
	if !c.reading {
		if wanted {
			c.text = append(c.text, mark...)
		}
		return wanted
	}
	next := len(c.text) >= len(mark) && string(c.text[:len(mark)]) == mark
	if next {
		c.text = c.text[len(mark):]
	}
	return next
}

func (c *coder) mark(mark string) { c.has(mark, true) }

// digits reads what could be a number.
func (c *coder) digits() (number []byte) {
	n := 0
	for n < len(c.text) && c.text[n]-'-' <= '9'-'-' {
		n++
	}
	number, c.text = c.text[:n], c.text[n:]
	return number
}

// unusual writes what is seldom met. Nothing in a record fails to be written.
func (c *coder) unusual(v any) {
	text, _ := json.Marshal(v)
	c.text = append(c.text, text...)
}

func (c *coder) fraction(v *float64) {
	switch size := math.Abs(*v); {
	case c.reading:
		*v, _ = strconv.ParseFloat(string(c.digits()), 64)
	case size == 0 || 1e-6 <= size && size < 1e21:
		c.text = strconv.AppendFloat(c.text, *v, 'f', -1, 64)
	default:
		c.unusual(*v)
	}
}

type integer interface{ ~uint8 | int | int64 | uint64 }

func whole[T integer](c *coder, v *T) {
	switch {
	case c.reading:
		n, _ := strconv.Atoi(string(c.digits()))
		*v = T(n)
	case *v < 0:
		c.text = strconv.AppendInt(c.text, int64(*v), 10)
	default:
		c.text = strconv.AppendUint(c.text, uint64(*v), 10)
	}
}

func quoted[T ~string](c *coder, v *T) {
	if c.reading {
		c.mark(`"`)
		var text []byte
		text, c.text, _ = bytes.Cut(c.text, []byte{'"'})
		*v = T(text)
		return
	}
	for _, b := range []byte(*v) {
		if b < ' ' || b > '~' || b == '"' || b == '\\' || b == '<' || b == '>' || b == '&' {
			c.unusual(string(*v))
			return
		}
	}
	c.text = append(append(append(c.text, '"'), *v...), '"')
}

func optionalWhole[T integer](c *coder, key string, v *T) {
	if c.has(key, *v != 0) {
		whole(c, v)
	}
}

func optionalText(c *coder, key string, v *string) {
	if c.has(key, *v != "") {
		quoted(c, v)
	}
}

func list[T any](c *coder, items *[]T, code func(*coder, *T)) {
	c.mark("[")
	if c.reading {
		*items = []T{}
	}
	for i := 0; !c.has("]", i == len(*items)) && (i == 0 || c.has(",", true)); i++ {
		if c.reading {
			*items = append(*items, *new(T))
		}
		code(c, &(*items)[i])
	}
}

func made[T any](p **T) *T {
	if *p == nil {
		*p = new(T)
	}
	return *p
}
