package explain

import (
	"strings"
	"unicode/utf8"
)

// A walker goes down through an input, builds its tree, and hands each part to
// the checks. The files named walk_* split text, and those named check_* judge it.
type walker struct {
	checker
	buildsTree bool
	nodes      int
	depth      int // how many values the walk is inside
}

func (w *walker) root() Node {
	p := piece{text: w.input}
	kind, core := rootKind(p, w.inDocument)
	var n Node
	switch kind {
	case URL:
		w.checkMargins(p, core)
		w.checkLink(core)
		n = w.url(core)
	case JSON:
		n = w.json(p)
	case Form:
		w.checkMargins(p.slice(0, core.at), core.slice(0, 0))
		n = w.form(core)
	default:
		n = w.text(p)
	}
	n.Start, n.End = 0, len(p.text)
	return n
}

// rootKind says what a whole input is meant as, and returns it without the blanks
// that pasting leaves around it. In a document, whatever stands as a link is one.
func rootKind(p piece, inDocument bool) (Kind, piece) {
	isBlank := func(r rune) bool { return r <= ' ' || r >= utf8.RuneSelf && isInvisible(r) }
	start := len(p.text) - len(strings.TrimLeftFunc(p.text, isBlank))
	core := p.slice(start, start+len(strings.TrimRightFunc(p.text[start:], func(r rune) bool { return r == ' ' || isLineSpace(r) || r == '\u00A0' })))
	switch inner := unwrapped(core); {
	case inDocument:
		return URL, core
	case len(inner.text) < len(core.text):
		return URL, inner
	case startsSeveralLinks(core.text):
		return Text, p
	case isJSON(p.text):
		return JSON, p
	case isAssignment(core.text):
		return Text, p
	case isURL(core.text), hasHiddenScheme(core.text):
		return URL, core
	case isForm(core.text):
		return Form, p.from(start)
	case isRelative(core.text):
		return URL, core
	}
	return Text, p
}

// text walks the links that stand in plain text, and checks what lies between them.
func (w *walker) text(p piece) Node {
	links := linksIn(p.text)
	if len(links) == 0 {
		if w.checkWholeEncoded(p); strings.HasPrefix(p.text, "http") {
			w.checkEntities(p) // some escapers leave not even the scheme's colon
		}
		r := inText
		r.isProse = strings.ContainsAny(p.text, " \t\r\n") // one word is a relative link
		return w.leaf(Text, p, r)
	}
	n, done := w.plain(Text, p), 0
	for _, link := range links {
		w.checkCharacters(p.slice(done, link.Start), inText)
		w.checkLink(p.cut(link))
		w.adopt(&n, w.url(p.cut(link)))
		done = link.End
	}
	w.checkCharacters(p.from(done), inText)
	return n
}

// adopt gives n a child, within the limit.
func (w *walker) adopt(n *Node, child Node) {
	if !w.buildsTree {
		return
	}
	// A child is finished before its parent, which must not be lost with the tail.
	if w.nodes++; w.nodes <= maxNodes || len(child.Children) > 0 {
		n.Children = append(n.Children, child)
	} else {
		w.notes.add("The tree stops after 5000 nodes.")
	}
}

// branch returns a node that will get about this many children.
func (w *walker) branch(kind Kind, p piece, children int) Node {
	n := p.node(kind)
	if w.buildsTree {
		n.Children = make([]Node, 0, min(children, maxNodes))
	}
	return n
}

// plain returns the node of a part that has no escapes.
func (w *walker) plain(kind Kind, p piece) Node { return w.valued(kind, p, p.text) }

func (w *walker) valued(kind Kind, p piece, value string) Node {
	n := p.node(kind)
	if w.buildsTree {
		n.setValue(value)
	}
	return n
}
