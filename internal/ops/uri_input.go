package ops

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/percent/percent/internal/address"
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
	if scheme, _ := uri.Split(o.DefaultScheme + ":").Text(uri.PartScheme); scheme != o.DefaultScheme {
		return job.Faultf(`{--default-scheme} takes a scheme alone, such as https, without "://"`)
	}
	return nil
}

// A reference is a record in a form that RFC 3986 reads as it was meant.
type reference struct {
	text   string
	shift  int // turns an offset in text into one in the record
	hidden int // the length of what was put in front only for the parser

	notice error // to be told with the result
}

var noScheme = &job.Fault{
	Problem:  "this seems to start with a host, but with no scheme it is read as a path or a scheme",
	Hint:     "give {--default-scheme} https",
	Severity: job.Notice,
}

// reference trims the white space around src, and completes it as the options say.
func (o addressOptions) reference(src []byte) reference {
	ref := reference{text: kernel.String(src)}
	if len(src) > 0 && (!isGraphic(src[0]) || !isGraphic(src[len(src)-1])) {
		ref.text, ref.shift = trim(src), leadingSpace(src)
	}
	switch text := ref.text; {
	case o.As == asQuery:
		if ref.text = strings.ReplaceAll(text, "#", "%23"); !strings.HasPrefix(text, "?") {
			ref.hide("?")
		}
	case strings.HasPrefix(text, "https://"), strings.HasPrefix(text, "http://"), text == "":
	case o.As == asTarget:
		if strings.HasPrefix(text, "//") || address.LooksLikeHost(text) && !strings.Contains(text, "/") {
			ref.hide("//") // an empty authority before a path, or the start of CONNECT's
		}
	case text[0] == '/', address.IsSCP(text):
	case o.DefaultScheme != "" && address.CanStartWithHost(text):
		ref.prepend(o.DefaultScheme + "://")
	case o.DefaultScheme == "" && address.LooksLikeHost(text):
		ref.notice = noScheme
	}
	return ref
}

func isGraphic(c byte) bool { return ' ' < c && c <= '~' }

func trim(src []byte) string { return strings.TrimSpace(kernel.String(src)) }

func leadingSpace(src []byte) int {
	return len(src) - len(strings.TrimLeftFunc(kernel.String(src), unicode.IsSpace))
}

func (r *reference) prepend(prefix string) {
	r.text, r.shift = prefix+r.text, r.shift-len(prefix)
}

func (r *reference) hide(prefix string) {
	r.prepend(prefix)
	r.hidden = len(prefix)
}

// conclude takes what is hidden off the result in out[start:], or turns an
// error of package uri into a fault in the record.
func (r *reference) conclude(out []byte, start int, err error) ([]byte, error) {
	switch {
	case err != nil:
		return out[:start], r.fault(err)
	case r.hidden > 0 && bytes.HasPrefix(out[start:], kernel.Bytes(r.text[:r.hidden])):
		out = slices.Delete(out, start, start+r.hidden)
	}
	return out, r.notice
}

func (r *reference) fault(err error) *job.Fault { return r.place(uriFault(err)) }

// place moves a fault in the text to its place in the record.
func (r *reference) place(fault *job.Fault) *job.Fault {
	fault.Offset = max(fault.Offset+int64(r.shift), 0)
	return fault
}

// maxEscapes bounds how much sanitizing can add to a record, and so the memory that it takes.
const maxEscapes = 8_000_000

var needsNoEscape = sync.OnceValue(func() *kernel.Class { return kernel.NewClass(sets.RFC3986Query.Keeps) })

// checkSize refuses a record that would swell past the bound.
func checkSize(text string) error {
	if len(text) > maxEscapes && countToEscape(text) > maxEscapes {
		return &job.Fault{Problem: "the URL has over 8 million bytes to escape"}
	}
	return nil
}

func countToEscape(text string) (n int) {
	for i := kernel.SpanEscaped(text, needsNoEscape()); i < len(text) && n <= maxEscapes; n++ {
		i += 1 + kernel.SpanEscaped(text[i+1:], needsNoEscape())
	}
	return n
}

// parse returns the URI of a reference, which may point into the record.
func (in uriInput) parse(ref *reference) (uri.URI, error) {
	if in.Strict {
		return uri.Parse(ref.text)
	}
	if err := checkSize(ref.text); err != nil {
		return uri.URI{}, err
	}
	return uri.Sanitize(ref.text)
}

// read is parse for a job that tells the parts apart. It refuses a login that
// runs on past the authority, where RFC 3986 takes a piece of the password for the host.
func (in uriInput) read(ref *reference) (uri.URI, error) {
	u, err := in.parse(ref)
	if err == nil && !in.Strict && strings.IndexByte(ref.text, '@') >= 0 {
		path, _ := uri.Split(ref.text).Span(uri.PartPath)
		if login, ok := secret.FindLogin(ref.text); ok && login.Start < path.Start && path.Start < login.End && u.Has(uri.PartHost) {
			err = &job.Fault{Offset: int64(path.Start), Problem: "the password seems to have a raw / ? or #", Hint: "fix escapes it; {--strict} takes the URL as it stands"}
		}
	}
	return u, err
}

// rewriting returns the job that writes each record's URI anew.
func (in uriInput) rewriting(write func(dst []byte, u uri.URI) []byte) job.Transform {
	return job.Transform{Traits: readsURL, Apply: func(dst, src []byte) ([]byte, error) {
		ref := in.reference(src)
		u, err := in.read(&ref)
		if err != nil {
			return dst, ref.fault(err)
		}
		return ref.conclude(write(dst, u), len(dst), nil)
	}}
}

// relativeReference is reference where there is a base, so that "img/a.png" stays a path.
func (o addressOptions) relativeReference(src []byte) reference {
	if o.DefaultScheme != "" && !address.LooksLikeHost(trim(src)) {
		o.DefaultScheme = ""
	}
	return o.reference(src)
}
