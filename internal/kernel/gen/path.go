package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// A matcher is a tier that can mask the bytes of a vector that are c.
type matcher interface {
	isa
	matches(x vector, c byte) gpr
}

func (avx2) matches(x vector, c byte) gpr   { return signs(op(VPCMPEQB, repeated(c, 32), x)) }
func (avx512) matches(x vector, c byte) gpr { return toMask(test(VPCMPEQB, repeated(c, 64), x)) }

func spanPath(tier matcher) {
	begin("spanPath"+tier.name(), scanSignature)
	outside := tier.classifier(Dereference(Param("class")))
	carry := zeroed() // 1 if the last vector ended in a slash

	findFirst(tier, func(x vector) gpr {
		slashes := tier.matches(x, '/')
		afterSlashes := pointerTo(Mem{Base: carry, Index: slashes, Scale: 2})
		MOVQ(slashes, carry)
		SHRQ(U8(tier.width()-1), carry)

		stops := tier.matches(x, '.')
		ORQ(tier.equal('%', x), stops)
		ANDQ(afterSlashes, stops)
		ORQ(outside(x), stops)
		return stops
	})
}
