package level

import "math/bits"

// countRegions returns what [Regions.Count] would, in about half the time. It keeps two
// rows of runs, and most runs just take the label of the first one that they meet above.
func (m *Map) countRegions() int {
	above, here := make([]int32, m.Width/2+2), make([]int32, m.Width/2+2)
	var labels forest
	regions := 0
	for y := range m.Height {
		var upBefore, before, carry uint64 // the last bits of the words to the left
		upRuns, runs := 0, 0               // begun in those words; runs are numbered from 1
		for i := range m.Stride + 1 {
			up, word := m.floor(i, y-1), m.floor(i, y)
			upStarts, starts, both := up&^(up<<1|upBefore), word&^(word<<1|before), up&word
			// A run's start carries along it to the first floor above, or else off its end.
			var stops uint64
			stops, carry = bits.Add64(word&^up, starts, carry)
			first := stops & both
			for rest := first; rest != 0; rest &= rest - 1 {
				upTo := rest ^ (rest - 1)
				here[runs+bits.OnesCount64(starts&upTo)] = above[upRuns+bits.OnesCount64(upStarts&upTo)]
			}
			for rest := stops &^ word; rest != 0; rest &= rest - 1 {
				label := int32(len(labels))
				here[runs+bits.OnesCount64(starts&(rest^(rest-1)))], labels = label, append(labels, label)
				regions++
			}
			for rest := both &^ (both<<1 | upBefore&before) &^ first; rest != 0; rest &= rest - 1 {
				upTo := rest ^ (rest - 1)
				a, b := labels.find(here[runs+bits.OnesCount64(starts&upTo)]), labels.find(above[upRuns+bits.OnesCount64(upStarts&upTo)])
				if labels[max(a, b)] = min(a, b); a != b {
					regions--
				}
			}
			upBefore, before = up>>63, word>>63
			upRuns, runs = upRuns+bits.OnesCount64(upStarts), runs+bits.OnesCount64(starts)
		}
		above, here = here, above
	}
	return regions
}
