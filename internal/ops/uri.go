package ops

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/uri"
)

// uriInput is how the URI commands read a record.
type uriInput struct {
	Strict bool `json:"strict,omitempty" doc:"refuse invalid input rather than sanitize it"`
}

// read returns the URI in src, less the white space around it. The URI may point into src.
func (in uriInput) read(src []byte) (u uri.URI, err error) {
	if text := trim(src); in.Strict {
		u, err = uri.Parse(text)
	} else {
		u, err = uri.Sanitize(text)
	}
	if err != nil {
		return uri.URI{}, uriFault(err, src)
	}
	return u, nil
}

func trim(src []byte) string { return strings.TrimSpace(kernel.String(src)) }

func leadingSpace(src []byte) int {
	return len(src) - len(strings.TrimLeftFunc(kernel.String(src), unicode.IsSpace))
}

// readOption is read for the value of an option.
func (in uriInput) readOption(name, value string) (uri.URI, error) {
	u, err := in.read([]byte(value))
	if err != nil {
		return uri.URI{}, inOption(name, err)
	}
	return u, nil
}

var uriHints = map[error]string{
	percent.ErrEscape: "write a literal % as %25, as sanitize does",
	uri.ErrCharacter:  "sanitize escapes it",
	uri.ErrScheme:     `if this is a relative path, put "./" in front`,
	uri.ErrRelative:   "put one in front, such as https://",
	uri.ErrPort:       "put an IPv6 address in brackets, and escape any / ? or # in a password",
	uri.ErrIPLiteral:  "brackets hold an IPv6 address, as in [2001:db8::1]",
	uri.ErrZone:       "leave it out",
	uri.ErrDomain:     "look for a stray character in the name",
	uri.ErrNoHost:     "give {--host} too",
}

// uriFault turns an error of package uri, for the trimmed text of src, into a fault.
func uriFault(err error, src []byte) *job.Fault {
	refusal, ok := errors.AsType[*uri.Error](err)
	if !ok {
		return job.AsFault(err)
	}
	return &job.Fault{
		Offset:  int64(leadingSpace(src) + refusal.Offset),
		Problem: "in the " + refusal.Part.String() + ": " + refusal.Err.Error(),
		Hint:    uriHints[refusal.Err],
	}
}

func partNames() []string {
	var names []string
	for part := uri.PartScheme; part <= uri.PartFragment; part++ {
		names = append(names, part.String())
	}
	return names
}

func partNamed(name string) (uri.Part, error) {
	if i := slices.Index(partNames(), name); i >= 0 {
		return uri.Part(i), nil
	}
	return 0, unknownName("part", name, partNames())
}

func plusRule(isSpace bool) uri.Plus {
	if isSpace {
		return uri.PlusSpace
	}
	return uri.PlusLiteral
}
