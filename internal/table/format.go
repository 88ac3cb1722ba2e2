package table

import (
	"path/filepath"
	"slices"
	"strings"
)

// A Format is a kind of table or log.
type Format uint8

// The formats. The zero Format is none of them.
const (
	CSV Format = iota + 1
	TSV
	JSONL
	Combined   // the access log of Apache and nginx
	W3C        // the extended log of IIS
	CloudFront // a W3C log with one more layer of escapes
)

var formatNames = [...]string{"", "csv", "tsv", "jsonl", "combined", "w3c", "cloudfront"}

func (f Format) String() string { return formatNames[f] }

// IsLog reports whether the format is only read, and never written.
func (f Format) IsLog() bool { return f >= Combined }

// Names lists the names of all formats.
func Names() []string { return slices.Clone(formatNames[1:]) }

// Named returns the format with the given name in any case, or zero.
func Named(name string) Format {
	return Format(max(slices.Index(formatNames[:], strings.ToLower(name)), 0))
}

// OfFile returns the format that a file's extension stands for, or zero.
func OfFile(name string) Format {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".csv":
		return CSV
	case ".tsv":
		return TSV
	case ".jsonl", ".ndjson":
		return JSONL
	}
	return 0
}

// IsDelimited reports whether f is CSV or TSV.
func (f Format) IsDelimited() bool { return f == CSV || f == TSV }
