package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// A wideBlock is a vector of input in the AVX-512 decoder.
type wideBlock struct {
	raw      vector
	x        vector // with each '+' as a space, if that is the mode
	own      gpr    // masks the bytes to deal with
	percents opmask // among those
	mask     gpr    // the same
	isLast   bool
}

// Every store is masked, since a stray '%' can end the output after any block.
func (t avx512) decoder(d decoding) {
	in, out := d.in, d.out
	// The decoder runs short of comparisons first, so a look-up turns each '+' into a space.
	toSpaces := t.load(d.byPlus(tableOf("toSpaces", 2*64, func(i int) int { return map[int]int{64 + '+': '+' ^ ' '}[i] }), 64))

	newBlock := func(x vector, own gpr, ownLanes opmask) wideBlock {
		percents := test(VPCMPEQB, repeated('%', 64), x, ownLanes)
		spaced := wide(VPXORQ, x, wide(VPERMB, toSpaces, wide(VPMINUB, repeated(63, 64), x)))
		return wideBlock{x, spaced, own, percents, toMask(percents), false}
	}

	last := func() {
		n := d.last.left()
		present := firstBits(n)
		loaded := toOpmask(present)
		b := newBlock(loadMasked(in.at(0), loaded), present, loaded)
		b.isLast = true
		d.busy(b.mask)
		JZ(LabelRef("lastClean"))
		t.unescaper(d)(b, func(by int) vector {
			k := K()
			KSHIFTRQ(U8(by), loaded, k)
			return loadMasked(in.at(by), k)
		})
		MOVQ(in.end, in.ptr)

		cold = append(cold, func() {
			Label("lastClean")
			end := out.fit(n, "done")
			VMOVDQU8(b.x, loaded, out.at(0))
			returnAllRead(in, end)
		})
	}
	loop := func() func() {
		unescape, previous, own := t.unescaper(d), zeroed(), immediate(1<<d.stride-1)
		ownLanes := toOpmask(own)
		return func() {
			b := newBlock(t.load(in.at(0)), own, ownLanes)
			skipIfClean(b.mask, previous)
			d.advance(unescape(b, func(by int) vector { return loadMasked(in.at(by), ownLanes) }))
			Label("advanced")

			cold = append(cold, func() {
				Label("clean")
				out.need(out.at(d.stride), "stop")
				VMOVDQU8(b.x, ownLanes, out.at(0))
				ADDQ(U8(d.stride), out.ptr)
				ADDQ(U8(d.stride), in.ptr)
				JMP(LabelRef("advanced"))
			})
		}
	}

	d.last.jumpIfEmptyOrMore(t.width(), "other")
	Label("last")
	last()
	Label("done")

	cold = append(cold, func() {
		Label("other")
		in.jumpIfAtMost(0, "done")
		loopWhileMore(in, t.width(), loop())
		d.last.measure()
		in.jumpIfAtMost(t.width(), "last")
		Label("stop")
		d.skipTaken()
		JMP(LabelRef("done"))
	})
}

// unescaper loads its tables, and returns what appends the output of a block and
// returns the mask of its escapes' digits. ahead loads the input from a later byte on.
func (t avx512) unescaper(d decoding) func(b wideBlock, ahead func(by int) vector) (digits gpr) {
	isHex := t.hexTester()
	highValues := t.load(digitTable("highValues", func(_ byte, value int) int { return value << 4 }))
	lowValues := t.load(digitTable("lowValues", func(_ byte, value int) int { return value }))
	// Loading a mask is cheaper than moving it from a general register.
	firstLanes := pointerTo(tableOf("firstLanes", 65*8, func(i int) int { return int(uint64(1<<(i/8)-1) >> (i % 8 * 8)) }))
	var outside func(vector) opmask
	if d.only {
		outside = t.outsideOf(Dereference(Param("class")))
	}

	return func(b wideBlock, ahead func(int) vector) gpr {
		digits := findDigits(d, b, toMask(isHex(b.raw)))
		high, low := wide(VPERMB, highValues, ahead(1)), wide(VPERMB, lowValues, ahead(2))
		var decoded gpr
		if d.only {
			cased := newLabel("cased")
			jumpUnlessFlag("Upper", cased)
			upper := digitTable("upperCased", func(_ byte, value int) int { return int("0123456789ABCDEF"[value]) })
			VPERMB(upper, b.x, toOpmask(twoAfter(b.mask)), b.x)
			Label(cased)
			KANDNQ(b.percents, outside(wide(VPADDB, high, low)), b.percents)
			decoded = toMask(b.percents)
		}
		VPADDB(high, low, b.percents, b.x)

		packed, n := compress(b.x, d.keep(b.own, digits, decoded))
		end, stored := d.out.fit(n, "stop"), K()
		KMOVQ(Mem{Base: firstLanes, Index: n, Scale: 8}, stored)
		VMOVDQU8(packed, stored, d.out.at(0))
		MOVQ(end, d.out.ptr)
		return digits
	}
}

// findDigits masks the digits of a block's escapes, and deals with any stray '%'.
func findDigits(d decoding, b wideBlock, hex gpr) gpr {
	check := func() { d.checkStrays(b.mask, escapesIn(b.mask, hex), "stop", func() { KMOVQ(b.mask, b.percents) }) }
	if b.isLast { // a digit's bit can then lie past the mask
		check()
		return d.digitsOf(b.mask)
	}
	// If two '%' are too close, the product's lowest wrong bit is on the second, which is no digit.
	doubt, sure := newLabel("doubt"), newLabel("sure")
	digits := d.digitsOf(b.mask)
	ANDNQ(digits, hex, GP64())
	JNZ(LabelRef(doubt))
	Label(sure)
	cold = append(cold, func() {
		Label(doubt)
		check()
		MOVQ(d.digitsOf(b.mask), digits)
		JMP(LabelRef(sure))
	})
	return digits
}

// escapesIn masks those of percents that two of hex follow. It overwrites hex.
func escapesIn(percents, hex gpr) gpr {
	SHRQ(U8(1), hex)
	escapes := copyOf(hex)
	SHRQ(U8(1), escapes)
	ANDQ(hex, escapes)
	ANDQ(percents, escapes)
	return escapes
}
