package uri

import (
	"math/bits"
	"strings"

	"github.com/percent/percent/internal/dots"
	"github.com/percent/percent/internal/kernel"
)

// An editKind says which method of a Builder was called.
type editKind uint8

const (
	setScheme editKind = iota
	setUser
	setPassword
	setHost
	setPort
	setHostPort
	setPath
	setEncodedPath
	setEncodedQuery
	setFragment
	setEncodedFragment

	addSegment
	joinPath

	addParam
	addFlag
	setParam
	dropParam
	filterParams
	sortParams
	splitAtSemicolons
	ignoreCase

	dropPart // and one more for each Part, in their order
)

// The slots are the pieces of a URI that an edit can replace whole.
const (
	schemeSlot = iota
	userSlot
	passwordSlot
	hostSlot
	portSlot
	pathSlot
	querySlot
	fragmentSlot

	loginSlots     = 1<<userSlot | 1<<passwordSlot
	authoritySlots = loginSlots | 1<<hostSlot | 1<<portSlot
	headSlots      = 1<<schemeSlot | authoritySlots
)

// slotsOf has a bit for each slot that an edit of some kind replaces.
var slotsOf = [32]uint8{
	setScheme:          1 << schemeSlot,
	setUser:            1 << userSlot,
	setPassword:        1 << passwordSlot,
	setHost:            1 << hostSlot,
	setPort:            1 << portSlot,
	setHostPort:        1<<hostSlot | 1<<portSlot,
	setPath:            1 << pathSlot,
	setEncodedPath:     1 << pathSlot,
	setEncodedQuery:    1 << querySlot,
	setFragment:        1 << fragmentSlot,
	setEncodedFragment: 1 << fragmentSlot,

	dropPart + editKind(PartScheme):   1 << schemeSlot,
	dropPart + editKind(PartUserinfo): loginSlots,
	dropPart + editKind(PartHost):     authoritySlots,
	dropPart + editKind(PartPort):     1 << portSlot,
	dropPart + editKind(PartPath):     1 << pathSlot,
	dropPart + editKind(PartQuery):    1 << querySlot,
	dropPart + editKind(PartFragment): 1 << fragmentSlot,
}

func (e *edit) drops() bool { return e.kind >= dropPart }

// A plan is what one walk over a Builder's edits finds.
type plan struct {
	last      *edit
	filters   *filter
	slots     [fragmentSlot + 1]*edit // the last edit of each, or nil
	replaced  uint8                   // a bit for each of those that is not nil
	plainHost bool                    // whether the new host is known to need no encoding
	steps     int                     // how many edits are of stepKinds
	kinds     uint32                  // a bit for each kind of edit
}

func (p *plan) has(kinds uint32) bool { return p.kinds&kinds != 0 }

// checkedKinds are the edits whose argument can be faulty.
const checkedKinds uint32 = 1<<setScheme | 1<<setHost | 1<<setPort | 1<<setHostPort | 1<<setPath | 1<<addSegment | 1<<joinPath

// note takes in one more edit, and returns the slots of which it is the last.
// The caller stores those, since a store through p would move the edits to the heap.
func (p *plan) note(kind editKind) (slots uint8) {
	kind %= 32
	slots = slotsOf[kind] &^ p.replaced
	p.replaced |= slots
	p.kinds |= 1 << kind
	p.steps += int(uint32(stepKinds) >> kind & 1)
	return slots
}

func (e *edit) check() fault {
	switch e.kind {
	case setScheme:
		if n := schemePrefix(e.data); n == 0 || n < len(e.data) {
			return fault{PartScheme, n, ErrScheme}
		}
	case setHost:
		return checkRawHost(e.data)
	case setPort:
		return checkDigits(e.data, 0)
	case setHostPort:
		host, port := cutPort(e.data)
		if f := checkRawHost(host); f.found() || port == "" {
			return f
		}
		return checkDigits(e.data, len(host)+len(":"))
	case addSegment:
		if e.data == "" {
			return fault{PartPath, 0, ErrEmptySegment}
		}
		if isDots(e.data) {
			return fault{PartPath, 0, ErrDotSegment}
		}
	case setPath, joinPath:
		if strings.IndexByte(e.data, '.') < 0 || !hasDots(e.data) {
			break
		}
		for span := range Path(e.data).Spans() {
			if isDots(e.data[span.Start:span.End]) {
				return fault{PartPath, span.Start, ErrDotSegment}
			}
		}
	}
	return fault{}
}

func isDots(segment string) bool { return dots.Count(segment, dots.RFC3986) > 0 }

// appendEdited appends the edited text of l, and returns the offsets that a Layout
// of it has. If l is valid, so is the result. After a fault it has written nothing.
//
// The keys that filters get, and may keep, are cut from lasting. That is l's query
// or, where l must not escape to the heap, "".
func (b Builder) appendEdited(dst []byte, l Layout, lasting Query, valid bool) (_ []byte, path, query int, f fault) {
	var p plan
	p.last, p.filters = b.last, b.filters
	for e := b.last; e != nil; e = e.previous {
		for slots := p.note(e.kind); slots != 0; slots &= slots - 1 {
			p.slots[bits.TrailingZeros8(slots)%8] = e
		}
		switch {
		case checkedKinds>>(e.kind%32)&1 == 0:
		case e.kind == setScheme && (e.data == "https" || e.data == "http"):
		case e.kind == setHost && kernel.Span(e.data, unreservedChars) == len(e.data):
			p.plainHost = p.plainHost || p.slots[hostSlot] == e
		default:
			if earlier := e.check(); earlier.found() {
				f = earlier
			}
		}
	}
	if f.found() {
		return dst, 0, 0, f
	}
	if p.slots[passwordSlot] != nil && strings.Contains(l.text, "@") {
		before := len(l.text)
		if l, f = p.findLogin(l, valid); f.found() {
			return dst, 0, 0, f
		}
		if len(l.text) != before {
			lasting = ""
		}
	}

	start := len(dst)
	var hasAuthority bool
	if p.replaced&headSlots == 0 {
		dst, hasAuthority = append(dst, l.text[:l.path]...), l.hasAuthority()
	} else if dst, hasAuthority, f = p.appendHead(dst, l); f.found() {
		return dst, 0, 0, f
	}

	path = len(dst)
	if p.slots[pathSlot] != nil || p.has(1<<addSegment|1<<joinPath) {
		dst = closePath(p.appendPath(dst, start, l.pathText(), hasAuthority), start, path, hasAuthority)
	} else if dst = append(dst, l.pathText()...); string(dst[start:path]) != l.text[:l.path] {
		dst = closePath(dst, start, path, hasAuthority)
	}

	query, fragment := len(dst), l.fragment()
	if p.has(queryKinds) {
		dst, _ = p.appendQuery(dst, "?", l.text[min(l.query+1, fragment):fragment], lasting, l.query < fragment)
	} else if l.query < fragment {
		dst = append(dst, l.text[l.query:fragment]...)
	}
	if e := p.slots[fragmentSlot]; e != nil {
		dst = e.appendFragment(dst)
	} else if fragment < len(l.text) {
		dst = append(dst, l.text[fragment:]...)
	}
	return dst, path - start, query - start, fault{}
}

func (e *edit) appendFragment(dst []byte) []byte {
	switch {
	case e.kind == setFragment:
		return appendData(append(dst, '#'), e.data)
	case e.data != "":
		return FragmentSanitizer.AppendSanitize(append(dst, '#'), e.data)
	}
	return dst
}
