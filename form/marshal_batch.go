package form

import (
	"reflect"
	"sync"

	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/query"
	"github.com/percent/percent/internal/shape"
	"github.com/percent/percent/sets"
)

// With the default set and charset, most fields and items are written a batch at a time.
// A batch with a fault in it is taken back, and the writer finds the fault one value at a time.

// minBatch is the fewest values for which a batch is faster.
const minBatch = 3

var defaultEncoder = sync.OnceValue(func() *kernel.Encoder {
	return kernel.NewEncoder(kernel.NewClass(sets.GoQuery.Keeps), true, false)
})

// fieldBatch writes some of the outermost struct's fields, from the given one on, and returns the number of the next.
func (w *writer) fieldBatch(s *shape.Shape, v reflect.Value, from int) (next int) {
	var batch query.Batch
	fields, record, scratch := s.Fields[:from+s.Fields[from].Run], kernel.RecordOf(v), w.scratch[:0]
	for next = from; next < len(fields) && !batch.IsFull(); next++ {
		var text string
		field := &fields[next]
		if field.IsString {
			if text = record.Get(field.Place); text == "" && field.OmitEmpty {
				continue
			}
		} else if fv := v.Field(field.Index[0]); field.OmitEmpty && field.Shape.IsEmpty(fv) {
			continue
		} else if text, scratch = field.Shape.Text(fv, scratch); scratch == nil {
			break
		}
		batch.AddRaw('&', field.Name)
		batch.Add('=', text)
	}
	if !w.flush(&batch) {
		return from
	}
	return next
}

// itemBatch is fieldBatch for the items of a list, which repeat their key.
func (w *writer) itemBatch(elem *shape.Shape, list reflect.Value, from int) (next int) {
	var batch query.Batch
	n, key, scratch := list.Len(), kernel.String(w.key), w.scratch[:0]
	for next = from; next < n && !batch.IsFull(); next++ {
		var text string
		if text, scratch = elem.Text(list.Index(next), scratch); scratch == nil {
			break
		}
		batch.AddRaw('&', key)
		batch.Add('=', text)
	}
	if !w.flush(&batch) {
		return from
	}
	return next
}

func (w *writer) flush(batch *query.Batch) bool {
	out, isUTF8 := batch.Flush(w.out, defaultEncoder(), true)
	if isUTF8 {
		w.out = out
	}
	return isUTF8
}

// pairBatches writes all the pairs of v.
func (w *writer) pairBatches(v Values) {
	var batch query.Batch
	out, encoder := w.out, defaultEncoder()
	for key, value := range v.All() {
		if batch.IsFull() {
			out, _ = batch.Flush(out, encoder, false)
		}
		batch.Add('&', key)
		batch.Add('=', value)
	}
	w.out, _ = batch.Flush(out, encoder, false)
}
