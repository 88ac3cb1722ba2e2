//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// NIBBLES leaves the low nibbles in x, and gives the bit of a row that each high
// nibble chooses. V27 has no bit for a byte outside ASCII.
#define NIBBLES(x, bit) \
	VUSHR $4, x.B16, bit.B16;          \
	VTBL  bit.B16, [V27.B16], bit.B16; \
	VAND  V28.B16, x.B16, x.B16

// MEMBERS gives each byte of a set its bit of the mask.
#define MEMBERS(rows, low, bit, to) \
	VTBL   low.B16, [rows.B16], to.B16; \
	VCMTST bit.B16, to.B16, to.B16;     \
	VAND   BITS.B16, to.B16, to.B16

// PUT_MASK writes the block's mask for one set.
#define PUT_MASK(rows) \
	MEMBERS(rows, V0, V4, V8);        \
	MEMBERS(rows, V1, V5, V9);        \
	MEMBERS(rows, V2, V6, V10);       \
	MEMBERS(rows, V3, V7, V11);       \
	VADDP   V9.B16, V8.B16, V8.B16;   \
	VADDP   V11.B16, V10.B16, V9.B16; \
	VADDP   V9.B16, V8.B16, V8.B16;   \
	VADDP   V8.B16, V8.B16, V8.B16;   \
	FMOVD.P F8, 8(OUT)

// func findNEON(dst *Masks, src string, f *Finder)
TEXT ·findNEON(SB), NOSPLIT|NOFRAME, $0-32
	MOVD  dst+0(FP), OUT
	MOVD  src_base+8(FP), IN
	MOVD  src_len+16(FP), R5
	MOVD  f+24(FP), R4
	ADD   $Finder_rows, R4
	VLD1  (R4), [V24.B16, V25.B16, V26.B16]
	VMOVQ $0x8040201008040201, $0, V27
	VMOVI $0x0F, V28.B16
	LOAD_BITS

loop:
	VLD1.P 64(IN), [V0.B16, V1.B16, V2.B16, V3.B16]
	NIBBLES(V0, V4)
	NIBBLES(V1, V5)
	NIBBLES(V2, V6)
	NIBBLES(V3, V7)
	PUT_MASK(V24)
	PUT_MASK(V25)
	PUT_MASK(V26)
	SUB    $const_MaskLen, R5
	CBNZ   R5, loop
	RET
