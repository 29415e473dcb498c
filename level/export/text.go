package export

import (
	"bufio"
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/formic-lab/formic/level"
)

// Text returns [level.Map.String], with * for the way.
func (l Level) Text() string {
	if len(l.Way) == 0 {
		return l.String()
	}
	text := []byte(l.String())
	for _, p := range l.Way {
		if tile := &text[p.Y*(l.Width+1)+p.X]; *tile == '.' {
			*tile = '*'
		}
	}
	return string(text)
}

func writeText(w *bufio.Writer, l Level, _ Options) error {
	if len(l.Way) == 0 {
		return l.WriteText(w)
	}
	_, err := w.WriteString(l.Text())
	return err
}

// writeRows writes a number for each tile, with commas, and some text between rows.
func writeRows(w *bufio.Writer, l Level, between string, number func(x, y int) int) {
	var row []byte
	for y := range l.Height {
		for x := range l.Width {
			row = append(strconv.AppendInt(row, int64(number(x, y)), 10), ',')
		}
		if _, err := w.Write(row[:len(row)-1]); err != nil {
			return
		}
		row = append(row[:0], between...)
	}
}

func writeCSV(w *bufio.Writer, l Level, _ Options) error {
	writeRows(w, l, "\n", l.kind)
	return w.WriteByte('\n')
}

func writeJSON(w *bufio.Writer, l Level, _ Options) error {
	head := struct {
		Format  string  `json:"format"`
		Version int     `json:"version"`
		Seed    uint64  `json:"seed,string"` // JavaScript would round a number
		Chunk   []int64 `json:"chunk,omitempty"`
		level.Measures
		Legend [4]string      `json:"legend"`
		Way    [][2]int       `json:"way,omitempty"`
		Rooms  []level.Room   `json:"rooms,omitempty"`
		Things []level.Things `json:"things,omitempty"`
	}{"formic level", 1, l.Seed, nil, level.Measure(l.Map), KindNames, nil, l.Rooms, l.Things}
	if l.Chunk != nil {
		head.Chunk = []int64{l.Chunk.X, l.Chunk.Y}
	}
	for _, p := range l.Way {
		head.Way = append(head.Way, [2]int{p.X, p.Y})
	}
	data, err := json.Marshal(head)
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "%s,\"tiles\":[\n[", data[:len(data)-1])
	writeRows(w, l, "],\n[", l.kind)
	_, err = w.WriteString("]\n]}\n")
	return err
}
