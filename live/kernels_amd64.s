//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define SPLAT(VALUE, XREG, YREG) \
	MOVQ         VALUE, AX; \
	VMOVQ        AX, XREG; \
	VPBROADCASTQ XREG, YREG

// This copies each pixel's last byte over the pixel.
DATA spread<>+0(SB)/8, $0x0707070703030303
DATA spread<>+8(SB)/8, $0x0F0F0F0F0B0B0B0B
GLOBL spread<>(SB), RODATA|NOPTR, $16

// Even and odd bytes are scaled apart, as 16-bit numbers. The odd ones are green and
// alpha, and alpha's factor is 255 - mix instead of the ink's.
//
// func compositeAVX2(dst, ink, clip []uint8, mix uint8) (opaque bool)
TEXT ·compositeAVX2(SB), NOSPLIT, $0-81
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ ink_base+24(FP), SI
	MOVQ clip_base+48(FP), DX
	SPLAT($0x00FF00FF00FF00FF, X14, Y14)
	VBROADCASTI128 spread<>(SB), Y13
	SPLAT($0xFF000000FF000000, X11, Y11)
	MOVBLZX      mix+72(FP), AX
	VMOVD        AX, X10
	VPBROADCASTB X10, Y10
	VPCMPEQB     Y8, Y8, Y8      // the bits that all the clip's pixels have
	VPXOR        Y10, Y8, Y9
	VPSRLW       $1, Y9, Y9      // 255 - mix, as a factor
	XORL         AX, AX

eight:
	VMOVDQU    (SI)(AX*1), Y0
	VMOVDQU    (DX)(AX*1), Y1
	PREFETCHT0 2048(DX)(AX*1)
	PREFETCHT0 2048(DI)(AX*1)
	VPAND      Y1, Y8, Y8
	VPSHUFB    Y13, Y0, Y3
	VPSRLW     $1, Y3, Y3
	VPBLENDW   $0xAA, Y9, Y3, Y2
	VPAND      Y14, Y1, Y4
	VPSRLW     $8, Y1, Y1
	VPMULHRSW  Y3, Y4, Y4
	VPMULHRSW  Y2, Y1, Y1
	VPSLLW     $8, Y1, Y1
	VPOR       Y4, Y1, Y1
	VPBLENDVB  Y11, Y10, Y0, Y0
	VPADDUSB   Y1, Y0, Y0
	VMOVDQU    Y0, (DI)(AX*1)
	ADDQ     $32, AX
	CMPQ     AX, CX
	JLT      eight

	VPCMPEQB  Y1, Y1, Y1
	VPCMPEQB  Y1, Y8, Y8
	VPMOVMSKB Y8, AX
	NOTL      AX
	TESTL     $0x88888888, AX
	SETEQ     opaque+80(FP)
	VZEROUPPER
	RET

// The last eight pixels overlap those before, which does no harm.
//
// func blendAVX2(out []uint8, a, b []uint32, weightA, weightB uint16, rest wide)
TEXT ·blendAVX2(SB), NOSPLIT, $0-88
	MOVQ         out_base+0(FP), DI
	MOVQ         out_len+8(FP), CX
	MOVQ         a_base+24(FP), SI
	MOVQ         b_base+48(FP), DX
	SPLAT($0x00FF00FF00FF00FF, X14, Y14)
	MOVWLZX      weightA+72(FP), AX
	VMOVD        AX, X13
	VPBROADCASTW X13, Y13
	MOVWLZX      weightB+74(FP), AX
	VMOVD        AX, X12
	VPBROADCASTW X12, Y12
	MOVQ         $0x0080008000800080, AX
	ADDQ         rest+80(FP), AX
	VMOVD        AX, X11
	VPBROADCASTD X11, Y11
	SHRQ         $32, AX
	VMOVD        AX, X10
	VPBROADCASTD X10, Y10
	SUBQ         $32, CX
	XORL         AX, AX

eight:
	CMPQ    AX, CX
	CMOVQGT CX, AX
	PREFETCHT0 1024(DI)(AX*1)
	VMOVDQU (SI)(AX*1), Y0
	VMOVDQU (DX)(AX*1), Y1
	VPSRLW  $8, Y0, Y2
	VPSRLW  $8, Y1, Y3
	VPAND   Y14, Y0, Y0
	VPAND   Y14, Y1, Y1
	VPMULLW Y13, Y0, Y0
	VPMULLW Y12, Y1, Y1
	VPMULLW Y13, Y2, Y2
	VPMULLW Y12, Y3, Y3
	VPADDW  Y1, Y0, Y0
	VPADDW  Y3, Y2, Y2
	VPADDW  Y11, Y0, Y0
	VPADDW  Y10, Y2, Y2
	VPSRLW  $8, Y0, Y0
	VPANDN  Y2, Y14, Y2
	VPOR    Y2, Y0, Y0
	VMOVDQU Y0, (DI)(AX*1)
	CMPQ    AX, CX
	LEAQ    32(AX), AX
	JLT     eight
	VZEROUPPER
	RET

// An age times the pace takes 35 bits, so the pace's last byte is multiplied apart.
// This leaves a bit in SAME for each of eight cells whose ink is as it was.
#define INK(CELL, SAME) \
	VPSUBD     (4*CELL)(DX)(AX*4), Y14, Y0; \
	VPMINUD    Y13, Y0, Y0; \
	VPMULLD    Y11, Y0, Y1; \
	VPMULLD    Y12, Y0, Y0; \
	VPSRLD     $8, Y1, Y1; \
	VPADDD     Y1, Y0, Y0; \
	VPSRLD     $16, Y0, Y0; \
	VPMINUD    Y10, Y0, Y0; \
	VPMOVZXBD  CELL(SI)(AX*1), Y1; \
	VPSLLD     $10, Y1, Y1; \
	VPOR       Y1, Y0, Y0; \
	VPCMPEQD   Y2, Y2, Y2; \
	VPXOR      Y1, Y1, Y1; \
	VPGATHERDD Y2, (R8)(Y0*4), Y1; \
	VPCMPEQD   (4*CELL)(DI)(AX*4), Y1, Y0; \
	VMOVDQU    Y1, (4*CELL)(DI)(AX*4); \
	VMOVMSKPS  Y0, SAME

// func inkAVX2(inks []uint32, changed []uint16, cells []uint8, visited []uint32, d *fade)
TEXT ·inkAVX2(SB), NOSPLIT, $0-104
	MOVQ         inks_base+0(FP), DI
	MOVQ         inks_len+8(FP), CX
	MOVQ         changed_base+24(FP), BX
	MOVQ         cells_base+48(FP), SI
	MOVQ         visited_base+72(FP), DX
	MOVQ         d+96(FP), R9
	MOVQ         fade_glowing(R9), R8
	VPBROADCASTD fade_now(R9), Y14
	VPBROADCASTD fade_oldest(R9), Y13
	VPBROADCASTD (fade_pace+1)(R9), Y12
	VPBROADCASTB fade_pace(R9), Y11
	VPSRLD       $24, Y11, Y11
	SPLAT($0x000003FF000003FF, X10, Y10)
	XORL         AX, AX

tile:
	PREFETCHT0 1024(DX)(AX*4)
	PREFETCHT0 1024(DI)(AX*4)
	PREFETCHT0 512(SI)(AX*1)
	INK(0, R10)
	INK(8, R11)
	SHLL $8, R11
	ORL  R11, R10
	NOTL R10
	ORW  R10, (BX)
	ADDQ $2, BX
	ADDQ $16, AX
	CMPQ AX, CX
	JLT  tile
	VZEROUPPER
	RET

// These copy a word's first half, or its second, over the word.
DATA halves<>+0(SB)/8, $0x0504050401000100
DATA halves<>+8(SB)/8, $0x0D0C0D0C09080908
DATA halves<>+16(SB)/8, $0x0706070603020302
DATA halves<>+24(SB)/8, $0x0F0E0F0E0B0A0B0A
GLOBL halves<>(SB), RODATA|NOPTR, $32

// This sums in A two cells' channels and the ground's, by the weights in Y4, Y5 and Y6.
#define WEIGH(A, B, GROUND) \
	VPMULLW Y4, A, A; \
	VPMULLW Y5, B, B; \
	VPADDW  B, A, A; \
	VPMULLW Y6, GROUND, B; \
	VPADDW  Y9, A, A; \
	VPADDW  B, A, A

// Eight pixels begin in at most eight cells, so their inks are loaded together and then dealt out.
// The last eight overlap those before.
//
// func stretchAVX2(line, inks, firsts, pairs []uint32, ground uint32)
TEXT ·stretchAVX2(SB), NOSPLIT, $0-100
	MOVQ           line_base+0(FP), DI
	MOVQ           line_len+8(FP), CX
	MOVQ           inks_base+24(FP), SI
	MOVQ           firsts_base+48(FP), DX
	MOVQ           pairs_base+72(FP), BX
	SPLAT($0x00FF00FF00FF00FF, X14, Y14)
	VBROADCASTI128 halves<>+0(SB), Y13
	VBROADCASTI128 halves<>+16(SB), Y12
	MOVL           ground+96(FP), AX
	VMOVD          AX, X11
	VPBROADCASTD   X11, Y11
	VPSRLW         $8, Y11, Y10
	VPAND          Y14, Y11, Y11
	SPLAT($0x0080008000800080, X9, Y9)
	VPADDW         Y9, Y9, Y8
	SUBQ           $8, CX
	XORL           AX, AX

eight:
	CMPQ         AX, CX
	CMOVQGT      CX, AX
	MOVL         (DX)(AX*4), R8
	PREFETCHT0   1024(SI)(R8*4)
	PREFETCHT0   1024(DI)(AX*4)
	VPBROADCASTD (DX)(AX*4), Y0
	VMOVDQU      (DX)(AX*4), Y1
	VPSUBD       Y0, Y1, Y1
	VPERMD       (SI)(R8*4), Y1, Y0
	VPERMD       4(SI)(R8*4), Y1, Y1
	VMOVDQU      (BX)(AX*4), Y5
	VPSHUFB      Y13, Y5, Y4
	VPSHUFB      Y12, Y5, Y5
	VPSUBW       Y4, Y8, Y6
	VPSUBW       Y5, Y6, Y6
	VPSRLW       $8, Y0, Y2
	VPSRLW       $8, Y1, Y3
	VPAND        Y14, Y0, Y0
	VPAND        Y14, Y1, Y1
	WEIGH(Y0, Y1, Y11)
	WEIGH(Y2, Y3, Y10)
	VPSRLW       $8, Y0, Y0
	VPANDN       Y2, Y14, Y2
	VPOR         Y2, Y0, Y0
	VMOVDQU      Y0, (DI)(AX*4)
	CMPQ         AX, CX
	LEAQ         8(AX), AX
	JLT          eight
	VZEROUPPER
	RET

// This adds to the pixels in Y1 one channel of those in Y0, times the reciprocals in Y2.
#define STRAIGHTEN(SHIFT) \
	VPSRLD  $SHIFT, Y0, Y3; \
	VPAND   Y14, Y3, Y3; \
	VPMULLD Y2, Y3, Y3; \
	VPADDD  Y13, Y3, Y3; \
	VPSRLD  $16, Y3, Y3; \
	VPMINUD Y14, Y3, Y3; \
	VPSLLD  $SHIFT, Y3, Y3; \
	VPOR    Y3, Y1, Y1

// func straightenAVX2(row []uint8, reciprocals *[256]uint32)
TEXT ·straightenAVX2(SB), NOSPLIT, $0-32
	MOVQ row_base+0(FP), DI
	MOVQ row_len+8(FP), CX
	MOVQ reciprocals+24(FP), SI
	SPLAT($0x000000FF000000FF, X14, Y14)
	SPLAT($0x0000800000008000, X13, Y13)
	XORL AX, AX

eight:
	VMOVDQU    (DI)(AX*1), Y0
	VPSRLD     $24, Y0, Y1
	VPCMPEQD   Y3, Y3, Y3
	VPXOR      Y2, Y2, Y2
	VPGATHERDD Y3, (SI)(Y1*4), Y2
	VPSLLD     $24, Y1, Y1
	STRAIGHTEN(0)
	STRAIGHTEN(8)
	STRAIGHTEN(16)
	VMOVDQU    Y1, (DI)(AX*1)
	ADDQ       $32, AX
	CMPQ       AX, CX
	JLT        eight
	VZEROUPPER
	RET
