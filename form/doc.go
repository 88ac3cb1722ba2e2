// Package form reads and writes queries and form bodies
// (application/x-www-form-urlencoded), where a '+' is a space.
//
// [Parse] gives the decoded pairs in their order. [Unmarshal] and [Marshal] go
// straight to and from a struct. [Options] changes the rules for any of them.
//
// # Fields
//
// A field is named by its form tag, else by its url or schema tag, else by its
// own name. A schema tag's name and a field's own name match a key in any case.
// The tag "-" skips a field. These options can follow the name, after commas:
//
//	omitempty    Marshal leaves out a zero value, and an empty list or map
//	required     Unmarshal refuses a form in which the field is absent or empty
//	default:X    Unmarshal uses X for a zero field that is absent; '|' separates a list's items
//	comma        a list is one value: a=1,2
//	space        likewise: a=1+2
//	semicolon    likewise: a=1%3B2; the tag del:"|" names any other delimiter
//	brackets     a list is written as a[]=1&a[]=2
//	numbered     a list is a0=1&a1=2
//	int          a bool is written as 1 or 0
//	unix         a time is in seconds since 1970; also unixmilli and unixnano,
//	             and the tag layout:"2006-01-02" for any other form
//
// # Types
//
// A single value is a string, a []byte, a number, a bool, a [time.Time], a
// [time.Duration], a net/url URL, one of database/sql's Null types, a type with
// text marshalling methods, or one that [Options.Types] converts. Pointers, slices,
// arrays, maps, interfaces and structs nest them. The fields of an embedded struct
// count as the outer one's.
package form
