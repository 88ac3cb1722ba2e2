package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	. "github.com/mmcloughlin/avo/operand"
)

const (
	// third is the most bytes whose escapes fit in one vector.
	third = 21

	// firstLanes has the first of each three lanes.
	firstLanes = 0o111_111_111_111_111_111_111
)

// The encoder classifies 63 bytes and makes their digits once. Then it spreads
// each third over three lanes a byte, as '%', the byte or its first digit, and
// its second digit, and compresses away the lanes that a kept byte does not need.
func (t avx512) encoder(e encoding, tables gotypes.Component) blockEncoder {
	in, out, stride := e.in, e.out, 3*third
	if e.repairs {
		stride = t.width() - 2
	}
	classify, digits := t.escapeFinder(tables, e.repairs)

	// exactly appends the output for the n bytes that own masks, and touches no others.
	exactly := func(x vector, n Op, own gpr, escaped opmask, mask gpr) {
		CMPQ(e.endOfBlock(n, mask), out.end)
		JA(LabelRef("stop"))
		middleLanes := immediate(firstLanes << 1)
		t.expander(digits)(x, escaped, mask, func(_ int, spread vector, keep gpr) {
			bytes := GP64()
			PDEPQ(middleLanes, own, bytes)
			SHRQ(U8(third), own)
			ORQ(bytes, keep)
			storeExactly(spread, keep, out)
		})
	}

	loop := func() func() {
		expand, middleLanes, previous := t.expander(digits), immediate(firstLanes<<1), zeroed()
		return func() {
			x := t.load(in.at(0))
			escaped, mask := classify(x)
			if e.repairs {
				ANDQ(firstBitsInMemory(stride), mask)
			}
			out.need(out.at(2*3*third+64), "tight")
			Label("fits")
			skipIfClean(mask, previous)
			expand(x, escaped, mask, func(i int, spread vector, keep gpr) {
				ORQ(middleLanes, keep)
				t.compactor()(spread, keep, out.ptr)
				if i == 2 && stride < 3*third {
					SUBQ(U8(3*third-stride), out.ptr)
				}
			})
			Label("advance")
			ADDQ(U8(stride), in.ptr)

			cold = append(cold, func() {
				Label("tight")
				BZHIQ(immediate(uint64(stride)), mask, mask)
				CMPQ(e.endOfBlock(U8(2*third+64), mask), out.end)
				JA(LabelRef("stop"))
				JMP(LabelRef("fits"))

				Label("clean")
				VMOVDQU64(x, out.at(0))
				ADDQ(U8(stride), out.ptr)
				JMP(LabelRef("advance"))
			})
		}
	}
	lastButOne := func() {
		x, own := t.load(in.at(0)), immediate(1<<stride-1)
		escaped, mask := classify(x)
		ANDQ(own, mask)
		exactly(x, U8(stride), own, escaped, mask)
		ADDQ(U8(stride), in.ptr)
	}
	last := func() {
		n := e.last.left()
		present := firstBits(n)
		loaded := toOpmask(present)
		x := loadMasked(in.at(0), loaded)
		escaped, mask := classify(x)
		ANDQ(present, mask)
		JZ(LabelRef("lastClean"))
		exactly(x, n, present, escaped, mask)
		MOVQ(in.end, in.ptr)

		cold = append(cold, func() {
			Label("lastClean")
			end := out.fit(n, "stop")
			VMOVDQU8(x, loaded, out.at(0))
			returnAllRead(in, end)
		})
	}
	return blockEncoder{stride, 3 * third, loop, lastButOne, last, func() {}}
}

func (t avx512) looseEncoder(out output, tables gotypes.Component) looseEncoder {
	classify, digits := t.escapeFinder(tables, false)
	return looseEncoder{3 * third, func(x vector, n gpr, ifHigh func()) {
		escapes, encoded := newLabel("escapes"), newLabel("encoded")
		escaped, mask := classify(x)
		BZHIQ(n, mask, mask)
		JNZ(LabelRef(escapes))
		VMOVDQU64(x, out.at(0))
		ADDQ(n, out.ptr)
		Label(encoded)

		cold = append(cold, func() {
			Label(escapes)
			high, end, middleLanes := K(), encoding{out: out}.endOfBlock(n, mask), immediate(firstLanes<<1)
			VPMOVB2M(x, high)
			t.expander(digits)(x, escaped, mask, func(_ int, spread vector, keep gpr) {
				ORQ(middleLanes, keep)
				t.compactor()(spread, keep, out.ptr)
			})
			MOVQ(end, out.ptr)
			KORTESTQ(high, high)
			JZ(LabelRef(encoded))
			ifHigh()
			JMP(LabelRef(encoded))
		})
	}}
}

// escapeFinder loads an Encoder. It returns what masks the bytes to escape, and also writes each '+'.
func (t avx512) escapeFinder(tables gotypes.Component, repairs bool) (classify func(x vector) (opmask, gpr), digits vector) {
	outside := t.outsideOf(tables.Field("single"))
	plusFrom := wide(VPBROADCASTD, address(tables.Field("plusFrom").Index(0)))
	digits = wide(VBROADCASTI32X4, address(tables.Field("digits").Index(0)))
	return func(x vector) (opmask, gpr) {
		escaped := outside(x)
		mask := toMask(escaped)
		if repairs {
			ANDNQ(mask, escapesIn(t.equal('%', x), toMask(t.hexTester()(x))), mask)
			KMOVQ(mask, escaped)
		}
		VMOVDQU8(repeated('+', 64), test(VPCMPEQB, plusFrom, x), x)
		return escaped, mask
	}, digits
}

// expander returns what calls store with each third's lanes, and the mask of those that only an escape has.
func (t avx512) expander(digits vector) func(x vector, escaped opmask, mask gpr, store func(i int, spread vector, escapeLanes gpr)) {
	first, notSign := immediate(firstLanes), toOpmask(immediate(firstLanes*6))
	return func(x vector, escaped opmask, mask gpr, store func(int, vector, gpr)) {
		second := wide(VPERMB, digits, x)
		VPERMB(digits, wide(VPSRLW, U8(4), x), escaped, x)
		for i := range 3 {
			// The lanes that the permutation leaves alone hold '%' in place of an index.
			spread := t.load(tableOf(fmt.Sprint("spread", i), 64, func(lane int) int {
				source := i*third + lane/3
				return [3]int{'%', source, 64 + source}[lane%3]
			}))
			VPERMI2B(second, x, notSign, spread)
			escapeLanes := GP64()
			PDEPQ(first, mask, escapeLanes)
			LEAQ(Mem{Base: escapeLanes, Index: escapeLanes, Scale: 4}, escapeLanes)
			store(i, spread, escapeLanes)
			if i < 2 {
				SHRQ(U8(third), mask)
			}
		}
	}
}
