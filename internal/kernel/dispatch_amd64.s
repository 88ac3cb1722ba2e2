//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each target has the signature of the function that jumps to it.

#define IF_TIER(tier, target) \
	CMPB ·active(SB), $tier; \
	JNE  2(PC);              \
	JMP  target(SB)

TEXT ·span(SB), NOSPLIT, $0-32
	CMPQ src_len+8(FP), $const_maxRun
	JHI  long
	IF_TIER(const_AVX512, ·spanAVX512)
	IF_TIER(const_AVX2, ·spanAVX2)

long:
	JMP ·spanInGo(SB)

TEXT ·spanPath(SB), NOSPLIT, $0-32
	MOVQ src_len+8(FP), AX
	DECQ AX
	CMPQ AX, $const_maxRun
	JCC  emptyOrLong
	IF_TIER(const_AVX512, ·spanPathAVX512)
	IF_TIER(const_AVX2, ·spanPathAVX2)

emptyOrLong:
	JMP ·spanPathInGo(SB)

TEXT ·find(SB), NOSPLIT, $0-48
	IF_TIER(const_AVX512, ·findAVX512)
	IF_TIER(const_AVX2, ·findAVX2)
	JMP ·findPortable(SB)

TEXT ·markPairs(SB), NOSPLIT, $0-56
	IF_TIER(const_AVX512, ·markPairsAVX512)
	JMP ·markPairsAVX2(SB)

TEXT ·count(SB), NOSPLIT, $0-32
	CMPQ src_len+8(FP), $const_maxRun
	JHI  long
	IF_TIER(const_AVX512, ·countAVX512)
	IF_TIER(const_AVX2, ·countAVX2)

long:
	JMP ·countInGo(SB)

TEXT ·encode(SB), NOSPLIT, $0-64
	MOVQ e+40(FP), AX
	CMPB Encoder_repairs(AX), $0
	JNE  repair
	IF_TIER(const_AVX512, ·encodeAVX512)
	IF_TIER(const_AVX2, ·encodeAVX2)

repair:
	IF_TIER(const_AVX512, ·repairAVX512)
	IF_TIER(const_AVX2, ·repairAVX2)
	JMP ·encodeInGo(SB)

TEXT ·encodePieces(SB), NOSPLIT, $0-80
	IF_TIER(const_AVX512, ·encodePiecesAVX512)
	IF_TIER(const_AVX2, ·encodePiecesAVX2)
	JMP ·encodePiecesInGo(SB)

TEXT ·decode(SB), NOSPLIT, $0-64
	IF_TIER(const_AVX512, ·decodeAVX512)
	IF_TIER(const_AVX2, ·decodeAVX2)
	JMP ·decodeInGo(SB)

TEXT ·decodeOnly(SB), NOSPLIT, $0-72
	IF_TIER(const_AVX512, ·decodeOnlyAVX512)
	IF_TIER(const_AVX2, ·decodeOnlyAVX2)
	JMP ·decodeOnlyInGo(SB)

TEXT ·scanEscaped(SB), NOSPLIT, $0-32
	IF_TIER(const_AVX512, ·scanEscapedAVX512)
	JMP ·scanEscapedAVX2(SB)

TEXT ·scanUTF8(SB), NOSPLIT, $0-24
	IF_TIER(const_AVX512, ·scanUTF8AVX512)
	JMP ·scanUTF8AVX2(SB)

TEXT ·mark(SB), NOSPLIT, $0-32
	IF_TIER(const_AVX512, ·markAVX512)
	JMP ·markAVX2(SB)

TEXT ·dropReturns(SB), NOSPLIT, $0-64
	IF_TIER(const_AVX512, ·dropReturnsAVX512)
	JMP ·dropReturnsAVX2(SB)
