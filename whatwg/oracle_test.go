package whatwg_test

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"
)

// A record is the standard's URL record. Its parser, the oracle, is the
// standard's state machine taken a byte at a time with no thought for speed.
type record struct {
	scheme, user, password, port string
	host                         *string
	path                         []string
	opaque                       bool   // path is one string
	query, fragment              string // with their delimiters
}

var (
	schemePrefix = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*:`)
	drive        = regexp.MustCompile(`^[a-zA-Z][:|]$`)
	drivePrefix  = regexp.MustCompile(`^[a-zA-Z][:|]($|[/\\?#])`)
	hostAndPort  = regexp.MustCompile(`(?s)^((?:\[[^\]]*\]?|[^:\[])*)(:.*)?$`)
	defaultPorts = map[string]string{"http": "80", "https": "443", "ws": "80", "wss": "443", "ftp": "21", "file": ""}
)

const (
	querySet    = " \"#<>"
	pathSet     = querySet + "?^`{}"
	userinfoSet = pathSet + `/:;=@[\]|`
)

func escape(s, set string) (out string) {
	for _, c := range []byte(s) {
		if c < ' ' || c > '~' || strings.IndexByte(set, c) >= 0 {
			out += fmt.Sprintf("%%%02X", c)
		} else {
			out += string(c)
		}
	}
	return out
}

func (r *record) special() bool { _, ok := defaultPorts[r.scheme]; return ok }

func (r *record) shorten() {
	if n := len(r.path); n > 1 || n == 1 && (r.scheme != "file" || !drive.MatchString(r.path[0])) {
		r.path = slices.Clone(r.path[:n-1])
	}
}

func (r *record) String() string {
	s := r.scheme + ":"
	if r.host != nil {
		s += "//" + r.user
		if r.password != "" {
			s += ":" + r.password
		}
		if r.user+r.password != "" {
			s += "@"
		}
		s += *r.host + r.port
	} else if len(r.path) > 1 && r.path[0] == "" {
		s += "/."
	}
	if !r.opaque && len(r.path) > 0 {
		s += "/"
	}
	return s + strings.Join(r.path, "/") + r.query + r.fragment
}

func (r *record) setAuthority(s string) bool {
	if at := strings.LastIndex(s, "@"); at >= 0 {
		user, password, _ := strings.Cut(s[:at], ":")
		r.user, r.password = escape(user, userinfoSet), escape(password, userinfoSet)
		if s = s[at+1:]; s == "" {
			return false
		}
	}
	m := hostAndPort.FindStringSubmatch(s)
	if digits := strings.TrimPrefix(m[2], ":"); digits != "" {
		n, _ := new(big.Int).SetString(digits, 10)
		if strings.Trim(digits, "0123456789") != "" || n.BitLen() > 16 {
			return false
		}
		if n.String() != defaultPorts[r.scheme] {
			r.port = ":" + n.String()
		}
	}
	return (m[1] != "" || m[2] == "") && r.setHost(m[1])
}

// oracle returns nil for a failure.
func oracle(s string, base *record) *record {
	s = strings.TrimFunc(s, func(r rune) bool { return r <= ' ' })
	s = strings.NewReplacer("\t", "", "\n", "", "\r", "").Replace(s)
	r, state := &record{}, "relative"
	if prefix := schemePrefix.FindString(s); prefix != "" {
		r.scheme, s = strings.ToLower(prefix[:len(prefix)-1]), s[len(prefix):]
		switch {
		case r.special() && base != nil && base.scheme == r.scheme:
		case r.special():
			state = "ignore slashes"
		case strings.HasPrefix(s, "//"):
			state, s = "authority", s[2:]
		case strings.HasPrefix(s, "/"):
			state, s = "path", s[1:]
		default:
			state, r.opaque, r.path = "opaque path", true, []string{""}
		}
	} else if base == nil || base.opaque && !strings.HasPrefix(s, "#") {
		return nil
	} else {
		r.scheme = base.scheme
	}
	if r.scheme == "file" {
		state, r.host = "file", new("")
	}
	fileBase := base != nil && base.scheme == "file"

	buffer := ""
	for i := 0; i <= len(s); i++ {
		c := s[i:min(i+1, len(s))] // empty at the end
		slash := c == "/" || c == `\` && r.special()
		ends := c == "" || c == "?" || c == "#"
		again := func(next string) { state, i = next, i-1 }
		switch state {
		case "relative", "file":
			switch {
			case slash:
				state += " slash"
			case state == "file" && !fileBase:
				again("path")
			case ends:
				*r = *base
				r.fragment = ""
				again("after path")
			default:
				*r = *base
				r.query, r.fragment = "", ""
				if r.shorten(); state == "file" && drivePrefix.MatchString(s[i:]) {
					r.path = nil
				}
				again("path")
			}
		case "relative slash":
			if !slash {
				r.user, r.password, r.host, r.port = base.user, base.password, base.host, base.port
				again("path")
			} else if state = "authority"; r.special() {
				state = "ignore slashes"
			}
		case "file slash":
			if state = "file host"; slash {
				break
			}
			if fileBase {
				if r.host = base.host; !drivePrefix.MatchString(s[i:]) && drive.MatchString(base.path[0]) {
					r.path = []string{base.path[0]}
				}
			}
			again("path")
		case "ignore slashes":
			if !slash {
				again("authority")
			}
		case "authority", "file host":
			switch {
			case !slash && !ends:
				buffer += c
			case state == "file host" && drive.MatchString(buffer):
				again("path")
			case state == "authority" && !r.setAuthority(buffer), state == "file host" && buffer != "" && !r.setHost(buffer):
				return nil
			default:
				if buffer = ""; r.scheme == "file" && *r.host == "localhost" {
					r.host = new("")
				}
				again("path start")
			}
		case "path start":
			if state = "path"; ends && !r.special() {
				again("after path")
			} else if !slash {
				again("path")
			}
		case "path":
			if !slash && !ends {
				buffer += escape(c, pathSet)
				break
			}
			dots := strings.ReplaceAll(strings.ToLower(buffer), "%2e", ".")
			if dots == ".." {
				r.shorten()
			}
			if r.scheme == "file" && len(r.path) == 0 && drive.MatchString(buffer) {
				buffer = buffer[:1] + ":"
			}
			if dots != "." && dots != ".." {
				r.path = append(r.path, buffer)
			} else if !slash {
				r.path = append(r.path, "")
			}
			if buffer = ""; ends {
				again("after path")
			}
		case "opaque path":
			switch {
			case ends:
				again("after path")
			case strings.HasPrefix(s[i:], " ?"), strings.HasPrefix(s[i:], " #"):
				r.path[0] += "%20"
			default:
				r.path[0] += escape(c, "")
			}
		case "after path", "query":
			switch {
			case c == "#":
				state, r.fragment = "fragment", "#"
			case state == "after path" && c == "?":
				state, r.query = "query", "?"
			case r.special():
				r.query += escape(c, querySet+"'")
			default:
				r.query += escape(c, querySet)
			}
		case "fragment":
			r.fragment += escape(c, " \"<>`")
		}
	}
	return r
}
