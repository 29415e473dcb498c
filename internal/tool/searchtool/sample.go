package searchtool

import "github.com/formic-lab/formic/ant/search"

// A sample keeps evenly spaced records of any number that it is offered.
type sample struct {
	records  []search.Record
	offered  int64
	halvings int
}

func (s *sample) add(r search.Record) {
	if s.offered%(1<<s.halvings) == 0 {
		s.records = append(s.records, r)
	}
	s.offered++
	if len(s.records) == 2*maxCards {
		s.records = s.spread(maxCards)
		s.halvings++
	}
}

// spread returns n of the records, evenly spaced.
func (s *sample) spread(n int) []search.Record {
	picked := make([]search.Record, n)
	for i := range picked {
		picked[i] = s.records[i*len(s.records)/n]
	}
	return picked
}
