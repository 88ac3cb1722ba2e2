// Command gen writes the amd64 kernels. Run it with go generate.
package main

import (
	"go/constant"
	"go/types"
	"log"
	"os"

	. "github.com/mmcloughlin/avo/build"
	"golang.org/x/tools/go/packages"
)

// kernel is the package's own declarations, from which offsets and constants are read.
var kernel *types.Scope

func main() {
	dir, err := os.Getwd()
	must(err)
	must(os.Chdir(".."))
	Package(".")
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedTypes | packages.NeedSyntax}, ".")
	must(err)
	kernel = loaded[0].Types.Scope()
	must(os.Chdir(dir))

	ConstraintExpr("!purego")
	for _, tier := range []isa{avx2{}, avx512{}} {
		span(tier)
		count(tier)
		scanEscaped(tier)
		scanUTF8(tier)
		mark(tier)
		encode(tier, "encode", false)
		encode(tier, "repair", true)
		encodePieces(tier)
		decode(tier, false)
		decode(tier, true)
		dropReturns(tier)
		markPairs(tier)
	}
	findAVX2()
	findAVX512()
	spanPath(avx2{})
	spanPath(avx512{})
	encodeBase64()
	decodeBase64()
	Generate()
}

func kernelConstant(name string) uint64 {
	c, _ := kernel.Lookup(name).(*types.Const)
	value, _ := constant.Uint64Val(c.Val())
	return value
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
