// NEON cannot mask a store. To write only its result, a kernel keeps the first
// and the last 16 bytes of that in registers. It stores the last ones again and
// again, each time ending at OUT, and the first ones when it is done.

#define SHUFFLES R19
#define COUNTS   R20
#define HEAD_END R21 // 16 bytes into dst

#define HEAD  V10
#define LANES V11 // i in lane i
#define TAIL  V12
#define PIECE V13 // follows TAIL, so that the two make one table

// START loads OUT, OUT_END, IN and IN_END, and what the macros here need.
#define START(shuffles) \
	MOVD  dst_base+0(FP), OUT;    \
	MOVD  dst_len+8(FP), OUT_END; \
	MOVD  src_base+24(FP), IN;    \
	MOVD  src_len+32(FP), IN_END; \
	ADD   OUT, OUT_END;           \
	ADD   IN, IN_END;             \
	ADD   $16, OUT, HEAD_END;     \
	MOVD  $shuffles(SB), SHUFFLES; \
	MOVD  $·bitCounts(SB), COUNTS; \
	VMOVQ $0x0706050403020100, $0x0F0E0D0C0B0A0908, LANES; \
	LOAD_BITS

// WINDOW gives the 16 bytes that start n bytes into TAIL and go on in PIECE.
#define WINDOW(n, to) \
	VDUP n, V14.B16;                 \
	VADD LANES.B16, V14.B16, V14.B16; \
	VTBL V14.B16, [TAIL.B16, PIECE.B16], to.B16

// PUSH appends the first n bytes of PIECE. STORE_TAIL must follow within 16 bytes.
#define PUSH(n) \
	SUBS OUT, HEAD_END, R10; \
	BLS  4(PC);              \
	WINDOW(R10, HEAD);       \
	WINDOW(n, TAIL);         \
	ADD  n, OUT

#define STORE_TAIL \
	CMP   HEAD_END, OUT; \
	BLO   2(PC);         \
	FMOVQ F12, -16(OUT)

// FINISH stores the first bytes, and turns OUT and IN into the numbers of bytes
// written and read. Fewer than 16 are stored from both ends, in parts that overlap.
#define FINISH \
	SUB   $16, HEAD_END, R10;   \
	SUB   R10, OUT, R11;        \
	VMOV  HEAD.D[0], R12;       \
	VMOV  TAIL.D[1], R13;       \
	CMP   $16, R11;             \
	BLO   under16;              \
	VST1  [HEAD.B16], (R10);    \
	B     finished;             \
under16:                        \
	TBZ   $3, R11, under8;      \
	MOVD  R12, (R10);           \
	MOVD  R13, -8(OUT);         \
	B     finished;             \
under8:                         \
	LSR   $32, R13;             \
	TBZ   $2, R11, under4;      \
	MOVW  R12, (R10);           \
	MOVW  R13, -4(OUT);         \
	B     finished;             \
under4:                         \
	CBZ   R11, finished;        \
	MOVB  R12, (R10);           \
	TBZ   $1, R11, finished;    \
	LSR   $16, R13;             \
	MOVH  R13, -2(OUT);         \
finished:                       \
	MOVD  R11, OUT;             \
	MOVD  src_base+24(FP), R10; \
	SUB   R10, IN
