package ops

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/percent/percent/internal/address"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/secret"
	"github.com/percent/percent/sets"
	"github.com/percent/percent/uri"
)

// addressOptions say what a record is that is not a whole URL.
type addressOptions struct {
	As string `json:"as,omitempty" doc:"the input is a request's target, or a bare query or form body" arg:"target|query"`
	schemeOption
}

type schemeOption struct {
	DefaultScheme string `json:"default_scheme,omitempty" doc:"read example.com/a and localhost:8080 as starting with a host, under this scheme" arg:"NAME"`
}

// uriInput is how the URI commands read a record.
type uriInput struct {
	Strict bool `json:"strict,omitempty" doc:"refuse invalid input rather than sanitize it"`
	addressOptions
}

const (
	asTarget = "target"
	asQuery  = "query"
)

func addressForms() []string { return []string{asTarget, asQuery} }

// validate is called by [Op.Prepare].
func (o addressOptions) validate() error {
	switch {
	case o.As != "" && !slices.Contains(addressForms(), o.As):
		return unknownName("value of {--as}", o.As, addressForms())
	case o.As != "" && o.DefaultScheme != "":
		return job.Faultf("{--as} and {--default-scheme} exclude each other")
	}
	return o.schemeOption.validate()
}

func (o schemeOption) validate() error {
	if scheme, _ := uri.Split(o.DefaultScheme + ":").Text(uri.PartScheme); scheme != o.DefaultScheme || address.LooksLikeHost(scheme) {
		return job.Faultf(`{--default-scheme} takes a scheme alone, such as https, without "://"`)
	}
	return nil
}

// alone returns the options for a URL that is no target and no query.
func (o schemeOption) alone() *addressOptions { return &addressOptions{schemeOption: o} }

// A reference is a record in a form that RFC 3986 reads as it was meant. It has
// few and small fields, so that the compiler keeps it in registers.
type reference struct {
	text     string
	shift    int32 // turns an offset in text into one in the record
	hidden   uint8 // the length of what was put in front only for the parser
	doubtful bool  // it has no scheme, and seems to need one
}

// reference trims the white space around src, and completes it as the options say.
func (o *addressOptions) reference(src []byte) reference {
	if text := kernel.String(src); isWebURL(text) && isGraphic(text[len(text)-1]) && o.As != asQuery {
		return reference{text: text}
	}
	return o.complete(reference{text: trim(src), shift: int32(leadingSpace(src))})
}

func (o *addressOptions) complete(ref reference) reference {
	switch text := ref.text; {
	case o.As == asQuery:
		if ref.text = strings.ReplaceAll(text, "#", "%23"); !strings.HasPrefix(text, "?") {
			return ref.hiding("?")
		}
	case text == "", text[0] == '/' && !strings.HasPrefix(text, "//"):
	case o.As == asTarget:
		if text[0] == '/' || address.LooksLikeHost(text) && !strings.Contains(text, "/") {
			return ref.hiding("//") // an empty authority before a path, or the start of CONNECT's
		}
	case address.IsSCP(text):
	case o.DefaultScheme == "":
		ref.doubtful = address.LooksLikeHost(text)
	case text[0] == '/':
		return ref.after(o.DefaultScheme + ":")
	case address.CanStartWithHost(text):
		return ref.after(o.DefaultScheme + "://")
	}
	return ref
}

func isWebURL(text string) bool {
	return len(text) > len("https://") && address.HasWebPrefix(text)
}

func isGraphic(c byte) bool { return ' ' < c && c <= '~' }

func trim(src []byte) string { return strings.TrimSpace(kernel.String(src)) }

func leadingSpace(src []byte) int {
	return len(src) - len(strings.TrimLeftFunc(kernel.String(src), unicode.IsSpace))
}

func (r reference) after(prefix string) reference {
	r.text, r.shift = prefix+r.text, r.shift-int32(len(prefix))
	return r
}

func (r reference) hiding(prefix string) reference {
	r.hidden = uint8(len(prefix))
	return r.after(prefix)
}

// unhide takes what is hidden off the result in out[start:].
func (r reference) unhide(out []byte, start int) []byte {
	if r.hidden == 0 {
		return out
	}
	return append(out[:start], bytes.TrimPrefix(out[start:], kernel.Bytes(r.text[:r.hidden]))...)
}

// fault turns an error of package uri into a fault in the record.
func (r reference) fault(err error) *job.Fault { return r.place(uriFault(err)) }

// place moves a fault in the text to its place in the record.
func (r reference) place(fault *job.Fault) *job.Fault {
	fault.Offset = max(fault.Offset+int64(r.shift), 0)
	return fault
}

// maxEscapes bounds how much sanitizing can add to a record, and so the memory that it takes.
const maxEscapes = 8_000_000

// checkSize refuses a record that would swell past the bound.
func checkSize(text string) error {
	if len(text) > maxEscapes && countToEscape(text) > maxEscapes {
		return errTooManyEscapes
	}
	return nil
}

var errTooManyEscapes = &job.Fault{Problem: "the URL has over 8 million bytes to escape"}

func countToEscape(text string) (n int) {
	n = kernel.Count(text, kernel.NewClass(sets.RFC3986Query.Escape("@").Keep("%").Keeps))
	notPercent := escape.Literals(false)
	for stray := kernel.SpanEscaped(text, notPercent); stray < len(text) && n <= maxEscapes; n++ {
		stray += 1 + kernel.SpanEscaped(text[stray+1:], notPercent)
	}
	return n
}

// parse returns the URI of a reference's text, and may point into that.
func (in *uriInput) parse(text string) (uri.URI, error) {
	if in.Strict {
		return uri.Parse(text)
	}
	if err := checkSize(text); err != nil {
		return uri.URI{}, err
	}
	return uri.Sanitize(text)
}

// read is parse for a job that tells the parts apart. It refuses a login that
// runs on past the authority, where RFC 3986 takes a piece of the password for the host.
func (in *uriInput) read(text string) (uri.URI, error) {
	u, err := in.parse(text)
	if len(u.String()) != len(text) { // a valid URL has no surroundings
		err = cmp.Or(checkAlone(text), err)
	}
	if strings.IndexByte(text, '@') < 0 || in.Strict || !u.Has(uri.PartHost) && !errors.Is(err, uri.ErrPort) {
		return u, err
	}
	path, _ := uri.Split(text).Span(uri.PartPath)
	if login, ok := secret.FindLogin(text); ok && login.Start < path.Start && path.Start < login.End {
		err = &job.Fault{Offset: int64(path.Start), Problem: "the password seems to have a raw / ? or #", Hint: "fix escapes it"}
	}
	return u, err
}

// checkAlone refuses a record that holds more than one URL, whose other text would be changed or dropped.
func checkAlone(text string) error {
	switch offset, kind := address.Surroundings(text); {
	case offset < 0:
		return nil
	case kind == address.Log:
		return &job.Fault{Offset: int64(offset), Problem: "this is a request line, not a URL", Hint: "read an access log with {--format} combined {--field} target"}
	case kind == address.Formula:
		return &job.Fault{Problem: "this is a spreadsheet's formula, not a URL", Hint: "links prints the URLs in any text"}
	case kind == address.Prefix:
		return &job.Fault{Offset: int64(offset), Problem: "a URL starts here, after other text", Hint: "fix takes off brackets and invisible characters, and {--field} names a table's column"}
	default:
		return &job.Fault{Offset: int64(offset), Problem: "a URL starts here, after other text", Hint: "links prints each URL on a line of its own; sanitize makes all of it one"}
	}
}

// rewriting returns the job that writes each record's URI anew.
func (in *uriInput) rewriting(write func(dst []byte, u uri.URI) []byte) job.Transform {
	return job.Transform{Traits: readsURL, Apply: func(dst, src []byte) ([]byte, error) {
		ref := in.reference(src)
		u, err := in.read(ref.text)
		if err != nil {
			return dst, ref.fault(err)
		}
		return ref.unhide(write(dst, u), len(dst)), ref.notice()
	}}
}

// relativeReference is reference where there is a base, so that "img/a.png" stays a path.
func (o *addressOptions) relativeReference(src []byte) reference {
	if o.DefaultScheme != "" && !address.LooksLikeHost(trim(src)) {
		return new(addressOptions).reference(src)
	}
	ref := o.reference(src)
	if o.As == asTarget && strings.HasPrefix(ref.text, "////") {
		ref.text, ref.hidden = "/."+ref.text[ref.hidden:], 0 // a target's path, under the base's host
	}
	return ref
}

// untrimmedReference is reference for a job that has its own view of white space.
func (o *addressOptions) untrimmedReference(src []byte) reference {
	if *o != (addressOptions{}) {
		if ref := o.reference(src); ref.text != trim(src) {
			return ref
		}
	}
	return reference{text: kernel.String(src)}
}
