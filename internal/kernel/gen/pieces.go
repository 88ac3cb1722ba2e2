package main

import (
	"go/types"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// A looseEncoder writes blocks with whole vectors, where dst is known to have room for them.
type looseEncoder struct {
	stride int

	// encode appends the first n bytes of x, at most a stride, and calls ifHigh if one is outside ASCII.
	encode func(x vector, n gpr, ifHigh func())
}

// encodePieces loads its tables once for all the pieces.
func encodePieces(tier isa) {
	begin("encodePieces"+tier.name(), "func(dst []byte, pieces []Piece, e *Encoder) (written, done int, unusual uint64)")
	pieceBytes, field := layoutOf("Piece")
	out, piece, done := loadOutput(), GP64(), zeroed()
	text, textLen := Mem{Base: piece, Disp: field["Text"]}, Mem{Base: piece, Disp: field["Text"] + 8}
	count, unusual := address(Param("pieces").Len()), address(ReturnIndex(2))
	blocks := tier.looseEncoder(out, Dereference(Param("e")))
	Load(Param("pieces").Base(), piece)
	MOVQ(U32(0), unusual)
	SUBQ(U32(kernelConstant("pieceSlack")), out.end)
	JMP(LabelRef("more"))

	Label("piece")
	in := input{GP64(), GP64(), textLen, GP64()}
	MOVQ(textLen, in.rest)
	CMPQ(in.rest, U32(kernelConstant("maxPieceLen")))
	JA(LabelRef("done"))
	reach := pointerTo(Mem{Base: in.rest, Index: in.rest, Scale: 2})
	ADDQ(out.ptr, reach)
	CMPQ(reach, out.end)
	JG(LabelRef("done")) // signed, as a nil dst puts the end below zero

	lead := GP32()
	MOVBLZX(Mem{Base: piece, Disp: field["Lead"]}, lead)
	MOVB(lead.As8(), out.at(0))
	NEGL(lead)
	ADCQ(U8(0), out.ptr)
	TESTQ(in.rest, in.rest)
	JZ(LabelRef("next"))
	MOVQ(text, in.ptr)
	LEAQ(Mem{Base: in.ptr, Index: in.rest, Scale: 1}, in.end)
	CMPB(Mem{Base: piece, Disp: field["Raw"]}, U8(0))
	JE(LabelRef("encode"))

	eachBlock(tier, in, tier.width(), func(x vector, n gpr) {
		tier.store(x, out.at(0))
		ADDQ(n, out.ptr)
	})
	JMP(LabelRef("next"))

	Label("encode")
	eachBlock(tier, in, blocks.stride, func(x vector, n gpr) {
		blocks.encode(x, n, func() {
			bits := GP64()
			MOVQ(unusual, bits)
			BTSQ(done, bits)
			MOVQ(bits, unusual)
		})
	})

	Label("next")
	ADDQ(U8(pieceBytes), piece)
	INCQ(done)
	Label("more")
	CMPQ(done, count)
	JB(LabelRef("piece"))

	Label("done")
	storeOffset(out.ptr, "dst", 0)
	Store(done, ReturnIndex(1))
	finish()
}

// eachBlock shows put each stride of the input, which is not empty, and its length. Most inputs take no jump.
func eachBlock(tier isa, in input, stride int, put func(x vector, n gpr)) {
	long, last := newLabel("long"), newLabel("last")
	CMPQ(in.rest, U8(stride))
	JA(LabelRef(long))
	Label(last)
	put(tier.loadPartial(in), in.left())

	cold = append(cold, func() {
		Label(long)
		put(tier.load(in.at(0)), immediate(uint64(stride)))
		ADDQ(U8(stride), in.ptr)
		SUBQ(U8(stride), in.rest)
		CMPQ(in.rest, U8(stride))
		JA(LabelRef(long))
		JMP(LabelRef(last))
	})
}

// layoutOf returns the size of one of the kernel's structs, and the offsets of its fields.
func layoutOf(name string) (size int, offsets map[string]int) {
	sizes := types.SizesFor("gc", "amd64")
	layout, _ := kernel.Lookup(name).Type().Underlying().(*types.Struct)
	fields, offsets := slices.Collect(layout.Fields()), map[string]int{}
	for i, offset := range sizes.Offsetsof(fields) {
		offsets[fields[i].Name()] = int(offset)
	}
	return int(sizes.Sizeof(layout)), offsets
}
