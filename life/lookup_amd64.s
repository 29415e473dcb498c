//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "rows_amd64.h"

// Each byte holds eight cells. A round looks up one cell of its low nibble and one of
// its high nibble, so four rounds do them all.

// The frame, from R15, which is aligned. A row's WEST and EAST hold its cells' neighbours.
#define UP_WEST 0(R15)
#define UP 32(R15)
#define UP_EAST 64(R15)
#define ROW_WEST 96(R15)
#define ROW 128(R15)
#define ROW_EAST 160(R15)
#define DOWN_WEST 192(R15)

// PREPARE loads the tables of the lookup at AX.
#define PREPARE \
	LEAQ           31(SP), R15; \
	ANDQ           $-32, R15; \
	VPBROADCASTQ   lookup_bits(AX), Y11; \
	VBROADCASTI128 (lookup_shuffles+0)(AX), Y10; \
	VBROADCASTI128 (lookup_shuffles+16)(AX), Y13; \
	VBROADCASTI128 (lookup_shuffles+32)(AX), Y14; \
	VBROADCASTI128 (lookup_shuffles+48)(AX), Y15

// LOOK shifts a cell into the top of each byte of cells. Y2 picks the byte of a table and
// Y1 its bit. The top bit of south is the cell below, and becomes the one after that.
#define LOOK(shift, south, cells) \
	VPSHUFB   Y2, Y10, Y3; \
	VPSHUFB   Y2, Y13, Y4; \
	VPBLENDVB south, Y4, Y3, Y3; \
	VPSHUFB   Y2, Y14, Y4; \
	VPSHUFB   Y2, Y15, Y2; \
	VPBLENDVB south, Y2, Y4, Y4; \
	VPSLLQ    $(shift), Y9, south; \
	VPBLENDVB south, Y4, Y3, Y3; \
	VPSHUFB   Y1, Y11, Y4; \
	VPAND     Y4, Y3, Y3; \
	VPCMPEQB  Y4, Y3, Y3; \
	VPAVGB    Y3, cells, cells

// ROUND does cell k of each nibble. The nibbles of Y0 start with the three cells above
// it, and those of Y1 with the three of its row.
#define ROUND(k) \
	VMOVDQA DOWN_WEST, Y2; \
	VPSLLQ  $(3-k), Y2, Y2; \
	VPAND   lookup_fourths(AX), Y2, Y2; \
	VPAND   lookup_threes(AX), Y0, Y0; \
	VPAND   lookup_threes(AX), Y1, Y1; \
	VPOR    Y2, Y0, Y0; \
	VPAND   lookup_lows(AX), Y0, Y2; \
	LOOK(7-k, Y7, Y5); \
	VPSRLQ  $4, Y0, Y2; \
	VPSRLQ  $4, Y1, Y1; \
	VPAND   lookup_lows(AX), Y2, Y2; \
	LOOK(3-k, Y8, Y6)

#define KEEP(west, mid, east) \
	VMOVDQA Y1, west; \
	VMOVDQA Y0, mid; \
	VMOVDQA Y2, east

#define ROWS(up, row) \
	VMOVDQA up, Y0; \
	VMOVDQA row, Y1

#define ONWARD \
	VPSRLQ $1, Y0, Y0; \
	VPSRLQ $1, Y1, Y1

// LOOKUP is the RULE.
#define LOOKUP(w0, m0, e0, w1, m1, e1, w2, m2, e2) \
	SIDES(w0, m0, e0); \
	KEEP(UP_WEST, UP, UP_EAST); \
	SIDES(w1, m1, e1); \
	KEEP(ROW_WEST, ROW, ROW_EAST); \
	SIDES(w2, m2, e2); \
	VMOVDQA Y1, DOWN_WEST; \
	VMOVDQA Y2, Y9; \
	VPSLLQ  $7, Y0, Y7; \
	VPSLLQ  $3, Y0, Y8; \
	VPXOR   Y5, Y5, Y5; \
	VPXOR   Y6, Y6, Y6; \
	ROWS(UP_WEST, ROW_WEST); \
	ROUND(0); \
	ROWS(UP, ROW); \
	ROUND(1); \
	ROWS(UP, ROW); \
	ONWARD; \
	ROUND(2); \
	ROWS(UP_EAST, ROW_EAST); \
	ONWARD; \
	ROUND(3); \
	VPSRLQ  $4, Y5, Y5; \
	VPOR    Y6, Y5, Y1

// func lookupAVX2(l *lookup, next, west, mid, east *uint64, stride, n int)
TEXT ·lookupAVX2(SB), NOSPLIT, $256-56
	MOVQ l+0(FP), AX
	MOVQ next+8(FP), DI
	MOVQ west+16(FP), R8
	MOVQ mid+24(FP), R9
	MOVQ east+32(FP), R10
	MOVQ stride+40(FP), BX
	MOVQ n+48(FP), CX
	SHLQ $3, BX
	PREPARE
	STEP(LOOKUP, loop)

// func renewByLookupAVX2(l *lookup, old, west, mid, east *column, due uint64) (changed patch)
TEXT ·renewByLookupAVX2(SB), NOSPLIT, $256-72
	MOVQ  l+0(FP), AX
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
	PREPARE
	RENEW(LOOKUP, loop)
	VZEROUPPER
	MOVQ  R11, changed_rows+48(FP)
	MOVQ  R12, changed_west+56(FP)
	MOVQ  R13, changed_east+64(FP)
	RET
