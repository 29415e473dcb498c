package memo

// A search is a branch that is wanted, and how far the search for it has got.
type search struct {
	parts      [4]node
	hash       uint64
	slot, head uint32
}

func (s *search) set(a, b, c, d node) { s.parts[0], s.parts[1], s.parts[2], s.parts[3] = a, b, c, d }

// joinAllPortable is join for many. It asks the memory for all their slots, and then for all their
// branches, before it needs any.
func (f *forest) joinAllPortable(nodes []node, wanted []search) {
	slots, mask := f.branchAt.items, f.branchAt.mask
	for i := range wanted {
		s := &wanted[i]
		s.hash = hashParts(s.parts[0], s.parts[1], s.parts[2], s.parts[3])
		s.slot = slots[uint32(s.hash)&mask]
	}
	for i := range wanted {
		s := &wanted[i]
		at, tag, slot := uint32(s.hash), uint32(s.hash>>32)&^mask, s.slot
		for slot != 0 && slot^tag > mask {
			at++
			slot = slots[at&mask]
		}
		nodes[i], s.head = node(slot&mask), uint32(f.branches.items[slot&mask].parts[0])
	}
	for i := range wanted {
		q, found := &wanted[i].parts, &f.branches.items[nodes[i]].parts
		if (q[0]^node(wanted[i].head))|(q[1]^found[1])|(q[2]^found[2])|(q[3]^found[3]) != 0 {
			nodes[i] = f.join(q[0], q[1], q[2], q[3])
		}
	}
}
