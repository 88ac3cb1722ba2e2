package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// Every store is masked, since a stray '%' can end the output after any block.
func (t avx512) decoder(d decoding) {
	const reach = 63 // leaves a zero in the last lane, so that no escape wraps around
	in, out := d.in, d.out
	spaceFrom := wide(VPBROADCASTD, d.spaceFrom)

	// findPercents also turns each '+' of x into a space, if that is the mode.
	findPercents := func(x vector) (opmask, gpr) {
		percents := test(VPCMPEQB, repeated('%', 64), x)
		VMOVDQU8(repeated(' ', 64), test(VPCMPEQB, spaceFrom, x), x)
		return percents, toMask(percents)
	}

	last := func() {
		n := in.left()
		present := firstBits(n)
		loaded := toOpmask(present)
		x := loadMasked(in.at(0), loaded)
		percents, mask := findPercents(x)
		d.busy(mask)
		JZ(LabelRef("lastClean"))
		t.unescaper(d)(x, percents, mask, present)
		Label("stored")
		MOVQ(in.end, in.ptr)

		cold = append(cold, func() {
			Label("lastClean")
			end := out.fit(n, "done")
			VMOVDQU8(x, loaded, out.at(0))
			MOVQ(end, out.ptr)
			JMP(LabelRef("stored"))
		})
	}
	loop := func() func() {
		unescape, previous, own := t.unescaper(d), zeroed(), immediate(1<<d.stride-1)
		ownLanes := toOpmask(own)
		return func() {
			x := t.load(in.at(0))
			percents, mask := findPercents(x)
			ANDQ(own, mask)
			skipIfClean(mask, previous)
			d.advance(unescape(x, percents, mask, own))
			Label("advanced")

			cold = append(cold, func() {
				Label("clean")
				out.need(out.at(d.stride), "stop")
				VMOVDQU8(x, ownLanes, out.at(0))
				ADDQ(U8(d.stride), out.ptr)
				ADDQ(U8(d.stride), in.ptr)
				JMP(LabelRef("advanced"))
			})
		}
	}

	in.jumpIfEmptyOrMore(reach, "other")
	Label("last")
	last()
	Label("done")

	cold = append(cold, func() {
		Label("other")
		in.jumpIfAtMost(0, "done")
		loopWhileMore(in, reach, loop())
		in.jumpIfAtMost(reach, "last")
		Label("stop")
		d.skipTaken()
		JMP(LabelRef("done"))
	})
}

// unescaper loads its tables, and returns what appends the output for the bytes of
// x that own masks. That returns the mask of their escapes' digits.
func (t avx512) unescaper(d decoding) func(x vector, percents opmask, mask, own gpr) (digits gpr) {
	digitValues, highBits := t.digitValues(), t.load(repeated(0xF0, 64))
	lanes := tableOf("laneNumbers", 72, func(i int) int { return i })
	oneAhead, twoAhead := t.load(lanes.Offset(1)), t.load(lanes.Offset(2))
	var outside func(vector) opmask
	if d.only {
		outside = t.outsideOf(Dereference(Param("class")))
	}

	return func(x vector, percents opmask, mask, own gpr) gpr {
		values := digitValues(x)
		high, low := wide(VPERMB, values, oneAhead), wide(VPERMB, values, twoAhead)
		escapes := test(VPTESTNMB, highBits, wide(VPORQ, high, low), percents)
		valid := toMask(escapes)
		ANDQ(own, valid)
		d.checkStrays(mask, valid, "stop")

		value := wide(VPSLLW, U8(4), high)
		VPTERNLOGQ(U8(0xE4), highBits, low, value) // value where highBits is set, else low
		var decoded gpr
		if d.only {
			cased := newLabel("cased")
			jumpUnlessFlag("Upper", cased)
			VPERMB(wide(VBROADCASTI32X4, upperDigits()), values, toOpmask(twoAfter(mask)), x)
			Label(cased)
			KANDNQ(escapes, outside(value), escapes)
			decoded = toMask(escapes)
		}
		VMOVDQU8(value, escapes, x)

		keep, digits := d.keep(own, mask, decoded)
		packed, n := compress(x, keep)
		end := d.out.fit(n, "stop")
		VMOVDQU8(packed, toOpmask(firstBits(n)), d.out.at(0))
		MOVQ(end, d.out.ptr)
		return digits
	}
}
