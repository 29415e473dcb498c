package memo

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"runtime"
)

// A node numbers a square of cells. Two nodes of one level are equal exactly if their cells are.
type node uint32

const (
	blank   node = 0 // at every level
	leafBit node = 1 << 31
	unknown node = 1<<32 - 1
)

func (n node) isLeaf() bool { return n&leafBit != 0 }

// A branch is a node above the leaves. Its parts are older than it is.
type branch struct {
	parts  [4]node // in reading order
	result node    // its middle after a quarter of its side in steps, or unknown
}

const branchBytes = 20

// A forest holds each distinct node once, in the order of their making, so that nodes
// which are used together lie together. Its tables have no pointers for Go to trace.
type forest struct {
	rule     Rule
	leafSize int
	leaves   table[byte]
	branches table[branch]
	leafAt   index
	branchAt index

	// What is known of few nodes is kept beside them.
	short  map[shortLeap]node
	counts map[node]count
}

func (f *forest) init(r Rule) {
	f.rule, f.leafSize = r, r.bytes(1<<(2*r.Level))
	f.leaves.reset(f.leafSize)
	f.branches.reset(1)
	f.short, f.counts = map[shortLeap]node{}, map[node]count{}
	f.indexLeaves()
	f.indexBranches()
}

// mapEntryBytes is about what an entry of short or counts takes.
const mapEntryBytes = 64

// Bytes returns the memory in use.
func (f *forest) Bytes() int64 {
	tables := int64(len(f.leaves.items)) + branchBytes*int64(len(f.branches.items))
	slots := int64(len(f.leafAt.items) + len(f.branchAt.items))
	return tables*tableSlack + 4*slots + mapEntryBytes*int64(len(f.short)+len(f.counts))
}

func (f *forest) parts(n node) [4]node { return f.branches.items[n].parts }

// cells returns those of a leaf, until the next is made.
func (f *forest) cells(n node) []byte {
	return f.leaves.items[int(n&^leafBit)*f.leafSize:][:f.leafSize]
}

// An index finds items by their hash, with open addressing. A slot has an item's number in
// the bits of mask and more of its hash above, so a search seldom fetches the wrong item.
type index struct {
	table[uint32]
	mask uint32
	room int // items that may yet be added
}

// rebuild indexes items 1 to n-1, and leaves room for more.
func (x *index) rebuild(n int, hash func(i int) uint64) {
	size := max(256, 1<<bits.Len(uint(n+n/2)))
	x.reset(size)
	x.mask, x.room = uint32(size-1), size/4*3-n
	var hashes [64]uint64
	for first := 1; first < n; first += len(hashes) {
		some := hashes[:min(len(hashes), n-first)]
		for i := range some {
			some[i] = hash(first + i)
		}
		x.addAll(first, some)
	}
}

// addAll indexes some items in a row. It asks the memory for all their slots before it needs any.
func (x *index) addAll(first int, hashes []uint64) {
	slots, mask, seen := x.items, x.mask, uint32(0)
	for _, h := range hashes {
		seen |= slots[uint32(h)&mask]
	}
	runtime.KeepAlive(seen)
	for i, h := range hashes {
		at := uint32(h) & mask
		for slots[at] != 0 {
			at = (at + 1) & mask
		}
		slots[at] = uint32(h>>32)&^mask | uint32(first+i)
	}
}

func (f *forest) indexLeaves() {
	f.leafAt.rebuild(len(f.leaves.items)/f.leafSize, func(i int) uint64 { return hashCells(f.cells(node(i))) })
}

func (f *forest) indexBranches() {
	f.branchAt.rebuild(len(f.branches.items), func(i int) uint64 {
		q := &f.branches.items[i].parts
		return hashParts(q[0], q[1], q[2], q[3])
	})
}

const foldA, foldB = 0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93

func fold(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a^foldA, b^foldB)
	return hi ^ lo
}

func hashParts(a, b, c, d node) uint64 {
	return fold(fold(uint64(a)|uint64(b)<<32, uint64(c)|uint64(d)<<32), 0)
}

func hashCells(cells []byte) (h uint64) {
	for ; len(cells) >= 16; cells = cells[16:] {
		h = fold(h^binary.LittleEndian.Uint64(cells), binary.LittleEndian.Uint64(cells[8:]))
	}
	return fold(h, 0)
}

// leaf returns the node that has these cells.
func (f *forest) leaf(cells []byte) node {
	if bytes.Equal(cells, f.cells(blank)) {
		return blank
	}
	x, h := &f.leafAt, hashCells(cells)
	at, tag := uint32(h)&x.mask, uint32(h>>32)&^x.mask
	for ; x.items[at] != 0; at = (at + 1) & x.mask {
		if i := x.items[at] ^ tag; i <= x.mask && bytes.Equal(cells, f.cells(node(i))) {
			return node(i) | leafBit
		}
	}
	n := node(len(f.leaves.items) / f.leafSize)
	f.leaves.reserve(f.leafSize)
	f.leaves.items = append(f.leaves.items, cells...)
	x.items[at] = tag | uint32(n)
	if x.room--; x.room == 0 {
		f.indexLeaves()
	}
	return n | leafBit
}

// join returns the node that has these parts, which share one level.
func (f *forest) join(a, b, c, d node) node {
	if a|b|c|d == blank {
		return blank
	}
	x, h := &f.branchAt, hashParts(a, b, c, d)
	at, tag := uint32(h)&x.mask, uint32(h>>32)&^x.mask
	for ; x.items[at] != 0; at = (at + 1) & x.mask {
		if i := x.items[at] ^ tag; i <= x.mask {
			if q := &f.branches.items[i].parts; (q[0]^a)|(q[1]^b)|(q[2]^c)|(q[3]^d) == 0 {
				return node(i)
			}
		}
	}
	n := len(f.branches.items)
	if n == cap(f.branches.items) {
		f.branches.reserve(1)
	}
	f.branches.items = f.branches.items[:n+1]
	made := &f.branches.items[n]
	made.parts[0], made.parts[1], made.parts[2], made.parts[3], made.result = a, b, c, d, unknown
	x.items[at] = tag | uint32(n)
	if x.room--; x.room == 0 {
		f.indexBranches()
	}
	return node(n)
}
