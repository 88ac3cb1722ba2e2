//go:build !purego

#include "go_asm.h"
#include "textflag.h"

TEXT ·spanPath(SB), NOSPLIT, $0-32
	MOVQ src_len+8(FP), AX
	DECQ AX
	CMPQ AX, $const_maxRun
	JCC  emptyOrLong
	CMPB ·active(SB), $const_AVX512
	JNE  2(PC)
	JMP  ·spanPathAVX512(SB)
	CMPB ·active(SB), $const_AVX2
	JNE  2(PC)
	JMP  ·spanPathAVX2(SB)

emptyOrLong:
	JMP ·spanPathInGo(SB)
