//go:build !purego

package leap

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// preferHugePages spares a large table most of its page faults, and each look-up a walk of the page tables.
func preferHugePages(entries []entry) {
	const hugePage = 2 << 20
	table := unsafe.Slice((*byte)(unsafe.Pointer(&entries[0])), len(entries)*int(unsafe.Sizeof(entry{})))
	lead := int(-uintptr(unsafe.Pointer(&table[0])) % hugePage)
	if whole := (len(table) - lead) &^ (hugePage - 1); whole > 0 {
		_ = unix.Madvise(table[lead:][:whole], unix.MADV_HUGEPAGE) // it is only advice
	}
}
