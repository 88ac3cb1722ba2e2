package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

const (
	marksPerPair = 3
	markBytes    = 8
)

// A markedBlock is up to 64 bytes of a query, on their way to becoming marks.
type markedBlock struct {
	// masks has three words, whose bits take turns: the first bit of each, then the second of each.
	masks    Mem
	percents gpr
	base     Mem // the offset of the block's first byte, in the result's terms
}

func (b markedBlock) mask(i int) Mem { return b.masks.Offset(maskBytes * i) }

// markPairs has no branch on what a block holds. It masks where the pairs start, where
// their keys end and where they end, and lets the tier turn those bits into offsets.
func markPairs(tier isa) {
	begin("markPairs"+tier.name(), "func(dst []Pair, src string, f *Finder, state *splitting)")
	in, find, write := loadInput(), tier.finder(), tier.markWriter()
	state := Dereference(Param("state"))
	marks, base := address(state.Field("marks")), address(state.Field("base"))
	afterSeparator, inKey := address(state.Field("afterSeparator")), address(state.Field("inKey"))
	// The three masks stand round about, so that any of them can come first.
	turns, full, size := AllocLocal(maskBytes*(2*marksPerPair-1)), AllocLocal(8), AllocLocal(8)

	to := GP64()
	Load(Param("dst").Len(), to)
	IMUL3Q(U8(marksPerPair*markBytes), to, to)
	ADDQ(address(Param("dst").Base()), to)
	MOVQ(to, full)
	IMUL3Q(U8(markBytes), marks, to)
	ADDQ(address(Param("dst").Base()), to)

	Label("loop")
	found, n := findInBlock(tier, in, find)
	MOVQ(n, size)
	separators, stops, percents := found[kernelConstant("separatorSet")], found[kernelConstant("equalsSet")], found[kernelConstant("percentSet")]
	ORQ(separators, stops)

	// After a separator a start comes first, in a key its end, and else a pair's end.
	starts, first := GP64(), GP64()
	MOVQ(afterSeparator, starts)
	MOVQ(inKey, first)
	LEAQ(Mem{Base: first, Index: starts, Scale: 2}, first)
	NEGQ(first)
	LEAQ(Mem{Base: starts, Index: separators, Scale: 2}, starts)
	BZHIQ(n, starts, starts)

	// Adding a start carries it through its key, to the first stop.
	keyEnds := copyOf(stops)
	NOTQ(keyEnds)
	NEGQ(inKey)
	ADCQ(starts, keyEnds)
	SBBQ(n, n)
	NEGQ(n)
	MOVQ(n, inKey)
	ANDQ(stops, keyEnds)
	MOVQ(separators, n)
	SHRQ(U8(63), n)
	MOVQ(n, afterSeparator)

	empty, count := copyOf(starts), GP64()
	ANDQ(separators, empty)
	for i, mask := range []gpr{starts, keyEnds, separators} {
		XORQ(empty, mask)
		for ; i < 2*marksPerPair-1; i += marksPerPair {
			MOVQ(mask, turns.Offset(maskBytes*i))
		}
		POPCNTQ(mask, mask)
	}
	LEAQ(Mem{Base: starts, Index: keyEnds, Scale: 1}, count)
	ADDQ(separators, count)
	JZ(LabelRef("written"))
	end := pointerTo(Mem{Base: to, Index: count, Scale: markBytes})
	CMPQ(end, full)
	CMOVQHI(full, end)
	write(markedBlock{turns.Offset(2*maskBytes).Idx(first, maskBytes), percents, base}, to, end)

	Label("written")
	POPCNTQ(percents, percents)
	NEGQ(percents)
	ADDQ(percents, percents)
	ADDQ(size, percents)
	ADDQ(percents, base)
	CMPQ(to, full)
	JE(LabelRef("done"))
	CMPQ(in.ptr, in.end)
	JB(LabelRef("loop"))

	Label("done")
	SUBQ(address(Param("dst").Base()), to)
	SHRQ(U8(3), to)
	MOVQ(to, marks)
	finish()
}

// findInBlock masks the sets in the next 64 bytes, or in all that are left. It advances in by their number, n.
func findInBlock(tier isa, in input, find func(vector) [finderSets]gpr) (masks [finderSets]gpr, n gpr) {
	const blockLen = 64
	n = in.left()
	most := immediate(blockLen)
	CMPQ(n, most)
	CMOVQHI(most, n)

	vectors := make([]vector, blockLen/tier.width())
	for i := range vectors {
		vectors[i] = tier.load(repeated(0, tier.width()))
	}
	for _, x := range vectors {
		partial := newLabel("partial")
		in.jumpIfAtMost(tier.width(), partial)
		tier.move(in.at(0), x)
		ADDQ(U8(tier.width()), in.ptr)
		cold = append(cold, func() {
			Label(partial)
			tier.move(tier.loadPartial(in), x)
			MOVQ(in.end, in.ptr)
			JMP(LabelRef("block"))
		})
	}
	Label("block")
	masks = find(vectors[0])
	for _, x := range vectors[1:] {
		for set, high := range find(x) {
			SHLQ(U8(tier.width()), high)
			ORQ(high, masks[set])
		}
	}
	for _, mask := range masks { // a zero byte may be in a set
		BZHIQ(n, mask, mask)
	}
	return masks, n
}

// This writer takes one bit at a time. Of the i bytes before a mark, r are no '%', so its offset is 2r - i.
func (avx2) markWriter() func(markedBlock, gpr, gpr) {
	return func(b markedBlock, to, end gpr) {
		var masks [marksPerPair]gpr
		for i := range masks {
			masks[i] = GP64()
			MOVQ(b.mask(i), masks[i])
		}
		NOTQ(b.percents)
		Label("pair")
		for _, mask := range masks {
			i, offset := GP64(), GP64()
			TZCNTQ(mask, i)
			BLSRQ(mask, mask)
			BZHIQ(i, b.percents, offset)
			POPCNTQ(offset, offset)
			SUBQ(b.base, i)
			ADDQ(offset, offset)
			SUBQ(i, offset)
			MOVQ(offset, Mem{Base: to})
			ADDQ(U8(markBytes), to)
			CMPQ(to, end)
			if mask == masks[marksPerPair-1] {
				JNE(LabelRef("pair"))
			} else {
				JE(LabelRef("marked"))
			}
		}
		Label("marked")
		NOTQ(b.percents)
	}
}

// This writer compresses the bytes' offsets by each mask, and deals out eight pairs at a time.
func (t avx512) markWriter() func(markedBlock, gpr, gpr) {
	const perVector, mostPairs = 64 / markBytes, 32
	counting := t.load(tableOf("counting", 64, func(i int) int { return i }))
	lowBytes := toOpmask(immediate(0x0101010101010101))
	// Each mark's place in the three lists, which lie mostPairs apart.
	places := tableOf("markPlaces", marksPerPair*mostPairs*markBytes, func(i int) int {
		mark := i / markBytes
		return mark%marksPerPair*mostPairs + mark/marksPerPair
	})

	return func(b markedBlock, to, end gpr) {
		// A mark may lie on a '%' but not on its first digit, so those digits are counted instead.
		others, offsets := GP64(), ZMM()
		LEAQ(Mem{Base: b.percents, Index: b.percents, Scale: 1}, others)
		NOTQ(others)
		VPEXPANDB_Z(counting, toOpmask(others), offsets)
		VPADDB(offsets, offsets, offsets)
		VPSUBB(counting, offsets, offsets)
		var lists [marksPerPair]vector
		for i := range lists {
			k := K()
			KMOVQ(b.mask(i), k)
			lists[i] = wide(VMOVDQA64, offsets)
			VPCOMPRESSB(offsets, k, lists[i])
		}
		VINSERTI64X4(U8(1), lists[1].AsY(), lists[0], lists[0])
		base, place, left := wide(VPBROADCASTQ, b.base), pointerTo(places), copyOf(end)
		SUBQ(to, left)
		SHRQ(U8(3), left)

		Label("eightPairs")
		stored := toOpmask(firstBits(left))
		for i := range marksPerPair {
			x := t.load(Mem{Base: place, Disp: 64 * i})
			VPERMI2B_Z(lists[2], lists[0], lowBytes, x)
			VPADDQ(base, x, x)
			VMOVDQU64(x, stored, Mem{Base: to, Disp: 64 * i})
			if i < marksPerPair-1 {
				KSHIFTRQ(U8(perVector), stored, stored)
			}
		}
		ADDQ(U32(64*marksPerPair), to)
		ADDQ(U32(64*marksPerPair), place)
		SUBQ(U8(perVector*marksPerPair), left)
		JG(LabelRef("eightPairs"))
		MOVQ(end, to)
	}
}
