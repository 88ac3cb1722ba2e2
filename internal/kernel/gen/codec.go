package main

import (
	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	. "github.com/mmcloughlin/avo/operand"
)

// returnProgress ends a function whose results are the bytes written and read.
func returnProgress(in input, out output) {
	storeOffset(out.ptr, "dst", 0)
	storeOffset(in.ptr, "src", 1)
	finish()
}

// returnAllRead returns from the function, whose output for all of the input ends at end.
func returnAllRead(in input, end gpr) {
	storeOffset(end, "dst", 0)
	size := GP64()
	MOVQ(in.size, size)
	Store(size, ReturnIndex(1))
	VZEROUPPER()
	RET()
}

// loopWhileMore runs body, which advances in, until at most n bytes are left or
// it is time to let the scheduler in. More than n must be left at the start.
func loopWhileMore(in input, n int, body func()) {
	limit, pause := GP64(), GP64()
	LEAQ(Mem{Base: in.end, Disp: -n}, limit)
	LEAQ(in.at(int(kernelConstant("maxRun"))), pause)
	CMPQ(pause, limit)
	CMOVQCS(pause, limit)

	Instruction(&ir.Instruction{Opcode: "PCALIGN", Operands: []Op{U8(64)}})
	Label("loop")
	body()
	CMPQ(in.ptr, limit)
	JB(LabelRef("loop"))
}

// skipIfClean jumps to "clean" if neither this block nor the one before has a bit
// in mask. Asking for two keeps the branch predictable where escapes are scattered.
func skipIfClean(mask, previous gpr) {
	ORQ(mask, previous)
	MOVQ(mask, previous)
	JZ(LabelRef("clean"))
}
