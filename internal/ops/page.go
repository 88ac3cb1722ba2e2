package ops

// ForPage lists the operations that the calculator calls. Its WebAssembly module links no others.
func ForPage() []*Op {
	return []*Op{
		encodeOp(), decodeOp(), setsOp(), charsOp(), asciiOp(),
		sanitizeOp(), normalizeOp(), equalOp(), iriOp(), explainOp(), redactOp(), browserOp(),
		formDecodeOp(), formEncodeOp(), tokenNormalizeOp(), tokenUnreservedOp(), tokenTripletOp(),
	}
}
