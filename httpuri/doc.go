// Package httpuri joins packages uri and form to net/http, so that a request's
// path and query keep their bytes on the way in and on the way out.
//
//   - A server reads a request with [Target] and [Bind], behind [Guard], and checks
//     a "next" parameter with [LocalRedirect].
//   - A gateway adds [StripPrefix] and [SetURL].
//   - A client calls [NewRequest].
package httpuri
