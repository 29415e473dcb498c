package search

import (
	"cmp"
	"slices"

	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/growth"
)

// A Summary counts records, and keeps the most notable. Their order makes no
// difference to it.
type Summary struct {
	Highways   int64 `json:"highways"`
	Cycles     int64 `json:"cycles"`
	Unresolved int64 `json:"unresolved"`
	CutShort   int64 `json:"cut_short"` // the unresolved whose memory ran out
	// Kinds counts the unresolved by their growth, and Kindless those that have no kind.
	Kinds    map[growth.Kind]int64 `json:"kinds"`
	Kindless int64                 `json:"kindless,omitzero"`
	// The resolved with the longest periods and the latest onsets, greatest first.
	Longest []Record `json:"longest"`
	Latest  []Record `json:"latest"`

	keep int
}

// NewSummary returns an empty summary that keeps so many records in each ranking.
func NewSummary(keep int) *Summary {
	kinds := map[growth.Kind]int64{}
	for _, kind := range growth.Kinds() {
		kinds[kind] = 0
	}
	return &Summary{Kinds: kinds, Longest: []Record{}, Latest: []Record{}, keep: keep}
}

// Add takes in one record.
func (s *Summary) Add(r Record) {
	switch r.Verdict {
	case analysis.Highway:
		s.Highways++
	case analysis.Cycle:
		s.Cycles++
	default:
		if s.Unresolved++; r.Limit != "" {
			s.CutShort++
		}
		if r.Kind() == "" {
			s.Kindless++
		} else {
			s.Kinds[r.Kind()]++
		}
		return
	}
	s.Longest, s.Latest = s.rank(s.Longest, r, ByPeriod), s.rank(s.Latest, r, ByOnset)
}

// Total returns the number of records.
func (s *Summary) Total() int64 { return s.Highways + s.Cycles + s.Unresolved }

func (s *Summary) rank(ranking []Record, r Record, order func(a, b Record) int) []Record {
	if n := len(ranking); n == s.keep && (n == 0 || order(r, ranking[n-1]) > 0) {
		return ranking
	}
	place, _ := slices.BinarySearchFunc(ranking, r, order)
	ranking = slices.Insert(ranking, place, r)
	return ranking[:min(len(ranking), s.keep)]
}

// ByPeriod puts the longest period first, and the unresolved last.
func ByPeriod(a, b Record) int { return cmp.Or(cmp.Compare(b.Period, a.Period), a.N-b.N) }

// ByOnset puts the latest onset first, and the unresolved last, by the onsets of their laws.
func ByOnset(a, b Record) int {
	lawOnset := func(r Record) int64 {
		if r.Observed == nil || r.Observed.Law == nil {
			return 0
		}
		return r.Observed.Law.Onset
	}
	return cmp.Or(cmp.Compare(b.Onset, a.Onset), cmp.Compare(b.Period, a.Period),
		cmp.Compare(lawOnset(b), lawOnset(a)), a.N-b.N)
}
