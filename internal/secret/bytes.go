package secret

import (
	"slices"
	"strings"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

var (
	quiet         = allBut(`=:@\>`)
	noDash        = allBut("-")
	elementBytes  = allBut("<\r\n")
	wordBytes     = allBut(" \t\r\n")
	lineBytes     = allBut("\r\n")
	valueBytes    = allBut(" \t\r\n&;,#?<>)]}")
	encodedRun    = allBut(" \t\r\n&#\"<>")
	unquoted      = allBut("\"'`\\\n")
	unescaped     = allBut(`\"`)
	plainWord     = allBut(" \t\r\n=:")
	hidesNoLayer  = allBut(`=:@%\"'`)
	schemeBytes   = alphanumericOr("+-.")
	nameBytes     = alphanumericOr("_-.[]%$")
	keyBytes      = alphanumericOr("_-.[]%$+~")
	plainKeyBytes = alphanumericOr("_-")
	tokenBytes    = alphanumericOr("_-.~+/%")
	userBytes     = alphanumericOr("_-.~+%$@")
)

func allBut(chars string) *kernel.Class {
	listed := tableOf(chars)
	return kernel.NewClass(func(c byte) bool { return !listed[c] })
}

func alphanumericOr(chars string) *kernel.Class {
	listed := tableOf(chars)
	return kernel.NewClass(func(c byte) bool { return listed[c] || escape.IsLetter(c) || escape.IsDigit(c) })
}

// tableOf spares start-up a search of chars for each byte of each class.
func tableOf(chars string) (listed [256]bool) {
	for i := range len(chars) {
		listed[chars[i]] = true
	}
	return listed
}

func isOneOf(c byte, chars string) bool { return strings.IndexByte(chars, c) >= 0 }

// byteAt returns s[i], or a line feed if i is outside s.
func byteAt(s string, i int) byte {
	if uint(i) < uint(len(s)) {
		return s[i]
	}
	return '\n'
}

func isDigitAt(s string, i int) bool { return escape.IsDigit(byteAt(s, i)) }

func isUpper(c byte) bool { return c-'A' < 26 }

func isLower(c byte) bool { return c-'a' < 26 }

// all reports whether each byte of s passes the test.
func all(s string, test func(byte) bool) bool {
	for i := range len(s) {
		if !test(s[i]) {
			return false
		}
	}
	return true
}

// backOver returns where the run of bytes in class that ends at end starts, but
// not less than floor.
func backOver(s string, floor, end int, class *kernel.Class) int {
	for end > floor && class.Has(s[end-1]) {
		end--
	}
	return end
}

// isAnyWord reports whether s is one of the words, in any case.
func isAnyWord(s string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return len(s) == len(word) && strings.EqualFold(s, word) })
}

// looksRandom tells a generated token from a name: it is long, and changes
// often between digits, lower case and upper case.
func looksRandom(s string) bool {
	const shortest, longerThanAName, fewestChanges = 20, 32, 5
	if s = strings.TrimRight(s, "="); len(s) < shortest || kernel.Span(s, tokenBytes) < len(s) || strings.Contains(s, "%40") {
		return false
	}
	for _, prefix := range [...]string{"ghp_", "gho_", "ghs_", "ghu_", "github_pat_", "glpat-", "sk_live_", "sk_test_"} {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	if len(s) >= longerThanAName && all(s, func(c byte) bool { return escape.IsLetter(c) || escape.IsDigit(c) }) {
		return true
	}
	changes := 0
	for i := 1; i < len(s) && changes < fewestChanges; i++ {
		switch a, b := s[i-1], s[i]; {
		case a == '%':
			i += len("20")
		case escape.IsLetter(a) && escape.IsDigit(b), escape.IsDigit(a) && escape.IsLetter(b), isLower(a) && isUpper(b):
			changes++
		}
	}
	return changes == fewestChanges
}
