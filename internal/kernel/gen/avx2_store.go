package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// A stage is stack space for the end of the output. AVX2 cannot mask a store by
// bytes, so the last vectors are stored here, and only the output is copied on.
type stage struct {
	start Mem
	ptr   gpr // after what is staged
	spare Mem // takes the stores that must go nowhere
}

func newStage(size int) stage {
	start := AllocLocal(size)
	return stage{start, pointerTo(start), AllocLocal(32)}
}

// copyOut copies what is staged, which is at most the given length, so that it ends at end.
// The length of a value is hard to predict, so from 4 to 64 bytes there is no branch on it.
func (s stage) copyOut(end gpr, most int) {
	n, to := s.ptr, copyOf(end)
	SUBQ(pointerTo(s.start), n)
	SUBQ(n, to)
	few, many, copied := newLabel("few"), newLabel("many"), newLabel("copied")
	from := func(offset gpr, back int) Mem { return s.start.Idx(offset, 1).Offset(-back) }

	// fourMoves copies from one to four times size bytes, in moves that may overlap.
	fourMoves := func(size int, move func(from, to Mem)) {
		move(s.start, Mem{Base: to})
		move(from(n, size), Mem{Base: to, Index: n, Scale: 1, Disp: -size})
		if most > 2*size {
			step := copyOf(n)
			SHRQ(U8(1), step)
			ANDQ(I8(-size), step)
			rest := copyOf(n)
			SUBQ(step, rest)
			move(from(step, 0), Mem{Base: to, Index: step, Scale: 1})
			move(from(rest, size), Mem{Base: to, Index: rest, Scale: 1, Disp: -size})
		}
	}

	CMPQ(n, U8(4))
	JB(LabelRef(few))
	if most > 64 {
		CMPQ(n, U8(64))
		JA(LabelRef(many))
	}
	fourMoves(4, func(from, to Mem) {
		word := GP32()
		MOVL(from, word)
		MOVL(word, to)
	})
	spare, sixteen := pointerTo(s.spare), immediate(16)
	CMPQ(n, sixteen)
	CMOVQCS(spare, to)
	CMOVQCS(sixteen, n)
	fourMoves(16, func(from, to Mem) {
		x := XMM()
		VMOVDQU(from, x)
		VMOVDQU(x, to)
	})
	Label(copied)

	cold = append(cold, func() {
		Label(few)
		SUBQ(U8(1), n)
		JB(LabelRef(copied))
		c := GP32()
		MOVBLZX(from(n, 0), c)
		MOVB(c.As8(), Mem{Base: to, Index: n, Scale: 1})
		JMP(LabelRef(few))

		if most > 64 {
			Label(many)
			back := GP64()
			for offset := 0; offset < most; offset += 32 {
				LEAQ(Mem{Base: n, Disp: -32}, back)
				at := immediate(uint64(offset))
				CMPQ(back, at)
				CMOVQCS(back, at)
				VMOVDQU(avx2{}.load(from(at, 0)), Mem{Base: to, Index: at, Scale: 1})
			}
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
