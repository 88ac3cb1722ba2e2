package ops

import (
	"bytes"
	"slices"
	"strings"

	"github.com/percent/percent/internal/address"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/uri"
)

// An editor is the prepared options of edit.
type editor struct {
	editOptions
	edits      uri.Builder
	onlyParams bool   // a web URL changes only in its query
	newQuery   string // what one with no query gets, with its '?'
}

func newEditor(o editOptions, edits uri.Builder) *editor {
	e := &editor{editOptions: o, edits: edits, onlyParams: !o.changesMoreThanParams() && !o.Strict && o.As == ""}
	if added, _ := edits.AppendEditQuery(nil, ""); len(added) > 0 {
		e.newQuery = "?" + string(added)
	}
	return e
}

func (e *editor) edit(dst, src []byte) ([]byte, error) {
	if text := kernel.String(src); e.onlyParams && isWebURL(text) {
		if query, end, ok := plainQuery(text); ok {
			return e.editQuery(dst, text, query, end), nil
		}
	}
	ref := e.reference(src)
	if err := e.check(ref); err != nil {
		return dst, ref.fault(err)
	}
	start, end := 0, len(src) // of what is no white space
	if ref.shift != 0 || len(ref.text) != len(src) {
		start = leadingSpace(src)
		end = start + len(trim(src))
	}
	if e.As == asQuery {
		if start < end && src[start] == '?' {
			start++
		}
		out, _ := e.edits.AppendEditQuery(append(dst, src[:start]...), uri.Query(kernel.String(src[start:end])))
		return append(dropEntityRest(out, len(dst)+start, ref.text), src[end:]...), nil
	}
	out, err := e.edits.AppendEditText(append(dst, src[:start]...), ref.text)
	if err != nil {
		return dst, ref.fault(err)
	}
	if mark := bytes.IndexByte(out[len(dst):], '?'); mark >= 0 {
		out = dropEntityRest(out, len(dst)+mark+1, ref.text)
	}
	return append(ref.unhide(out, len(dst)+start), src[end:]...), ref.paramNotice()
}

var (
	beforeQuery = kernel.NewClass(func(c byte) bool { return address.IsInWord(c) && c != '#' && c != '?' })
	insideQuery = kernel.NewClass(func(c byte) bool { return address.IsInWord(c) && c != '#' })
	afterQuery  = kernel.NewClass(address.IsInWord)
)

// plainQuery returns where the query lies with its '?', if text is plainly one URL and no more.
func plainQuery(text string) (start, end int, ok bool) {
	start = kernel.Span(text, beforeQuery)
	if end = start; end < len(text) && text[end] == '?' {
		end += kernel.Span(text[end:], insideQuery)
	}
	isWord := end == len(text) || end+kernel.Span(text[end:], afterQuery) == len(text)
	return start, end, isWord && isGraphic(text[len(text)-1]) && len(text) <= maxLeaves
}

// editQuery is the short way for most records: it looks at nothing but text[start:end].
func (e *editor) editQuery(dst []byte, text string, start, end int) []byte {
	if start == end {
		dst = append(append(dst, text[:start]...), e.newQuery...)
	} else {
		query := len(dst) + start + len("?")
		out, emptied := e.edits.AppendEditQuery(append(dst, text[:start+len("?")]...), uri.Query(text[start+len("?"):end]))
		if dst = out[:query-len("?")]; !emptied {
			dst = dropEntityRest(out, query, text)
		}
	}
	if end < len(text) {
		dst = append(dst, text[end:]...)
	}
	return dst
}

// dropEntityRest removes what is left of an "&amp;" once the parameter after it has become the first, at out[query:].
func dropEntityRest(out []byte, query int, old string) []byte {
	if strings.HasPrefix(kernel.String(out[query:]), entityRest) && strings.Contains(old, "&"+entityRest) {
		return slices.Delete(out, query, query+len(entityRest))
	}
	return out
}
