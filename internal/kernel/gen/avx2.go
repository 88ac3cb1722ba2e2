package main

import (
	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	. "github.com/mmcloughlin/avo/operand"
)

type avx2 struct{}

func (avx2) name() string { return "AVX2" }
func (avx2) width() int   { return 32 }

func (avx2) load(from Mem) vector {
	x := YMM()
	VMOVDQU(from, x)
	return x
}

func (avx2) move(from Op, to vector) { VMOVDQU(from, to) }

func (avx2) store(x vector, to Mem) { VMOVDQU(x, to) }

// loadPartial has no branch on the length: a masked load takes the whole
// doublewords, and a load of the input's last four bytes supplies the rest.
func (t avx2) loadPartial(in input) vector {
	x, bytewise, shiftIn, loaded := YMM(), newLabel("bytewise"), newLabel("shiftIn"), newLabel("loaded")
	CMPQ(in.size, U8(4))
	JB(LabelRef(bytewise))
	Comment("AMD's manual lets a masked-off doubleword fault, so stay within the page.")
	offset := GP32()
	LEAL(in.at(32), offset)
	TESTL(U32(4096-32), offset)
	JZ(LabelRef(bytewise))

	row := GP64()
	RORXQ(U8(64-6), in.left(), row)
	rows := Mem{Base: pointerTo(partialLoads()), Index: row, Scale: 1}
	rest := YMM()
	VPMASKMOVD(in.at(0), t.load(rows), x)
	VPBROADCASTD(Mem{Base: in.end, Disp: -4}, rest)
	VPSHUFB(rows.Offset(32), rest, rest)
	VPOR(rest, x, x)
	Label(loaded)

	cold = append(cold, func() {
		Label(bytewise)
		ptr := copyOf(in.end)
		VPXOR(x, x, x)
		Label(shiftIn)
		CMPQ(ptr, in.ptr)
		JE(LabelRef(loaded))
		DECQ(ptr)
		next := YMM()
		VPBROADCASTB(Mem{Base: ptr}, next)
		VINSERTI128(U8(1), x.AsX(), next, next)
		VPALIGNR(U8(15), next, x, x)
		JMP(LabelRef(shiftIn))
	})
	return x
}

// partialLoads has a row for each length: the load's mask, then the shuffle.
func partialLoads() Mem {
	return tableOf("partialLoads", 33*64, func(i int) int {
		n, isShuffle, lane := i/64, i%64 >= 32, i%32
		whole := lane < n&^3
		switch {
		case !isShuffle && !whole:
			return 0
		case isShuffle && !whole && lane < n:
			return lane - (n - 4)
		default:
			return 0x80
		}
	})
}

// constants gives a vector with the same byte in every lane. Code that runs once
// reads it from memory; a loop holds it in a register.
type constants map[byte]vector

func (t avx2) hold(values ...byte) constants {
	held := constants{}
	for _, c := range values {
		held[c] = t.load(repeated(c, 32))
	}
	return held
}

func (held constants) every(c byte) Op {
	if x, ok := held[c]; ok {
		return x
	}
	return repeated(c, 32)
}

// op emits an instruction with a new register as its destination.
func op(instruction func(...Op), sources ...Op) vector {
	x := YMM()
	instruction(append(sources, x)...)
	return x
}

func bothLanes(from Mem) vector {
	x := YMM()
	VBROADCASTI128(from, x)
	return x
}

func and(a Op, b vector) vector {
	x := YMM()
	VPAND(a, b, x)
	return x
}

func or(a Op, b vector) vector {
	x := YMM()
	VPOR(a, b, x)
	return x
}

func xor(a Op, b vector) vector {
	x := YMM()
	VPXOR(a, b, x)
	return x
}

func blend(where vector, then Op, otherwise vector) vector {
	x := YMM()
	VPBLENDVB(where, then, otherwise, x)
	return x
}

func signs(x vector) gpr {
	mask := GP64()
	VPMOVMSKB(x, mask.As32())
	return mask
}

func highNibbles(x vector, held constants) vector {
	return and(held.every(0x0F), op(VPSRLW, U8(4), x))
}

// A nibbleClass is a Class in registers.
type nibbleClass struct{ low, high, bits vector }

func (t avx2) loadClass(class gotypes.Component) nibbleClass {
	nibbles := address(class.Field("nibbles").Index(0).Index(0))
	return nibbleClass{bothLanes(nibbles), bothLanes(nibbles.Offset(16)), t.load(powersOfTwo())}
}

// outside relies on a shuffle giving zero for an index with the high bit set:
// each byte finds its row in only one of the two tables.
func (c nibbleClass) outside(x, high vector, held constants) vector {
	row := or(op(VPSHUFB, x, c.low), op(VPSHUFB, xor(held.every(0x80), x), c.high))
	bit := op(VPSHUFB, high, c.bits)
	return op(VPCMPEQB, bit, and(bit, row))
}

func (t avx2) classifier(class gotypes.Component) func(vector) gpr {
	c, held := t.loadClass(class), t.hold(0x0F, 0x80)
	return func(x vector) gpr { return signs(c.outside(x, highNibbles(x, held), held)) }
}

func (avx2) equal(c byte, x vector) gpr { return signs(op(VPCMPEQB, repeated(c, 32), x)) }

func (avx2) notHex(x vector) gpr {
	return signs(op(VPADDUSB, repeated(0x70, 32), digitValues(x, nil)))
}

// digitValues gives the value of each hex digit, and more than 15 for any other byte.
func digitValues(x vector, held constants) vector {
	// '9' goes to the top of the range, so that what follows it wraps and saturates to zero.
	digit := op(VPADDB, held.every(0xFF-'9'), x)
	digit = op(VPSUBUSB, held.every(6), digit)
	digit = op(VPSUBB, held.every(0xF0), digit)

	letter := op(VPSUBB, held.every('A'), and(held.every(0xDF), x))
	letter = op(VPADDUSB, held.every(10), letter)
	return op(VPMINUB, digit, letter)
}

// group returns byte i of mask, shifted left to index a table of 1<<shift bytes a row.
func group(mask gpr, i, shift int) gpr {
	index := GP64()
	switch {
	case shift == 0 && i == 0:
		MOVBLZX(mask.As8(), index.As32())
	case shift == 0 && i == 3:
		MOVL(mask.As32(), index.As32())
		SHRL(U8(24), index.As32())
	default:
		RORXL(U8((8*i-shift+32)%32), mask.As32(), index.As32())
		ANDL(U32(0xFF<<shift), index.As32())
	}
	return index
}
