package query

import "strings"

// A nested key is a path such as "a[b][0].c". A whole key starts with a bare name.
// What is left of one after a cut is empty, or starts with '[' or '.'.

// CutPart returns the first part of a key, without its brackets or dot, and the rest.
func CutPart(key string, whole bool) (part, rest string) {
	if key == "" {
		return "", ""
	}
	if !whole && key[0] == '[' {
		// A ']' that is followed by anything else belongs to the part, as in "[ids[]]".
		for i := 1; i < len(key); i++ {
			if key[i] == ']' && startsPart(key[i+1:]) {
				return key[1:i], key[i+1:]
			}
		}
		return key, ""
	}
	start := 0
	if !whole {
		start = len(".")
	}
	for i := 1; i < len(key); i++ {
		if key[i] == '[' || key[i] == '.' {
			return key[start:i], key[i:]
		}
	}
	return key[start:], ""
}

// CutName is [CutPart] for a known name, which may itself hold brackets and dots.
func CutName(key, name string, whole bool) (rest string, ok bool) {
	if whole {
		rest, ok = strings.CutPrefix(key, name)
	} else if rest, ok = strings.CutPrefix(key[1:], name); ok && key[0] == '[' {
		rest, ok = strings.CutPrefix(rest, "]")
	}
	return rest, ok && startsPart(rest)
}

func startsPart(rest string) bool { return rest == "" || rest[0] == '[' || rest[0] == '.' }

// FitsBrackets reports whether [CutPart] gives name back from between brackets.
func FitsBrackets(name string) bool {
	return !strings.Contains(name, "][") && !strings.Contains(name, "].")
}

// IsIndex reports whether a part is a list's index: a number with no sign or leading zero.
func IsIndex(part string) bool {
	for i := range len(part) {
		if part[i]-'0' > 9 {
			return false
		}
	}
	return part == "0" || part != "" && part[0] != '0'
}

// CutBrackets is [CutPart] for a whole key in which a dot is data. So are
// brackets that do not close.
func CutBrackets(key string) (name, rest string) {
	if i := strings.IndexByte(key, '['); i > 0 && key[len(key)-1] == ']' {
		return key[:i], key[i:]
	}
	return key, ""
}

// An Item is the last item of a list whose keys have no index, as in
// "a[][id]=1&a[][name]=x&a[][id]=2". The zero Item is for an empty list.
type Item struct{ fields map[string]bool }

// StartsAnother takes what follows the "[]" of the list's next key. As in Rails,
// a field starts another item if this one has it already, unless it is a list too.
func (item *Item) StartsAnother(rest string) bool {
	if rest == "" {
		item.fields = nil
		return true
	}
	starts := item.fields == nil || item.fields[rest] && !strings.Contains(rest, "[]")
	if starts {
		item.fields = map[string]bool{}
	}
	item.fields[rest] = true
	return starts
}
