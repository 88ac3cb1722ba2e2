package main

import (
	"strings"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx512 needs F, BW, VBMI and VBMI2. Its masked loads and stores touch no byte
// that the mask leaves out, so the last block is like any other.
type avx512 struct{}

type opmask = reg.OpmaskVirtual

func (avx512) name() string { return "AVX512" }
func (avx512) width() int   { return 64 }

// wide emits an instruction with a new register as its destination.
func wide(instruction func(...Op), sources ...Op) vector {
	x := ZMM()
	instruction(append(sources, x)...)
	return x
}

func test(instruction func(...Op), sources ...Op) opmask {
	k := K()
	instruction(append(sources, k)...)
	return k
}

func toMask(k opmask) gpr {
	mask := GP64()
	KMOVQ(k, mask)
	return mask
}

func toOpmask(mask gpr) opmask {
	k := K()
	KMOVQ(mask, k)
	return k
}

// firstBits masks the first n bytes, for n from 0 to 64.
func firstBits(n gpr) gpr {
	mask := GP64()
	MOVQ(I32(-1), mask)
	BZHIQ(n, mask, mask)
	return mask
}

func (avx512) load(from Mem) vector { return wide(VMOVDQU64, from) }

func (avx512) move(from Op, to vector) { VMOVDQU64(from, to) }

func (avx512) store(x vector, to Mem) { VMOVDQU64(x, to) }

func loadMasked(from Mem, k opmask) vector {
	x := ZMM()
	VMOVDQU8_Z(from, k, x)
	return x
}

// If nothing is left, loadPartial reads at a table, for the reason that [input.jumpIfEmptyOrMore] gives.
// A measured input is not empty.
func (avx512) loadPartial(in input) vector {
	from, n := in.ptr, in.left()
	if in.rest == nil {
		from = pointerTo(powersOfTwo())
		CMOVQNE(in.ptr, from)
	}
	return loadMasked(Mem{Base: from}, toOpmask(firstBits(n)))
}

// compress packs the bytes that keep masks. It does so in a register, as
// compressing into memory is slow on Zen 4.
func compress(x vector, keep gpr) (packed vector, n gpr) {
	n = GP64()
	VPCOMPRESSB(x, toOpmask(keep), x) // merging into the source adds no dependency
	POPCNTQ(keep, n)
	return x, n
}

func (avx512) compactor() func(x vector, keep, to gpr) {
	return func(x vector, keep, to gpr) {
		packed, n := compress(x, keep)
		VMOVDQU64(packed, Mem{Base: to})
		ADDQ(n, to)
	}
}

// storeExactly appends the bytes of x that keep masks, and touches no others.
func storeExactly(x vector, keep gpr, out output) {
	packed, n := compress(x, keep)
	VMOVDQU8(packed, toOpmask(firstBits(n)), out.at(0))
	ADDQ(n, out.ptr)
}

// outsideOf loads a Class. Its bitmap stands twice in the register, so the stray
// bit that a 16-bit shift leaves in a byte's index does no harm.
func (t avx512) outsideOf(class gotypes.Component) func(x vector) opmask {
	bitmap := wide(VBROADCASTI64X4, address(class.Field("bitmap").Index(0)))
	bits := t.load(powersOfTwo())
	return func(x vector) opmask {
		return test(VPTESTMB, wide(VPERMB, bitmap, wide(VPSRLW, U8(3), x)), wide(VPERMB, bits, x))
	}
}

func (t avx512) classifier(class gotypes.Component) func(vector) gpr {
	outside := t.outsideOf(class)
	return func(x vector) gpr { return toMask(outside(x)) }
}

func (avx512) equal(c byte, x vector) gpr { return toMask(test(VPCMPEQB, repeated(c, 64), x)) }

func (t avx512) notHex(x vector) gpr {
	mask := toMask(t.hexTester()(x))
	NOTQ(mask)
	return mask
}

// digitTable is indexed by the low six bits of a hex digit, which tell the digits apart.
// Where there is no digit, it holds a byte with other low bits than the index has.
func digitTable(name string, entry func(digit byte, value int) int) Mem {
	return tableOf(name, 64, func(i int) int {
		for _, c := range []byte{byte(i), 0x40 | byte(i)} {
			if value := strings.Index("0123456789abcdef", strings.ToLower(string(rune(c)))); value >= 0 {
				return entry(c, value)
			}
		}
		return i ^ 1
	})
}

// hexTester loads its table, and returns what masks the hex digits.
func (t avx512) hexTester() func(x vector) opmask {
	digits := t.load(digitTable("hexDigits", func(digit byte, _ int) int { return int(digit) }))
	return func(x vector) opmask { return test(VPCMPEQB, wide(VPERMB, digits, x), x) }
}
