//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "move_amd64.h"

#define RANDOM DX

#define FACTORS (engine_flipTables+flipTables_factors)
#define ADDED (engine_flipTables+flipTables_added)
#define RANKS (engine_flipTables+flipTables_ranks)

#define SPLAT(VALUE, X, Y) \
	MOVL         $VALUE, AX; \
	VMOVD        AX, X; \
	VPBROADCASTD X, Y

// DRAW puts on the stack the places of the next nodes of a squad's Nth eight ants. CX counts the draws before theirs.
// Numbers of 14 bits have a whole quotient in floating point only if one divides the other.
#define DRAW(N) \
	MOVBLZX   (squad_flipping+N)(SQUAD), AX; \
	VPMOVSXBD RANKS(E)(AX*8), Y1; \
	VPMULLD   (FACTORS+4)(E)(CX*4), Y11, Y2; \
	VPADDD    (ADDED+4)(E)(CX*4), Y2, Y2; \
	VPSRLD    $16, Y2, Y2; \
	VPAND     Y8, Y2, Y2; \
	VPERMD    Y2, Y1, Y2; \
	POPCNTL   AX, AX; \
	ADDL      AX, CX; \
	VMOVDQU   (squad_nodes+32*N)(SQUAD), Y0; \
	VPSRLD    $const_oddsShift, Y0, Y3; \
	VCVTDQ2PS Y2, Y2; \
	VCVTDQ2PS Y3, Y3; \
	VDIVPS    Y3, Y2, Y2; \
	VROUNDPS  $0, Y2, Y3; \
	VPCMPEQD  Y2, Y3, Y2; \
	VPAND     Y9, Y0, Y3; \
	VPADDD    Y3, Y3, Y3; \
	VPSUBD    Y2, Y3, Y3; \
	VMOVDQU   Y3, (32*N)(SP)

#define LANE(AT, I) \
	MOVL         (AT+4*I)(SP), SI; \
	VPBROADCASTD node_next(NODES)(SI*4), Y1; \
	VPBLENDD     $(1<<I), Y1, Y0, Y0

// FETCH gives those that flip their next nodes, and notes who is at a Flip now. A gather is slower.
#define FETCH(N) \
	MOVL         (32*N)(SP), SI; \
	VPBROADCASTD node_next(NODES)(SI*4), Y0; \
	LANE(32*N, 1); LANE(32*N, 2); LANE(32*N, 3); LANE(32*N, 4); LANE(32*N, 5); LANE(32*N, 6); LANE(32*N, 7); \
	MOVBLZX      (squad_flipping+N)(SQUAD), AX; \
	VPMOVSXBD    RANKS(E)(AX*8), Y1; \
	VMOVDQU      (squad_nodes+32*N)(SQUAD), Y2; \
	VBLENDVPS    Y1, Y0, Y2, Y0; \
	VMOVDQU      Y0, (squad_nodes+32*N)(SQUAD); \
	VPCMPGTD     Y10, Y0, Y0; \
	VMOVMSKPS    Y0, AX; \
	MOVB         AX, (squad_atFlip+N)(SQUAD)

#define EIGHT(DO) DO(0); DO(1); DO(2); DO(3); DO(4); DO(5); DO(6); DO(7)

// func turnsTogether(e *engine) uint32
TEXT ·turnsTogether(SB), NOSPLIT, $256-12
	MOVQ   e+0(FP), E
	MOVQ   engine_program(E), NODES
	MOVQ   program_nodes(NODES), NODES
	MOVQ   engine_cells(E), CELLS
	MOVQ   engine_pending(E), PENDING
	MOVQ   engine_ant(E), FIRST
	ANDQ   $-64, FIRST
	IMUL3Q $(squad__size/8), FIRST, SQUAD
	SHRQ   $3, SQUAD
	ADDQ   engine_squads(E), SQUAD
	TESTQ  PENDING, PENDING
	JNE    turn

nextSquad:
	ADDQ $64, FIRST
	ADDQ $squad__size, SQUAD
	MOVQ (engine_squads+8)(E), BX
	SHLQ $6, BX
	CMPQ FIRST, BX
	JEQ  flips

muster:
	MOVQ engine_round(E), CX
	ANDL $(const_wheelRounds-1), CX
	MOVQ squad_wheel(SQUAD)(CX*8), PENDING
	MOVQ $0, squad_wheel(SQUAD)(CX*8)
	ORQ  squad_awake(SQUAD), PENDING
	MOVQ PENDING, squad_awake(SQUAD)
	MOVQ squad_atFlip(SQUAD), AX
	ANDQ PENDING, AX
	MOVQ AX, squad_flipping(SQUAD)
	XORQ AX, PENDING
	JEQ  nextSquad

	PCALIGN $64

	// A marker that nobody watches is changed with no branch.
turn:
	TZCNTQ  PENDING, DI
	MOVL    squad_nodes(SQUAD)(DI*4), SI
	MOVL    squad_positions(SQUAD)(DI*4), BX
	TESTL   $const_busyBit, SI
	JNE     busy
	ADDL    node_offset(NODES)(SI*8), BX
	MOVL    (CELLS)(BX*4), CX
	MOVL    node_next(NODES)(SI*8), AX
	MOVL    node_test(NODES)(SI*8), R13
	TESTL   CX, R13
	CMOVLNE (node_next+4)(NODES)(SI*8), AX
	MOVL    AX, DX
	SARL    $31, DX
	ANDL    DX, R13
	ANDL    $const_watchedBit, DX
	ORL     R13, DX
	ANDL    CX, DX
	TESTL   $(const_watchedBit|const_foodBit), DX
	JNE     leave
	XORL    R13, CX
	MOVL    CX, (CELLS)(BX*4)
	ANDL    $(const_effectBit-1), AX

taken:
	MOVL  AX, squad_nodes(SQUAD)(DI*4)
	BLSRQ PENDING, PENDING
	JNE   turn
	JMP   nextSquad

busy:
	ANDL    $const_numberBits, SI
	ADDL    node_offset(NODES)(SI*8), BX
	MOVL    (CELLS)(BX*4), CX
	MOVL    node_next(NODES)(SI*8), AX
	TESTL   CX, node_test(NODES)(SI*8)
	CMOVLNE (node_next+4)(NODES)(SI*8), AX
	TESTL   AX, AX
	JPL     taken
	CHECK_MOVE
	XORL CX, CX
	MOVE
	JMP taken

leave:
	BLSRQ PENDING, PENDING
	ADDQ  DI, FIRST
	MOVQ  FIRST, engine_ant(E)
	MOVQ  PENDING, engine_pending(E)
	MOVL  AX, ret+8(FP)
	RET

flips:
	SPLAT((const_drawValues-1), X8, Y8)
	SPLAT(const_numberBits, X9, Y9)
	SPLAT(((1<<const_oddsShift)-1), X10, Y10)
	MOVL    engine_random(E), RANDOM
	MOVQ    engine_squads(E), SQUAD

flipSquad:
	VMOVD        RANDOM, X11
	VPBROADCASTD X11, Y11
	XORL         CX, CX
	EIGHT(DRAW)
	IMULL        FACTORS(E)(CX*4), RANDOM
	ADDL         ADDED(E)(CX*4), RANDOM
	EIGHT(FETCH)
	MOVQ $0, squad_flipping(SQUAD)
	ADDQ $squad__size, SQUAD
	SUBQ $64, FIRST
	JNE  flipSquad

	VZEROUPPER
	MOVL RANDOM, engine_random(E)
	MOVQ engine_squads(E), SQUAD
	MOVQ engine_round(E), CX
	CMPQ CX, engine_until(E)
	JEQ  finished
	INCQ CX
	MOVQ CX, engine_round(E)
	JMP  muster

finished:
	MOVL $const_finished, ret+8(FP)
	RET
