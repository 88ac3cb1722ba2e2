package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// The loop holds each block back until the next has proved sound, whose output then
// covers the excess of its stores. The block that is held at the end is staged.
func (t avx2) decoder(d decoding) {
	in, out, staged := d.in, d.out, newStage(2*32+8, func() { testFlag("Loose") })
	spaceFrom := op(VPBROADCASTD, d.byPlus(table("spaceFrom", []byte("    ++++")), 4))

	// findPercents also returns x with each '+' as a space, if that is the mode.
	findPercents := func(x vector, held constants) (spaced, percents vector, mask gpr) {
		percents = op(VPCMPEQB, held.every('%'), x)
		return blend(op(VPCMPEQB, spaceFrom, x), held.every(' '), x), percents, signs(percents)
	}
	// reserve moves out.ptr past the bytes that keep masks, if they fit.
	reserve := func(keep gpr, stop string) {
		n := GP64()
		POPCNTL(keep.As32(), n.As32())
		ADDQ(out.ptr, n)
		CMPQ(n, out.end)
		JA(LabelRef(stop))
		MOVQ(n, out.ptr)
	}

	last := func() {
		raw := t.loadPartial(d.last)
		x, percents, mask := findPercents(raw, nil)
		n := d.last.left()
		d.busy(mask)
		JZ(LabelRef("lastClean"))
		decoded, keep, _ := t.unescape(d, x, percents, mask, firstBits(n), nil, "stop")
		reserve(keep, "stop")
		t.compactor()(decoded, keep, staged.ptr)
		Label("stored")
		MOVQ(in.end, in.ptr)

		cold = append(cold, func() {
			Label("lastClean")
			end := out.fit(n, "copy")
			staged.returnCopy(d.last, out, raw, spaceFrom)
			MOVQ(end, out.ptr)
			VMOVDQU(x, Mem{Base: staged.ptr})
			ADDQ(n, staged.ptr)
			JMP(LabelRef("stored"))
		})
	}
	long := func() {
		constants := t.hold(0xFF-'9', 6, 0xF0, 0xDF, 'A', 10)
		compact, own, previous := t.compactor(), firstBitsInMemory(d.stride), immediate(1)
		held, heldKeep, heldAt := YMM(), zeroed(), pointerTo(staged.spare)
		VPXOR(held, held, held)

		loopWhileMore(in, 32, func() {
			x, percents, mask := findPercents(t.load(in.at(0)), constants)
			ANDQ(own, mask)
			skipIfClean(d.busy(mask), previous)
			decoded, keep, digits := t.unescape(d, x, percents, mask, own, constants, "release")
			at := copyOf(out.ptr)
			reserve(keep, "release")
			d.advance(digits)
			compact(held, heldKeep, heldAt)
			VMOVDQA(decoded, held)
			MOVQ(keep, heldKeep)
			MOVQ(at, heldAt)
			Label("advanced")

			cold = append(cold, func() {
				Label("clean")
				out.need(out.at(d.stride), "release")
				VMOVDQU(held, Mem{Base: heldAt})
				VMOVDQA(x, held)
				MOVQ(out.ptr, heldAt)
				ADDQ(U8(d.stride), out.ptr)
				ADDQ(U8(d.stride), in.ptr)
				JMP(LabelRef("advanced"))
			})
		})
		Label("release")
		heldLen, start := GP64(), copyOf(out.ptr)
		POPCNTL(heldKeep.As32(), heldLen.As32())
		SUBQ(heldLen, start)
		staged.open(start, out)
		compact(held, heldKeep, staged.ptr)
	}

	CMPQ(d.last.rest, U8(32))
	JA(LabelRef("long"))
	staged.open(out.ptr, out)
	Label("last")
	last()
	Label("copy")
	staged.copyOut(out.ptr, 64)

	cold = append(cold, func() {
		Label("long")
		long()
		d.last.measure()
		in.jumpIfAtMost(32, "last")
		Label("stop")
		d.skipTaken()
		JMP(LabelRef("copy"))
	})
}

// unescape returns x with the values of its escapes in place, the mask of the bytes
// to keep, and the mask of the escapes' digits. It deals with the bytes that own masks.
func (t avx2) unescape(d decoding, x, percents vector, mask gpr, own Op, held constants, stop string) (_ vector, keep, digits gpr) {
	values := digitValues(x, held)
	high, low := ahead(values)
	escapes := escapesAmong(percents, high, low, held)
	d.checkStrays(mask, signs(escapes), stop, func() {})

	value := joinDigits(high, low)
	var decoded gpr
	if d.only {
		cased, lowLane := newLabel("cased"), YMM()
		jumpUnlessFlag("Upper", cased)
		VPERM2I128(U8(0x08), escapes, escapes, lowLane)
		isDigit := or(op(VPALIGNR, U8(15), lowLane, escapes), op(VPALIGNR, U8(14), lowLane, escapes))
		VPBLENDVB(isDigit, op(VPSHUFB, values, bothLanes(upperDigits())), x, x)
		Label(cased)
		VPANDN(escapes, t.loadClass(Dereference(Param("class"))).outside(value, high, held), escapes)
		decoded = signs(escapes)
	}
	digits = d.digitsOf(mask)
	return blend(escapes, value, x), d.keep(own, digits, decoded), digits
}

// ahead gives digits' values moved down by one and by two bytes. What follows them is no digit.
func ahead(values vector) (one, two vector) {
	next := YMM()
	VPERM2I128(U8(0x21), repeated(0xFF, 32), values, next)
	return op(VPALIGNR, U8(1), values, next), op(VPALIGNR, U8(2), values, next)
}

// escapesAmong leaves the high bit set for the percents whose next two bytes have a digit's value.
func escapesAmong(percents, high, low vector, held constants) vector {
	escapes := YMM()
	VPANDN(percents, op(VPADDUSB, held.every(0x70), or(high, low)), escapes)
	return escapes
}

// joinDigits shuffles in place of a shift, which would spill a non-digit's bits into the next byte.
func joinDigits(high, low vector) vector {
	timesSixteen := avx2{}.load(tableOf("timesSixteen", 32, func(i int) int { return i % 16 * 16 }))
	return or(low, op(VPSHUFB, high, timesSixteen))
}
