// What both kernels keep in registers.
#define NODES R8
#define CELLS R9
#define SQUAD R10
#define E R11
#define PENDING R12
#define FIRST R14 // the id of the squad's first ant

// These two are affect for ant DI of the squad, which moves to place BX, where the cell is CX.
// CHECK_MOVE goes to leave if the turn is no move, may kill or wake somebody, or is counted.
// Or else it gives the ant's place in SI, and its bits of a cell in DX.
#define CHECK_MOVE \
	MOVL  squad_positions(SQUAD)(DI*4), SI; \
	ORL   (CELLS)(SI*4), CX; \
	ANDL  $const_watchedBit, CX; \
	ORQ   engine_census(E), CX; \
	JNE   leave; \
	CMPL  BX, SI; \
	JEQ   leave; \
	MOVQ  engine_program(E), DX; \
	MOVQ  (program_offsets+8)(DX), DX; \
	MOVL  4(CELLS)(BX*4), CX; \
	ORL   -4(CELLS)(BX*4), CX; \
	ADDQ  BX, DX; \
	ORL   (CELLS)(DX*4), CX; \
	ORL   -4(CELLS)(DX*4), CX; \
	NEGQ  DX; \
	LEAQ  (DX)(BX*2), DX; \
	ORL   (CELLS)(DX*4), CX; \
	ORL   4(CELLS)(DX*4), CX; \
	MOVL  (CELLS)(SI*4), DX; \
	ANDNL CX, DX, CX; \
	TESTL $const_anyAntBits, CX; \
	JNE   leave; \
	ANDL  $const_occupantBits, DX

// MOVE makes the move, and has the ant wait CX rounds more than its rest.
#define MOVE \
	XORL  DX, (CELLS)(SI*4); \
	ORL   DX, (CELLS)(BX*4); \
	MOVL  BX, squad_positions(SQUAD)(DI*4); \
	MOVQ  engine_holder(E), DX; \
	LEAL  (FIRST)(DI*1), SI; \
	MOVL  SI, (DX)(BX*4); \
	BLSIQ PENDING, BX; \
	XORQ  BX, squad_awake(SQUAD); \
	ORQ   BX, squad_moved(SQUAD); \
	ADDQ  engine_round(E), CX; \
	ADDL  $(const_Rest+1), CX; \
	ANDL  $(const_wheelRounds-1), CX; \
	ORQ   BX, squad_wheel(SQUAD)(CX*8); \
	BTRL  $31, AX
