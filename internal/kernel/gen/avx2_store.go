package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// A stage is stack space for the end of the output. AVX2 cannot mask a store by
// bytes, so the last vectors are stored here, and only the output is copied on.
type stage struct {
	start Mem
	size  int
	ptr   gpr // after what is staged
	spare Mem // takes the stores that must go nowhere

	testLoose func() // clears the zero flag if all of dst may be overwritten
}

func newStage(size int, testLoose func()) stage {
	return stage{AllocLocal(size), size, GP64(), AllocLocal(32), testLoose}
}

// open readies the stage for the output from at on. A loose dst with room is its own stage.
func (s stage) open(at gpr, out output) {
	loose, opened := newLabel("loose"), newLabel("opened")
	LEAQ(s.start, s.ptr)
	s.testLoose()
	JNZ(LabelRef(loose))
	Label(opened)
	cold = append(cold, func() {
		Label(loose)
		CMPQ(pointerTo(Mem{Base: at, Disp: s.size}), out.end)
		CMOVQLS(at, s.ptr)
		JMP(LabelRef(opened))
	})
}

// copyOut copies what is staged, which is at most the given length, so that it ends at end.
// The length of a value is hard to predict, so from 4 to 128 bytes there is no branch on
// it. Moves of each size are made, and go nowhere if they are longer than the whole.
func (s stage) copyOut(end gpr, most int) {
	few, many, copied := newLabel("few"), newLabel("many"), newLabel("copied")
	CMPQ(s.ptr, end)
	JE(LabelRef(copied))
	n, to := s.ptr, copyOf(end)
	SUBQ(pointerTo(s.start), n)
	SUBQ(n, to)

	move := func(size int, offset gpr, more int) {
		from, to := s.start.Offset(more), Mem{Base: to, Disp: more}
		if offset != nil {
			from, to = from.Idx(offset, 1), to.Idx(offset, 1)
		}
		switch size {
		case 4:
			word := GP32()
			MOVL(from, word)
			MOVL(word, to)
		case 16:
			x := XMM()
			VMOVDQU(from, x)
			VMOVDQU(x, to)
		default:
			VMOVDQU(avx2{}.load(from), to)
		}
	}
	// cover copies from size up to reach bytes, in two or four moves that may overlap.
	cover := func(size, reach int) {
		move(size, nil, 0)
		move(size, n, -size)
		if reach > 2*size {
			step, rest := copyOf(n), copyOf(n)
			SHRQ(U8(1), step)
			ANDQ(I8(-size), step)
			SUBQ(step, rest)
			move(size, step, 0)
			move(size, rest, -size)
		}
	}
	coverIfLongEnough := func(size, reach int) {
		spare, least := pointerTo(s.spare), immediate(uint64(size))
		CMPQ(n, least)
		CMOVQCS(spare, to)
		CMOVQCS(least, n)
		cover(size, reach)
	}

	CMPQ(n, U8(4))
	JB(LabelRef(few))
	cover(4, 16)
	if most <= 64 {
		coverIfLongEnough(16, most)
	} else {
		coverIfLongEnough(16, 32)
		coverIfLongEnough(32, 128)
		CMPQ(n, U32(128))
		JA(LabelRef(many))
	}
	Label(copied)

	cold = append(cold, func() {
		Label(few)
		SUBQ(U8(1), n)
		JB(LabelRef(copied))
		c := GP32()
		MOVBLZX(s.start.Idx(n, 1), c)
		MOVB(c.As8(), Mem{Base: to, Index: n, Scale: 1})
		JMP(LabelRef(few))

		if most > 128 {
			Label(many)
			for offset := 32; offset < 128; offset += 32 {
				move(32, nil, offset)
			}
			move(32, n, -64)
			JMP(LabelRef(copied))
		}
	})
}

// The compactor takes eight bytes with each shuffle, and overwrites at most eight after its output.
func (avx2) compactor() func(x vector, keep, to gpr) {
	shuffles := pointerTo(kernelVar("compactShuffles"))
	return func(x vector, keep, to gpr) {
		lanes := [2]Op{x.AsX(), XMM()}
		VEXTRACTI128(U8(1), x, lanes[1])
		for i := range 4 {
			row, kept := group(keep, i, 0), XMM()
			VPSHUFB(Mem{Base: shuffles, Index: row, Scale: 8, Disp: i % 2 * 256 * 8}, lanes[i/2], kept)
			VMOVQ(kept, Mem{Base: to})
			POPCNTL(row.As32(), row.As32())
			ADDQ(row, to)
		}
	}
}

// returnCopy returns from the function with a copy of the input as its result, if that has from 4 to
// 32 bytes and none of them is plus. Such a copy need not wait for a vector to reach the stage.
// x holds the input, dst has room for it, and may overlap it.
func (s stage) returnCopy(in input, out output, x, plus vector) {
	n, size, pluses := in.left(), GP64(), signs(op(VPCMPEQB, plus, x))
	MOVQ(in.size, size)
	SUBQ(U8(4), size)
	CMPQ(size, U8(32-4))
	JA(LabelRef("staged"))
	TESTQ(pluses, pluses)
	JNZ(LabelRef("staged"))

	step, rest := copyOf(n), copyOf(n)
	SHRQ(U8(1), step)
	ANDQ(I8(-4), step)
	SUBQ(step, rest)
	wideFrom := pointerTo(s.spare.Offset(16))
	wideTo := copyOf(wideFrom)
	CMPQ(n, U8(16))
	CMOVQHI(in.ptr, wideFrom)
	CMOVQHI(out.ptr, wideTo)
	places := func(narrow, wide gpr) []Mem {
		return []Mem{
			{Base: narrow}, {Base: narrow, Index: n, Scale: 1, Disp: -4},
			{Base: narrow, Index: step, Scale: 1}, {Base: narrow, Index: rest, Scale: 1, Disp: -4},
			{Base: wide}, {Base: wide, Index: n, Scale: 1, Disp: -16},
		}
	}
	move := func(i int, from, to Op) {
		if i < 4 {
			VMOVD(from, to)
		} else {
			VMOVDQU(from, to)
		}
	}
	var parts []vector
	for i, from := range places(in.ptr, wideFrom) {
		parts = append(parts, XMM())
		move(i, from, parts[i])
	}
	for i, to := range places(out.ptr, wideTo) {
		move(i, parts[i], to)
	}
	Store(n, ReturnIndex(0))
	Store(n, ReturnIndex(1))
	VZEROUPPER()
	RET()
	Label("staged")
}
