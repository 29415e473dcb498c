//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func accumulateAVX2(totals, above *uint32, cells *uint8, n int)
TEXT ·accumulateAVX2(SB), NOSPLIT, $0-32
	MOVQ     totals+0(FP), DI
	MOVQ     above+8(FP), SI
	MOVQ     cells+16(FP), BX
	MOVQ     n+24(FP), CX
	VPCMPEQB Y7, Y7, Y7       // as indices, these pick the last lane
	VPABSB   X7, X6           // ones
	VPXOR    Y5, Y5, Y5       // the live cells so far
	XORQ     AX, AX

loop:
	VMOVQ     (BX)(AX*1), X0
	VPCMPEQB  X6, X0, X0
	VPAND     X6, X0, X0
	VPSLLQ    $8, X0, X1
	VPADDB    X1, X0, X0
	VPSLLQ    $16, X0, X1
	VPADDB    X1, X0, X0
	VPSLLQ    $32, X0, X1
	VPADDB    X1, X0, X0
	VPMOVZXBD X0, Y0
	VPERMD    Y0, Y7, Y1
	VPADDD    Y5, Y0, Y0
	VPADDD    Y1, Y5, Y5
	VPADDD    (SI)(AX*4), Y0, Y0
	VMOVDQU   Y0, (DI)(AX*4)
	ADDQ      $8, AX
	CMPQ      AX, CX
	JLT       loop
	VZEROUPPER
	RET

// RANGE loads a countRange, with the top bits flipped so that a signed comparison serves.
#define RANGE(at, first, span) \
	VPBROADCASTD (at+countRange_least)(AX), first; \
	VPBROADCASTD (at+countRange_span)(AX), span; \
	VPXOR        Y0, first, first; \
	VPXOR        Y0, span, span

#define TERM(at, counts) \
	VPADDD at(SI)(R10*4), counts, counts; \
	VPSUBD at(SI)(R11*4), counts, counts

#define BEYOND(counts, first, span, to) \
	VPSUBD   first, counts, to; \
	VPCMPGTD span, to, to

// OUTSIDE sets a byte of to for each count in Y0 to Y3 that is outside a range.
#define OUTSIDE(first, span, to) \
	BEYOND(Y0, first, span, to); \
	BEYOND(Y1, first, span, Y6); \
	VPACKSSDW Y6, to, to; \
	BEYOND(Y2, first, span, Y6); \
	BEYOND(Y3, first, span, Y7); \
	VPACKSSDW Y7, Y6, Y6; \
	VPACKSSWB Y6, to, to; \
	VPERMD    to, Y9, to

// func decideAVX2(c *counter, next, states *uint8, totals *uint32, n int)
TEXT ·decideAVX2(SB), NOSPLIT, $0-40
	MOVQ         c+0(FP), AX
	MOVQ         next+8(FP), DI
	MOVQ         states+16(FP), BX
	MOVQ         totals+24(FP), SI
	MOVQ         n+32(FP), CX
	VPCMPEQB     Y0, Y0, Y0
	VPABSB       Y0, Y10                  // ones
	VPSLLD       $31, Y0, Y0
	RANGE(counter_birth, Y12, Y13)
	RANGE(counter_survival, Y14, Y15)
	VPBROADCASTB counter_states(AX), Y11
	MOVQ         $0x0703060205010400, DX // undoes the order in which packing leaves them
	VMOVQ        DX, X9
	VPMOVZXBD    X9, Y9
	VPXOR        Y8, Y8, Y8

cells:
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3
	MOVQ  counter_terms(AX), R8
	MOVQ  (counter_terms+8)(AX), R9

terms:
	MOVQ term_plus(R8), R10
	MOVQ term_minus(R8), R11
	TERM(0, Y0)
	TERM(32, Y1)
	TERM(64, Y2)
	TERM(96, Y3)
	ADDQ $term__size, R8
	DECQ R9
	JNZ  terms

	OUTSIDE(Y12, Y13, Y4)
	OUTSIDE(Y14, Y15, Y5)

	// A cell moves on to the next state, unless it is dead and not born, or alive and survives.
	VMOVDQU  (BX), Y0
	VPCMPEQB Y8, Y0, Y1
	VPCMPEQB Y10, Y0, Y2
	VPAND    Y1, Y4, Y4
	VPANDN   Y2, Y5, Y5
	VPADDB   Y10, Y0, Y0
	VPADDB   Y4, Y0, Y0
	VPADDB   Y5, Y0, Y0
	VPCMPEQB Y11, Y0, Y1
	VPANDN   Y0, Y1, Y0
	VMOVDQU  Y0, (DI)

	ADDQ $32, DI
	ADDQ $32, BX
	ADDQ $128, SI
	SUBQ $32, CX
	JNZ  cells
	VZEROUPPER
	RET
