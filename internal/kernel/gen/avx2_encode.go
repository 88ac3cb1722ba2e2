package main

import (
	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	. "github.com/mmcloughlin/avo/operand"
)

// narrowTables is an Encoder in registers. It expands eight bytes with each shuffle. A shuffle can
// supply zeros but no '%', so all bytes are XORed with '%' before it and again after.
type narrowTables struct {
	class                     nibbleClass
	plusFrom, percent, digits vector
	repairs                   bool
}

func (t avx2) loadEncoder(tables gotypes.Component, repairs bool) narrowTables {
	class, percent := t.loadClass(tables.Field("single")), t.load(repeated('%', 32))
	plusFrom := op(VPBROADCASTD, address(tables.Field("plusFrom").Index(0)))
	return narrowTables{class, plusFrom, percent, xor(percent, bothLanes(address(tables.Field("digits").Index(0)))), repairs}
}

// A narrowBlock is a vector of input, its high nibbles, and the bytes to escape.
type narrowBlock struct {
	x, high, escaped vector
	mask             gpr
}

func (e narrowTables) classify(x vector, held constants) narrowBlock {
	high := highNibbles(x, held)
	escaped := e.class.outside(x, high, held)
	if e.repairs {
		first, second := ahead(digitValues(x, held))
		VPANDN(escaped, escapesAmong(op(VPCMPEQB, e.percent, x), first, second, held), escaped)
	}
	return narrowBlock{x, high, escaped, signs(escaped)}
}

func (e narrowTables) withPlus(x vector, held constants) vector {
	return blend(op(VPCMPEQB, e.plusFrom, x), held.every('+'), x)
}

// expand advances to by two for each escape, and leaves the rest to its caller.
func (e narrowTables) expand(b narrowBlock, to gpr, held constants) {
	shuffles := pointerTo(kernelVar("expandShuffles"))
	first := blend(b.escaped, op(VPSHUFB, b.high, e.digits), xor(e.percent, e.withPlus(b.x, held)))
	second := op(VPSHUFB, and(held.every(0x0F), b.x), e.digits)
	pairs := [2]vector{op(VPUNPCKLQDQ, second, first), op(VPUNPCKHQDQ, second, first)}
	for i := range 4 {
		source := YMM()
		if pair := pairs[i%2]; i < 2 {
			VINSERTI128(U8(1), pair.AsX(), pair, source)
		} else {
			VPERM2I128(U8(0x11), pair, pair, source)
		}
		row := group(b.mask, i, 5)
		VMOVDQU(xor(e.percent, op(VPSHUFB, Mem{Base: shuffles, Index: row, Scale: 1}, source)), Mem{Base: to, Disp: 8 * i})
		POPCNTL(row.As32(), row.As32())
		LEAQ(Mem{Base: to, Index: row, Scale: 2}, to)
	}
}

func (t avx2) looseEncoder(out output, tables gotypes.Component) looseEncoder {
	e := t.loadEncoder(tables, false)
	return looseEncoder{t.width(), func(x vector, n gpr, ifHigh func()) {
		escapes, encoded := newLabel("escapes"), newLabel("encoded")
		b := e.classify(x, nil)
		BZHIQ(n, b.mask, b.mask)
		JNZ(LabelRef(escapes))
		VMOVDQU(e.withPlus(x, nil), out.at(0))
		Label(encoded)
		ADDQ(n, out.ptr)

		cold = append(cold, func() {
			Label(escapes)
			e.expand(b, out.ptr, nil)
			high := signs(x)
			TESTQ(high, high)
			JZ(LabelRef(encoded))
			ifHigh()
			JMP(LabelRef(encoded))
		})
	}}
}

func (t avx2) encoder(e encoding, encoder gotypes.Component) blockEncoder {
	const lastStore = 24 + 32 // how far a block's stores reach if nothing is escaped
	in, out, stride := e.in, e.out, t.width()
	staged := newStage(3*32+3*24+32, func() { TESTB(U8(1), address(Dereference(Param("e")).Field("loose"))) })
	staged.open(out.ptr, out)
	if e.repairs {
		stride -= 2
	}
	tables := t.loadEncoder(encoder, e.repairs)
	classify, withPlus, expand := tables.classify, tables.withPlus, tables.expand

	wholeBlock := func(held constants) narrowBlock {
		b := classify(t.load(in.at(0)), held)
		if stride < t.width() {
			ANDL(U32(1<<stride-1), b.mask.As32())
		}
		return b
	}
	stageBlock := func(b narrowBlock, n Op) {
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
		b := classify(t.loadPartial(e.last), nil)
		n := e.last.left()
		BZHIQ(n, b.mask, b.mask)
		JZ(LabelRef("lastClean"))
		stageBlock(b, n)

		cold = append(cold, func() {
			Label("lastClean")
			end := out.fit(n, "stop")
			staged.returnCopy(e.last, out, b.x, tables.plusFrom)
			MOVQ(end, out.ptr)
			VMOVDQU(withPlus(b.x, nil), Mem{Base: staged.ptr})
			ADDQ(n, staged.ptr)
			MOVQ(in.end, in.ptr)
			CMPQ(address(Param("src").Len()), U8(32))
			JA(LabelRef("stop"))
			staged.copyOut(out.ptr, 32)
			JMP(LabelRef("done"))
		})
	}
	lastButOne := func() {
		staged.open(out.ptr, out)
		stageBlock(wholeBlock(nil), U8(stride))
	}
	return blockEncoder{stride, t.width(), loop, lastButOne, last, func() { staged.copyOut(out.ptr, 3*64) }}
}
