//go:build !purego

package memo

import "golang.org/x/sys/cpu"

// joinAll is joinAllPortable, eight slots at a time where the processor can. At least one must be wanted.
func (f *forest) joinAll(nodes []node, wanted []search) {
	if !cpu.X86.HasAVX2 {
		f.joinAllPortable(nodes, wanted)
		return
	}
	_ = nodes[len(wanted)-1] // the assembly checks no bounds
	missed := findAVX2(&f.branchAt.items[0], f.branchAt.mask, &f.branches.items[0], &nodes[0], &wanted[0], len(wanted))
	for k := range wanted[:missed] {
		i := wanted[k].slot
		q := &wanted[i].parts
		nodes[i] = f.join(q[0], q[1], q[2], q[3])
	}
}

// findAVX2 finds most of the wanted branches that exist. It returns how many it missed, and lists their
// places in the slot fields of the first so many searches.
//
//go:noescape
func findAVX2(slots *uint32, mask uint32, branches *branch, nodes *node, wanted *search, n int) (missed int)
