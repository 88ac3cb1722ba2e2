// What the NEON kernels share. They work as the AVX2 ones in gen/ do, on 16 bytes.
// The macros may overwrite R10 to R13, V14 and V15.

#define IN      R0
#define IN_END  R1
#define OUT     R2
#define OUT_END R3

#define BITS  V31 // 1<<(i%8) in lane i
#define SEVEN V30

#define LOAD_BITS \
	VMOVQ $0x8040201008040201, $0x8040201008040201, BITS

// LOAD_CLASS puts a class's bitmap into V28 and V29.
#define LOAD_CLASS(class, offset) \
	ADD   $(offset+Class_bitmap), class, R10; \
	VLD1  (R10), [V28.B16, V29.B16];          \
	VMOVI $7, SEVEN.B16

// OUTSIDE sets the lanes of to whose bytes in x are outside the class.
#define OUTSIDE(x, to) \
	VUSHR  $3, x.B16, V14.B16;                   \
	VAND   SEVEN.B16, x.B16, V15.B16;            \
	VTBL   V14.B16, [V28.B16, V29.B16], V14.B16; \
	VTBL   V15.B16, [BITS.B16], V15.B16;         \
	VCMTST V14.B16, V15.B16, to.B16

// LOAD_DIGITS puts digitValues into V24 to V27, and its constants into V22 and V23.
#define LOAD_DIGITS \
	MOVD  $·digitValues(SB), R10;                      \
	VLD1  (R10), [V24.B16, V25.B16, V26.B16, V27.B16]; \
	VMOVI $0x30, V23.B16;                              \
	VMOVI $16, V22.B16

// DIGITS looks each byte of x up in digitValues. V22 tests the result for a digit.
#define DIGITS(x, to) \
	VSUB V23.B16, x.B16, to.B16; \
	VTBL to.B16, [V24.B16, V25.B16, V26.B16, V27.B16], to.B16

// FIND_ESCAPES takes the bytes in V0, their DIGITS in V1, those of the next vector,
// and '%' in V21. It leaves each byte's two following digits in V2 and V3, the
// percent signs in V4, and those that start an escape in V5.
#define FIND_ESCAPES(next) \
	VEXT   $1, next.B16, V1.B16, V2.B16; \
	VEXT   $2, next.B16, V1.B16, V3.B16; \
	VCMEQ  V21.B16, V0.B16, V4.B16;      \
	VAND   V2.B16, V3.B16, V5.B16;       \
	VCMTST V22.B16, V5.B16, V5.B16;      \
	VAND   V4.B16, V5.B16, V5.B16

// MASK gathers a bit from each lane of x, which is all ones or all zeros.
#define MASK(x, to) \
	VAND  BITS.B16, x.B16, V14.B16;  \
	VADDP V14.B16, V14.B16, V14.B16; \
	VADDP V14.B16, V14.B16, V14.B16; \
	VADDP V14.B16, V14.B16, V14.B16; \
	VMOV  V14.H[0], to

// PRESENT gives the number of bytes in the vector at IN, and their mask.
#define PRESENT(n, mask) \
	SUB  IN, IN_END, n; \
	MOVD $16, R10;      \
	CMP  R10, n;        \
	CSEL LO, n, R10, n; \
	MOVD $1, mask;      \
	LSL  n, mask, mask; \
	SUB  $1, mask

// LOAD loads the 16 bytes at from into x, with zeros for those past IN_END. It
// leaves short input to LOAD_SHORT, which comes back to the label loaded.
#define LOAD(from, x, short, loaded) \
	SUB  from, IN_END, R10; \
	CMP  $16, R10;          \
	BLT  short;             \
	VLD1 (from), [x.B16];   \
loaded:

// Two loads that overlap cover 8 to 15 bytes, or 4 to 7; three cover 1 to 3.
#define LOAD_SHORT(from, x, short, loaded) \
short:                      \
	VEOR  x.B16, x.B16, x.B16; \
	CMP   $0, R10;          \
	BLE   loaded;           \
	LSL   $3, R10, R13;     \
	TBZ   $3, R10, 9(PC);   \
	MOVD  (from), R11;      \
	MOVD  -8(IN_END), R12;  \
	LSR   $8, R12;          \
	EOR   $56, R13;         \
	LSR   R13, R12;         \
	VMOV  R11, x.D[0];      \
	VMOV  R12, x.D[1];      \
	B     loaded;           \
	TBZ   $2, R10, 6(PC);   \
	MOVWU (from), R11;      \
	MOVWU -4(IN_END), R12;  \
	SUB   $32, R13;         \
	LSL   R13, R12;         \
	B     10(PC);           \
	LSR   $1, R10;          \
	MOVBU (from)(R10), R12; \
	LSL   $3, R10;          \
	LSL   R10, R12;         \
	MOVBU (from), R11;      \
	ORR   R12, R11;         \
	MOVBU -1(IN_END), R12;  \
	SUB   $8, R13;          \
	LSL   R13, R12;         \
	ORR   R12, R11;         \
	VMOV  R11, x.D[0];      \
	B     loaded

// UNLESS_NEON goes to the Go function if a test has switched the tier off.
#define UNLESS_NEON(inGo) \
	MOVBU ·active(SB), R10; \
	CMP   $const_NEON, R10; \
	BEQ   2(PC);            \
	B     inGo(SB)

// UNLESS_ONE_RUN goes to the Go function if the length in IN_END is over maxRun.
#define UNLESS_ONE_RUN(inGo) \
	CMP $const_maxRun, IN_END; \
	BLS 2(PC);                 \
	B   inGo(SB)

// PAUSE gives the address at which to stop: the end, or the end of this run.
#define PAUSE(to) \
	ADD  $const_maxRun, IN, to; \
	CMP  IN_END, to;            \
	CSEL LO, to, IN_END, to

// START_SCAN takes src and class from a scan's arguments, once IN_END holds the length.
// It leaves the class in R4 and the start in R5.
#define START_SCAN \
	MOVD src_base+0(FP), IN; \
	MOVD class+16(FP), R4;   \
	ADD  IN, IN_END;         \
	MOVD IN, R5;             \
	LOAD_BITS;               \
	LOAD_CLASS(R4, 0)

// LOOP_UNTIL_SET goes back to loop for the next vector, unless a lane of x is set or
// src is at its end. Then it turns IN into the offset of that lane, or of the end.
#define LOOP_UNTIL_SET(x, loop, found) \
	MASK(x, R6);             \
	CBNZ R6, found;          \
	ADD  $16, IN;            \
	CMP  IN_END, IN;         \
	BLO  loop;               \
found:                       \
	RBIT R6, R6;             \
	CLZ  R6, R6;             \
	ADD  R6, IN;             \
	CMP  IN_END, IN;         \
	CSEL LO, IN, IN_END, IN; \
	SUB  R5, IN
