//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// func spanPath(src string, class *Class) int
TEXT ·spanPath(SB), NOSPLIT|NOFRAME, $0-32
	MOVD  src_len+8(FP), IN_END
	UNLESS_NEON(·spanPathInGo)
	UNLESS_ONE_RUN(·spanPathInGo)
	START_SCAN
	VMOVI $0x2F, V19.B16
	VMOVI $0x2E, V20.B16
	VMOVI $0x25, V21.B16
	VMOVI $0, V6.B16     // the last vector's slashes

loop:
	LOAD(IN, V0, short, loaded)
	OUTSIDE(V0, V1)
	VCMEQ V19.B16, V0.B16, V2.B16
	VCMEQ V20.B16, V0.B16, V3.B16
	VCMEQ V21.B16, V0.B16, V4.B16
	VORR  V4.B16, V3.B16, V3.B16
	VEXT  $15, V2.B16, V6.B16, V4.B16
	VAND  V4.B16, V3.B16, V3.B16
	VORR  V3.B16, V1.B16, V1.B16
	VMOV  V2.B16, V6.B16
	LOOP_UNTIL_SET(V1, loop, found)
	MOVD IN, ret+24(FP)
	RET

	LOAD_SHORT(IN, V0, short, loaded)
