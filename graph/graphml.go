package graph

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

// A graphML reads tokens, so nested graphs and other programs' elements need no care.
type graphML struct {
	*builder
	*xml.Decoder
	axes map[string]string // "x" or "y", by the id of a key
	open []openNode
}

type openNode struct {
	v     int32
	place map[string]float64
}

func (b *builder) readGraphML(text string) error {
	r := graphML{builder: b, Decoder: xml.NewDecoder(strings.NewReader(text)), axes: map[string]string{"x": "x", "y": "y"}}
	r.CharsetReader = func(label string, in io.Reader) (io.Reader, error) {
		if e := charset(label); e != nil && !strings.HasPrefix(strings.ToLower(label), "utf") {
			return e.NewDecoder().Reader(in), nil
		}
		return in, nil
	}
	for rooted := false; ; {
		token, err := r.Token()
		switch t := token.(type) {
		case xml.StartElement:
			if !rooted && t.Name.Local != "graphml" && t.Name.Local != "graph" {
				return fmt.Errorf("this is XML that opens with <%.40s>: save the graph as GraphML", t.Name.Local)
			}
			rooted, err = true, r.start(t)
		case xml.EndElement:
			if t.Name.Local == "node" {
				last := r.open[len(r.open)-1]
				if r.open = r.open[:len(r.open)-1]; len(last.place) == 2 {
					b.places[last.v] = Point{last.place["x"], last.place["y"]}
				}
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if bad, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return lineError{bad.Line, bad.Msg + ": mend the XML, or export it again"}
		} else if err != nil {
			line, _ := r.InputPos()
			return lineError{line, err.Error()}
		}
	}
}

func (r *graphML) start(e xml.StartElement) error {
	attribute := func(name string) string {
		for _, a := range e.Attr {
			if a.Name.Local == name {
				return a.Value
			}
		}
		return ""
	}
	switch e.Name.Local {
	case "key":
		delete(r.axes, attribute("id"))
		if name := strings.ToLower(attribute("attr.name")); name == "x" || name == "y" {
			r.axes[attribute("id")] = name
		}
	case "node":
		if attribute("id") == "" {
			return errors.New(`a node has no name: give it id="..."`)
		}
		r.open = append(r.open, openNode{r.node(attribute("id")), map[string]float64{}})
	case "edge":
		if attribute("source") == "" || attribute("target") == "" {
			return errors.New(`an edge lacks an end: give it source="..." and target="..."`)
		}
		r.edges = append(r.edges, [2]int32{r.node(attribute("source")), r.node(attribute("target"))})
	case "hyperedge":
		return errors.New("a hyperedge has no one meaning here: write it as edges")
	case "Geometry": // yEd's
		return cmp.Or(r.place("x", attribute("x")), r.place("y", attribute("y")))
	case "data":
		if axis := r.axes[attribute("key")]; axis != "" {
			var text string
			if err := r.DecodeElement(&text, &e); err != nil {
				return err
			}
			return r.place(axis, text)
		}
	}
	return nil
}

func (r *graphML) place(axis, text string) error {
	if len(r.open) == 0 || strings.TrimSpace(text) == "" {
		return nil
	}
	x, ok := parseCoordinate(text)
	if !ok {
		return fmt.Errorf("%s is %.40q: write a number, such as 1.5", axis, text)
	}
	r.open[len(r.open)-1].place[axis] = x
	return nil
}
