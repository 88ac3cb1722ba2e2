//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"
#include "output_arm64.h"

// EXCESS is the most that EXPAND_WHOLE stores past the output of a block.
#define EXCESS 26

// EXPAND puts the encoding of eight bytes into V8 and V9, given their escapes' mask.
// As with AVX2, all is XORed with '%' around the shuffle, whose zeros so become percent signs.
#define EXPAND(source, mask) \
	ADD  mask<<5, SHUFFLES, R10;       \
	VLD1 (R10), [V8.B16, V9.B16];      \
	VTBL V8.B16, [source.B16], V8.B16; \
	VTBL V9.B16, [source.B16], V9.B16; \
	VEOR V21.B16, V8.B16, V8.B16;      \
	VEOR V21.B16, V9.B16, V9.B16

// EXPAND_WHOLE stores both vectors.
#define EXPAND_WHOLE(source, mask, to) \
	EXPAND(source, mask); \
	VST1 [V8.B16, V9.B16], (to)

// EXPAND_EXACTLY appends the encoding up to the address end.
#define EXPAND_EXACTLY(source, mask, end) \
	EXPAND(source, mask);     \
	SUB  OUT, end, R11;       \
	MOVD $16, R12;            \
	CMP  R12, R11;            \
	CSEL LO, R11, R12, R11;   \
	VMOV V8.B16, PIECE.B16;   \
	PUSH(R11);                \
	STORE_TAIL;               \
	SUB  OUT, end, R11;       \
	VMOV V9.B16, PIECE.B16;   \
	PUSH(R11);                \
	STORE_TAIL

#define REPAIRS   R9
#define MIDDLE    R14 // where the output of the block's first eight bytes ends
#define BLOCK_END R15
#define WHOLE     R22 // not zero if the last block was stored whole, so that TAIL is out of date

// func encode(dst []byte, src string, e *Encoder) (written, read int)
TEXT ·encode(SB), NOSPLIT|NOFRAME, $0-64
	UNLESS_NEON(·encodeInGo)
	START(·expandShuffles)
	PAUSE(R5)
	MOVD  e+40(FP), R4
	LOAD_CLASS(R4, Encoder_single)
	ADD   $Encoder_digits, R4, R10
	VLD1  (R10), [V19.B16]
	MOVBU Encoder_plusFrom(R4), R10
	VDUP  R10, V18.B16
	VMOVI $0x2B, V17.B16
	VMOVI $0x0F, V16.B16
	VMOVI $0x25, V21.B16
	VEOR  V21.B16, V19.B16, V19.B16
	MOVD  ZR, WHOLE
	MOVBU Encoder_repairs(R4), REPAIRS
	CBZ   REPAIRS, loop
	LOAD_DIGITS
	VMOVI $0, V20.B16

loop:
	LOAD(IN, V0, short, loaded)
	OUTSIDE(V0, V6)
	PRESENT(R7, R8)
	CBNZ REPAIRS, repair

classified:
	MASK(V6, R6)
	AND   R8, R6
	AND   $0xFF, R6, R4
	LSR   $8, R6, R8
	MOVBU (COUNTS)(R4), R10
	MOVBU (COUNTS)(R8), R11
	ADD   R10<<1, OUT, MIDDLE
	ADD   R11<<1, MIDDLE, BLOCK_END
	ADD   R7, BLOCK_END
	VCMEQ V18.B16, V0.B16, V2.B16
	VBIT  V2.B16, V17.B16, V0.B16
	CBZ   R6, paired

	VUSHR $4, V0.B16, V2.B16
	VAND  V16.B16, V0.B16, V3.B16
	VTBL  V2.B16, [V19.B16], V2.B16
	VTBL  V3.B16, [V19.B16], V3.B16
	VEOR  V21.B16, V0.B16, V1.B16
	VBIT  V6.B16, V2.B16, V1.B16
	VZIP1 V3.D2, V1.D2, V4.D2
	VZIP2 V3.D2, V1.D2, V5.D2

paired:
	// Whole vectors may be stored once HEAD is full, and while later output covers their excess.
	ADD $(16+EXCESS), IN, R10
	CMP IN_END, R10
	BHS exactly
	CMP HEAD_END, OUT
	BLO exactly

	ADD  $EXCESS, BLOCK_END, R10
	CMP  OUT_END, R10
	BHI  done
	MOVD $1, WHOLE
	CBZ  R6, clean
	EXPAND_WHOLE(V4, R4, OUT)
	ADD  $8, MIDDLE
	EXPAND_WHOLE(V5, R8, MIDDLE)

advance:
	MOVD BLOCK_END, OUT
	ADD  R7, IN
	CMP  R5, IN
	BLO  loop

done:
	FINISH
	MOVD OUT, written+48(FP)
	MOVD IN, read+56(FP)
	RET

clean:
	VST1 [V0.B16], (OUT)
	B    advance

exactly:
	CMP   OUT_END, BLOCK_END
	BHI   done
	CBZ   WHOLE, 2(PC)
	FMOVQ -16(OUT), F12
	MOVD  ZR, WHOLE
	CBZ   R6, exactlyClean
	MOVD  $8, R10
	CMP   R10, R7
	CSEL  LO, R7, R10, R10
	ADD   R10, MIDDLE
	EXPAND_EXACTLY(V4, R4, MIDDLE)
	EXPAND_EXACTLY(V5, R8, BLOCK_END)
	B     advance

exactlyClean:
	VMOV V0.B16, PIECE.B16
	PUSH(R7)
	STORE_TAIL
	B    advance

repair:
	DIGITS(V0, V1)
	FIND_ESCAPES(V20)
	VBIT V5.B16, V20.B16, V6.B16

	// Unless it is the last, the block ends where it can still see two digits.
	ADD  $16, IN, R10
	CMP  IN_END, R10
	BHS  classified
	MOVD $14, R7
	LSR  $2, R8
	B    classified

	LOAD_SHORT(IN, V0, short, loaded)
