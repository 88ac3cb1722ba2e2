package explain

import (
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/sets"
)

// A role is the rules of the place where a leaf stands.
type role struct {
	legal    *percent.Set // what may stand there unescaped; nil for anything
	key      string       // of the parameter whose value it is
	inSignIn bool         // the parameters around it are those of OAuth or SAML

	beforeQuery      bool
	backslashIsSlash bool // to a browser
	isSegment        bool
	isOnlySegment    bool
	isFragment       bool
	isMargin         bool // it is around the URL, and does not belong
	isProse          bool // it is no part of a link
	isBinary         bool // it may hold any bytes
	holdsJSON        bool
	multiline        bool // it may hold tabs and line breaks
	plusIsUnclear    bool // a server may read it as a form, or not
	plusIsSpace      bool
	unicodeIsFine    bool
}

var (
	inHost     = role{legal: sets.RFC3986Host, beforeQuery: true}
	inSegment  = role{legal: sets.RFC3986Segment, beforeQuery: true, isSegment: true}
	inQuery    = role{legal: sets.RFC3986Query, plusIsUnclear: true}
	inFragment = role{legal: sets.RFC3986Fragment, isFragment: true}
	inData     = role{legal: sets.RFC3986Query, isBinary: true}
	inForm     = role{multiline: true, plusIsSpace: true}
	inText     = role{multiline: true, isProse: true}
	inMargin   = role{legal: percent.Component, isMargin: true}
)

// readsPlus reports whether a server will probably take a '+' here for a space.
func (r *role) readsPlus() bool { return r.plusIsUnclear || r.plusIsSpace }

// unremarkable bytes are legal in every place, and make no structure.
var unremarkable = classOf("-._~!$'()*,;")

// isOrdinaryLeaf reports whether nothing but the case of its escapes can be wrong with text.
func isOrdinaryLeaf(text string) bool {
	return kernel.SpanEscaped(text, unremarkable) == len(text) && isOrdinaryText(text)
}

// leaf decodes a piece that splits no further, checks it, and looks inside.
func (w *walker) leaf(kind Kind, p piece, r role) Node {
	if kernel.Span(p.text, unremarkable) == len(p.text) {
		n := p.node(kind)
		n.Text = p.text
		return n
	}
	value := decode(p.text, 0)
	n := w.valued(kind, p, value)
	if isOrdinaryLeaf(p.text) {
		w.checkEscapes(p, value, r)
		return n
	}

	read := value // as a server does
	if r.readsPlus() && strings.Contains(p.text, "+") {
		read = decode(p.text, percent.Plus)
	}
	inner := nestedKind(read, kind != Segment && kind != Host)
	if inner != JSON && inner != List { // only these have spaces between their parts
		read, inner = value, nestedKind(value, kind != Segment && kind != Host)
	}
	if inner != "" {
		decoded := p.decoded()
		decoded.text = read
		w.descend(&n, inner, decoded)
	}
	w.checkValue(p, value, inner, r)
	return n
}

// descend gives n the tree of its value, which has the given structure.
func (w *walker) descend(n *Node, kind Kind, p piece) {
	if w.depth == maxDepth {
		w.notes.add("Values nested more than 8 deep are not taken apart.")
		return
	}
	w.depth++
	switch kind {
	case JSON:
		w.adopt(n, w.json(p))
	case Form:
		w.adopt(n, w.form(p))
	case List:
		w.adopt(n, w.list(p))
	default:
		w.adopt(n, w.url(p))
	}
	w.depth--
}

// list splits words and URLs at their spaces, as in OAuth's scope.
func (w *walker) list(p piece) Node {
	n, start := p.node(List), 0
	for word := range strings.SplitSeq(p.text, " ") {
		item := p.slice(start, start+len(word))
		child := w.plain(Item, item)
		if strings.ContainsAny(word, "?%") && isNestedURL(word) {
			w.descend(&child, URL, item)
		}
		w.adopt(&n, child)
		start += len(word + " ")
	}
	return n
}
