package percent_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/kernel"
)

// The oracles work on units: an escape, or else one byte.

func eachUnit(src string, visit func(offset int, unit string, value byte)) {
	for i := 0; i < len(src); i++ {
		if src[i] == '%' && i+3 <= len(src) && strings.Trim(src[i+1:i+3], "0123456789ABCDEFabcdef") == "" {
			value, _ := strconv.ParseUint(src[i+1:i+3], 16, 8)
			visit(i, src[i:i+3], byte(value))
			i += 2
		} else {
			visit(i, src[i:i+1], src[i])
		}
	}
}

func slowEncode(src string, set *percent.Set) string {
	var out strings.Builder
	for _, c := range []byte(src) {
		switch {
		case set.Keeps(c):
			out.WriteByte(c)
		case c == ' ' && set == percent.Form:
			out.WriteByte('+')
		default:
			fmt.Fprintf(&out, "%%%02X", c)
		}
	}
	return out.String()
}

// A result is the output before any fault, and the fault.
type result struct {
	text   string
	err    error
	offset int64
}

func resultOf(text string, err error) result {
	if syntax, ok := errors.AsType[*percent.SyntaxError](err); ok {
		return result{text, syntax.Err, syntax.Offset}
	}
	return result{text: text, err: err}
}

// asString is what a string form gives where an Append form gives r.
func (r result) asString() result {
	if r.err != nil {
		r.text = ""
	}
	return r
}

func (r result) String() string {
	return fmt.Sprintf("%.200q (%d bytes), %v at %d", r.text, len(r.text), r.err, r.offset)
}

func slowDecode(src string, mode percent.Mode) (r result) {
	var out []byte
	var offsets []int
	eachUnit(src, func(offset int, unit string, value byte) {
		if unit == "%" && mode&percent.Lenient == 0 && r.err == nil {
			r.err, r.offset = percent.ErrEscape, int64(offset)
		}
		if unit == "+" && mode&percent.Plus != 0 {
			value = ' '
		}
		if r.err == nil {
			out, offsets = append(out, value), append(offsets, offset)
		}
	})
	r.text = string(out)
	for i, c := range r.text {
		if mode&percent.UTF8 != 0 && c == utf8.RuneError && !strings.HasPrefix(r.text[i:], "\uFFFD") {
			return result{r.text[:i], percent.ErrUTF8, int64(offsets[i])}
		}
	}
	return r
}

func slowDecodeKeeping(src string, kept *percent.Set, mode percent.Mode) result {
	r := slowDecode(src, mode)
	if r.err != nil {
		src = src[:r.offset]
	}
	var out strings.Builder
	eachUnit(src, func(_ int, unit string, value byte) {
		if len(unit) == 3 && kept.Keeps(value) {
			out.WriteString(unit)
		} else {
			out.WriteString(slowDecode(unit, mode&percent.Plus|percent.Lenient).text)
		}
	})
	r.text = out.String()
	return r
}

func slowNormalize(src string) (r result) {
	var out strings.Builder
	eachUnit(src, func(offset int, unit string, value byte) {
		switch {
		case r.err != nil:
		case unit == "%":
			r.err, r.offset = percent.ErrEscape, int64(offset)
		case len(unit) == 1:
			out.WriteString(unit)
		default:
			out.WriteString(slowEncode(string([]byte{value}), percent.Component))
		}
	})
	r.text = out.String()
	return r
}

func slowRepair(src string, set *percent.Set) string {
	var out strings.Builder
	eachUnit(src, func(_ int, unit string, _ byte) {
		switch {
		case unit == "%":
			out.WriteString("%25")
		case len(unit) == 3, unit == "+" && set == percent.Form:
			out.WriteString(unit)
		default:
			out.WriteString(slowEncode(unit, set))
		}
	})
	return out.String()
}

// mixedText returns about n bytes. Half of the texts have no fault.
func mixedText(rng *rand.Rand, n int) string {
	words := []string{"a", "Zed", "0", "+", " ", "/", "%20", "%2f", "%7e", "%41", "%25", "é", "%C3%A9", "%e8%aa%9e", "%F0%9F%98%80", "\xF0%9F\x98%80", strings.Repeat("x", 40)}
	faults := []string{"%", "%4", "%zz", "%%34%31", "%FF", "%C3", "\x80", "%E8%AA", "%ED%A0%80"}
	words = words[rng.IntN(len(words)):]
	var text strings.Builder
	for faulty := rng.IntN(2) == 0; text.Len() < n; {
		if faulty && rng.IntN(1+n/8) == 0 {
			text.WriteString(faults[rng.IntN(len(faults))])
		} else {
			text.WriteString(words[rng.IntN(len(words))])
		}
	}
	return text.String()
}

func someSet(rng *rand.Rand) *percent.Set {
	named := []*percent.Set{percent.Component, percent.Path, percent.Form, percent.URI, percent.All, percent.Minimal, percent.URI.Keep("% ")}
	if i := rng.IntN(len(named) + 1); i < len(named) {
		return named[i]
	}
	kept := make([]byte, rng.IntN(400))
	for i := range kept {
		kept[i] = byte(rng.Uint32())
	}
	return percent.All.Keep(string(kept))
}

func onEachTier(t *testing.T, test func(t *testing.T)) {
	t.Helper()
	for _, tier := range kernel.Tiers() {
		t.Run(tier.String(), func(t *testing.T) {
			defer kernel.Use(tier)()
			test(t)
		})
	}
}
