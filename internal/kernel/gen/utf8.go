package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// A utf8Checker looks each pair of adjacent bytes up in the kernel's utf8Faults.
// Both functions jump to "fault" if they find one.
type utf8Checker struct {
	// check takes the vectors in order. It can skip to the label if all is ASCII.
	check func(x vector, ascii string)
	// checkEnd looks for a character that the end of x cuts short.
	checkEnd func(x vector)
}

func scanUTF8(tier isa) {
	begin("scanUTF8"+tier.name(), "func(src string) int")
	in, checker := loadInput(), tier.utf8Checker()

	in.jumpIfAtMost(tier.width(), "last")
	Label("loop")
	checker.check(tier.load(in.at(0)), "next")
	ADDQ(U8(tier.width()), in.ptr)
	in.jumpIfMore(tier.width(), "loop")

	Label("last")
	x := tier.loadPartial(in)
	checker.check(x, "valid")
	Comment("If the last vector is full, no zero follows to show that a character is cut short.")
	checker.checkEnd(x)
	Load(Param("src").Base(), in.ptr)
	DECQ(in.ptr)

	Label("fault")
	storeOffset(in.ptr, "src", 0)
	finish()
}

// lastLeads holds the highest byte that may stand in each lane of a text's last vector.
func lastLeads(width int) Mem {
	return tableOf(fmt.Sprint("lastLeads", width), width, func(i int) int { return [4]int{0xBF, 0xDF, 0xEF, 0xFF}[min(width-1-i, 3)] })
}

func (t avx2) utf8Checker() utf8Checker {
	held := t.hold(0x0F, 0x80)
	var rows [3]vector
	for i := range rows {
		rows[i] = bothLanes(kernelVar("utf8Faults").Offset(16 * i))
	}
	previous := YMM()
	VPXOR(previous, previous, previous)
	failIfAny := func(faults vector) {
		VPTEST(faults, faults)
		JNZ(LabelRef("fault"))
	}

	check := func(x vector, ascii string) {
		mask := signs(or(previous, x))
		TESTL(mask.As32(), mask.As32())
		JZ(LabelRef(ascii))

		joined := YMM()
		VPERM2I128(U8(0x21), x, previous, joined)
		back := func(n int) vector { return op(VPALIGNR, U8(16-n), joined, x) }
		first := back(1)
		faults := and(op(VPSHUFB, highNibbles(first, held), rows[0]), op(VPSHUFB, and(held.every(0x0F), first), rows[1]))
		faults = and(faults, op(VPSHUFB, highNibbles(x, held), rows[2]))

		Comment("The high bit must be set for a third or fourth byte, and for no other.")
		third := op(VPSUBUSB, held.every(0xE0-0x80), back(2))
		fourth := op(VPSUBUSB, held.every(0xF0-0x80), back(3))
		failIfAny(xor(faults, and(held.every(0x80), or(third, fourth))))
		VMOVDQA(x, previous)
		Label(ascii)
	}
	return utf8Checker{check, func(x vector) { failIfAny(op(VPSUBUSB, lastLeads(32), x)) }}
}

func (avx512) utf8Checker() utf8Checker {
	var rows [3]vector
	for i := range rows {
		rows[i] = wide(VBROADCASTI32X4, kernelVar("utf8Faults").Offset(16*i))
	}
	previous := wide(VMOVDQU64, repeated(0, 64))
	failIfAny := func(faults opmask) {
		KORTESTQ(faults, faults)
		JNZ(LabelRef("fault"))
	}
	// A row stands four times in its register, so only the low nibble of an index counts.
	lookUp := func(row int, nibbles vector) vector { return wide(VPERMB, rows[row], nibbles) }

	check := func(x vector, ascii string) {
		high := test(VPTESTMB, repeated(0x80, 64), wide(VPORQ, previous, x))
		KORTESTQ(high, high)
		JZ(LabelRef(ascii))

		joined := wide(VALIGNQ, U8(6), previous, x)
		back := func(n int) vector { return wide(VPALIGNR, U8(16-n), joined, x) }
		first := back(1)
		faults := lookUp(0, wide(VPSRLW, U8(4), first))
		VPTERNLOGQ(U8(0x80), lookUp(1, first), lookUp(2, wide(VPSRLW, U8(4), x)), faults) // all three

		Comment("The high bit must be set for a third or fourth byte, and for no other.")
		later := wide(VPSUBUSB, repeated(0xE0-0x80, 64), back(2))
		VPTERNLOGQ(U8(0xA8), repeated(0x80, 64), wide(VPSUBUSB, repeated(0xF0-0x80, 64), back(3)), later) // either, in the high bit
		failIfAny(test(VPCMPUB, U8(notEqual), later, faults))
		VMOVDQA64(x, previous)
		Label(ascii)
	}
	return utf8Checker{check, func(x vector) { failIfAny(test(VPCMPUB, U8(above), lastLeads(64), x)) }}
}

// The predicates of VPCMPUB.
const (
	notEqual = 4
	above    = 6
)
