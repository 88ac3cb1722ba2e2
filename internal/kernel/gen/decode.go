package main

import (
	"fmt"
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// A decoding is the state of one call of Decode or DecodeOnly.
//
// A decoder puts each escape's value over its '%', and then drops the digits. It
// steps by two bytes less than a vector, so that each escape lies whole in the
// vector of the block where it starts.
type decoding struct {
	in, last input
	out      output

	only   bool // there is a class, and the escapes of other bytes stay
	stride int
	taken  gpr // masks the digits at the start of this block whose '%' was in the last
}

func decode(tier isa, only bool) {
	if only {
		begin("decodeOnly"+tier.name(), "func(dst []byte, src string, class *Class, flags uint8) (written, read int)")
	} else {
		begin("decode"+tier.name(), "func(dst []byte, src string, flags uint8) (written, read int)")
	}
	in, last := loadMeasuredInput()
	out := loadOutput()

	tier.decoder(decoding{in, last, out, only, tier.width() - 2, zeroed()})
	returnProgress(in, out)
}

// byPlus returns the first of a table's two rows, or with the flag Plus the second.
func (decoding) byPlus(rows Mem, size int) Mem {
	offset := GP64()
	MOVBLZX(address(Param("flags")), offset.As32())
	ANDL(U8(kernelConstant("Plus")), offset.As32())
	SHLL(U8(bits.Len64(uint64(size)/kernelConstant("Plus"))-1), offset.As32())
	return Mem{Base: pointerTo(rows), Index: offset, Scale: 1}
}

func testFlag(name string) { TESTB(U8(kernelConstant(name)), address(Param("flags"))) }

func jumpUnlessFlag(name, label string) {
	testFlag(name)
	JZ(LabelRef(label))
}

// checkStrays jumps to stop if some of percents are not in escapes, unless the
// decoder is lenient. Afterwards percents masks the escapes, and in the usual case
// it is known sooner than they are, since it does not wait for the digits.
func (d decoding) checkStrays(percents, escapes gpr, stop string, afterStrays func()) {
	stray, accepted := newLabel("stray"), newLabel("accepted")
	CMPQ(percents, escapes)
	JNE(LabelRef(stray))
	Label(accepted)
	cold = append(cold, func() {
		Label(stray)
		jumpUnlessFlag("Lenient", stop)
		MOVQ(escapes, percents)
		afterStrays()
		JMP(LabelRef(accepted))
	})
}

// digitsOf masks the digits of escapes, and those that are taken. Since escapes
// do not overlap, multiplying by six sets the two bits after each.
func (d decoding) digitsOf(escapes gpr) gpr {
	digits := pointerTo(Mem{Base: escapes, Index: escapes, Scale: 2})
	LEAQ(Mem{Base: d.taken, Index: digits, Scale: 2}, digits)
	return digits
}

// keep returns the mask of the bytes that stay, of those in own and the digits
// of their escapes. Without a class, decoded is not used.
func (d decoding) keep(own Op, digits, decoded gpr) gpr {
	keep := GP64()
	if d.only {
		MOVQ(digits, keep)
		ORQ(own, keep)
		own, digits = keep, d.digitsOf(decoded)
	}
	ANDNQ(own, digits, keep)
	return keep
}

// advance moves past a block that is not the last.
func (d decoding) advance(digits gpr) {
	SHRQ(U8(d.stride), digits)
	MOVQ(digits, d.taken)
	ADDQ(U8(d.stride), d.in.ptr)
}

// skipTaken counts as read the digits that the block before dealt with.
func (d decoding) skipTaken() {
	POPCNTQ(d.taken, d.taken)
	ADDQ(d.taken, d.in.ptr)
}

// busy masks the bytes of a block that are part of an escape, at least one of each.
func (d decoding) busy(percents gpr) gpr {
	mask := copyOf(percents)
	ORQ(d.taken, mask)
	return mask
}

// firstBitsInMemory is a mask of n bits that takes up no register.
func firstBitsInMemory(n int) Mem {
	return tableOf(fmt.Sprint("firstBits", n), 8, func(i int) int { return int(uint64(1<<n-1) >> (8 * i)) })
}
