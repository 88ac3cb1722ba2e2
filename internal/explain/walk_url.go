package explain

import (
	"strings"

	"github.com/percent/percent/internal/query"
	"github.com/percent/percent/internal/secret"
	"github.com/percent/percent/uri"
)

// An address is a URL split into its parts.
type address struct {
	piece
	layout uri.Layout
	shift  int // the layout's offsets less those of the text
	scheme string
	// password holds delimiters that the layout was not shown.
	password uri.Span
	// isDSN is set if the authority is a database's, with several hosts or with settings.
	isDSN bool
}

func (a *address) part(part uri.Part) (piece, bool) {
	s, ok := a.layout.Span(part)
	if !ok {
		return a.slice(0, 0), false
	}
	return a.slice(s.Start-a.shift, s.End-a.shift), true
}

// split finds the parts of a URL as its author meant them: a scheme may be
// missing, and a password may hold anything.
func (w *walker) split(p piece) address {
	a := address{piece: p}
	text, authority := p.text, brokenScheme(p.text)
	switch scheme, rest := schemeOf(text); {
	case scheme != "" && strings.HasPrefix(rest, "//"):
		a.scheme, authority = scheme, len(text)-len(rest)+len("//")
	case authority > 0 || lacksScheme(text) && (!w.inDocument || !isLikelyFile(text)):
		a.shift = len("//") - authority
	case strings.HasPrefix(text, "//"):
		authority = len("//")
	default:
		a.scheme, a.layout = scheme, uri.Split(text)
		return a
	}
	login, ok := secret.FindLogin(text)
	if ok && login.Colon < login.End && login.Start == authority {
		a.password = uri.Span{Start: login.Colon + 1, End: login.End}
		text = mask(text, []secret.Span{{Start: a.password.Start, End: a.password.End}})
	}
	if semicolon := strings.IndexByte(text, ';'); semicolon > 0 && !isSpecial(a.scheme) && !ok {
		text = text[:semicolon] + strings.ReplaceAll(text[semicolon:], "@", "*") // it is in a setting, and ends no login
	}
	if a.shift != 0 {
		text = "//" + text[authority:]
	}
	a.layout = uri.Split(text)
	if a.shift != 0 && !p.nested() {
		w.checkMissingScheme(&a, authority)
	}
	return a
}

func (w *walker) url(p piece) Node {
	n := w.branch(URL, p, 4)
	if strings.HasPrefix(p.text, "jdbc:") { // a URL of its own follows
		w.adopt(&n, w.plain(Scheme, p.slice(0, len("jdbc"))))
		p = p.from(len("jdbc:"))
	}
	if colon := scpColon(p.text); colon > 0 {
		w.scpAddress(&n, p, colon)
		return n
	}
	if isDriverAddress(p.text) { // it is not a URL, and so has no escapes
		w.adopt(&n, w.plain(Data, p))
		return n
	}
	a := w.split(p)
	if scheme, ok := a.part(uri.PartScheme); ok {
		w.adopt(&n, w.plain(Scheme, scheme))
	}
	if a.scheme == "javascript" && !w.buildsTree { // it is a program, which a fix could change
		return n
	}
	if a.scheme == "data" && strings.Contains(p.text, ",") { // its entities may be those of the document in it
		w.dataURL(&n, p)
		return n
	}
	w.checkEntities(p)
	w.authority(&n, &a)
	if path, _ := a.part(uri.PartPath); path.text != "" {
		w.adopt(&n, w.path(path, a.role(inSegment)))
	}
	query, hasQuery := a.part(uri.PartQuery)
	if hasQuery {
		w.checkQuery(query)
		w.adopt(&n, w.params(Query, query, a.role(inQuery)))
	} else {
		w.checkHiddenQuery(&a)
	}
	if fragment, ok := a.part(uri.PartFragment); ok {
		w.adopt(&n, w.fragment(fragment))
		w.checkHash(a.scheme, query.text, p.from(len(p.text)-len(fragment.text)-len("#")))
	}
	if a.scheme == "" && w.inDocument {
		w.checkBackslashes(&a, 0)
	} else if a.scheme != "" && !a.isDSN && (isSpecial(a.scheme) || !w.inDocument) {
		w.checkBrowser(&a)
	}
	return n
}

// role adapts the rules for a part to the scheme.
func (a *address) role(r role) role {
	r.backslashIsSlash = r.beforeQuery && (isSpecial(a.scheme) || a.scheme == "file")
	if a.scheme == "mailto" || a.scheme == "sms" {
		r.multiline, r.plusIsUnclear = true, false
	}
	return r
}

func (w *walker) scpAddress(n *Node, p piece, colon int) {
	at := strings.IndexByte(p.text, '@')
	w.adopt(n, w.plain(User, p.slice(0, at)))
	w.adopt(n, w.plain(Host, p.slice(at+1, colon)))
	w.adopt(n, w.plain(Path, p.from(colon+1)))
	w.checkSCP(p, colon)
}

func (w *walker) authority(n *Node, a *address) {
	if userinfo, ok := a.part(uri.PartUserinfo); ok {
		user, _, hasPassword := strings.Cut(userinfo.text, ":")
		w.adopt(n, w.credential(User, userinfo.slice(0, len(user))))
		if hasPassword {
			w.adopt(n, w.credential(Password, userinfo.from(len(user)+len(":"))))
		}
	}
	name, ok := a.part(uri.PartHost)
	if !ok {
		return
	}
	port, hasPort := a.part(uri.PartPort)
	all := a.slice(name.at-a.at, max(name.at+len(name.text), port.at+len(port.text))-a.at)
	if a.isDSN = !isSpecial(a.scheme) && strings.ContainsAny(all.text, ",;"); a.isDSN {
		w.databaseHosts(n, all)
		return
	}
	if strings.HasPrefix(name.text, "[") {
		w.adopt(n, w.plain(Host, name))
	} else {
		w.checkCharacters(name.slice(0, len(name.text)-len(strings.TrimLeft(name.text, " "))), inMargin)
		r := a.role(inHost)
		r.unicodeIsFine = isSpecial(a.scheme) // checkBrowser has the right fix
		w.adopt(n, w.leaf(Host, name, r))
	}
	if hasPort {
		w.adopt(n, w.plain(Port, port))
	}
}

// databaseHosts splits "h1:1,h2:2" and "host:1433;user=ann".
func (w *walker) databaseHosts(n *Node, p piece) {
	hosts, _, _ := strings.Cut(p.text, ";")
	start := 0
	for text := range strings.SplitSeq(hosts, ",") {
		one := p.slice(start, start+len(text))
		if colon := strings.LastIndexByte(text, ':'); colon > strings.LastIndexByte(text, ']') {
			w.adopt(n, w.plain(Host, one.slice(0, colon)))
			w.adopt(n, w.plain(Port, one.from(colon+1)))
		} else {
			w.adopt(n, w.plain(Host, one))
		}
		start += len(text + ",")
	}
	settings := p.from(len(hosts))
	for pair := range query.Semicolon.Pairs(settings.text) {
		child := w.plain(Param, settings.slice(pair.ValueStart(), pair.End))
		child.Name, child.Start = show(pair.Key(settings.text)), settings.offset(pair.Start)
		w.adopt(n, child)
	}
}

func (w *walker) credential(kind Kind, p piece) Node {
	w.checkCredential(kind, p)
	return w.valued(kind, p, decode(p.text, 0))
}

func (w *walker) path(p piece, r role) Node {
	segments := strings.Count(p.text, "/")
	n := w.branch(Path, p, segments)
	r.isOnlySegment = segments == 1
	for s := range uri.Path(p.text).Spans() {
		w.checkPathParameter(p.cut(s))
		w.adopt(&n, w.leaf(Segment, p.cut(s), r))
	}
	return n
}

func (w *walker) form(p piece) Node {
	w.checkEntities(p)
	w.checkQuery(p)
	return w.params(Form, p, inForm)
}

func (w *walker) params(kind Kind, p piece, r role) Node {
	n := w.branch(kind, p, strings.Count(p.text, "&")+1)
	r.inSignIn = strings.Contains(p.text, "%25") &&
		(strings.Contains(p.text, "client_id=") || strings.Contains(p.text, "code=") || strings.Contains(p.text, "SAMLRe"))
	for pair := range query.Ampersand.Pairs(p.text) {
		child := w.leaf(Flag, p.slice(pair.Start, pair.KeyEnd), r)
		name := child.Text
		if pair.HasValue() {
			r := r
			r.key = pair.Key(p.text)
			child = w.leaf(Param, p.slice(pair.ValueStart(), pair.End), r)
			child.Start = p.offset(pair.Start)
		} else {
			child.Text = ""
		}
		child.Name = name
		w.adopt(&n, child)
	}
	return n
}

// fragment splits a fragment that a page's script would, before decoding it.
func (w *walker) fragment(p piece) Node {
	if isForm(p.text) {
		return w.params(Fragment, p, inFragment)
	}
	if !strings.HasPrefix(strings.TrimPrefix(p.text, "!"), "/") {
		return w.leaf(Fragment, p, inFragment)
	}
	n := p.node(Fragment)
	route, _, hasQuery := strings.Cut(p.text, "?")
	w.adopt(&n, w.path(p.slice(0, len(route)), inFragment))
	if hasQuery {
		w.adopt(&n, w.params(Query, p.from(len(route)+len("?")), inFragment))
	}
	return n
}

func (w *walker) dataURL(n *Node, p piece) {
	comma := strings.IndexByte(p.text, ',')
	mediaType, rest := p.slice(len("data:"), comma), p.from(comma+1)
	data, _, hasFragment := strings.Cut(rest.text, "#")
	w.adopt(n, w.plain(MediaType, mediaType))
	w.adopt(n, w.leaf(Data, rest.slice(0, len(data)), inData))
	if hasFragment {
		w.adopt(n, w.leaf(Fragment, rest.from(len(data)+len("#")), inData))
		w.checkCutData(mediaType.text, data, rest.from(len(data)))
	}
}
