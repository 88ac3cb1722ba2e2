//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"
#include "output_arm64.h"

// COMPACT_HALF appends those of eight bytes of V0 that mask keeps. half is 0 or 256.
#define COMPACT_HALF(mask, n, half) \
	ADD   mask<<3, SHUFFLES, R10;     \
	FMOVD (half*8)(R10), F14;         \
	VTBL  V14.B8, [V0.B16], PIECE.B8; \
	PUSH(n)

// COMPACT appends the bytes of V0 that R8 keeps, or goes to done if they do not fit.
#define COMPACT \
	AND   $0xFF, R8, R13;     \
	LSR   $8, R8;             \
	MOVBU (COUNTS)(R13), R11; \
	MOVBU (COUNTS)(R8), R12;  \
	ADD   R11, R12, R10;      \
	ADD   OUT, R10;           \
	CMP   OUT_END, R10;       \
	BHI   done;               \
	COMPACT_HALF(R13, R11, 0);  \
	COMPACT_HALF(R8, R12, 256); \
	STORE_TAIL

// LOAD_DECODER takes the flags in R4. It puts the byte that becomes a space into V18.
#define LOAD_DECODER \
	LOAD_DIGITS;             \
	VMOVI $0x25, V21.B16;    \
	VMOVI $0x20, V17.B16;    \
	MOVD  $0x20, R10;        \
	MOVD  $0x2B, R11;        \
	TST   $const_Plus, R4;   \
	CSEL  NE, R11, R10, R10; \
	VDUP  R10, V18.B16

#define PUT_SPACES \
	VCMEQ V18.B16, V0.B16, V14.B16; \
	VBIT  V14.B16, V17.B16, V0.B16

// func decode(dst []byte, src string, flags Flags) (written, read int)
TEXT ·decode(SB), NOSPLIT|NOFRAME, $0-64
	UNLESS_NEON(·decodeInGo)
	START(·compactShuffles)
	PAUSE(R5)
	MOVBU flags+40(FP), R4
	MOVD  ZR, R9           // the digits in this vector whose '%' ended the last
	LOAD_DECODER
	LOAD(IN, V6, firstShort, firstLoaded)
	DIGITS(V6, V7)

loop:
	VMOV V6.B16, V0.B16
	VMOV V7.B16, V1.B16
	ADD  $16, IN, R14
	LOAD(R14, V6, short, loaded)
	DIGITS(V6, V7)

	FIND_ESCAPES(V7)
	MASK(V4, R7)
	MASK(V5, R6)
	CMP R6, R7
	BNE stray

accepted:
	PUT_SPACES
	VSLI $4, V2.B16, V3.B16
	VBIT V5.B16, V3.B16, V0.B16

	ORR R6<<1, R9, R14
	ORR R6<<2, R14
	PRESENT(R7, R8)
	BIC R14, R8
	COMPACT
	LSR $16, R14, R9
	ADD R7, IN
	CMP R5, IN
	BLO loop

done:
	// Digits that are carried have been read.
	MOVBU (COUNTS)(R9), R9
	ADD   R9, IN
	FINISH
	MOVD  OUT, written+48(FP)
	MOVD  IN, read+56(FP)
	RET

stray:
	TST $const_Lenient, R4
	BNE accepted
	B   done

	LOAD_SHORT(IN, V6, firstShort, firstLoaded)
	LOAD_SHORT(R14, V6, short, loaded)

// func decodeOnly(dst []byte, src string, class *Class, flags Flags) (written, read int)
TEXT ·decodeOnly(SB), NOSPLIT|NOFRAME, $0-72
	UNLESS_NEON(·decodeOnlyInGo)
	START(·compactShuffles)
	PAUSE(R5)
	MOVD  class+40(FP), R4
	LOAD_CLASS(R4, 0)
	MOVBU flags+48(FP), R4
	LOAD_DECODER
	VMOVI $0, V20.B16
	VMOVQ $0x3736353433323130, $0x4645444342413938, V19 // "0123456789ABCDEF"

loop:
	LOAD(IN, V0, short, loaded)
	DIGITS(V0, V1)
	FIND_ESCAPES(V20)
	MASK(V4, R7)
	MASK(V5, R6)

	// The block ends before the first '%' with no two digits in it: a stray, or a cut escape.
	PRESENT(R9, R8)
	EOR  R6, R7
	TST  $const_Lenient, R4
	BEQ  2(PC)
	AND  $0xC000, R7        // only the last two can be cut
	ORN  R8, R7, R7
	RBIT R7, R9
	CLZ  R9, R9
	CBZ  R9, done
	SUB  $1, R7, R8
	BIC  R7, R8

	PUT_SPACES
	TST  $const_Upper, R4
	BEQ  cased
	VEXT $15, V5.B16, V20.B16, V6.B16
	VEXT $14, V5.B16, V20.B16, V7.B16
	VORR V7.B16, V6.B16, V6.B16
	VSUB V22.B16, V1.B16, V1.B16
	VTBL V1.B16, [V19.B16], V1.B16
	VBIT V6.B16, V1.B16, V0.B16

cased:
	VSLI $4, V2.B16, V3.B16
	OUTSIDE(V3, V4)
	VBIT V4.B16, V20.B16, V5.B16
	VBIT V5.B16, V3.B16, V0.B16
	MASK(V5, R6)
	BIC  R6<<1, R8
	BIC  R6<<2, R8
	COMPACT
	ADD  R9, IN
	CMP  R5, IN
	BLO  loop

done:
	FINISH
	MOVD OUT, written+56(FP)
	MOVD IN, read+64(FP)
	RET

	LOAD_SHORT(IN, V0, short, loaded)

// func dropReturns(dst, src []byte) (written, read int)
TEXT ·dropReturns(SB), NOSPLIT|NOFRAME, $0-64
	START(·compactShuffles)
	VMOVI $0x0D, V20.B16
	VMOVI $0x0A, V21.B16

loop:
	ADD   $16, IN, R14
	CMP   IN_END, R14
	BHS   done
	FMOVQ (IN), F0
	FMOVQ 1(IN), F1
	VCMEQ V20.B16, V0.B16, V2.B16
	VCMEQ V21.B16, V1.B16, V1.B16
	VAND  V2.B16, V1.B16, V1.B16
	MASK(V1, R8)
	EOR   $0xFFFF, R8
	COMPACT
	MOVD  R14, IN
	B     loop

done:
	FINISH
	MOVD OUT, written+48(FP)
	MOVD IN, read+56(FP)
	RET
