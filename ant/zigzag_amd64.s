//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Three pairs of registers take turns as the previous, present and next cell:
// its address and its colour.
#define P0 AX
#define C0 BX
#define P1 CX
#define C1 DX
#define P2 SI
#define C2 DI
#define MASK R8   // the colours on which the ant moves east or south
#define RIGHT R9
#define LEFT R10
#define NEXT R11
#define STEPS R12
#define T R13
#define U R14
#define CHUNK R15

#define STEP(SIDE, FLIP, PWAS, CWAS, P, C, PNEXT, CNEXT, FENCE) \
	MOVBLZX -SIDE(P), CNEXT; \
	MOVBLZX SIDE(P), U; \
	LEAQ    -SIDE(P), PNEXT; \
	LEAQ    SIDE(P), T; \
	BTQ     C, MASK; \
	CMOVQCS T, PNEXT; \
	CMOVLCS U, CNEXT; \
	SBBQ    MASK, MASK; \
	XORQ    FLIP, MASK; \
	MOVBLZX (NEXT)(CWAS*1), T; \
	MOVB    T, (PWAS); \
	CMPB    CNEXT, $const_trap; \
	JCC     FENCE

// FETCH asks for the rows above and below, which an ant on a highway will need.
#define FETCH(P, ROWS) \
	PREFETCHT0 (-ROWS*const_flatRow)(P); \
	PREFETCHT0 (ROWS*const_flatRow)(P)

// LANDED paints the cell that is still owed, and gives back the steps of the
// batch that were not taken. It leaves the fence in P1, and in C1 the heading
// if MASK is RIGHT.
#define LANDED(P, C, PNEXT, UNUSED, HEADING) \
	MOVBLZX (NEXT)(C*1), T; \
	MOVB    T, (P); \
	MOVQ    PNEXT, P1; \
	ADDQ    $UNUSED, STEPS; \
	MOVL    $HEADING, C1; \
	JMP     cross

// func zigzag(z *zigzagRule, w *zigzagWalk)
TEXT ·zigzag(SB), NOSPLIT, $8-16
	MOVQ    z+0(FP), NEXT
	MOVQ    zigzagRule_right(NEXT), RIGHT
	ADDQ    $zigzagRule_next, NEXT
	MOVQ    RIGHT, LEFT
	NOTQ    LEFT
	MOVQ    w+8(FP), T
	MOVQ    zigzagWalk_chunk(T), CHUNK
	MOVQ    zigzagWalk_index(T), P1
	MOVBLZX zigzagWalk_heading(T), C1
	MOVQ    zigzagWalk_steps(T), STEPS
	MOVQ    RIGHT, MASK
	TESTL   $2, C1
	CMOVQNE LEFT, MASK

	// P1 is an index in CHUNK, and C1 the heading. No cell is owed yet, so the
	// first late store goes to the stack.
enter:
	CMPQ    STEPS, $const_zigzagBatch
	JLT     done
	MOVQ    chunk_Cells(CHUNK), T
	CMPB    (T)(P1*1), $const_trap
	JEQ     done
	ADDQ    T, P1
	TESTL   $1, C1
	JEQ     upright
	SUBQ    $(const_zigzagBatch-1), STEPS
	MOVBLZX (P1), C1
	LEAQ    spare-8(SP), P0
	XORL    C0, C0
	JMP     second

upright:
	SUBQ    $const_zigzagBatch, STEPS
	MOVQ    P1, P0
	MOVBLZX (P0), C0
	LEAQ    spare-8(SP), P2
	XORL    C2, C2
	PCALIGN $64

first:
	STEP(1, LEFT, P2, C2, P0, C0, P1, C1, fence1)

second:
	STEP(const_flatRow, RIGHT, P0, C0, P1, C1, P2, C2, fence2)
	FETCH(P2, 20)
	STEP(1, LEFT, P1, C1, P2, C2, P0, C0, fence3)
	STEP(const_flatRow, RIGHT, P2, C2, P0, C0, P1, C1, fence4)
	FETCH(P1, 21)
	STEP(1, LEFT, P0, C0, P1, C1, P2, C2, fence5)
	STEP(const_flatRow, RIGHT, P1, C1, P2, C2, P0, C0, fence6)
	SUBQ $const_zigzagBatch, STEPS
	JGE  first

	ADDQ    $const_zigzagBatch, STEPS
	MOVBLZX (NEXT)(C2*1), T
	MOVB    T, (P2)
	MOVQ    P0, P1
	SUBQ    chunk_Cells(CHUNK), P1
	XORL    C1, C1
	MOVL    $2, T
	CMPQ    MASK, RIGHT
	CMOVLNE T, C1
	JMP     done

fence1:
	LANDED(P0, C0, P1, 5, 1)

fence2:
	LANDED(P1, C1, P2, 4, 0)

fence3:
	LANDED(P2, C2, P0, 3, 1)

fence4:
	LANDED(P0, C0, P1, 2, 0)

fence5:
	LANDED(P1, C1, P2, 1, 1)

fence6:
	LANDED(P2, C2, P0, 0, 0)

cross:
	MOVBLZX (P1), U
	SUBQ    chunk_Cells(CHUNK), P1
	LEAL    2(C1), T
	CMPQ    MASK, RIGHT
	CMOVLNE T, C1
	CMPB    U, $const_trap
	JEQ     done

	// The links north, east, south and west are numbers 10, 14, 16 and 12.
	LEAL    (C1*8), T
	MOVL    $0x0c100e0a, U
	XCHGQ   T, CX
	SHRL    CX, U
	MOVQ    T, CX
	MOVBLZX U, U
	IMULQ   $link__size, U
	LEAQ    chunk_Links(CHUNK)(U*1), U
	MOVQ    link_To(U), T
	TESTQ   T, T
	JEQ     done
	MOVQ    T, CHUNK
	ADDQ    link_Shift(U), P1
	JMP     enter

done:
	// The grid's map keeps every chunk alive, so this needs no write barrier.
	MOVQ w+8(FP), T
	MOVQ CHUNK, zigzagWalk_chunk(T)
	MOVQ P1, zigzagWalk_index(T)
	MOVB C1, zigzagWalk_heading(T)
	MOVQ STEPS, zigzagWalk_steps(T)
	RET
