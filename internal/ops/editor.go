package ops

import (
	"strings"

	"github.com/percent/percent/internal/address"
	"github.com/percent/percent/internal/job"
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
	query := kernel.String(src)
	if e.As != asQuery {
		_, query, _ = strings.Cut(query, "?")
	}
	if !hasEntities(query) {
		return e.apply(dst, src, ref)
	}
	if len(src) > maxWithEntities {
		return dst, &job.Fault{Problem: "the URL has over 1 MiB, and &amp; in place of &"}
	}
	spellings := entities{}
	plain := spellings.takeOut(kernel.String(src), e.As == asQuery)
	edited, err := e.apply(nil, plain, e.reference(plain))
	return spellings.putBack(dst, kernel.String(edited), e.As == asQuery), err
}

// apply makes the edits, and copies the white space around ref.
func (e *editor) apply(dst, src []byte, ref reference) ([]byte, error) {
	start, end := 0, len(src)
	if ref.text != kernel.String(src) {
		start = leadingSpace(src)
		end = start + len(trim(src))
	}
	if e.As == asQuery {
		if start < end && src[start] == '?' {
			start++
		}
		dst, _ = e.edits.AppendEditQuery(append(dst, src[:start]...), uri.Query(kernel.String(src[start:end])))
		return append(dst, src[end:]...), nil
	}
	out, err := e.edits.AppendEditText(append(dst, src[:start]...), ref.text)
	if err != nil {
		return dst, ref.fault(err)
	}
	return append(ref.unhide(out, len(dst)+start), src[end:]...), ref.paramNotice()
}

var (
	beforeQuery = kernel.NewClass(func(c byte) bool { return address.InsideWord.Has(c) && c != '#' && c != '?' })
	insideQuery = kernel.NewClass(func(c byte) bool { return address.InsideWord.Has(c) && c != '#' && c != ';' })
)

// plainQuery returns where the query lies with its '?', if text is plainly one URL with no [entities].
func plainQuery(text string) (start, end int, ok bool) {
	start = kernel.Span(text, beforeQuery)
	if end = start; end < len(text) && text[end] == '?' {
		end += kernel.Span(text[end:], insideQuery)
	}
	isWord := end == len(text) || end+kernel.Span(text[end:], address.InsideWord) == len(text) && text[end] == '#' && text[end-1] != '&'
	return start, end, isWord && isGraphic(text[len(text)-1]) && len(text) <= maxLeaves
}

// editQuery is the short way for most records: it looks at nothing but text[start:end].
func (e *editor) editQuery(dst []byte, text string, start, end int) []byte {
	if start == end {
		dst = append(append(dst, text[:start]...), e.newQuery...)
	} else {
		query := start + len("?")
		var emptied bool
		if dst, emptied = e.edits.AppendEditQuery(append(dst, text[:query]...), uri.Query(text[query:end])); emptied {
			dst = dst[:len(dst)-len("?")]
		}
	}
	if end < len(text) {
		dst = append(dst, text[end:]...)
	}
	return dst
}
