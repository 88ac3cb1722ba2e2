package uri

import (
	"iter"
	"slices"
	"strings"

	"github.com/percent/percent"
)

// A Builder makes a URI from raw data, or edits one. It encodes each argument,
// so what is parsed and decoded later is the data that was given. Only the methods
// named Encoded take text that has its escapes already. Whatever no method
// touches keeps its bytes.
//
// A Builder is an immutable value: each method returns a new one, so calls
// chain, and one Builder can be the start of many, also concurrently. The first
// faulty argument is reported by [Builder.URI]. The zero Builder starts from the
// empty reference.
type Builder struct {
	// The methods only note their arguments, and are small enough to be inlined.
	// As long as nothing stores a pointer that it read from a Builder, a chain of
	// calls then stays on the caller's stack. TestAllocations holds us to that.
	base    *URI
	last    *edit
	filters *filter
	reading Plus // XORed with PlusEither, so that the zero Builder has that one
}

// An edit is the last call of a list, which Builders with the same past share.
type edit struct {
	previous  *edit
	key, data string
	kind      editKind
	plus      Plus
}

// A filter is the last of a list of predicates, one for each edit of kind filterParams.
type filter struct {
	previous *filter
	matches  func(key string) bool
	keeps    bool // what matches, and drops the rest
	plus     Plus
}

// Edit returns a Builder that starts from u.
func (u URI) Edit() Builder { return Builder{base: &u} }

func (b Builder) with(kind editKind, key, data string) Builder {
	b.last = &edit{b.last, key, data, kind, b.reading ^ PlusEither}
	return b
}

// Scheme sets the scheme. Under http, https, ws, wss and ftp, the result must
// have a host that is not empty.
func (b Builder) Scheme(scheme string) Builder { return b.with(setScheme, "", scheme) }

// User sets the user name, and keeps a password.
func (b Builder) User(name string) Builder { return b.with(setUser, "", name) }

// Password sets the password, and keeps a user name.
func (b Builder) Password(password string) Builder { return b.with(setPassword, "", password) }

// Host sets the host, and keeps a port. One with a colon must be an IPv6 address,
// with or without its brackets, and perhaps with a zone as in "fe80::1%eth0". An
// international name is written as [Sanitize] does.
func (b Builder) Host(host string) Builder { return b.with(setHost, "", host) }

// Port sets the port, which is given in decimal digits.
func (b Builder) Port(port string) Builder { return b.with(setPort, "", port) }

// HostPort sets the host and the port from "example.com:8080" or "[::1]:8080".
// If hostPort has no port, the result has none either.
func (b Builder) HostPort(hostPort string) Builder { return b.with(setHostPort, "", hostPort) }

// Path sets the whole path, in which each '/' is a separator. A segment of "."
// or ".." is a fault. After an authority, the path gets a leading '/' if it has none.
// With no authority, '@', ':' and '+' stay, as mailto, urn and tel need.
func (b Builder) Path(path string) Builder { return b.with(setPath, "", path) }

// EncodedPath sets the path to one that is encoded already, so "%2F" stays as it
// is. What a path may not hold is escaped, as [PathSanitizer] does.
func (b Builder) EncodedPath(path Path) Builder { return b.with(setEncodedPath, "", string(path)) }

// Segment adds one segment to the path, in which a '/' is data. It fills a
// trailing slash: "/api/" and "v1" give "/api/v1".
//
// "", "." and ".." are faults, since each would name another resource: a missing
// id must not turn a request for one user into a request for all.
func (b Builder) Segment(data string) Builder { return b.with(addSegment, "", data) }

// JoinPath adds elements to the path, in which each '/' is a separator. As in
// [path.Join], doubled slashes and empty elements add nothing, but a trailing slash
// stays, and a segment of "." or ".." is a fault. For an id or a name that comes
// from outside, use [Builder.Segment]. An error's offset is into the joined elements.
func (b Builder) JoinPath(elements ...string) Builder {
	return Builder{b.base, &edit{previous: b.last, data: joinElements(elements), kind: joinPath}, b.filters, b.reading}
}

// EncodedQuery sets the query to one that is encoded already, or drops it if
// query is empty. What a query may not hold is escaped, as [QuerySanitizer] does.
func (b Builder) EncodedQuery(query Query) Builder {
	return b.with(setEncodedQuery, "", string(query))
}

// Plus says how later calls read a '+' in the keys that the query has already.
// Without it a '+' matches a plus or a space. A space is always written as "%20".
func (b Builder) Plus(plus Plus) Builder {
	b.reading = plus ^ PlusEither
	return b
}

// Semicolons makes ';' separate the query's parameters too, wherever in the chain
// it is called. A new parameter still follows a '&'.
func (b Builder) Semicolons() Builder { return b.with(splitAtSemicolons, "", "") }

// IgnoreCase makes [Builder.SetParam] and [Builder.DropParam] match keys in any
// case, wherever in the chain it is called.
func (b Builder) IgnoreCase() Builder { return b.with(ignoreCase, "", "") }

// Param adds a parameter at the end of the query.
func (b Builder) Param(key, value string) Builder { return b.with(addParam, key, value) }

// Params calls [Builder.Param] for each key and value.
func (b Builder) Params(params iter.Seq2[string, string]) Builder {
	for key, value := range params {
		b = b.Param(key, value)
	}
	return b
}

// Flag adds a parameter that has a key and no '='. The empty key adds nothing.
func (b Builder) Flag(key string) Builder { return b.with(addFlag, key, "") }

// SetParam gives the first parameter with that key, once decoded, a new value
// and drops the others with it. If there is none, it adds one.
func (b Builder) SetParam(key, value string) Builder { return b.with(setParam, key, value) }

// DropParam drops each parameter with that key, once decoded. If that leaves
// none, the '?' goes too.
func (b Builder) DropParam(key string) Builder { return b.with(dropParam, key, "") }

// DropParamsFunc is like [Builder.DropParam] for each decoded key that matches.
// Under [PlusEither], a key with a '+' is tried in both readings.
func (b Builder) DropParamsFunc(matches func(key string) bool) Builder {
	b.filters = &filter{b.filters, matches, false, b.reading ^ PlusEither}
	return b.with(filterParams, "", "")
}

// KeepParamsFunc drops each parameter whose decoded key does not match. Under
// [PlusEither], a key with a '+' stays if it matches in either reading.
func (b Builder) KeepParamsFunc(matches func(key string) bool) Builder {
	b.filters = &filter{b.filters, matches, true, b.reading ^ PlusEither}
	return b.with(filterParams, "", "")
}

// SortParams sorts the finished query by the bytes of its decoded keys, wherever
// in the chain it is called. Parameters with the same key keep their order. A '+'
// sorts as a space, but under [PlusLiteral].
func (b Builder) SortParams() Builder { return b.with(sortParams, "", "") }

// Fragment sets the fragment.
func (b Builder) Fragment(data string) Builder { return b.with(setFragment, "", data) }

// EncodedFragment sets the fragment to one that is encoded already, or drops it if
// fragment is empty. What it may not hold is escaped, as [FragmentSanitizer] does.
func (b Builder) EncodedFragment(fragment percent.Encoded) Builder {
	return b.with(setEncodedFragment, "", string(fragment))
}

// Drop removes a part with its delimiter. The host takes the userinfo and the
// port with it, and the path is left empty. The userinfo goes whole, even if a
// raw '/', '?' or '#' in its password makes RFC 3986 end it early.
func (b Builder) Drop(p Part) Builder {
	return b.with(dropPart+editKind(min(p, PartFragment+1)), "", "")
}

// URI returns the result, or an [*Error] for the first fault.
func (b Builder) URI() (URI, error) {
	var base Layout
	if b.base != nil {
		base = b.base.layout
	}
	var scratch [scratchLen]byte
	text, path, query, f := b.appendEdited(scratch[:0], base, "", true)
	if f.found() {
		return URI{}, f.asError()
	}
	return written(text, path, query), nil
}

// AppendEdit makes the Builder's changes to u, rather than to the URI that it
// started from, and appends the text of the result to dst. So one Builder can
// edit many URIs. On an error it appends nothing.
func (b Builder) AppendEdit(dst []byte, u URI) ([]byte, error) {
	dst, _, _, f := b.appendEdited(dst, u.layout, u.Query(), true)
	return dst, f.asError()
}

// AppendEditText is [Builder.AppendEdit] for any text, valid or not, whose parts
// are those that [Split] finds. A placeholder such as "{id}", or a stray '%', is
// copied like every other byte that no method touches. So is a "jdbc:" before a URL.
func (b Builder) AppendEditText(dst []byte, text string) ([]byte, error) {
	l, prefix := Split(text), ""
	if l.path == len("jdbc:") && strings.EqualFold(text[:l.path], "jdbc:") {
		if inner := Split(text[l.path:]); inner.hasAuthority() {
			l, prefix = inner, text[:l.path]
		}
	}
	out, _, _, f := b.appendEdited(dst, l, l.queryText(), false)
	if prefix != "" && !f.found() {
		out = slices.Insert(out, len(dst), []byte(prefix)...)
	}
	return out, f.asError()
}

// AppendEditQuery makes the Builder's changes to a bare query or form body of any
// bytes, and appends the result to dst. Changes to other parts are ignored. It
// reports whether it has dropped all there was, so that a '?' should go too.
func (b Builder) AppendEditQuery(dst []byte, q Query) (out []byte, emptied bool) {
	var p plan
	p.last, p.filters = b.last, b.filters
	for e := b.last; e != nil; e = e.previous {
		if p.note(e.kind)&(1<<querySlot) != 0 {
			p.slots[querySlot] = e
		}
	}
	out, present := p.appendQuery(dst, "", string(q), q, true)
	return out, !present
}
