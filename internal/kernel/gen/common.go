package main

import (
	"bytes"
	"encoding/binary"
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type (
	gpr    = reg.GPVirtual
	vector = reg.VecVirtual
)

// An isa is what differs between the tiers. The loops around it are written once.
// A mask is a general register with a bit for each byte of a vector.
type isa interface {
	name() string
	width() int

	load(from Mem) vector
	move(from Op, to vector)
	store(x vector, to Mem)
	// loadPartial loads the rest of in, at most a vector, and fills up with zeros.
	loadPartial(in input) vector

	// classifier loads a Class, and returns what masks the bytes outside it.
	classifier(class gotypes.Component) func(x vector) gpr
	equal(c byte, x vector) gpr
	notHex(x vector) gpr

	// compactor returns what stores at to the bytes of x that keep masks, and
	// advances to past them. It may overwrite the rest of a vector's length.
	compactor() func(x vector, keep, to gpr)

	// finder loads a Finder, and returns what masks the bytes of each of its sets.
	finder() func(x vector) [finderSets]gpr

	// markWriter returns what writes the marks of a block, from to up to end, and leaves to there.
	markWriter() func(b markedBlock, to, end gpr)

	utf8Checker() utf8Checker
	encoder(e encoding, tables gotypes.Component) blockEncoder
	looseEncoder(out output, tables gotypes.Component) looseEncoder
	decoder(d decoding)
}

// An input is src: the bytes from ptr to end are still to be read.
type input struct {
	ptr, end gpr
	size     Mem // of all of it
	rest     gpr // if not nil, it holds how many are left
}

func loadInput() input {
	in, _ := loadMeasuredInput()
	return in
}

func (in input) at(offset int) Mem { return Mem{Base: in.ptr, Disp: offset} }

// loadMeasuredInput also returns the input as the last block sees it, with its length in a register.
func loadMeasuredInput() (in, last input) {
	in = input{GP64(), GP64(), address(Param("src").Len()), nil}
	last = input{in.ptr, in.end, in.size, GP64()}
	Load(Param("src").Base(), in.ptr)
	Load(Param("src").Len(), last.rest)
	LEAQ(Mem{Base: in.ptr, Index: last.rest, Scale: 1}, in.end)
	return in, last
}

// measure brings rest up to date.
func (in input) measure() {
	MOVQ(in.end, in.rest)
	SUBQ(in.ptr, in.rest)
}

// left returns a register that must not be changed.
func (in input) left() gpr {
	if in.rest != nil {
		return in.rest
	}
	n := copyOf(in.end)
	SUBQ(in.ptr, n)
	return n
}

// jumpIfAtMost jumps if no more than n bytes are left.
func (in input) jumpIfAtMost(n int, label string) {
	CMPQ(pointerTo(in.at(n)), in.end)
	JAE(LabelRef(label))
}

// jumpIfMore jumps if more than n bytes are left.
func (in input) jumpIfMore(n int, label string) {
	CMPQ(pointerTo(in.at(n)), in.end)
	JB(LabelRef(label))
}

// jumpIfEmptyOrMore jumps unless from 1 to n bytes are left. An empty string may
// point nowhere, where even a load that is masked off takes hundreds of cycles.
func (in input) jumpIfEmptyOrMore(n int, label string) {
	CMPQ(pointerTo(Mem{Base: in.left(), Disp: -1}), U8(n))
	JAE(LabelRef(label))
}

// An output is dst: the bytes from ptr to end are still free.
type output struct{ ptr, end gpr }

func loadOutput() output {
	out := output{GP64(), GP64()}
	Load(Param("dst").Base(), out.ptr)
	Load(Param("dst").Len(), out.end)
	ADDQ(out.ptr, out.end)
	return out
}

func (out output) at(offset int) Mem { return Mem{Base: out.ptr, Disp: offset} }

// need returns the given address, or jumps if dst does not reach as far.
func (out output) need(address Mem, label string) gpr {
	end := pointerTo(address)
	CMPQ(end, out.end)
	JA(LabelRef(label))
	return end
}

// fit returns where n more bytes end, or jumps if dst has no room for them.
func (out output) fit(n gpr, label string) gpr {
	return out.need(Mem{Base: out.ptr, Index: n, Scale: 1}, label)
}

// labels counts the uses of each name in the function being written.
var labels = map[string]int{}

// newLabel is for code that may stand more than once in a function.
func newLabel(name string) string {
	labels[name]++
	return fmt.Sprint(name, labels[name])
}

// cold holds rarely run code, which finish places after the function's return.
var cold []func()

func begin(name, signature string) {
	TEXT(name, NOSPLIT, signature)
	Pragma("noescape")
	clear(labels)
}

func finish() {
	VZEROUPPER()
	RET()
	for len(cold) > 0 {
		emit := cold[0]
		cold = cold[1:]
		emit()
	}
}

// storeOffset returns how far ptr is into a parameter, as the result with the given index.
func storeOffset(ptr gpr, param string, result int) {
	SUBQ(address(Param(param).Base()), ptr)
	Store(ptr, ReturnIndex(result))
}

func address(c gotypes.Component) Mem {
	basic, err := c.Resolve()
	must(err)
	return basic.Addr
}

func copyOf(r gpr) gpr {
	c := GP64()
	MOVQ(r, c)
	return c
}

func zeroed() gpr {
	r := GP64()
	XORL(r.As32(), r.As32())
	return r
}

func immediate(value uint64) gpr {
	r := GP64()
	MOVQ(U64(value), r)
	return r
}

// kernelVar is a variable of the kernel package.
func kernelVar(name string) Mem { return NewDataAddr(Symbol{Name: "·" + name}, 0) }

func pointerTo(m Mem) gpr {
	r := GP64()
	LEAQ(m, r)
	return r
}

var tables = map[string]Mem{}

// table returns read-only data, declaring it on first use.
func table(name string, data []byte) Mem {
	if _, ok := tables[name]; !ok {
		tables[name] = GLOBL(name, RODATA|NOPTR)
		for i := 0; i < len(data); i += 8 {
			DATA(i, U64(binary.LittleEndian.Uint64(data[i:])))
		}
	}
	return tables[name]
}

// tableOf returns a table of n bytes, each computed from its index.
func tableOf(name string, n int, at func(i int) int) Mem {
	data := make([]byte, n)
	for i := range data {
		data[i] = byte(at(i))
	}
	return table(name, data)
}

// repeated returns n bytes of c.
func repeated(c byte, n int) Mem {
	return table(fmt.Sprintf("every%02Xx%d", c, n), bytes.Repeat([]byte{c}, n))
}

func upperDigits() Mem { return table("upperDigits", []byte("0123456789ABCDEF")) }

// powersOfTwo holds 1<<(i%8) at index i.
func powersOfTwo() Mem { return tableOf("powersOfTwo", 64, func(i int) int { return 1 << (i % 8) }) }
