//go:build js && wasm

// Command percent-wasm is the static page's stand-in for the server. It gives
// JavaScript the function percentCall(operation, request), which returns the envelope.
package main

import (
	"context"
	"syscall/js"

	"github.com/percent/percent/internal/call"
	"github.com/percent/percent/internal/ops"
)

func main() {
	byPath := map[string]*ops.Op{}
	for _, op := range ops.ForPage() {
		byPath[call.Path(op)] = op
	}
	var c call.Call
	var reply []byte
	js.Global().Set("percentCall", js.FuncOf(func(_ js.Value, args []js.Value) any {
		op, ok := byPath[args[0].String()]
		if !ok {
			return string(call.NotFound().AppendEnvelope(nil))
		}
		reply = c.AppendEnvelope(context.Background(), reply[:0], op, []byte(args[1].String()))
		return string(reply)
	}))
	select {}
}
