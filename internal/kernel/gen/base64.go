package main

import (
	"encoding/binary"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// The methods are those of Muła and Lemire, "Faster Base64 Encoding and Decoding
// Using AVX2 Instructions". The AVX-512 tier runs this code too.

// doublewords returns a register with value in each four bytes.
func doublewords(name string, value uint32) vector {
	return op(VPBROADCASTD, table(name, binary.LittleEndian.AppendUint64(nil, uint64(value))))
}

// overBlocks runs block on each stride of the input, while it has reach bytes left.
func overBlocks(stride, reach int, block func(in input, out output)) {
	in, out := loadInput(), output{ptr: GP64()}
	Load(Param("dst").Base(), out.ptr)
	in.jumpIfAtMost(reach-1, "done")
	Label("loop")
	block(in, out)
	ADDQ(U8(stride), in.ptr)
	in.jumpIfMore(reach-1, "loop")
	Label("done")
	returnProgress(in, out)
}

func encodeBase64() {
	begin("encodeBase64AVX2", "func(dst []byte, src string) (written, read int)")
	held := avx2{}.hold(13, 26, 51)
	spread := bothLanes(tableOf("base64Spread", 16, func(i int) int { return i/4*3 + [4]int{1, 0, 2, 1}[i%4] }))
	odd, oddShifts := doublewords("base64Odd", 0x0FC0FC00), doublewords("base64OddShifts", 0x04000040)
	even, evenShifts := doublewords("base64Even", 0x003F03F0), doublewords("base64EvenShifts", 0x01000010)
	offsets := bothLanes(tableOf("base64ToDigit", 16, func(i int) int {
		if 1 <= i && i <= 10 {
			return '0' - 52
		}
		return map[int]int{0: 'a' - 26, 11: '+' - 62, 12: '/' - 63, 13: 'A'}[i]
	}))

	overBlocks(24, 12+16, func(in input, out output) {
		x := YMM()
		VMOVDQU(in.at(0), x.AsX())
		VINSERTI128(U8(1), in.at(12), x, x)
		x = op(VPSHUFB, spread, x)
		Comment("Multiplying shifts each six bits to the low end of a byte of their own.")
		values := or(op(VPMULHUW, oddShifts, and(odd, x)), op(VPMULLW, evenShifts, and(even, x)))
		capitals := and(held.every(13), op(VPCMPGTB, values, held.every(26)))
		row := or(capitals, op(VPSUBUSB, held.every(51), values))
		VMOVDQU(op(VPADDB, values, op(VPSHUFB, row, offsets)), out.at(0))
		ADDQ(U8(32), out.ptr)
	})
}

func decodeBase64() {
	begin("decodeBase64AVX2", "func(dst []byte, src string, digits *Class) (written, read int)")
	outside, held := avx2{}.classifier(Dereference(Param("digits"))), avx2{}.hold(0x0F, '/')
	offsets := bothLanes(tableOf("base64ToValue", 16, func(i int) int {
		return [16]int{1: 63 - '/', 62 - '+', 52 - '0', -'A', -'A', 26 - 'a', 26 - 'a'}[i]
	}))
	pairs, quads := doublewords("base64Pairs", 0x01400140), doublewords("base64Quads", 0x00011000)
	pack := bothLanes(tableOf("base64Pack", 16, func(i int) int { return i/3*4 + 2 - i%3 }))
	join := avx2{}.load(tableOf("base64Join", 32, func(i int) int { return [4]int{i/4 + i/12}[i%4] }))

	overBlocks(32, 32, func(in input, out output) {
		x := avx2{}.load(in.at(0))
		faults := outside(x)
		TESTQ(faults, faults)
		JNZ(LabelRef("done"))
		Comment("The high nibble gives the row, and a slash takes the one before that of a plus.")
		row := op(VPADDB, op(VPCMPEQB, held.every('/'), x), highNibbles(x, held))
		values := op(VPADDB, x, op(VPSHUFB, row, offsets))
		bytes := op(VPERMD, op(VPSHUFB, pack, op(VPMADDWD, quads, op(VPMADDUBSW, pairs, values))), join)
		VMOVDQU(bytes.AsX(), out.at(0))
		VEXTRACTI128(U8(1), bytes, bytes.AsX())
		VMOVQ(bytes.AsX(), out.at(16))
		ADDQ(U8(24), out.ptr)
	})
}
