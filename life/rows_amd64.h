// What the kernels of bits share. A RULE sets Y1 to what follows four words, given the nine around.

// SIDES loads a row's cells into Y0, their west neighbours into Y1 and their east
// neighbours into Y2.
#define SIDES(west, mid, east) \
	VMOVDQU mid, Y0; \
	VMOVDQU west, Y1; \
	VMOVDQU east, Y2; \
	VPSRLQ  $63, Y1, Y1; \
	VPSLLQ  $63, Y2, Y2; \
	VPADDQ  Y0, Y0, Y3; \
	VPSRLQ  $1, Y0, Y4; \
	VPOR    Y3, Y1, Y1; \
	VPOR    Y4, Y2, Y2

// STEP applies a rule to CX words, whose rows are BX bytes apart.
#define STEP(RULE, loop) \
loop: \
	RULE((R8), (R9), (R10), (R8)(BX*1), (R9)(BX*1), (R10)(BX*1), (R8)(BX*2), (R9)(BX*2), (R10)(BX*2)); \
	VMOVDQU Y1, (DI); \
	ADDQ    $32, DI; \
	ADDQ    $32, R8; \
	ADDQ    $32, R9; \
	ADDQ    $32, R10; \
	SUBQ    $4, CX; \
	JNZ     loop; \
	VZEROUPPER; \
	RET

// MARK adds to a set of rows those of the four from CX whose words have their top bits set.
#define MARK(words, rows) \
	VMOVMSKPD words, DX; \
	SHLQ      CX, DX; \
	ORQ       DX, rows

// RENEW applies a rule to the first of the rows in BX and the three after it, until none is left.
#define RENEW(RULE, loop) \
loop: \
	TZCNTQ  BX, CX; \
	CMPQ    CX, SI; \
	CMOVQHI SI, CX; \
	MOVQ    $-16, DX; \
	SHLQ    CX, DX; \
	ANDQ    DX, BX; \
	RULE((R8)(CX*8), (R9)(CX*8), (R10)(CX*8), 8(R8)(CX*8), 8(R9)(CX*8), 8(R10)(CX*8), 16(R8)(CX*8), 16(R9)(CX*8), 16(R10)(CX*8)); \
	VPXOR   8(DI)(CX*8), Y1, Y2; \
	VMOVDQU Y1, 8(DI)(CX*8); \
	VPSLLQ  $63, Y2, Y3; \
	VPSUBQ  Y2, Y12, Y4; \
	VPOR    Y2, Y4, Y4; \
	MARK(Y4, R11); \
	MARK(Y3, R12); \
	MARK(Y2, R13); \
	TESTQ   BX, BX; \
	JNZ     loop
