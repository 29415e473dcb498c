//go:build !purego

#include "textflag.h"

// Each byte holds eight cells. A round looks up one cell of its low nibble and one of
// its high nibble, so four rounds do them all.

// The frame, from R11, which is aligned. A row's WEST and EAST hold its cells' neighbours.
#define UP_WEST 0(R11)
#define UP 32(R11)
#define UP_EAST 64(R11)
#define ROW_WEST 96(R11)
#define ROW 128(R11)
#define ROW_EAST 160(R11)
#define DOWN_WEST 192(R11)
#define THREES 224(R11)
#define FOURTHS 256(R11)

#define REPEAT(pattern, to) \
	MOVQ         $pattern, DX; \
	VMOVQ        DX, X0; \
	VPBROADCASTQ X0, to

// NEIGHBOURS loads a row's cells into Y0, their west neighbours into Y1 and their east
// neighbours into Y2. Y5 gathers all that is alive.
#define NEIGHBOURS(west, mid, east) \
	VMOVDQU mid, Y0; \
	VMOVDQU west, Y1; \
	VMOVDQU east, Y2; \
	VPSRLQ  $63, Y1, Y1; \
	VPSLLQ  $63, Y2, Y2; \
	VPADDQ  Y0, Y0, Y3; \
	VPSRLQ  $1, Y0, Y4; \
	VPOR    Y3, Y1, Y1; \
	VPOR    Y4, Y2, Y2; \
	VPOR    Y1, Y5, Y5; \
	VPOR    Y2, Y5, Y5

// LOOK shifts a cell into the top of each byte of cells. Y2 picks the byte of a table and
// Y1 its bit. The top bit of south is the cell below, and becomes the one after that.
#define LOOK(shift, south, cells) \
	VPSHUFB   Y2, Y12, Y3; \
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
	VPAND   FOURTHS, Y2, Y2; \
	VPAND   THREES, Y0, Y0; \
	VPAND   THREES, Y1, Y1; \
	VPOR    Y2, Y0, Y0; \
	VPAND   Y10, Y0, Y2; \
	LOOK(7-k, Y7, Y5); \
	VPSRLQ  $4, Y0, Y2; \
	VPSRLQ  $4, Y1, Y1; \
	VPAND   Y10, Y2, Y2; \
	LOOK(3-k, Y8, Y6)

#define ROWS(up, row) \
	VMOVDQA up, Y0; \
	VMOVDQA row, Y1

#define ONWARD \
	VPSRLQ $1, Y0, Y0; \
	VPSRLQ $1, Y1, Y1

// func lookupAVX2(l *lookup, next, west, mid, east *uint64, stride, n int)
TEXT ·lookupAVX2(SB), NOSPLIT, $320-56
	MOVQ l+0(FP), AX
	MOVQ next+8(FP), DI
	MOVQ west+16(FP), R8
	MOVQ mid+24(FP), R9
	MOVQ east+32(FP), R10
	MOVQ stride+40(FP), BX
	MOVQ n+48(FP), CX
	SHLQ $3, BX
	LEAQ 31(SP), R11
	ANDQ $-32, R11
	REPEAT(0x7777777777777777, Y1)
	VMOVDQA Y1, THREES
	REPEAT(0x8888888888888888, Y1)
	VMOVDQA Y1, FOURTHS
	REPEAT(0x0f0f0f0f0f0f0f0f, Y10)
	REPEAT(0x8040201008040201, Y11)
	VBROADCASTI128 0(AX), Y12
	VBROADCASTI128 16(AX), Y13
	VBROADCASTI128 32(AX), Y14
	VBROADCASTI128 48(AX), Y15

loop:
	VPXOR   Y5, Y5, Y5
	NEIGHBOURS((R8), (R9), (R10))
	VMOVDQA Y1, UP_WEST
	VMOVDQA Y0, UP
	VMOVDQA Y2, UP_EAST
	NEIGHBOURS((R8)(BX*1), (R9)(BX*1), (R10)(BX*1))
	VMOVDQA Y1, ROW_WEST
	VMOVDQA Y0, ROW
	VMOVDQA Y2, ROW_EAST
	NEIGHBOURS((R8)(BX*2), (R9)(BX*2), (R10)(BX*2))
	VPTEST  Y5, Y5
	JZ      blank
	VMOVDQA Y1, DOWN_WEST
	VMOVDQA Y2, Y9
	VPSLLQ  $7, Y0, Y7
	VPSLLQ  $3, Y0, Y8
	VPXOR   Y5, Y5, Y5
	VPXOR   Y6, Y6, Y6

	ROWS(UP_WEST, ROW_WEST)
	ROUND(0)
	ROWS(UP, ROW)
	ROUND(1)
	ROWS(UP, ROW)
	ONWARD
	ROUND(2)
	ROWS(UP_EAST, ROW_EAST)
	ONWARD
	ROUND(3)
	VPSRLQ $4, Y5, Y5
	VPOR   Y6, Y5, Y5

store:
	VMOVDQU Y5, (DI)
	ADDQ    $32, DI
	ADDQ    $32, R8
	ADDQ    $32, R9
	ADDQ    $32, R10
	SUBQ    $4, CX
	JNZ     loop
	VZEROUPPER
	RET

blank:
	VPBROADCASTQ 64(AX), Y5
	JMP          store
