//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each of three passes asks for what the next will read, and none branches on what it finds.
// SI is the search, and CX its place.

#define FIRST \
	MOVQ wanted+32(FP), SI; \
	XORL CX, CX

#define NEXT(pass) \
	ADDQ $search__size, SI; \
	INCQ CX; \
	CMPQ CX, R11; \
	JLT  pass

// PAIR reads two parts. They have just been written one by one, and one read of both would stall.
#define PAIR(at, to) \
	MOVL (search_parts+at+4)(SI), to; \
	MOVL (search_parts+at)(SI), R15; \
	SHLQ $32, to; \
	ORQ  R15, to

// FOLD is fold, of AX and DX, into AX.
#define FOLD \
	XORQ R12, AX; \
	XORQ R13, DX; \
	MULQ DX; \
	XORQ DX, AX

// func findAVX2(slots *uint32, mask uint32, branches *branch, nodes *node, wanted *search, n int) (missed int)
TEXT ·findAVX2(SB), NOSPLIT, $0-56
	MOVQ slots+0(FP), R8
	MOVL mask+8(FP), R9
	MOVQ branches+16(FP), R10
	MOVQ nodes+24(FP), DI
	MOVQ n+40(FP), R11
	MOVQ $const_foldA, R12
	MOVQ $const_foldB, R13
	LEAQ -7(R9), BX // the last place for eight slots
	FIRST

hash:
	PAIR(0, AX)
	PAIR(8, DX)
	FOLD
	XORL       DX, DX
	FOLD
	MOVQ       AX, search_hash(SI)
	ANDL       R9, AX
	CMPL       AX, BX
	CMOVLHI    BX, AX
	MOVL       AX, search_slot(SI)
	PREFETCHT0 (R8)(AX*4)
	PREFETCHT0 28(R8)(AX*4)
	NEXT(hash)

	VMOVD        R9, X2
	VPBROADCASTD X2, Y2
	VPXOR        Y3, Y3, Y3
	XORL         BX, BX
	FIRST

	// The guess is the first of the eight slots that has the tag, or else blank.
guess:
	MOVL         search_slot(SI), AX
	LEAQ         (R8)(AX*4), R12
	VPBROADCASTD (search_hash+4)(SI), Y0
	VPXOR        (R12), Y0, Y0
	VPANDN       Y0, Y2, Y0
	VPCMPEQD     Y0, Y3, Y0
	VMOVMSKPS    Y0, DX
	TZCNTL       DX, AX
	ANDL         $7, AX
	MOVL         (R12)(AX*4), AX
	ANDL         R9, AX
	TESTL        DX, DX
	CMOVLEQ      BX, AX
	MOVL         AX, (DI)(CX*4)
	IMUL3Q       $branch__size, AX, AX
	PREFETCHT0   (R10)(AX*1)
	PREFETCHT0   branch_result(R10)(AX*1)
	NEXT(guess)

	FIRST
	MOVQ SI, R12 // where to list the next that is missed

compare:
	MOVL    (DI)(CX*4), AX
	IMUL3Q  $branch__size, AX, AX
	VMOVDQU search_parts(SI), X0
	VPXOR   branch_parts(R10)(AX*1), X0, X0
	MOVL    CX, search_slot(R12)
	LEAQ    search__size(R12), AX
	LEAQ    1(BX), DX
	VPTEST  X0, X0
	CMOVQNE AX, R12
	CMOVQNE DX, BX
	NEXT(compare)

	MOVQ BX, missed+48(FP)
	VZEROUPPER
	RET
