//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define COLOUR AX
#define OFFSET BX
#define STEPS CX
#define MODE DX
#define CELL DI
#define LOW R8
#define HIGH R9
#define CHUNK R10
#define WALK R12
#define FIELD R13
#define T SI
#define U R11

#define START \
	MOVQ    w+0(FP), WALK; \
	MOVQ    strideWalk_chunk(WALK), CHUNK; \
	MOVQ    strideWalk_index(WALK), CELL; \
	MOVQ    strideWalk_mode(WALK), MODE; \
	MOVQ    strideWalk_steps(WALK), STEPS; \
	ADDQ    chunk_Cells(CHUNK), CELL; \
	MOVBLZX (CELL), COLOUR

// FINISH takes the step whose OFFSET is known, and goes back to step unless the walk is over. It asks
// for the cell two ahead, which in the cube is seldom in the cache.
//
// The grid keeps every chunk alive, and the machine every mode, so its stores need no write barrier.
#define FINISH \
	MOVBLZX stride_colour(MODE)(COLOUR*1), U; \
	MOVQ    stride_next(MODE)(COLOUR*8), MODE; \
	LEAQ    -const_strideBias(CELL), T; \
	MOVB    U, (CELL); \
	MOVBLZX (T)(OFFSET*1), COLOUR; \
	LEAQ    (T)(OFFSET*1), CELL; \
	PREFETCHT0 (-2*const_strideBias)(CELL)(OFFSET*2); \
	DECQ    STEPS; \
	JEQ     done; \
	CMPB    COLOUR, $const_trap; \
	JCS     step; \
	JEQ     done; \
	MOVL    stride_link(MODE), T; \
	IMULQ   $link__size, T; \
	MOVQ    (chunk_Links+link_To)(CHUNK)(T*1), U; \
	TESTQ   U, U; \
	JEQ     done; \
	SUBQ    chunk_Cells(CHUNK), CELL; \
	ADDQ    (chunk_Links+link_Shift)(CHUNK)(T*1), CELL; \
	MOVQ    U, CHUNK; \
	ADDQ    chunk_Cells(CHUNK), CELL; \
	MOVBLZX (CELL), COLOUR; \
	CMPB    COLOUR, $const_trap; \
	JCS     step; \
done: \
	SUBQ    chunk_Cells(CHUNK), CELL; \
	MOVQ    CHUNK, strideWalk_chunk(WALK); \
	MOVQ    CELL, strideWalk_index(WALK); \
	MOVQ    MODE, strideWalk_mode(WALK); \
	MOVQ    STEPS, strideWalk_steps(WALK); \
	RET

// func strideMany(w *strideWalk)
TEXT ·strideMany(SB), NOSPLIT, $0-8
	START
	PCALIGN $64

step:
	MOVL stride_offset(MODE)(COLOUR*4), OFFSET
	FINISH

// func strideFew(w *strideWalk)
TEXT ·strideFew(SB), NOSPLIT, $0-8
	START
	MOVQ    stride_packed(MODE), LOW
	MOVQ    (stride_packed+8)(MODE), HIGH
	MOVL    $0x103, FIELD
	PCALIGN $64

step:
	// T comes to say: take 16 bits, from bit 16 × (3 - colour mod 4).
	ANDNL   FIELD, COLOUR, T
	SHLL    $4, T
	TESTB   $4, COLOUR
	CMOVQNE HIGH, LOW
	BEXTRQ  T, LOW, OFFSET
	MOVQ    stride_low(MODE)(COLOUR*8), LOW
	MOVQ    stride_high(MODE)(COLOUR*8), HIGH
	FINISH
