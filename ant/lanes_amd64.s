//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each lane has two registers: the addresses of its cell and of its row. The
// frame holds the address of its table, at 8 times its number, and after those the
// ends of the traces. BP counts the rounds up to 0.

#define LOAD(N, CELL, ROW) \
	MOVQ (N*lane__size+lane_cells)(AX), CELL; \
	ADDQ (N*lane__size+lane_index)(AX), CELL; \
	MOVQ (N*lane__size+lane_table)(AX), BX; \
	MOVQ BX, (N*8)(SP); \
	MOVL (N*lane__size+lane_row)(AX), ROW; \
	LEAQ (BX)(ROW*8), ROW; \
	MOVQ (N*lane__size+lane_trace)(AX), BX; \
	LEAQ (BX)(BP*4), BX; \
	MOVQ BX, (48+N*8)(SP)

#define STEP(N, CELL, ROW, FENCE) \
	MOVBLZX (CELL), AX; \
	CMPB    AX, $255; \
	JEQ     FENCE; \
	MOVBLZX Entry_Colour(ROW)(AX*8), BX; \
	MOVB    BX, (CELL); \
	MOVWQSX Entry_Offset(ROW)(AX*8), BX; \
	ADDQ    BX, CELL; \
	MOVL    Entry_Row(ROW)(AX*8), AX; \
	MOVQ    (N*8)(SP), ROW; \
	LEAQ    (ROW)(AX*8), ROW

// TRACE is STEP with a trace.
#define TRACE(N, CELL, ROW, FENCE) \
	MOVBLZX (CELL), AX; \
	CMPB    AX, $255; \
	JEQ     FENCE; \
	MOVBLZX Entry_Colour(ROW)(AX*8), BX; \
	MOVB    BX, (CELL); \
	MOVWQSX Entry_Offset(ROW)(AX*8), BX; \
	ADDQ    BX, CELL; \
	LEAQ    (ROW)(AX*8), AX; \
	MOVL    Entry_Row(AX), BX; \
	MOVQ    (N*8)(SP), ROW; \
	SUBQ    ROW, AX; \
	LEAQ    (ROW)(BX*8), ROW; \
	SHRQ    $3, AX; \
	MOVQ    (48+N*8)(SP), BX; \
	MOVL    AX, (BX)(BP*4)

#define SAVE(N, CELL, ROW) \
	SUBQ (N*lane__size+lane_cells)(AX), CELL; \
	MOVQ CELL, (N*lane__size+lane_index)(AX); \
	SUBQ (N*8)(SP), ROW; \
	SHRQ $3, ROW; \
	MOVL ROW, (N*lane__size+lane_row)(AX)

// func walkLanes(lanes *[Lanes]lane, rounds int64) (left int64, turn int)
TEXT ·walkLanes(SB), NOSPLIT, $96-32
	MOVQ rounds+8(FP), BP
	MOVQ lanes+0(FP), AX
	LOAD(0, CX, DX)
	LOAD(1, SI, DI)
	LOAD(2, R8, R9)
	LOAD(3, R10, R11)
	LOAD(4, R12, R13)
	LOAD(5, R14, R15)
	NEGQ BP
	CMPQ lane_trace(AX), $0
	JEQ  round
	PCALIGN $64

traced:
	TRACE(0, CX, DX, fence0)
	TRACE(1, SI, DI, fence1)
	TRACE(2, R8, R9, fence2)
	TRACE(3, R10, R11, fence3)
	TRACE(4, R12, R13, fence4)
	TRACE(5, R14, R15, fence5)
	INCQ BP
	JNE  traced
	JMP  fence0
	PCALIGN $64

round:
	STEP(0, CX, DX, fence0)
	STEP(1, SI, DI, fence1)
	STEP(2, R8, R9, fence2)
	STEP(3, R10, R11, fence3)
	STEP(4, R12, R13, fence4)
	STEP(5, R14, R15, fence5)
	INCQ BP
	JNE  round

fence0:
	MOVL $0, BX
	JMP  done

fence1:
	MOVL $1, BX
	JMP  done

fence2:
	MOVL $2, BX
	JMP  done

fence3:
	MOVL $3, BX
	JMP  done

fence4:
	MOVL $4, BX
	JMP  done

fence5:
	MOVL $5, BX

done:
	MOVQ BX, turn+24(FP)
	NEGQ BP
	MOVQ BP, left+16(FP)
	MOVQ lanes+0(FP), AX
	SAVE(0, CX, DX)
	SAVE(1, SI, DI)
	SAVE(2, R8, R9)
	SAVE(3, R10, R11)
	SAVE(4, R12, R13)
	SAVE(5, R14, R15)
	RET
