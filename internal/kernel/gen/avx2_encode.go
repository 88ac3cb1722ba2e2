package main

import (
	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	. "github.com/mmcloughlin/avo/operand"
)

// The encoder expands eight bytes with each shuffle. A shuffle can supply zeros
// but no '%', so all bytes are XORed with '%' before it and again after.
func (t avx2) encoder(e encoding, tables gotypes.Component) blockEncoder {
	const lastStore = 24 + 32 // how far a block's stores reach if nothing is escaped
	in, out, staged, stride := e.in, e.out, newStage(3*32+3*24+32), t.width()
	if e.repairs {
		stride -= 2
	}
	class := t.loadClass(tables.Field("single"))
	plusFrom := op(VPBROADCASTD, address(tables.Field("plusFrom").Index(0)))
	percent := t.load(repeated('%', 32))
	digits := xor(percent, bothLanes(address(tables.Field("digits").Index(0))))
	shuffles := pointerTo(kernelVar("expandShuffles"))

	// A block is a vector of input, its high nibbles, and the bytes to escape.
	type block struct {
		x, high, escaped vector
		mask             gpr
	}
	classify := func(x vector, held constants) block {
		high := highNibbles(x, held)
		escaped := class.outside(x, high, held)
		if e.repairs {
			first, second := ahead(digitValues(x, held))
			VPANDN(escaped, escapesAmong(op(VPCMPEQB, percent, x), first, second, held), escaped)
		}
		return block{x, high, escaped, signs(escaped)}
	}
	wholeBlock := func(held constants) block {
		b := classify(t.load(in.at(0)), held)
		if stride < t.width() {
			ANDL(U32(1<<stride-1), b.mask.As32())
		}
		return b
	}
	withPlus := func(x vector, held constants) vector {
		return blend(op(VPCMPEQB, plusFrom, x), held.every('+'), x)
	}
	// expand advances to by two for each escape, and leaves the rest to its caller.
	expand := func(b block, to gpr, held constants) {
		first := blend(b.escaped, op(VPSHUFB, b.high, digits), xor(percent, withPlus(b.x, held)))
		second := op(VPSHUFB, and(held.every(0x0F), b.x), digits)
		pairs := [2]vector{op(VPUNPCKLQDQ, second, first), op(VPUNPCKHQDQ, second, first)}
		for i := range 4 {
			source := YMM()
			if pair := pairs[i%2]; i < 2 {
				VINSERTI128(U8(1), pair.AsX(), pair, source)
			} else {
				VPERM2I128(U8(0x11), pair, pair, source)
			}
			row := group(b.mask, i, 5)
			VMOVDQU(xor(percent, op(VPSHUFB, Mem{Base: shuffles, Index: row, Scale: 1}, source)), Mem{Base: to, Disp: 8 * i})
			POPCNTL(row.As32(), row.As32())
			LEAQ(Mem{Base: to, Index: row, Scale: 2}, to)
		}
	}
	stageBlock := func(b block, n Op) {
		end := e.endOfBlock(n, b.mask)
		CMPQ(end, out.end)
		JA(LabelRef("stop"))
		MOVQ(end, out.ptr)
		expand(b, staged.ptr, nil)
		ADDQ(n, staged.ptr)
		ADDQ(n, in.ptr)
	}

	loop := func() func() {
		held, previous := t.hold(0x0F, 0x80, '+'), zeroed()
		return func() {
			b := wholeBlock(held)
			CMPQ(e.endOfBlock(U8(lastStore), b.mask), out.end)
			JA(LabelRef("done"))
			skipIfClean(b.mask, previous)
			expand(b, out.ptr, held)
			Label("advance")
			ADDQ(U8(stride), in.ptr)
			ADDQ(U8(stride), out.ptr)

			cold = append(cold, func() {
				Label("clean")
				VMOVDQU(withPlus(b.x, held), out.at(0))
				JMP(LabelRef("advance"))
			})
		}
	}
	last := func() {
		b := classify(t.loadPartial(in), nil)
		n := in.left()
		BZHIQ(n, b.mask, b.mask)
		JZ(LabelRef("lastClean"))
		stageBlock(b, n)

		cold = append(cold, func() {
			Label("lastClean")
			MOVQ(out.fit(n, "stop"), out.ptr)
			VMOVDQU(withPlus(b.x, nil), Mem{Base: staged.ptr})
			ADDQ(n, staged.ptr)
			MOVQ(in.end, in.ptr)
			CMPQ(address(Param("src").Len()), U8(32))
			JA(LabelRef("stop"))
			staged.copyOut(out.ptr, 32)
			JMP(LabelRef("done"))
		})
	}
	lastButOne := func() { stageBlock(wholeBlock(nil), U8(stride)) }
	return blockEncoder{stride, t.width(), loop, lastButOne, last, func() { staged.copyOut(out.ptr, 3*64) }}
}
