//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "move_amd64.h"

#define DRAW R13
#define FLAGS R15 // what comes with a node's number

// func turnsBMI(e *engine) uint32
TEXT ·turnsBMI(SB), NOSPLIT, $0-12
	MOVQ   e+0(FP), E
	MOVQ   engine_program(E), NODES
	MOVQ   program_nodes(NODES), NODES
	MOVQ   engine_cells(E), CELLS
	MOVQ   engine_pending(E), PENDING
	MOVQ   engine_draw(E), DRAW
	MOVL   $~const_numberBits, FLAGS
	MOVQ   engine_ant(E), FIRST
	ANDQ   $-64, FIRST
	IMUL3Q $(squad__size/8), FIRST, SQUAD
	SHRQ   $3, SQUAD
	ADDQ   engine_squads(E), SQUAD
	TESTQ  PENDING, PENDING
	JNE    turn

nextSquad:
	MOVQ (engine_cells+8)(E), BX
	SUBQ $64, BX
	XORL DI, DI
	MOVL $const_outOfDraws, AX
	CMPQ DRAW, BX
	JGT  done
	ADDQ $64, FIRST
	ADDQ $squad__size, SQUAD
	MOVQ (engine_squads+8)(E), BX
	SHLQ $6, BX
	MOVQ engine_round(E), CX
	CMPQ FIRST, BX
	JNE  muster
	MOVL $const_finished, AX
	CMPQ CX, engine_until(E)
	JEQ  done
	INCQ CX
	MOVQ CX, engine_round(E)
	XORL FIRST, FIRST
	MOVQ engine_squads(E), SQUAD

muster:
	ANDL $(const_wheelRounds-1), CX
	MOVQ squad_wheel(SQUAD)(CX*8), PENDING
	MOVQ $0, squad_wheel(SQUAD)(CX*8)
	ORQ  squad_awake(SQUAD), PENDING
	MOVQ PENDING, squad_awake(SQUAD)
	JEQ  nextSquad

	PCALIGN $64

turn:
	TZCNTQ  PENDING, DI
	ANDNL   squad_nodes(SQUAD)(DI*4), FLAGS, SI
	MOVL    squad_positions(SQUAD)(DI*4), BX
	ADDL    node_offset(NODES)(SI*8), BX
	CMPL    BX, DRAW
	CMOVLCC DRAW, BX
	SBBL    $-1, DRAW
	MOVL    (CELLS)(BX*4), CX
	MOVL    node_next(NODES)(SI*8), AX
	TESTL   CX, node_test(NODES)(SI*8)
	CMOVLNE (node_next+4)(NODES)(SI*8), AX
	TESTL   AX, AX
	JMI     effect

taken:
	MOVL  AX, squad_nodes(SQUAD)(DI*4)
	BLSRQ PENDING, PENDING
	JNE   turn
	JMP   nextSquad

	// A marker that nobody watches is changed here.
effect:
	MOVL  node_test(NODES)(SI*8), DX
	CMPL  node_offset(NODES)(SI*8), $0
	JNE   away
	CMPL  DX, $const_foodBit
	JLE   leave
	TESTL $const_watchedBit, CX
	JNE   leave
	XORL  DX, CX
	MOVL  CX, (CELLS)(BX*4)
	BTRL  $31, AX
	JMP   taken

	// So is a move, if a Flip or a stretch that is remembered comes next.
away:
	CMPL  node_offset(NODES)(SI*8), $const_toDraws
	JEQ   leave
	CHECK_MOVE
	XORL  CX, CX
	TESTL $(const_longOdds<<const_oddsShift), AX
	JNE   move
	MOVQ  engine_end(E), CX
	SUBQ  engine_round(E), CX
	CMPQ  CX, $const_wheelRounds
	JLT   leave

	// The key is as in runAhead.
	MOVL    $(63<<const_marksShift), R15
	MOVL    $(63<<(const_marksShift+const_Markers)), CX
	TESTL   $const_antBit, DX
	CMOVLNE CX, R15
	MOVL    (CELLS)(BX*4), CX
	TESTL   CX, R15
	CMOVLEQ CX, R15
	ORL     R15, CX
	ORL     DX, CX
	SHLQ    $32, CX
	ORQ     AX, CX
	BTRQ    $31, CX
	MOVQ    $const_stretchMixer, R15
	IMULQ   CX, R15
	SHRQ    $(64-const_stretchBits), R15
	IMUL3Q  $stretch__size, R15, R15
	ADDQ    engine_stretches(E), R15
	CMPQ    CX, stretch_key(R15)
	JNE     leave
	MOVL    stretch_node(R15), AX
	MOVL    stretch_turns(R15), CX
	MOVL    $~const_numberBits, FLAGS

move:
	MOVE
	JMP taken

leave:
	BLSRQ PENDING, PENDING

done:
	ADDQ DI, FIRST
	MOVQ FIRST, engine_ant(E)
	MOVQ PENDING, engine_pending(E)
	MOVQ DRAW, engine_draw(E)
	MOVL AX, ret+8(FP)
	RET
