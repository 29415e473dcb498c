//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The compiler puts two more additions between the loads than this needs.
//
// func walk(table []Entry, cells []uint8, index int, row uint32, steps int64) (newIndex int, newRow uint32, left int64)
TEXT ·walk(SB), NOSPLIT, $0-96
	MOVQ    table_base+0(FP), R8
	MOVQ    cells_base+24(FP), R9
	MOVQ    index+48(FP), DI
	MOVL    row+56(FP), DX
	MOVQ    steps+64(FP), CX
	ADDQ    R9, DI
	MOVBLZX (DI), AX
	PCALIGN $64

step:
	LEAQ    (R8)(DX*8), SI
	MOVWQSX Entry_Offset(SI)(AX*8), BX
	MOVL    Entry_Row(SI)(AX*8), DX
	MOVBLZX Entry_Colour(SI)(AX*8), R10
	MOVB    R10, (DI)
	MOVBLZX (DI)(BX*1), AX
	ADDQ    BX, DI
	DECQ    CX
	JEQ     done
	CMPB    AX, $const_trap
	JCS     step

done:
	SUBQ R9, DI
	MOVQ DI, newIndex+72(FP)
	MOVL DX, newRow+80(FP)
	MOVQ CX, left+88(FP)
	RET
