package whatwg

import (
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/uri"
)

// Query returns the query without its '?', to be split and decoded.
func (u URL) Query() uri.Query {
	return uri.Query(u.href[min(u.query+len("?"), u.fragment):u.fragment])
}

// WithParam returns u with one parameter of the given key, as [uri.Builder.SetParam]
// leaves it. The key and the value are data, and get escaped. All other bytes stay.
func (u URL) WithParam(key, value string) URL {
	return u.EditParams(uri.Builder{}.SetParam(key, value))
}

// WithoutParam returns u without the parameters that have the given decoded key.
// All other bytes stay, but a '?' goes with the last parameter.
func (u URL) WithoutParam(key string) URL { return u.EditParams(uri.Builder{}.DropParam(key)) }

// EditParams returns u with a Builder's changes to parameters, such as those of
// [uri.Builder.DropParamsFunc]. All other bytes stay, where a browser's
// searchParams would respell the whole query. The Builder's changes to other
// parts are not made, and the zero URL stays as it is.
func (u URL) EditParams(edits uri.Builder) URL {
	var short [256]byte
	query, emptied := edits.AppendEditQuery(append(short[:0], '?'), u.Query())
	switch {
	case string(query[len("?"):]) == string(u.Query()):
		return u
	case emptied:
		query = nil
	}
	edited, _ := u.WithSearch(kernel.String(query)) // it fails only for the zero URL
	return edited
}
