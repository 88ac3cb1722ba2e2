//go:build !purego

#include "go_asm.h"
#include "textflag.h"

TEXT ·find(SB), NOSPLIT, $0-48
	CMPB ·active(SB), $const_AVX512
	JNE  2(PC)
	JMP  ·findAVX512(SB)
	CMPB ·active(SB), $const_AVX2
	JNE  2(PC)
	JMP  ·findAVX2(SB)
	JMP  ·findPortable(SB)
