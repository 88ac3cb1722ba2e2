package charname

// Of returns the name of a common code point, or "". All names would be a tenth of the static page.
func Of(r rune) string { return common(r) }
