package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

const scanSignature = "func(src string, class *Class) int"

func span(tier isa) {
	begin("span"+tier.name(), scanSignature)
	findFirst(tier, tier.classifier(Dereference(Param("class"))))
}

func scanEscaped(tier isa) {
	begin("scanEscaped"+tier.name(), scanSignature)
	outside := tier.classifier(Dereference(Param("class")))
	carry := zeroed()

	findFirst(tier, func(x vector) gpr {
		percents := tier.equal('%', x)
		digits := digitsAfter(tier, percents, carry)
		misplaced := outside(x)
		ANDNQ(misplaced, percents, misplaced)
		ANDNQ(misplaced, digits, misplaced)
		notHex := tier.notHex(x)
		ANDQ(digits, notHex)
		ORQ(notHex, misplaced)
		return misplaced
	})
}

// findFirst returns from the function the offset of the first byte that stops
// masks, or the length of the input. A short input takes no jump.
func findFirst(tier isa, stops func(x vector) gpr) {
	in, short := loadMeasuredInput()
	first := GP64()
	short.jumpIfEmptyOrMore(tier.width(), "other")
	TZCNTQ(stops(tier.loadPartial(short)), first)
	CMPQ(first, short.rest)
	CMOVQHI(short.rest, first)
	Store(first, ReturnIndex(0))

	cold = append(cold, func() {
		Label("other")
		XORL(first.As32(), first.As32())
		in.jumpIfAtMost(0, "found")

		Label("loop")
		TZCNTQ(stops(tier.load(in.at(0))), first)
		JCC(LabelRef("found"))
		ADDQ(U8(tier.width()), in.ptr)
		in.jumpIfMore(tier.width(), "loop")
		short.measure()
		TZCNTQ(stops(tier.loadPartial(short)), first)

		Label("found")
		ADDQ(first, in.ptr)
		CMPQ(in.ptr, in.end)
		CMOVQHI(in.end, in.ptr)
		storeOffset(in.ptr, "src", 0)
		VZEROUPPER()
		RET()
	})
	finish()
}

// digitsAfter masks the two bytes after each of percents. Those that fall into
// the next vector go through carry, and may also show past the vector's bits.
func digitsAfter(tier isa, percents, carry gpr) gpr {
	digits := twoAfter(percents)
	ORQ(carry, digits)
	if tier.width() == 32 {
		MOVQ(digits, carry)
		SHRQ(U8(32), carry)
		return digits
	}
	MOVQ(percents, carry)
	SHRQ(U8(62), carry)
	second := copyOf(carry)
	SHRQ(U8(1), second)
	ORQ(second, carry)
	return digits
}

// twoAfter masks the two bytes after each of mask.
func twoAfter(mask gpr) gpr {
	first := pointerTo(Mem{Base: mask, Index: mask, Scale: 1})
	both := pointerTo(Mem{Base: first, Index: first, Scale: 1})
	ORQ(first, both)
	return both
}

func count(tier isa) {
	begin("count"+tier.name(), scanSignature)
	in := loadInput()
	outside := tier.classifier(Dereference(Param("class")))
	total := zeroed()
	add := func(mask gpr) {
		POPCNTQ(mask, mask)
		ADDQ(mask, total)
	}
	in.jumpIfAtMost(tier.width(), "last")

	Label("loop")
	add(outside(tier.load(in.at(0))))
	ADDQ(U8(tier.width()), in.ptr)
	in.jumpIfMore(tier.width(), "loop")

	Label("last")
	mask := outside(tier.loadPartial(in))
	BZHIQ(in.left(), mask, mask)
	add(mask)
	Store(total, ReturnIndex(0))
	finish()
}

func mark(tier isa) {
	begin("mark"+tier.name(), "func(bits *uint64, src string, class *Class)")
	in, bits := loadInput(), Load(Param("bits"), GP64())
	outside := tier.classifier(Dereference(Param("class")))
	store := func(mask gpr) {
		if tier.width() == 32 {
			MOVL(mask.As32(), Mem{Base: bits})
		} else {
			MOVQ(mask, Mem{Base: bits})
		}
	}
	in.jumpIfAtMost(tier.width(), "last")

	Label("loop")
	store(outside(tier.load(in.at(0))))
	ADDQ(U8(tier.width()/8), bits)
	ADDQ(U8(tier.width()), in.ptr)
	in.jumpIfMore(tier.width(), "loop")

	Label("last")
	mask := outside(tier.loadPartial(in))
	BZHIQ(in.left(), mask, mask)
	store(mask)
	finish()
}
