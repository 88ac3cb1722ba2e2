package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

const (
	findSignature = "func(dst []Masks, src string, f *Finder)"
	finderSets    = 3
	maskBytes     = 8
)

func loadMasks() gpr {
	dst := GP64()
	Load(Param("dst").Base(), dst)
	return dst
}

// loadRows loads a Finder's rows. A shuffle by the bytes themselves picks each
// byte's row, and gives zero outside ASCII; the high nibble picks a bit of it.
func loadRows(broadcast func(Mem) vector) (rows [finderSets]vector) {
	first := address(Dereference(Param("f")).Field("rows").Index(0).Index(0))
	for set := range rows {
		rows[set] = broadcast(first.Offset(16 * set))
	}
	return rows
}

// findBlocks shows put each vector of the input, which is not empty. The last
// comes with the number of bytes that it holds.
func findBlocks(tier isa, put func(x vector, present gpr)) {
	in := loadInput()
	in.jumpIfAtMost(tier.width(), "last")

	Label("loop")
	put(tier.load(in.at(0)), nil)
	ADDQ(U8(tier.width()), in.ptr)
	in.jumpIfMore(tier.width(), "loop")

	Label("last")
	put(tier.loadPartial(in), in.left())
	finish()
}

func (t avx512) finder() func(vector) [finderSets]gpr {
	rows := loadRows(func(m Mem) vector { return wide(VBROADCASTI32X4, m) })
	bits := t.load(powersOfTwo())
	return func(x vector) (masks [finderSets]gpr) {
		bit := wide(VPERMB, bits, wide(VPSRLW, U8(4), x)) // only an index's low three bits matter
		for set, row := range rows {
			masks[set] = toMask(test(VPTESTMB, bit, wide(VPSHUFB, x, row)))
		}
		return masks
	}
}

func (t avx2) finder() func(vector) [finderSets]gpr {
	rows, bits, held := loadRows(bothLanes), t.load(powersOfTwo()), t.hold(0x0F)
	return func(x vector) (masks [finderSets]gpr) {
		bit := op(VPSHUFB, highNibbles(x, held), bits)
		for set, row := range rows {
			masks[set] = signs(op(VPCMPEQB, bit, and(bit, op(VPSHUFB, x, row))))
		}
		return masks
	}
}

func findAVX512() {
	var t avx512
	begin("find"+t.name(), findSignature)
	dst, find := loadMasks(), t.finder()

	findBlocks(t, func(x vector, present gpr) {
		for set, mask := range find(x) {
			if present != nil {
				BZHIQ(present, mask, mask)
			}
			MOVQ(mask, Mem{Base: dst, Disp: maskBytes * set})
		}
		ADDQ(U8(maskBytes*finderSets), dst)
	})
}

// findAVX2 writes the low and the high halves of the masks in turn.
func findAVX2() {
	const toHigh, toLow = maskBytes / 2, maskBytes*finderSets - maskBytes/2
	var t avx2
	begin("find"+t.name(), findSignature)
	dst, step, find := loadMasks(), immediate(toHigh), t.finder()

	findBlocks(t, func(x vector, present gpr) {
		for set, mask := range find(x) {
			if present != nil {
				// The input can end in a low half. Masks are aligned, so this is the high half either way.
				high := copyOf(dst)
				ORQ(U8(toHigh), high)
				MOVL(U32(0), Mem{Base: high, Disp: maskBytes * set})
				BZHIQ(present, mask, mask)
			}
			MOVL(mask.As32(), Mem{Base: dst, Disp: maskBytes * set})
		}
		ADDQ(step, dst)
		XORQ(U8(toHigh^toLow), step)
	})
}
