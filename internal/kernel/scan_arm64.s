//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// func span(src string, class *Class) int
TEXT ·span(SB), NOSPLIT|NOFRAME, $0-32
	MOVD src_len+8(FP), IN_END
	UNLESS_NEON(·spanInGo)
	UNLESS_ONE_RUN(·spanInGo)
	START_SCAN

loop:
	LOAD(IN, V0, short, loaded)
	OUTSIDE(V0, V1)
	LOOP_UNTIL_SET(V1, loop, found)
	MOVD IN, ret+24(FP)
	RET

	LOAD_SHORT(IN, V0, short, loaded)

// func scanEscaped(src string, class *Class) int
TEXT ·scanEscaped(SB), NOSPLIT|NOFRAME, $0-32
	MOVD  src_len+8(FP), IN_END
	START_SCAN
	LOAD_DIGITS
	VMOVI $0x25, V21.B16
	VMOVI $0, V20.B16
	VMOVI $0, V6.B16     // the last vector's percent signs

loop:
	LOAD(IN, V0, short, loaded)
	VCMEQ V21.B16, V0.B16, V1.B16
	OUTSIDE(V0, V2)
	VBIT  V1.B16, V20.B16, V2.B16 // a percent sign is not out of place

	// The two bytes after one are out of place exactly if they are no digits.
	DIGITS(V0, V3)
	VCMEQ V20.B16, V3.B16, V3.B16
	VEXT  $15, V1.B16, V6.B16, V4.B16
	VEXT  $14, V1.B16, V6.B16, V5.B16
	VORR  V5.B16, V4.B16, V4.B16
	VBIT  V4.B16, V3.B16, V2.B16
	VMOV  V1.B16, V6.B16

	LOOP_UNTIL_SET(V2, loop, found)
	MOVD IN, ret+24(FP)
	RET

	LOAD_SHORT(IN, V0, short, loaded)

// func count(src string, class *Class) int
TEXT ·count(SB), NOSPLIT|NOFRAME, $0-32
	MOVD src_len+8(FP), IN_END
	UNLESS_NEON(·countInGo)
	UNLESS_ONE_RUN(·countInGo)
	START_SCAN
	MOVD ZR, R5

loop:
	LOAD(IN, V0, short, loaded)
	OUTSIDE(V0, V1)
	VUSHR   $7, V1.B16, V1.B16
	VUADDLV V1.B16, V1
	VMOV    V1.H[0], R6
	ADD     R6, R5
	ADD     $16, IN
	CMP     IN_END, IN
	BLO     loop

	// Take back the zeros that filled the last vector, if they were counted.
	MOVBU Class_outside(R4), R6
	SUB   IN_END, IN
	MSUB  R6, R5, IN, R5
	MOVD  R5, ret+24(FP)
	RET

	LOAD_SHORT(IN, V0, short, loaded)

// func mark(bits *uint64, src string, class *Class)
TEXT ·mark(SB), NOSPLIT|NOFRAME, $0-32
	MOVD bits+0(FP), OUT
	MOVD src_base+8(FP), IN
	MOVD src_len+16(FP), IN_END
	MOVD class+24(FP), R4
	ADD  IN, IN_END
	LOAD_BITS
	LOAD_CLASS(R4, 0)

loop:
	LOAD(IN, V0, short, loaded)
	OUTSIDE(V0, V1)
	MASK(V1, R6)
	PRESENT(R7, R8)
	AND    R8, R6
	MOVH.P R6, 2(OUT)
	ADD    R7, IN
	CMP    IN_END, IN
	BLO    loop
	RET

	LOAD_SHORT(IN, V0, short, loaded)

// func scanUTF8(src string) int
TEXT ·scanUTF8(SB), NOSPLIT|NOFRAME, $0-24
	MOVD  src_base+0(FP), IN
	MOVD  src_len+8(FP), IN_END
	ADD   IN, IN_END
	MOVD  IN, R5
	MOVD  $·utf8Faults(SB), R4
	VLD1  (R4), [V24.B16, V25.B16, V26.B16]
	VMOVI $0x0F, V20.B16
	VMOVI $0x80, V21.B16
	VMOVI $0xE0, V22.B16
	VMOVI $0xF0, V23.B16
	VMOVI $0, V6.B16                        // the last vector

loop:
	LOAD(IN, V0, short, loaded)
	VEXT  $15, V0.B16, V6.B16, V1.B16
	VUSHR $4, V1.B16, V2.B16
	VAND  V20.B16, V1.B16, V1.B16
	VUSHR $4, V0.B16, V3.B16
	VTBL  V2.B16, [V24.B16], V2.B16
	VTBL  V1.B16, [V25.B16], V1.B16
	VTBL  V3.B16, [V26.B16], V3.B16
	VAND  V2.B16, V1.B16, V1.B16
	VAND  V3.B16, V1.B16, V1.B16

	// The high bit must be set for a third or fourth byte, and for no other.
	VEXT  $14, V0.B16, V6.B16, V2.B16
	VEXT  $13, V0.B16, V6.B16, V3.B16
	VAND  V22.B16, V2.B16, V2.B16
	VAND  V23.B16, V3.B16, V3.B16
	VCMEQ V22.B16, V2.B16, V2.B16
	VCMEQ V23.B16, V3.B16, V3.B16
	VORR  V3.B16, V2.B16, V2.B16
	VAND  V21.B16, V2.B16, V2.B16
	VEOR  V2.B16, V1.B16, V1.B16
	VMOV  V1.D[0], R6
	VMOV  V1.D[1], R7
	ORR   R7, R6
	CBNZ  R6, fault

	// The last vector is never full, so a zero follows a character that is cut short.
	VMOV V0.B16, V6.B16
	ADD  $16, IN
	CMP  IN_END, IN
	BLS  loop
	SUB  $1, R5, IN

fault:
	SUB  R5, IN
	MOVD IN, ret+16(FP)
	RET

	LOAD_SHORT(IN, V0, short, loaded)
