package ops

import (
	"errors"
	"slices"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/uri"
)

var uriHints = map[error]string{
	percent.ErrEscape: "write a literal % as %25, as sanitize does",
	uri.ErrCharacter:  "sanitize escapes it",
	uri.ErrScheme:     `if this is a relative path, put "./" in front`,
	uri.ErrRelative:   "put one in front, such as https://",
	uri.ErrPort:       "put an IPv6 address in brackets, and start a path with /",
	uri.ErrIPLiteral:  "brackets hold an IPv6 address, as in [2001:db8::1]",
	uri.ErrZone:       "leave it out",
	uri.ErrDomain:     "look for a stray character in the name",
	uri.ErrNoHost:     "give {--host} too",
}

// uriFault turns an error of package uri into a fault.
func uriFault(err error) *job.Fault {
	refusal, ok := errors.AsType[*uri.Error](err)
	if !ok {
		return job.AsFault(err)
	}
	return &job.Fault{
		Offset:  int64(refusal.Offset),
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
