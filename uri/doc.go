// Package uri reads, repairs, compares and writes the URI references of
// RFC 3986 and the IRIs of RFC 3987.
//
// It splits first and decodes last. A [URI] hands out its parts still encoded;
// a [Path] or a [Query] splits into leaves; and only a leaf, a
// [percent.Encoded], can be decoded. So "%2F" never turns into a separator, an
// absent part never turns into an empty one, and a query keeps its order and
// its duplicates.
//
// Which function to start from depends on the text at hand:
//
//   - [Parse] takes a valid URI reference, and [ParseIRI] a valid IRI reference.
//   - [Sanitize] takes text that is meant as a URI but may lack some escapes.
//   - A [Sanitizer] does the same for the text of one part.
//   - [ParseTarget] takes the target of an HTTP request.
//   - A [Builder] takes raw data, in which '%' is just a character.
//
// A fault is an [*Error], which names the part and the offset but never holds
// the text.
package uri
