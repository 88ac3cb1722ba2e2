package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// An encoding is the state of one call of Encode.
type encoding struct {
	in, last input
	out      output

	// repairs says that a '%' before two hex digits is copied. A block then ends two
	// bytes before its vector does, so that it can see them.
	repairs bool
}

// A blockEncoder emits the code for one block of input. Each part advances both
// pointers, or jumps to "stop" having changed nothing.
type blockEncoder struct {
	stride int // how much input a block takes, if it is not the last
	reach  int // the most input that the last block can take

	// loop loads what the loop keeps in registers, and returns the loop's body. The
	// body stores whole vectors, whose excess the next block's output covers.
	loop func() (body func())

	// The last two blocks store nothing in dst but their output, by the time that stop has run.
	lastButOne, last, stop func()
}

// encode lays the code out so that a short value takes no jump.
func encode(tier isa, name string, repairs bool) {
	begin(name+tier.name(), "func(dst []byte, src string, e *Encoder) (written, read int)")
	in, last := loadMeasuredInput()
	out := loadOutput()
	blocks := tier.encoder(encoding{in, last, out, repairs}, Dereference(Param("e")))

	last.jumpIfEmptyOrMore(blocks.reach, "other")
	Label("last")
	blocks.last()
	Label("stop")
	blocks.stop()
	Label("done")

	cold = append(cold, func() {
		Label("other")
		in.jumpIfAtMost(0, "done")
		in.jumpIfAtMost(blocks.stride+blocks.reach, "lastButOne")
		loopWhileMore(in, blocks.stride+blocks.reach, blocks.loop())
		in.jumpIfMore(blocks.stride+blocks.reach, "done")
		Label("lastButOne")
		blocks.lastButOne()
		last.measure()
		JMP(LabelRef("last"))
	})
	returnProgress(in, out)
}

// endOfBlock returns where the output of n bytes ends if those in mask are escaped.
func (e encoding) endOfBlock(n Op, mask gpr) gpr {
	end := GP64()
	POPCNTQ(mask, end)
	LEAQ(Mem{Base: e.out.ptr, Index: end, Scale: 2}, end)
	ADDQ(n, end)
	return end
}
