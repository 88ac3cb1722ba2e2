package records

import (
	"bytes"
	"sync"

	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/kernel"
)

// answerAtOnce reports whether the job took the block as a whole.
func (f *separatedFramer) answerAtOnce(w *worker, block []byte) bool {
	if w.input.JSON {
		return f.kind == Lines && len(block) <= blockLen && f.answerAtOnceInJSON(w, block)
	}
	out, err := f.block(w.out, block)
	if err != nil || f.kind == NUL && f.lines(out) != w.lines {
		w.out = out[:0]
		return false
	}
	w.out, w.totals = out, totalsOf(w.lines, block, out)
	return true
}

func totalsOf(lines int, block, results []byte) Totals {
	return Totals{Records: int64(lines), BytesIn: int64(len(block) - lines), BytesOut: int64(len(results) - lines)}
}

var plainLines = sync.OnceValue(func() *kernel.Class {
	return kernel.NewClass(func(c byte) bool { return c >= ' ' && c != '"' && c != '\\' || c == '\n' })
})

// answerAtOnceInJSON looks at all the results together for what JSON has to escape, since few have any.
func (f *separatedFramer) answerAtOnceInJSON(w *worker, block []byte) bool {
	results, err := f.block(w.result[:0], block)
	w.result = results
	if err != nil || f.lines(results) != w.lines || kernel.ValidUTF8(results) < len(results) {
		return false
	}
	w.totals = totalsOf(w.lines, block, results)
	plain := -1 // how many bytes of results need no escape, if that is known
	for len(results) > 0 && (!w.isFull() || w.flush()) {
		if plain < 0 {
			plain = kernel.Span(results, plainLines())
		}
		end := bytes.IndexByte(results, '\n')
		if end < plain {
			w.out = append(append(append(w.out, `{"`+job.OutputField+`":"`...), results[:end]...), "\"}\n"...)
		} else {
			w.out = append(job.AppendField(append(w.out, '{'), job.OutputField, results[:end]), "}\n"...)
		}
		results, plain = results[end+1:], plain-end-1
	}
	return true
}
