//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "rows_amd64.h"

// SUM adds three bits. Its results may replace the first two.
#define SUM(a, b, c, sum, carry) \
	VPXOR a, b, Y3; \
	VPAND a, b, Y4; \
	VPXOR c, Y3, sum; \
	VPAND c, Y3, Y3; \
	VPOR  Y3, Y4, carry

// FOLD sets low to low ^ bit&high.
#define FOLD(low, bit, high) \
	VPAND bit, high, high; \
	VPXOR high, low, low

// PAIR sums two terms in the cell, Y0. QUAD sums four, in the cell and the ones, Y5.
#define PAIR(at, to) \
	VPAND (at+32)(AX), Y0, to; \
	VPXOR (at)(AX), to, to

#define QUAD(at, to) \
	PAIR(at, to); \
	PAIR(at+64, Y3); \
	FOLD(to, Y5, Y3)

// COUNT sets Y1 to what follows the cells at m1, under the circuit at AX, whose falling and rising
// are in Y14 and Y13. The count's bits go to Y5, Y6, Y8 and Y9 on the way.
#define COUNT(w0, m0, e0, w1, m1, e1, w2, m2, e2) \
	SIDES(w0, m0, e0); \
	VPAND Y14, Y1, Y1; \
	VPAND Y13, Y2, Y2; \
	SUM(Y0, Y1, Y2, Y5, Y6); \
	SIDES(w2, m2, e2); \
	VPAND Y13, Y1, Y1; \
	VPAND Y14, Y2, Y2; \
	SUM(Y0, Y1, Y2, Y7, Y8); \
	SIDES(w1, m1, e1); \
	VPXOR Y1, Y2, Y9; \
	VPAND Y1, Y2, Y10; \
	SUM(Y5, Y7, Y9, Y5, Y7); \
	SUM(Y6, Y8, Y10, Y6, Y8); \
	VPAND Y7, Y6, Y10; \
	VPXOR Y7, Y6, Y6; \
	VPAND Y10, Y8, Y9; \
	VPXOR Y10, Y8, Y8; \
	QUAD(0, Y1); \
	QUAD(128, Y2); \
	FOLD(Y1, Y6, Y2); \
	QUAD(256, Y10); \
	QUAD(384, Y11); \
	FOLD(Y10, Y6, Y11); \
	FOLD(Y1, Y8, Y10); \
	PAIR(512, Y2); \
	FOLD(Y1, Y9, Y2)

// EDGES joins the halves of the words to either side that touch the middle one.
#define EDGES(west, east, to) \
	VMOVDQU  east, to; \
	VPBLENDD $0xAA, west, to, to

// SPREAD moves a bit of each column's sum to the columns beside it. The results replace the sums.
#define SPREAD(sums, edges) \
	VPSRLQ $63, edges, Y3; \
	VPSLLQ $63, edges, edges; \
	VPSRLQ $1, sums, Y4; \
	VPADDQ sums, sums, sums; \
	VPOR   Y3, sums, sums; \
	VPOR   Y4, edges, edges

// CONWAY is COUNT for B3/S23, in less than half the operations. It adds down the columns first, so
// that only two words need shifting. That leaves the count as a one (Y7) and four twos (Y5, Y6, Y8
// and Y2), and a cell lives if just one of the twos is set, and either the one or the cell.
#define CONWAY(w0, m0, e0, w1, m1, e1, w2, m2, e2) \
	EDGES(w0, e0, Y1); \
	EDGES(w1, e1, Y2); \
	EDGES(w2, e2, Y9); \
	SUM(Y1, Y2, Y9, Y1, Y2); \
	VMOVDQU m0, Y6; \
	VMOVDQU m1, Y0; \
	VMOVDQU m2, Y7; \
	VPXOR   Y7, Y6, Y5; \
	VPAND   Y7, Y6, Y6; \
	VPXOR   Y0, Y5, Y7; \
	VPAND   Y0, Y5, Y8; \
	VPOR    Y6, Y8, Y8; \
	SPREAD(Y7, Y1); \
	SPREAD(Y8, Y2); \
	SUM(Y7, Y5, Y1, Y7, Y5); \
	VPOR    Y0, Y7, Y7; \
	VPXOR   Y8, Y2, Y1; \
	VPOR    Y8, Y2, Y2; \
	VPXOR   Y5, Y6, Y3; \
	VPOR    Y5, Y6, Y6; \
	VPXOR   Y3, Y1, Y1; \
	VPXOR   Y6, Y2, Y2; \
	VPAND   Y7, Y1, Y1; \
	VPAND   Y2, Y1, Y1

// func stepAVX2(c *circuit, next, west, mid, east *uint64, stride, n int)
TEXT ·stepAVX2(SB), NOSPLIT, $0-56
	MOVQ c+0(FP), AX
	MOVQ next+8(FP), DI
	MOVQ west+16(FP), R8
	MOVQ mid+24(FP), R9
	MOVQ east+32(FP), R10
	MOVQ stride+40(FP), BX
	MOVQ n+48(FP), CX
	SHLQ $3, BX
	CMPB circuit_conway(AX), $0
	JEQ  other
	STEP(CONWAY, conway)

other:
	VMOVDQU circuit_falling(AX), Y14
	VMOVDQU circuit_rising(AX), Y13
	STEP(COUNT, count)

// func renewAVX2(c *circuit, old, west, mid, east *column, due uint64) (changed patch)
TEXT ·renewAVX2(SB), NOSPLIT, $0-72
	MOVQ  c+0(FP), AX
	MOVQ  old+8(FP), DI
	MOVQ  west+16(FP), R8
	MOVQ  mid+24(FP), R9
	MOVQ  east+32(FP), R10
	MOVQ  due+40(FP), BX
	MOVQ  $(const_tileSide-4), SI
	XORL  R11, R11
	XORL  R12, R12
	XORL  R13, R13
	VPXOR Y12, Y12, Y12
	CMPB  circuit_conway(AX), $0
	JEQ   other
	RENEW(CONWAY, conway)

done:
	VZEROUPPER
	MOVQ R11, changed_rows+48(FP)
	MOVQ R12, changed_west+56(FP)
	MOVQ R13, changed_east+64(FP)
	RET

other:
	VMOVDQU circuit_falling(AX), Y14
	VMOVDQU circuit_rising(AX), Y13
	RENEW(COUNT, count)
	JMP     done
