//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define SPREAD(value, x, y) MOVL $value, AX; VMOVD AX, x; VPBROADCASTD x, y

// LUMA splits eight pixels into red with blue and green with alpha, and weighs them.
#define LUMA(row, redBlue, green, luma) \
	VMOVDQU  (row)(AX*8), green; \
	VPAND    Y8, green, redBlue; \
	VPSRLW   $8, green, green;   \
	VPMADDWD Y9, redBlue, luma;  \
	VPMADDWD Y10, green, Y6;     \
	VPADDD   Y6, luma, luma;     \
	VPADDD   Y13, luma, luma;    \
	VPSRLD   $15, luma, luma

// HUE sums each 2x2 block into both of its columns, and weighs the left for U and the right for V.
#define HUE(top, bottom, weights) \
	VPADDW   bottom, top, top;   \
	VPSHUFD  $0xB1, top, bottom; \
	VPADDW   bottom, top, top;   \
	VPMADDWD weights, top, top

// func yuvRowsAVX2(lumaTop, lumaBottom, u, v, top, bottom *byte, pixels int, weights *int16)
TEXT ·yuvRowsAVX2(SB), NOSPLIT, $0-64
	MOVQ lumaTop+0(FP), R8
	MOVQ lumaBottom+8(FP), R9
	MOVQ u+16(FP), R10
	MOVQ v+24(FP), R11
	MOVQ top+32(FP), SI
	MOVQ bottom+40(FP), DI
	MOVQ pixels+48(FP), CX
	MOVQ weights+56(FP), DX
	SHRQ $1, CX
	SPREAD(0x00FF00FF, X8, Y8)
	SPREAD(const_yBias, X13, Y13)
	SPREAD(const_hueBias, X14, Y14)
	VPBROADCASTD 0(DX), Y9
	VPBROADCASTD 4(DX), Y10
	VPBROADCASTQ 8(DX), Y11
	VPBROADCASTQ 16(DX), Y12
	XORQ AX, AX // counts pairs of columns

eight:
	LUMA(SI, Y0, Y1, Y4)
	LUMA(DI, Y2, Y3, Y5)
	HUE(Y0, Y2, Y11)
	HUE(Y1, Y3, Y12)
	VPADDD  Y1, Y0, Y0
	VPADDD  Y14, Y0, Y0
	VPSRLD  $17, Y0, Y0
	VPSHUFD $0xD8, Y0, Y0 // U U V V in each half

	// Each half becomes four bytes of the top, four of the bottom, and its hues.
	VPACKSSDW    Y5, Y4, Y4
	VPACKSSDW    Y0, Y0, Y0
	VPACKUSWB    Y0, Y4, Y4
	VEXTRACTI128 $1, Y4, X5
	VPUNPCKLDQ   X5, X4, X0
	VPUNPCKHWD   X5, X4, X1
	VMOVQ        X0, (R8)(AX*2)
	VPEXTRQ      $1, X0, (R9)(AX*2)
	VMOVD        X1, (R10)(AX*1)
	VPEXTRD      $1, X1, (R11)(AX*1)
	ADDQ         $4, AX
	CMPQ         AX, CX
	JB           eight
	VZEROUPPER
	RET

// func sameLenAVX2(a, b *byte, length int) int
TEXT ·sameLenAVX2(SB), NOSPLIT, $0-32
	MOVQ a+0(FP), SI
	MOVQ b+8(FP), DI
	MOVQ length+16(FP), CX
	XORQ AX, AX

sixteen:
	VMOVDQU   (SI)(AX*1), Y0
	VMOVDQU   32(SI)(AX*1), Y1
	VPCMPEQD  (DI)(AX*1), Y0, Y0
	VPCMPEQD  32(DI)(AX*1), Y1, Y1
	VPAND     Y0, Y1, Y2
	VPMOVMSKB Y2, DX
	INCL      DX
	JNZ       differ
	ADDQ      $64, AX
	CMPQ      AX, CX
	JB        sixteen
	JMP       done

differ:
	VPMOVMSKB Y0, DX
	VPMOVMSKB Y1, BX
	SHLQ      $32, BX
	ORQ       BX, DX
	NOTQ      DX
	BSFQ      DX, DX
	ADDQ      DX, AX

done:
	VZEROUPPER
	MOVQ AX, ret+24(FP)
	RET
