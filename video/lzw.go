package video

import (
	"encoding/binary"
	"math/bits"
)

const (
	codeBits = 12
	slotBits = 14
	// lastCode is never defined.
	lastCode = 1<<codeBits - 1
)

// A compressor gives the same bytes as compress/lzw, but takes runs of one index, and crosses each in a leap
// for every code that it writes. A look-up for each pixel would take most of a film's time.
//
// LZW matches the longest known string, and every prefix of a known string is known. So the known strings
// that add a run of one index to a given string have every length up to some n. They make a chain, which is
// listed under its first code, and a match skips straight to its min(run, n)th.
type compressor struct {
	// longer is a hash table, small enough to stay in the cache. An entry is an index and a code, and then
	// the first code of the chain that adds the one to the other.
	longer [1 << slotBits]uint32
	chains [lastCode + 1][]uint16 // the codes of each after its first

	// The match in hand is code, and then so many of an index that are still to be looked up.
	code   uint16
	index  byte
	length int

	clearCode, newest uint16
	out               []byte
	bits              uint64
	bitCount          int
}

// hash returns so many bits that depend on all of key.
func hash(key uint32, width int) uint32 { return key * 0x9e3779b1 >> (32 - width) }

// noCode stands for the empty string.
const noCode = lastCode

// start begins a code stream, which will be appended to out.
func (c *compressor) start(out []byte, indexBits int) {
	c.out, c.bits, c.bitCount = out, 0, 0
	c.code, c.length = noCode, 0
	c.clearCode = 1 << indexBits
	c.newest = c.clearCode + 1
	c.forget()
}

// add takes so many of an index.
func (c *compressor) add(index byte, n int) {
	if index != c.index {
		c.match()
		c.index = index
	}
	c.length += n
}

// match takes the run in hand into the match, and writes each code that it cannot lengthen.
func (c *compressor) match() {
	code, n := c.code, c.length
	for n > 0 {
		first := uint16(c.index)
		if code != noCode {
			key := uint32(c.index)<<codeBits | uint32(code)
			slot := hash(key, slotBits)
			for c.longer[slot]>>codeBits != key && c.longer[slot] != 0 {
				slot = (slot + 1) % uint32(len(c.longer))
			}
			if entry := c.longer[slot]; entry != 0 {
				first = uint16(entry & lastCode)
			} else if c.write(code) {
				c.longer[slot] = key<<codeBits | uint32(c.newest)
			}
		}
		code = first
		if n == 1 {
			break
		}
		chain := &c.chains[first&lastCode]
		if n-1 <= len(*chain) {
			code = (*chain)[n-2]
			break
		}
		if len(*chain) > 0 {
			code = (*chain)[len(*chain)-1]
		}
		n -= 1 + len(*chain)
		if c.write(code) {
			*chain = append(*chain, c.newest)
		}
		code = noCode
	}
	c.code, c.length = code, 0
}

// write ends a match. It reports whether the newest code is to be defined, as it is unless all are forgotten.
func (c *compressor) write(code uint16) bool {
	c.emit(code)
	c.newest++
	if c.newest == lastCode {
		c.forget()
		return false
	}
	c.chains[c.newest&lastCode] = c.chains[c.newest&lastCode][:0]
	return true
}

// finish returns the code stream. At least one index must have been added.
func (c *compressor) finish() []byte {
	c.match()
	c.write(c.code)
	c.emit(c.clearCode + 1)
	return binary.LittleEndian.AppendUint64(c.out, c.bits)[:len(c.out)+(c.bitCount+7)/8]
}

func (c *compressor) forget() {
	c.emit(c.clearCode)
	clear(c.longer[:])
	for index := range c.clearCode {
		c.chains[index] = c.chains[index][:0]
	}
	c.newest = c.clearCode + 1
}

// emit writes code in as many bits as the newest code takes.
func (c *compressor) emit(code uint16) {
	c.bits |= uint64(code) << (c.bitCount & 63)
	c.bitCount += bits.Len16(c.newest)
	if c.bitCount >= 48 {
		c.out = binary.LittleEndian.AppendUint64(c.out, c.bits)[:len(c.out)+6]
		c.bits >>= 48
		c.bitCount -= 48
	}
}
