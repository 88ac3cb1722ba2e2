package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// dropReturns copies whole vectors, less each CR before an LF.
func dropReturns(tier isa) {
	begin("dropReturns"+tier.name(), "func(dst, src []byte) (written, read int)")
	in, out := loadInput(), output{ptr: GP64()}
	Load(Param("dst").Base(), out.ptr)
	compact := tier.compactor()
	in.jumpIfAtMost(tier.width(), "done")

	Label("loop")
	x := tier.load(in.at(0))
	keep := tier.equal('\r', x)
	ANDQ(tier.equal('\n', tier.load(in.at(1))), keep)
	NOTQ(keep)
	compact(x, keep, out.ptr)
	ADDQ(U8(tier.width()), in.ptr)
	in.jumpIfMore(tier.width(), "loop")

	Label("done")
	returnProgress(in, out)
}
