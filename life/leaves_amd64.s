//go:build !purego

#include "textflag.h"

// The 32 rows of 32 cells are in eight groups of four. Register k has row k of every group,
// so most rows have those above and below them in the same lane of the registers on either side.
// The lanes hold groups 0, 1, 4, 5, 2, 3, 6 and 7. These give the lane of the group before, and after.
DATA groupBefore<>+0(SB)/8, $0x0000000000000007
DATA groupBefore<>+8(SB)/8, $0x0000000200000005
DATA groupBefore<>+16(SB)/8, $0x0000000400000001
DATA groupBefore<>+24(SB)/8, $0x0000000600000003
GLOBL groupBefore<>(SB), RODATA|NOPTR, $32

DATA groupAfter<>+0(SB)/8, $0x0000000400000001
DATA groupAfter<>+8(SB)/8, $0x0000000600000003
DATA groupAfter<>+16(SB)/8, $0x0000000200000005
DATA groupAfter<>+24(SB)/8, $0x0000000000000007
GLOBL groupAfter<>(SB), RODATA|NOPTR, $32

// TRANSPOSE swaps rows for groups in each half of Y0 to Y3.
#define TRANSPOSE \
	VPUNPCKLDQ  Y1, Y0, Y4; \
	VPUNPCKHDQ  Y1, Y0, Y5; \
	VPUNPCKLDQ  Y3, Y2, Y6; \
	VPUNPCKHDQ  Y3, Y2, Y7; \
	VPUNPCKLQDQ Y6, Y4, Y0; \
	VPUNPCKHQDQ Y6, Y4, Y1; \
	VPUNPCKLQDQ Y7, Y5, Y2; \
	VPUNPCKHQDQ Y7, Y5, Y3

// ACROSS adds each cell to those on either side.
#define ACROSS(row, ones, twos) \
	VPADDD row, row, Y12; \
	VPSRLD $1, row, Y13; \
	VPXOR  Y12, Y13, Y14; \
	VPAND  Y12, Y13, twos; \
	VPXOR  row, Y14, ones; \
	VPAND  row, Y14, Y14; \
	VPOR   Y14, twos, twos

// SUM adds three bits, of which the first may be in memory. It spoils Y15.
#define SUM(a, b, c, sum, carry) \
	VPXOR a, b, Y15; \
	VPAND a, b, carry; \
	VPXOR c, Y15, sum; \
	VPAND c, Y15, Y15; \
	VPOR  Y15, carry, carry

// NEXT steps a row, given three sums across. A cell lives if the nine add up to 3, or to 4 with itself.
// So the sum's lowest two bits are equal, and unlike the next.
#define NEXT(row, ones0, twos0, ones1, twos1, ones2, twos2) \
	SUM(ones0, ones1, ones2, Y12, Y13); \
	VPOR   Y12, row, row; \
	VPXOR  twos0, twos1, Y14; \
	VPXOR  twos2, Y13, Y15; \
	VPXOR  Y14, Y12, Y12; \
	VPXOR  Y15, Y12, Y12; \
	VPANDN row, Y12, row; \
	VPXOR  Y14, Y15, Y12; \
	VPAND  Y14, Y15, Y14; \
	VPAND  twos2, Y13, Y13; \
	VPAND  twos0, twos1, Y15; \
	VPXOR  Y13, Y14, Y14; \
	VPXOR  Y15, Y14, Y14; \
	VPXOR  Y12, Y14, Y14; \
	VPAND  Y14, row, row

// MIDDLE leaves the middle 16 cells of each row.
#define MIDDLE(rows) \
	VPSLLD $8, rows, rows; \
	VPSRLD $16, rows, rows

// func conwayLeavesAVX2(out, nw, ne, sw, se *[32]byte, steps int)
TEXT ·conwayLeavesAVX2(SB), NOSPLIT, $128-48
	MOVQ       nw+8(FP), AX
	MOVQ       ne+16(FP), BX
	MOVQ       sw+24(FP), SI
	MOVQ       se+32(FP), DI
	MOVQ       steps+40(FP), CX
	VMOVDQU    (AX), Y4
	VMOVDQU    (SI), Y5
	VPUNPCKLWD (BX), Y4, Y0
	VPUNPCKHWD (BX), Y4, Y1
	VPUNPCKLWD (DI), Y5, Y2
	VPUNPCKHWD (DI), Y5, Y3
	TESTQ      CX, CX
	JZ         done
	TRANSPOSE

loop:
	ACROSS(Y0, Y4, Y5)
	ACROSS(Y3, Y10, Y11)
	ACROSS(Y1, Y6, Y7)
	ACROSS(Y2, Y8, Y9)
	VMOVDQU groupBefore<>(SB), Y12
	VPERMD  Y10, Y12, Y13
	VPERMD  Y11, Y12, Y14
	VMOVDQU Y13, 0(SP)
	VMOVDQU Y14, 32(SP)
	VMOVDQU groupAfter<>(SB), Y12
	VPERMD  Y4, Y12, Y13
	VPERMD  Y5, Y12, Y14
	VMOVDQU Y13, 64(SP)
	VMOVDQU Y14, 96(SP)
	NEXT(Y1, Y4, Y5, Y6, Y7, Y8, Y9)
	NEXT(Y2, Y6, Y7, Y8, Y9, Y10, Y11)
	NEXT(Y0, 0(SP), 32(SP), Y4, Y5, Y6, Y7)
	NEXT(Y3, 64(SP), 96(SP), Y10, Y11, Y8, Y9)
	DECQ    CX
	JNZ     loop
	TRANSPOSE

done:
	MIDDLE(Y0)
	MIDDLE(Y1)
	MIDDLE(Y2)
	MIDDLE(Y3)
	VPACKUSDW  Y1, Y0, Y0
	VPACKUSDW  Y3, Y2, Y2
	VPERM2I128 $0x21, Y2, Y0, Y0
	MOVQ       out+0(FP), AX
	VMOVDQU    Y0, (AX)
	VZEROUPPER
	RET
